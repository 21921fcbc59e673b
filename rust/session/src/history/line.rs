//! One course of a world's life from its founding: the trunk, or a branch.

use super::journey::until;
use super::{BranchId, Checkpoints, Chronicle, Record};
use serde::{Deserialize, Serialize};
use weald_sim::{Event, EventKind, Id, LoggedCommand, World};

/// A line is whole in itself, so any other can be deleted. What it has in common with its parent is shared
/// in memory and on disk.
pub(crate) struct Line {
    pub place: Place,
    pub record: Record,
    pub chronicle: Chronicle,
    pub checkpoints: Checkpoints,
    pub end: u64,
    /// Earlier ticks were lived under older rules or their commands are forgotten, so they cannot be replayed.
    pub exact_since: u64,
    pub log: Vec<LoggedCommand>,
}

/// Where a line stands in the tree. The default is the trunk's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Place {
    pub id: BranchId,
    pub name: String,
    /// Its id is lower. The trunk has none.
    pub parent: Option<BranchId>,
    /// The last tick that it has in common with its parent.
    pub forked_at: u64,
}

impl Line {
    /// Returns whether it took in a checkpoint.
    pub fn remember(&mut self, world: &World, events: &[Event], cherished: &[Id]) -> bool {
        let tick = world.tick();
        self.end = self.end.max(tick);
        self.record.witness(world, events);
        self.chronicle.witness(world, events, cherished);
        // Without a census at its release, a species could come back and die out again unseen.
        let counts = tick.is_multiple_of(world.tempo().ticks_per_month())
            || events.iter().any(|event| matches!(event.kind, EventKind::Extinction | EventKind::Released));
        if counts && !self.record.has(tick) {
            self.record.note(world.census());
            self.record.note_ecology(world.ecology());
        }
        let is_due = self.checkpoints.is_due(tick);
        let has_packed = (is_due || self.checkpoints.is_packed()) && self.checkpoints.finish_packing();
        let keeps = is_due && !self.checkpoints.start_packing(world);
        if keeps {
            self.keep(world);
        }
        has_packed || keeps
    }

    /// Takes a log that has changed at a tick. One more command is the usual change, and costs no copy of the rest.
    pub fn take_log(&mut self, log: &[LoggedCommand], tick: u64) {
        let place = until(&self.log, tick).len();
        match until(log, tick) {
            [earlier @ .., new] if earlier.len() == place && log.len() == self.log.len() + 1 => {
                self.log.insert(place, new.clone());
            }
            _ => self.log = log.to_vec(),
        }
    }

    pub fn keep(&mut self, world: &World) {
        self.checkpoints.insert(world.tick(), world.save().into());
    }

    pub fn cut_after(&mut self, tick: u64) {
        self.end = self.end.min(tick);
        self.record.cut_after(tick);
        self.chronicle.cut_after(tick);
        self.checkpoints.cut_after(tick);
    }

    /// A new line that is the same as this one up to the tick at which it forks.
    pub fn fork(&self, place: Place) -> Self {
        let mut line = Self {
            record: self.record.shared(),
            chronicle: self.chronicle.clone(),
            checkpoints: self.checkpoints.shared(),
            end: self.end,
            exact_since: self.exact_since,
            log: self.log.clone(),
            place,
        };
        line.cut_after(line.place.forked_at);
        line
    }

    /// The tick of the checkpoint that could not be made again, if there is one.
    pub fn pinned(&self, is_from_older_rules: bool) -> Option<u64> {
        (self.exact_since > 0 || is_from_older_rules).then_some(self.exact_since)
    }
}
