//! Three tiers of detail. Once a second a pass decides, from the wanderer's place alone, which patches are
//! parked, and which of their animals are active. The rest of the land is folded into records.

pub(super) mod distant;
mod far_births;
mod far_deaths;
mod far_month;
mod folding;
mod rebuilding;
mod rim;
pub(crate) mod shepherding;

use super::Turn;
use crate::energy::share;
use crate::rulebook::Rulebook;
use crate::settings::Tiers;
use crate::space::Space;
use crate::state::{Far, PATCH, Record, State};
use crate::time::{MONTH, Tick};
use crate::{TICKS_PER_SECOND, Traits, founding};
use glam::Vec2;

const PASS: Tick = TICKS_PER_SECOND as Tick;
const FOUNDERS_HUNGER: f32 = 0.65;
const FOUNDERS_YOUNG: f32 = 0.25;
const FOUNDERS_GROWTH: f32 = 0.6;

/// A place round which the world lives in full.
#[derive(Clone, Copy, Debug)]
struct Lamp {
    at: Vec2,
    /// Animals within the first distance are active, and patches within the second are parked.
    active: f32,
    parked: f32,
}

/// Gives every patch its grass and its founders, then rebuilds those near the wanderer.
pub(crate) fn found(state: &mut State, book: &Rulebook) {
    let Some(rules) = &book.settings.tiers else { return };
    let far = &mut state.far;
    far.records = vec![Record::EMPTY; (far.side * far.side) as usize * book.kinds.len()];
    for index in 0..(far.side * far.side) as usize {
        let (corner, size) = far.bounds(index, book.terrain.space.size);
        let patch = state.pasture.untouched_patch(book.terrain.estimate(corner, size), size.x * size.y);
        far.inflow += i128::from(patch.grass);
        far.patches.push(patch);
        for (species, kind) in book.kinds.iter().enumerate() {
            far.change(index, species, |record, dice| {
                record.count = dice.round(founding::founders_on(kind, size.x * size.y));
                record.young = dice.round(record.count as f32 * FOUNDERS_YOUNG);
                (record.growing, record.growth) = (record.young, FOUNDERS_GROWTH);
                record.spread = Traits::NORMAL.combine(Traits::NORMAL, |_, _| kind.heredity.mutation);
                far_births::conceive_founders_young(record, kind, size.x * size.y, dice);
                record.energy = record.flesh(kind) + record.put_by(kind, 0);
                record.energy += share(record.sated(kind), FOUNDERS_HUNGER) * i64::from(record.count > 0);
                state.ledger.founded += i128::from(record.energy);
            });
        }
    }
    let lamps = lamps(state, book, rules);
    for patch in lit_patches(&state.far, book.terrain.space, &lamps) {
        rebuilding::rebuild(state, book, patch as usize);
    }
}

/// It runs before the beat's survey, since it adds and removes animals.
pub(super) fn pass(turn: &mut Turn) {
    let Some(rules) = turn.book.settings.tiers.as_ref().filter(|_| turn.now % PASS == 1) else { return };
    shepherding::forget_the_dead(turn.state);
    // Folding and rebuilding both follow from this one list, so no patch can fall between them.
    let lamps = lamps(turn.state, turn.book, rules);
    let lit = lit_patches(&turn.state.far, turn.book.terrain.space, &lamps);
    for patch in turn.state.far.parked.clone() {
        if lit.binary_search(&patch).is_err() {
            folding::fold_land(turn.state, turn.book, patch as usize);
        }
    }
    for &patch in &lit {
        if !turn.state.far.is_parked(patch as usize) {
            rebuilding::rebuild(turn.state, turn.book, patch as usize);
        }
    }
    folding::sort_animals(turn, &lamps);

    const PASSES: usize = (MONTH / PASS) as usize;
    for patch in ((turn.now / PASS) as usize % PASSES..turn.state.far.patches.len()).step_by(PASSES) {
        if !turn.state.far.is_parked(patch) {
            far_month::live(turn, patch);
        }
    }
}

/// The wanderer, and then each shepherded animal.
fn lamps(state: &State, book: &Rulebook, rules: &Tiers) -> Vec<Lamp> {
    let lamp = |at, active: f32| Lamp { at, active, parked: active + (rules.fold - rules.active) };
    let wanderer = book.wanderer.iter().map(|wanderer| lamp(wanderer.at(state.tick), rules.active));
    let shepherded = state.far.lines.iter().flat_map(|line| &line.members).filter_map(|&id| {
        let (species, index) = state.locate(id)?;
        Some(lamp(state.populations[species].bodies.position(index), rules.escort))
    });
    wanderer.chain(shepherded).collect()
}

/// In rising order.
fn lit_patches(far: &Far, space: Space, lamps: &[Lamp]) -> Vec<u32> {
    let mut lit = Vec::new();
    for lamp in lamps {
        space.for_each_copy(lamp.at, lamp.parked, |at, radius| {
            let lines = |along: f32| {
                (along - radius) as u32 / PATCH..((along + radius) as u32 / PATCH + 1).min(far.side)
            };
            for patch in lines(at.y).flat_map(|row| lines(at.x).map(move |column| row * far.side + column)) {
                let (corner, size) = far.bounds(patch as usize, space.size);
                if at.distance(at.clamp(corner, corner + size)) <= radius {
                    lit.push(patch);
                }
            }
        });
    }
    lit.sort_unstable();
    lit.dedup();
    lit
}
