//! The neural controller: senses and cues in, a brain's answer out.

mod choice;
mod coach;
mod cues;
mod expression;
mod inputs;
mod steered;
mod thought;

pub use coach::{Coach, Lesson};
pub use steered::Percept;
pub(super) use steered::obey;
pub use thought::Thought;

use super::Intent;
use crate::network::Brain;
use crate::senses::Senses;
use crate::state::Cues;
use crate::units::chance::Dice;

pub(super) fn decide(senses: &mut Senses, cues: &mut Cues, brain: &Brain, dice: &mut Dice) -> Intent {
    let inputs = inputs::read(senses, cues, brain.is_ungated());
    choice::carry_out(senses, cues, &expression::answer(brain, senses, senses.genes(), inputs), dice)
}
