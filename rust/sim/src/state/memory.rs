//! What controllers keep from one thought to the next. The `mind` layer gives it its meaning.

use super::{Order, Pace, Pointer};
use crate::network::{POINTERS, REGISTERS};
use crate::units::Motive;
use crate::units::time::{LONG_AGO, Tick};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a controller keeps from one thought to the next. An animal that changes controller starts afresh.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Memory {
    Written(Notes),
    Neural(Cues),
    /// A host has taken it over from its species' controller.
    Steered(Reins),
    /// A host has sent it to a place.
    Sent(Errand),
}

impl Default for Memory {
    fn default() -> Self {
        Self::Written(Notes::default())
    }
}

impl Memory {
    #[inline]
    pub fn written(&mut self) -> &mut Notes {
        if !matches!(self, Self::Written(_)) {
            *self = Self::default();
        }
        let Self::Written(memory) = self else { unreachable!() };
        memory
    }

    #[inline]
    pub fn cues(&mut self, now: Tick) -> &mut Cues {
        if !matches!(self, Self::Neural(_)) {
            *self = Self::Neural(Cues::new(now));
        }
        let Self::Neural(cues) = self else { unreachable!() };
        cues
    }

    /// The cues that it has under a host's orders, or would begin with.
    pub fn cues_for_steering(&self, now: Tick) -> Cues {
        match self {
            Self::Steered(reins) => reins.cues(),
            Self::Written(_) | Self::Neural(_) | Self::Sent(_) => Cues::new(now),
        }
    }

    pub fn is_steered(&self) -> bool {
        matches!(self, Self::Steered(_) | Self::Sent(_))
    }

    pub fn order(&self) -> Option<Order> {
        if let Self::Steered(reins) = self { Some(reins.order) } else { None }
    }
}

/// What the written controller keeps from one thought to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Notes {
    /// It keeps to `routine` until then.
    pub until: Tick,
    pub routine: Routine,
    pub bites_left: u32,
    pub chews_until: Tick,
    pub may_dodge_from: Tick,
    pub starving: bool,
    pub route: Route,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Routine {
    #[default]
    Stand,
    Stroll,
    Lie,
    Recover,
    ZigLeft,
    ZigRight,
    Search,
    /// Running at a herd before a chase.
    Test,
    /// Running from a hunter, without a zig-zag.
    Bolt,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Route {
    pub detour: Option<Detour>,
    /// A goal that it could not reach, and when it will try again.
    pub given_up: Option<(Motive, Tick)>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Detour {
    pub motive: Motive,
    /// Where it met the wall, and when.
    pub hit: Landmark,
    pub since: Tick,
    pub goes_left: bool,
    /// Its side of the line from there to its goal, at its last thought.
    pub left_of_line: bool,
    pub strayed: bool,
}

/// A place where it once stood. It can always tell the way back, as if it had counted its steps.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Landmark(pub Vec2);

/// What a neural animal keeps: its registers, and a record of what it has been doing.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cues {
    pub registers: [f32; REGISTERS],
    /// What it last made for: a pointer with an end, `Away` in flight, or else `Ahead`.
    pub aim: Pointer,
    pub pace: Pace,
    /// The wall pointer that it is following, and where it took that up.
    pub wall: Option<(Pointer, Landmark)>,
    /// When it last turned or changed its mind.
    pub since: Tick,
    /// Bites so far in this meal, and when it last took any.
    pub bites: u8,
    pub last_bite: Tick,
    /// How far each pointer's score fell short of the best at its last thought, for an inspector.
    pub shortfalls: [u8; POINTERS],
}

impl Cues {
    pub fn new(now: Tick) -> Self {
        Self {
            registers: [0.0; REGISTERS],
            aim: Pointer::Ahead,
            pace: Pace::Still,
            wall: None,
            since: now,
            bites: 0,
            last_bite: LONG_AGO,
            shortfalls: [0; POINTERS],
        }
    }
}

/// What a steered animal keeps: its order, and those of a brain's [`Cues`] that record what it has been doing.
/// With all of them, every animal would grow.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Reins {
    pub order: Order,
    pub aim: Pointer,
    pub pace: Pace,
    pub wall: Option<(Pointer, Landmark)>,
    pub since: Tick,
    pub bites: u8,
    pub last_bite: Tick,
}

impl Reins {
    pub fn new(order: Order, Cues { aim, pace, wall, since, bites, last_bite, .. }: Cues) -> Self {
        Self { order, aim, pace, wall, since, bites, last_bite }
    }

    pub fn cues(&self) -> Cues {
        let &Self { aim, pace, wall, since, bites, last_bite, order: _ } = self;
        Cues { aim, pace, wall, bites, last_bite, ..Cues::new(since) }
    }
}

/// Where a host has sent an animal, and how it is getting on.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub to: Vec2,
    pub pace: Pace,
    pub route: Route,
}
