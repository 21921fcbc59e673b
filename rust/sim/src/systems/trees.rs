//! Trees put on leaves, seed, shade the ground and die. Each has its turn once a month.

use super::saplings;
use crate::land::Ground;
use crate::settings::Trees;
use crate::state::{Now, Pasture, Rulebook, Tree, Woods};
use crate::units::chance::{Chance, Dice, FoundingDice, Purpose};
use crate::units::energy::energy;
use crate::units::time::{BEAT, Tick};

const TREE: Purpose = Purpose::named("tree");
/// The share of forest ground that has a tree at the founding.
const FIRST_COVER: f32 = 0.85;
/// An old tree lives on for this share of its age, on average.
const DOTAGE: f32 = 1.0 / 3.0;
const NEIGHBOURS: f32 = 8.0;

/// Trees of all ages, on forest ground.
pub(crate) fn plant_the_first(book: &Rulebook, woods: &mut Woods, pasture: &mut Pasture) {
    let Some(rules) = &book.settings.trees else { return };
    if book.terrain.country.is_none()
        && book.settings.map.forest == 0.0
        && book.settings.map.groves.is_empty()
    {
        return;
    }
    let (dice, tempo) = (&mut FoundingDice::new(book.land_seed, "trees"), book.settings.tempo());
    for site in 0..woods.sites.len() {
        if ground(book, woods, site) == Ground::Forest && dice.chance(FIRST_COVER) {
            let years = dice.between(0.0, rules.old_years * (1.0 + DOTAGE / 2.0));
            let tree = Tree::new(rules, -((years * tempo.year() as f32) as Tick), 0, tempo);
            woods.inflow += i128::from(tree.leaves);
            put(book, woods, pasture, site, Some(tree));
        }
    }
}

/// `sun` is this moment's plant growth as a multiple of the mean.
pub(crate) fn grow(now: &Now, sun: f32, woods: &mut Woods, pasture: &mut Pasture) {
    let Some(rules) = &now.book.settings.trees else { return };
    let beats = now.tempo.month() / BEAT;
    for site in ((now.tick / BEAT % beats) as usize..woods.sites.len()).step_by(beats as usize) {
        let Some(tree) = woods.sites[site] else { continue };
        let tree = match tree.died {
            Some(died) => {
                Some(tree).filter(|_| ((now.tick - died) as f32) < rules.snag_years * now.tempo.year() as f32)
            }
            None => Some(pass_month(now, rules, woods, site, tree, sun)),
        };
        put(now.book, woods, pasture, site, tree);
    }
}

fn pass_month(now: &Now, rules: &Trees, woods: &mut Woods, site: usize, mut tree: Tree, sun: f32) -> Tree {
    let dice = &mut now.dice(TREE, site as u32);
    if dice.chance(risk(now, rules, woods, site, &tree)) {
        woods.lost += i128::from(tree.leaves);
        return Tree { leaves: 0, died: Some(now.tick), ..tree };
    }
    saplings::grow(now, rules, &mut tree, sun);
    let gain = energy(rules.growth * tree.crown() * sun);
    let shed = (tree.leaves + gain - tree.room(rules)).max(0);
    tree.leaves += gain - shed;
    woods.inflow += i128::from(gain);
    woods.lost += i128::from(shed);
    if tree.is_canopy() && dice.chance(rules.seeding * tree.foliage(rules)) {
        drop_seed(now, rules, woods, site, &mut tree, dice);
    }
    tree
}

/// The chance that it dies this month: of age or, as a sapling, of shade and browsing.
fn risk(now: &Now, rules: &Trees, woods: &Woods, site: usize, tree: &Tree) -> f32 {
    if tree.years(now.tick, now.tempo) >= rules.old_years {
        return 1.0 / (12.0 * rules.old_years * DOTAGE);
    }
    if tree.is_canopy() {
        return 0.0;
    }
    let mut canopy = 0.0;
    woods.for_each_near(site, 1, now.space.torus, |_, other, _| canopy += f32::from(other.is_canopy()));
    rules.shade_risk * canopy / NEIGHBOURS + rules.browsing_risk * (1.0 - tree.foliage(rules))
}

/// The parent pays for the seedling's first leaves. A seedling casts no shade.
fn drop_seed(now: &Now, rules: &Trees, woods: &mut Woods, from: usize, parent: &mut Tree, dice: &mut Dice) {
    let seedling = Tree::new(rules, now.tick, now.tick, now.tempo);
    let lands = woods.trunk(from, now.book.land_seed) + dice.within(rules.seed_range);
    let site = woods.site_at(now.space.contain(lands));
    let chance = match ground(now.book, woods, site) {
        Ground::Forest => 1.0,
        Ground::Grass => rules.meadow_share,
        Ground::Dirt | Ground::Water | Ground::Rock => 0.0,
    };
    if woods.sites[site].is_none() && parent.leaves >= seedling.leaves && dice.chance(chance) {
        parent.leaves -= seedling.leaves;
        woods.sites[site] = Some(seedling);
    }
}

pub(super) fn plant_a_seedling(now: &Now, site: usize, woods: &mut Woods) {
    if let (Some(rules), None) = (&now.book.settings.trees, woods.sites[site]) {
        let seedling = Tree::new(rules, now.tick, now.tick, now.tempo);
        woods.inflow += i128::from(seedling.leaves);
        woods.sites[site] = Some(seedling);
    }
}

pub(super) fn fell(now: &Now, site: usize, woods: &mut Woods, pasture: &mut Pasture) {
    woods.lost += woods.sites[site].map_or(0, |tree| i128::from(tree.leaves));
    put(now.book, woods, pasture, site, None);
}

fn ground(book: &Rulebook, woods: &Woods, site: usize) -> Ground {
    book.terrain.ground(book.terrain.tile_at(woods.trunk(site, book.land_seed)))
}

/// Changes what stands on a site, and with it the shade on the grass.
fn put(book: &Rulebook, woods: &mut Woods, pasture: &mut Pasture, site: usize, tree: Option<Tree>) {
    let shades = |tree: Option<Tree>| tree.is_some_and(|tree| tree.is_canopy());
    if shades(std::mem::replace(&mut woods.sites[site], tree)) != shades(tree) {
        for tile in woods.tiles(site, &book.terrain) {
            pasture.set_shade(&book.terrain, tile, shades(tree));
        }
    }
}
