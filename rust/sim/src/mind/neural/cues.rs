//! Keeps a neural animal's record of what it has been doing.

use crate::mind::{Action, Intent};
use crate::senses::Senses;
use crate::state::{Cues, Pace, Pointer};
use crate::units::Activity;
use crate::units::time::{LONG_AGO, Tick, seconds};

impl Cues {
    /// Takes in what has happened since its last thought.
    pub(super) fn catch_up(&mut self, senses: &Senses) {
        if senses.activity() == Activity::Graze {
            (self.bites, self.last_bite) = (self.bites.saturating_add(1), senses.now());
        }
        self.wall.take_if(|(pointer, _)| !senses.feels_wall(*pointer));
    }

    /// When it will have chewed its last meal; long ago, during one.
    pub fn chews_until(&self, senses: &Senses) -> Tick {
        match &senses.instincts().grazing {
            Some(grazing) if self.bites == 0 => self.last_bite + seconds(grazing.chewing_seconds),
            _ => LONG_AGO,
        }
    }

    /// What its aim would be after this choice. A wall does not change it.
    pub fn aim_of(&self, pointer: Pointer, pace: Pace) -> Pointer {
        match pointer {
            _ if pointer.follows_a_wall() => self.aim,
            _ if pointer.has_an_end() => pointer,
            Pointer::Away | Pointer::AwayLeft | Pointer::AwayRight => Pointer::Away,
            _ if pace >= Pace::Run => Pointer::Away,
            _ => Pointer::Ahead,
        }
    }

    pub(super) fn record(&mut self, senses: &Senses, intent: &Intent) {
        let Intent { pointer, pace, action, .. } = *intent;
        let aim = self.aim_of(pointer, pace);
        let wall = pointer
            .follows_a_wall()
            .then(|| (pointer, self.wall.map_or_else(|| senses.here(), |(_, met)| met)));
        let turns = wall.is_none() && !pointer.has_an_end() && pointer != Pointer::Ahead;
        let changes = aim != self.aim || wall.is_some() != self.wall.is_some();
        if turns || changes || (aim == Pointer::Ahead && pace != self.pace) {
            self.since = senses.now();
        }
        if action != Action::Eat {
            self.bites = 0;
        }
        (self.aim, self.pace, self.wall) = (aim, pace, wall);
    }
}
