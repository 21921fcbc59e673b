//! Sense, decide, act: a controller turns one animal's [`Senses`] and [`Memory`] into an [`Intent`].
//! It never sees the world, and only the rules change it.

mod controller;
mod senses;

pub(crate) use controller::{Memory, decide};
pub(crate) use senses::{Senses, Subject, Surroundings, Target};

use crate::Motive;
use crate::time::Tick;

/// Which way an animal wants to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pointer {
    /// Grass, prey, or its place at a carcass.
    Food,
    Water,
    Mate,
    /// Its mother, its pack's leader or the middle of its herd.
    Group,
    Home,
    Rival,
    /// Away from the threat, 45° to one side.
    AwayLeft,
    AwayRight,
    /// On its present course, or that turned by 45°, 90° or 180°.
    Ahead,
    HalfLeft,
    HalfRight,
    Left,
    Right,
    Back,
}

/// A species' settings give each pace its speed. The faster ones also turn faster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pace {
    Still,
    Stroll,
    Walk,
    Trot,
    Run,
    Sprint,
}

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
