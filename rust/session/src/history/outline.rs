//! A tree of branches without its censuses and checkpoints, which a replay makes again.

use super::journey::until;
use super::{BranchId, History, Line, Place};
use crate::library::tidy_name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use weald_sim::{LoggedCommand, World};

/// No world gets this far, and sums of such ticks cannot overflow.
const LAST_TICK: u64 = 1 << 48;

#[derive(Serialize, Deserialize)]
pub(crate) struct Outline {
    shown: BranchId,
    /// Each with its end and its log, and every parent before its children.
    branches: Vec<(Place, u64, Vec<LoggedCommand>)>,
}

impl Outline {
    pub fn of(history: &History) -> Self {
        let branches = history.lines.values().map(|line| (line.place.clone(), line.end, line.log.clone()));
        Self { shown: history.current, branches: branches.collect() }
    }

    /// Puts a world that has just been founded on the shown branch. `None` if this is no tree of that world.
    pub fn grow(self, founded: &mut World, budget: usize) -> Option<History> {
        let mut history = History::new(founded, budget);
        let mut lines: BTreeMap<BranchId, Line> = BTreeMap::new();
        for (place, end, log) in self.branches {
            founded.follow(&log).ok()?;
            let is_rooted = match place.parent {
                Some(parent) => {
                    until(&lines.get(&parent)?.log, place.forked_at) == until(&log, place.forked_at)
                }
                None => place.id == BranchId::TRUNK,
            };
            let is_next = lines.keys().all(|&id| id < place.id) && lines.len() <= History::MOST_BRANCHES;
            if !is_rooted || !is_next || end.max(place.forked_at) > LAST_TICK {
                return None;
            }
            let line = history.line().fork(Place { name: tidy_name(&place.name), ..place });
            lines.insert(line.place.id, Line { end, log, ..line });
        }
        founded.follow(&lines.get(&self.shown)?.log).ok()?;
        (history.lines, history.current) = (lines, self.shown);
        Some(history)
    }
}
