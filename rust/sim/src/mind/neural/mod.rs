//! The neural controller: senses and cues in, a brain's answer out.

mod choice;
mod coach;
mod cues;
mod inputs;
mod thought;

pub use coach::{Coach, Lesson};
pub(crate) use cues::Cues;
pub use thought::Thought;

use super::{Intent, Senses};
use crate::brain::Brain;
use crate::random::Dice;

pub(super) fn decide(senses: &mut Senses, cues: &mut Cues, brain: &Brain, dice: &mut Dice) -> Intent {
    let inputs = inputs::read(senses, cues);
    choice::carry_out(senses, cues, &brain.forward(&inputs), dice)
}
