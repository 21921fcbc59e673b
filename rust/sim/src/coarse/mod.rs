//! Three tiers of detail. Once a second a pass decides, from the wanderer's place alone, which patches are
//! unfolded, and which of their animals are active. The rest of the land is folded into records.

pub(crate) mod distant;
mod far;
mod folding;
mod founders;
pub(crate) mod measuring;
mod model;
mod rebuilding;
mod rim;
pub(crate) mod shepherding;
mod stocktaking;

use crate::settings::Tiers;
use crate::state::{Far, Now, PATCH, Rulebook, State};
use crate::units::Event;
use crate::units::chance::{FoundingDice, Purpose};
use crate::units::space::Space;
use crate::units::time::{TICKS_PER_SECOND, Tempo, Tick};
use glam::Vec2;

const REBUILDING: Purpose = Purpose::named("rebuilding");
const PASS: Tick = TICKS_PER_SECOND as Tick;

/// A place round which the world lives in full.
#[derive(Clone, Copy, Debug)]
struct Circle {
    at: Vec2,
    /// Animals within the first distance are active, and patches within the second are unfolded.
    active: f32,
    unfolded: f32,
}

/// Gives every patch its grass and its founders, then rebuilds those near the wanderer.
pub(crate) fn found(state: &mut State, book: &Rulebook) {
    let Some(rules) = &book.settings.tiers else { return };
    let dice = &mut FoundingDice::new(book.seed, "far");
    far::found(state, book, dice);
    let circles = circles(state, book, rules);
    for patch in patches_within(&state.far, book.terrain.space, &circles) {
        rebuilding::rebuild(state, book, patch as usize, dice);
    }
}

/// It adds and removes animals, so it runs before the beat's survey. A patch whose animals would pass the
/// world's limits stays folded, and `too_full` is then that patch.
pub(crate) fn pass(now: &Now, state: &mut State, too_full: &mut Option<usize>, events: &mut Vec<Event>) {
    let Some(rules) = now.book.settings.tiers.as_ref().filter(|_| now.tick % PASS == 1) else { return };
    shepherding::forget_the_dead(&state.populations, &mut state.far.lines);
    // Folding and rebuilding both follow from this one list, so no patch can fall between them.
    let circles = circles(state, now.book, rules);
    let wanted = patches_within(&state.far, now.space, &circles);
    for patch in state.far.unfolded.clone() {
        if wanted.binary_search(&patch).is_err() {
            folding::fold_land(now.terrain, patch as usize, &mut state.pasture, &mut state.far);
        }
    }
    *too_full = None;
    for patch in wanted.into_iter().map(|patch| patch as usize) {
        match state.far.is_unfolded(patch) {
            true => {}
            false if state.excess_with(Some(patch)).is_some() => *too_full = Some(patch),
            false => rebuilding::rebuild(state, now.book, patch, &mut now.dice(REBUILDING, patch as u32)),
        }
    }
    folding::sort_animals(now, &circles, &mut state.populations, &mut state.far, &mut state.chases, events);

    const PASSES: usize = (Tempo::USUAL.month() / PASS) as usize;
    let due = ((now.tick / PASS) as usize % PASSES..state.far.patches.len()).step_by(PASSES);
    far::live(now, due, state, events);
}

/// The wanderer, and then each shepherded animal.
fn circles(state: &State, book: &Rulebook, rules: &Tiers) -> Vec<Circle> {
    let circle = |at, active: f32| Circle { at, active, unfolded: active + (rules.fold - rules.active) };
    let wanderer = book.wanderer.iter().map(|wanderer| circle(wanderer.at(state.tick), rules.active));
    let shepherded = state.far.lines.iter().flat_map(|line| &line.members).filter_map(|&id| {
        let (species, index) = state.locate(id)?;
        Some(circle(state.populations[species].bodies.position(index), rules.escort))
    });
    wanderer.chain(shepherded).collect()
}

/// In rising order.
fn patches_within(far: &Far, space: Space, circles: &[Circle]) -> Vec<u32> {
    let mut within = Vec::new();
    for circle in circles {
        space.for_each_copy(circle.at, circle.unfolded, |at, radius| {
            let lines = |along: f32| {
                (along - radius) as u32 / PATCH..((along + radius) as u32 / PATCH + 1).min(far.side)
            };
            for patch in lines(at.y).flat_map(|row| lines(at.x).map(move |column| row * far.side + column)) {
                let (corner, size) = far.bounds(patch as usize, space.size);
                if at.distance(at.clamp(corner, corner + size)) <= radius {
                    within.push(patch);
                }
            }
        });
    }
    within.sort_unstable();
    within.dedup();
    within
}
