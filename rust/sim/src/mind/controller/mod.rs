//! The written controller, one for all species: the first of a species' priorities that applies decides.

mod advice;
mod baselines;
mod defence;
mod errands;
mod leisure;
mod needs;
mod presences;
mod shelter;
mod teamwork;
mod timing;
mod wayfinding;

pub(crate) use advice::advise;
pub(super) use baselines::{stand_still, walk_at_random};
pub(super) use errands::run as run_errand;
pub(crate) use leisure::MOTHERS_SPREAD;
pub(super) use presences::heed;
pub(crate) use timing::timed;
pub(crate) use wayfinding::path;

use super::{Action, Intent};
use crate::senses::Senses;
use crate::settings::Need;
use crate::state::{Notes, Pace, Pointer, Routine};
use crate::units::Motive;
use crate::units::chance::{Chance, Dice};

#[inline]
pub(super) fn decide(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Intent {
    let wish = wish(senses, memory, dice);
    let intent = heed(senses, wish);
    if senses.feels_its_way() { wayfinding::find_way(senses, &mut memory.route, intent) } else { intent }
}

/// What it would do if nothing were in the way.
#[inline]
fn wish(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Intent {
    most_pressing(senses, memory, dice).unwrap_or_else(|| leisure::wander(senses, memory, dice))
}

fn most_pressing(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    let mut needs = senses.instincts().character.needs.as_slice();
    if let [Need::Flee, rest @ ..] = needs {
        if let Some(flight) = needs::flee(senses, memory, dice) {
            return Some(flight);
        }
        needs = rest;
    }
    if let Some(rest) = needs::recover(senses, memory) {
        return Some(rest);
    }
    let food_first = food_overrides(senses, memory) && needs.contains(&Need::Food);
    if food_first && let Some(meal) = attend_to(Need::Food, senses, memory, dice) {
        return Some(meal);
    }
    for &need in needs.iter().filter(|&&need| !food_first || need != Need::Food) {
        if let Some(intent) = attend_to(need, senses, memory, dice) {
            return Some(intent);
        }
    }
    None
}

#[inline(always)]
fn attend_to(need: Need, senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    let intent = match need {
        Need::Flee => needs::flee(senses, memory, dice),
        Need::Thirst => needs::drink(senses),
        Need::Mate => needs::court(senses),
        Need::Food => needs::eat(senses, memory, dice),
        Need::Fight => needs::fight(senses),
    };
    intent.filter(|intent| !memory.route.has_given_up_on(intent, senses.now()))
}

/// A starving animal eats first, and any hunter finishes its chase and its meal.
fn food_overrides(senses: &Senses, memory: &mut Notes) -> bool {
    let limit = senses.instincts().mind.starving_below;
    memory.starving = limit > 0.0 && senses.hunger() < if memory.starving { 2.0 * limit } else { limit };
    memory.starving || senses.is_in_a_chase() || senses.is_at_a_meal()
}

fn go(pointer: Pointer, pace: Pace, action: Action, motive: Motive) -> Option<Intent> {
    Some(Intent { pointer, pace, action, motive, until: None })
}

/// A turn for an animal with nowhere to go. It is more often slight than sharp.
fn any_turn(dice: &mut Dice) -> Pointer {
    use Pointer::{Ahead, Back, HalfLeft, HalfRight, Left, Right};
    const TURNS: [Pointer; 12] = [
        Ahead, Ahead, Ahead, HalfLeft, HalfLeft, HalfLeft, HalfRight, HalfRight, HalfRight, Left, Right, Back,
    ];
    TURNS[dice.below(TURNS.len() as u32) as usize]
}
