//! A controller turns one animal's [`Senses`] and [`Memory`] into an [`Intent`]. It never sees the world,
//! and only the systems change it.

mod controller;
mod intent;
mod neural;

use controller::{MOTHERS_SPREAD, advise, path, timed};
pub(crate) use intent::{Action, Intent};
pub use neural::{Coach, Lesson, Percept, Thought};

use crate::network::Brain;
use crate::senses::Senses;
use crate::settings::Controller;
use crate::state::Memory;
use crate::units::chance::Dice;

/// A world has a brain whenever any of its species is neural.
#[inline]
pub(crate) fn decide(
    senses: &mut Senses,
    memory: &mut Memory,
    brain: Option<&Brain>,
    coach: Option<&mut Coach>,
    dice: &mut Dice,
) -> Intent {
    match memory {
        Memory::Steered(reins) => return neural::obey(senses, reins),
        Memory::Sent(errand) => return controller::run_errand(senses, errand),
        Memory::Written(_) | Memory::Neural(_) => {}
    }
    let now = senses.now();
    if let Some(coach) = coach.filter(|coach| coach.drives(senses)) {
        return coach.decide(senses, memory.cues(now), dice);
    }
    match (senses.instincts().character.controller, brain) {
        (Controller::Rules, _) => controller::decide(senses, memory.written(), dice),
        (Controller::Neural, Some(brain)) => {
            let wish = neural::decide(senses, memory.cues(now), brain, dice);
            controller::heed(senses, wish)
        }
        (Controller::Still | Controller::Neural, _) => controller::stand_still(),
        (Controller::Random, _) => controller::walk_at_random(senses, dice),
    }
}
