//! Sense, decide, act: a controller turns one animal's [`Senses`] and [`Memory`] into an [`Intent`].
//! It never sees the world, and only the rules change it.

mod character;
mod controller;
mod intent;
mod neural;
mod senses;

pub(crate) use character::{Character, Controller, Need};
use controller::{MOTHERS_SPREAD, advise, path, timed};
pub(crate) use intent::{Action, Intent, Pace, Pointer};
use neural::Cues;
pub use neural::{Coach, Lesson, Thought};
pub(crate) use senses::{Landmark, Senses, Subject, Surroundings, Target};

use crate::brain::Brain;
use crate::random::Dice;
use crate::time::Tick;
use serde::{Deserialize, Serialize};

/// What a controller keeps from one thought to the next. An animal that changes controller starts afresh.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Memory {
    Written(controller::Memory),
    Neural(Cues),
}

impl Default for Memory {
    fn default() -> Self {
        Self::Written(controller::Memory::default())
    }
}

impl Memory {
    #[inline]
    fn written(&mut self) -> &mut controller::Memory {
        if let Self::Neural(_) = self {
            *self = Self::default();
        }
        let Self::Written(memory) = self else { unreachable!() };
        memory
    }

    #[inline]
    fn cues(&mut self, now: Tick) -> &mut Cues {
        if let Self::Written(_) = self {
            *self = Self::Neural(Cues::new(now));
        }
        let Self::Neural(cues) = self else { unreachable!() };
        cues
    }
}

/// A world has a brain whenever any of its species is neural.
#[inline]
pub(crate) fn decide(
    senses: &mut Senses,
    memory: &mut Memory,
    brain: Option<&Brain>,
    coach: Option<&mut Coach>,
    dice: &mut Dice,
) -> Intent {
    let now = senses.now();
    if let Some(coach) = coach.filter(|coach| coach.drives(senses.species())) {
        return coach.decide(senses, memory.cues(now), dice);
    }
    match (senses.instincts().character.controller, brain) {
        (Controller::Rules, _) => controller::decide(senses, memory.written(), dice),
        (Controller::Neural, Some(brain)) => neural::decide(senses, memory.cues(now), brain, dice),
        (Controller::Still | Controller::Neural, _) => controller::stand_still(),
        (Controller::Random, _) => controller::walk_at_random(senses, dice),
    }
}
