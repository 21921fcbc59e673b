//! What a controller may ask for: a pointer, a pace and an action.

use crate::state::{Pace, Pointer};
use crate::units::Motive;
use crate::units::time::Tick;

/// What it does once the thing that it points at is in reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    None,
    /// At live prey, a lunge.
    Eat,
    Drink,
    Mate,
    Sleep,
    Fight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Intent {
    pub pointer: Pointer,
    pub pace: Pace,
    pub action: Action,
    /// Its reason, for an inspector.
    pub motive: Motive,
    /// When it means to change its mind, if it knows.
    pub until: Option<Tick>,
}

impl Intent {
    /// The pointer to what its action is meant for, which a wall does not change.
    pub fn object(&self) -> Pointer {
        match self.action {
            _ if !self.pointer.follows_a_wall() => self.pointer,
            Action::Eat => Pointer::Food,
            Action::Drink => Pointer::Water,
            Action::Mate => Pointer::Mate,
            Action::Fight => Pointer::Rival,
            Action::None | Action::Sleep => self.pointer,
        }
    }
}
