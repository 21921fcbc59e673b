//! Two controllers with no sense, which show that a scenario is not passed by luck.

use super::{Action, Intent, Pace, Pointer, Senses, any_turn};
use crate::units::Motive;
use crate::units::chance::Dice;

/// The random walker takes what it stumbles on within this distance.
const AT_ITS_FEET: f32 = 1.0;

pub(crate) fn stand_still() -> Intent {
    Intent {
        pointer: Pointer::Ahead,
        pace: Pace::Still,
        action: Action::None,
        motive: Motive::Content,
        until: None,
    }
}

pub(crate) fn walk_at_random(senses: &mut Senses, dice: &mut Dice) -> Intent {
    let at_hand = |distance: Option<f32>| distance.is_some_and(|distance| distance <= AT_ITS_FEET);
    let (pointer, action, motive) = if senses.is_thirsty() && at_hand(senses.water()) {
        (Pointer::Water, Action::Drink, Motive::Thirst)
    } else if senses.hunger() < 1.0 && (at_hand(senses.carcass()) || at_hand(senses.plant())) {
        (Pointer::Food, Action::Eat, Motive::Hunger)
    } else if at_hand(senses.mate()) {
        (Pointer::Mate, Action::Mate, Motive::Courtship)
    } else {
        (any_turn(dice), Action::None, Motive::Content)
    };
    Intent { pointer, pace: Pace::Walk, action, motive, until: None }
}
