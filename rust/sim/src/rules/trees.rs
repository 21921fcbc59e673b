//! Trees put on leaves, seed, shade the ground and die. Each has its turn once a month.

use super::Turn;
use crate::Ground;
use crate::energy::energy;
use crate::rulebook::Rulebook;
use crate::settings::Trees;
use crate::state::{State, Tree};
use crate::time::{BEAT, MONTH, Tick, YEAR};

/// The share of forest ground that has a tree at the founding.
const FIRST_COVER: f32 = 0.85;
/// An old tree lives on for this share of its age, on average.
const DOTAGE: f32 = 1.0 / 3.0;
const NEIGHBOURS: f32 = 8.0;

/// Trees of all ages, on forest ground.
pub(crate) fn plant_the_first(state: &mut State, book: &Rulebook) {
    let Some(rules) = &book.settings.trees else { return };
    if book.settings.map.forest == 0.0 && book.settings.map.groves.is_empty() {
        return;
    }
    for site in 0..state.woods.sites.len() {
        if ground(state, book, site) == Ground::Forest && state.woods.dice.chance(FIRST_COVER) {
            let years = state.woods.dice.between(0.0, rules.old_years * (1.0 + DOTAGE / 2.0));
            let tree = Tree::new(rules, -((years * YEAR as f32) as Tick), 0);
            state.woods.inflow += i128::from(tree.leaves);
            put(state, book, site, Some(tree));
        }
    }
}

/// `sun` is this moment's plant growth as a multiple of the mean.
pub(super) fn grow(turn: &mut Turn, sun: f32) {
    const BEATS: Tick = MONTH / BEAT;
    let Some(rules) = &turn.book.settings.trees else { return };
    for site in ((turn.now / BEAT % BEATS) as usize..turn.state.woods.sites.len()).step_by(BEATS as usize) {
        let Some(tree) = turn.state.woods.sites[site] else { continue };
        let tree = match tree.died {
            Some(died) => Some(tree).filter(|_| ((turn.now - died) as f32) < rules.snag_years * YEAR as f32),
            None => Some(pass_month(turn, rules, site, tree, sun)),
        };
        put(turn.state, turn.book, site, tree);
    }
}

fn pass_month(turn: &mut Turn, rules: &Trees, site: usize, mut tree: Tree, sun: f32) -> Tree {
    let risk = risk(turn, rules, site, &tree);
    let woods = &mut turn.state.woods;
    if woods.dice.chance(risk) {
        woods.lost += i128::from(tree.leaves);
        return Tree { leaves: 0, died: Some(turn.now), ..tree };
    }
    tree.fit_to_age(rules, turn.now);
    let gain = energy(rules.growth * tree.crown() * sun);
    let shed = (tree.leaves + gain - tree.room(rules)).max(0);
    tree.leaves += gain - shed;
    woods.inflow += i128::from(gain);
    woods.lost += i128::from(shed);
    if tree.is_canopy() && woods.dice.chance(rules.seeding * tree.foliage(rules)) {
        drop_seed(turn, rules, site, &mut tree);
    }
    tree
}

/// The chance that it dies this month: of age or, as a sapling, of shade and browsing.
fn risk(turn: &Turn, rules: &Trees, site: usize, tree: &Tree) -> f32 {
    if tree.years(turn.now) >= rules.old_years {
        return 1.0 / (12.0 * rules.old_years * DOTAGE);
    }
    if tree.is_canopy() {
        return 0.0;
    }
    let mut canopy = 0.0;
    let torus = turn.book.terrain.space.torus;
    turn.state.woods.for_each_near(site, 1, torus, |_, other, _| canopy += f32::from(other.is_canopy()));
    rules.shade_risk * canopy / NEIGHBOURS + rules.browsing_risk * (1.0 - tree.foliage(rules))
}

/// The parent pays for the seedling's first leaves.
fn drop_seed(turn: &mut Turn, rules: &Trees, from: usize, parent: &mut Tree) {
    let (state, seedling) = (&mut *turn.state, Tree::new(rules, turn.now, turn.now));
    let lands = state.woods.trunk(from, state.seed) + state.woods.dice.within(rules.seed_range);
    let site = state.woods.site_at(turn.book.terrain.space.contain(lands));
    let chance = match ground(state, turn.book, site) {
        Ground::Forest => 1.0,
        Ground::Grass => rules.meadow_share,
        Ground::Dirt | Ground::Water | Ground::Rock => 0.0,
    };
    if state.woods.sites[site].is_none()
        && parent.leaves >= seedling.leaves
        && state.woods.dice.chance(chance)
    {
        parent.leaves -= seedling.leaves;
        put(state, turn.book, site, Some(seedling));
    }
}

fn ground(state: &State, book: &Rulebook, site: usize) -> Ground {
    book.terrain.ground(book.terrain.tile_at(state.woods.trunk(site, state.seed)))
}

/// Changes what stands on a site, and with it the shade on the grass.
fn put(state: &mut State, book: &Rulebook, site: usize, tree: Option<Tree>) {
    let shades = |tree: Option<Tree>| tree.is_some_and(|tree| tree.is_canopy());
    if shades(std::mem::replace(&mut state.woods.sites[site], tree)) != shades(tree) {
        for tile in state.woods.tiles(site, &book.terrain) {
            state.pasture.set_shade(&book.terrain, tile, shades(tree));
        }
    }
}
