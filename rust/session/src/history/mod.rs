//! A world's past: a census of every month, and checkpoints from which any tick can be replayed. It is a
//! tree, whose branches are the courses that the world took under other commands.

mod budget;
mod checkpoints;
mod chronicle;
mod journey;
mod line;
mod milestones;
mod outline;
mod record;
mod tree;

pub(crate) use checkpoints::Checkpoints;
pub use chronicle::Happening;
pub(crate) use chronicle::{Chronicle, Page};
pub use journey::{Journey, SeekError};
pub(crate) use line::{Line, Place};
pub use milestones::{Milestone, MilestoneKind};
pub(crate) use outline::Outline;
pub use record::Record;
pub(crate) use record::Volume;
pub use tree::{Branch, BranchError, BranchId};
pub use weald_lab::why::{Collapse, Report};

use std::collections::BTreeMap;
use weald_sim::{Event, Id, World};

/// All that is remembered of one world. It outlives seeks, so it may reach past the tick that is shown.
pub struct History {
    /// It always has the trunk, the current branch, and the parent of every branch.
    pub(crate) lines: BTreeMap<BranchId, Line>,
    pub(crate) current: BranchId,
    /// The world was taken back before `exact_since`. What it does from there is not its history.
    pub(crate) adrift: bool,
    /// The animals whose happenings outlast their pages of the chronicle.
    pub(crate) cherished: Vec<Id>,
}

impl History {
    /// Checkpoints that leave a history of any length, with its record and autosaves, under 200 MB.
    pub const USUAL_BUDGET: usize = 160_000_000;

    /// Begins at the tick that `world` is at. The checkpoints of all branches together take at most `budget`
    /// bytes; with none, every seek backward replays from the founding.
    pub fn new(world: &World, budget: usize) -> Self {
        let replayable = world.exact_since() == 0 && !world.is_from_older_rules();
        let mut trunk = Line {
            place: Place::default(),
            record: Record::default(),
            chronicle: Chronicle::default(),
            checkpoints: Checkpoints::new(budget),
            end: world.tick(),
            exact_since: if replayable { 0 } else { world.tick() },
            log: world.log().to_vec(),
        };
        trunk.record.note(world.census());
        trunk.record.note_ecology(world.ecology());
        if budget > 0 || !replayable {
            trunk.keep(world);
        }
        let mut history = Self {
            lines: [(BranchId::TRUNK, trunk)].into(),
            current: BranchId::TRUNK,
            adrift: false,
            cherished: Vec::new(),
        };
        history.thin(BranchId::TRUNK, world.tick(), world.is_from_older_rules());
        history
    }

    /// Begins anew at `world` with room for checkpoints, and keeps only the censuses so far.
    pub(crate) fn restarted(&self, world: &World, budget: usize) -> Self {
        let mut history = Self::new(world, budget);
        history.line_mut().record = self.record().shared();
        history.line_mut().record.cut_after(world.tick());
        history
    }

    /// Call it after every step, whether that is new or a replay.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if !self.adrift {
            self.remember(self.current, world, events);
        }
    }

    pub(crate) fn remember(&mut self, id: BranchId, world: &World, events: &[Event]) {
        if self.lines.get_mut(&id).is_some_and(|line| line.remember(world, events, &self.cherished)) {
            self.thin(id, world.tick(), world.is_from_older_rules());
        }
    }

    /// Call it when `world` has accepted a command for `tick`. What was remembered from then on will not
    /// happen, and is forgotten. To keep it, use [`fork`](Self::fork) instead.
    pub fn branch(&mut self, world: &World, tick: u64) {
        if !self.adrift {
            self.line_mut().take_log(world.log(), tick);
            self.cut_after(self.current, tick.saturating_sub(1));
        }
    }

    /// Call it when `world` has [forgotten its past](World::forget_past). The censuses and the chronicle stay.
    pub(crate) fn forget_past(&mut self, world: &World) {
        let Some(mut line) = self.lines.remove(&self.current) else { return };
        line.checkpoints = Checkpoints::new(line.checkpoints.budget());
        (line.place, line.exact_since, line.log) = (Place::default(), world.tick(), world.log().to_vec());
        (self.lines, self.current, self.adrift) = ([(BranchId::TRUNK, line)].into(), BranchId::TRUNK, false);
    }

    /// The furthest tick that the world has reached.
    pub fn end(&self) -> u64 {
        self.line().end
    }

    /// Any tick from this one on can be sought. Before it a seek lands on the nearest checkpoint.
    pub fn exact_since(&self) -> u64 {
        self.line().exact_since
    }

    pub fn record(&self) -> &Record {
        &self.line().record
    }

    /// In rising order.
    pub fn checkpoint_ticks(&self) -> impl Iterator<Item = u64> {
        self.line().checkpoints.iter().map(|(tick, _)| tick)
    }

    pub(crate) fn line(&self) -> &Line {
        &self.lines[&self.current]
    }

    pub(crate) fn line_mut(&mut self) -> &mut Line {
        self.lines.get_mut(&self.current).expect("the current branch is never deleted")
    }

    /// Takes in the checkpoints that threads are making.
    fn settle(&mut self, shown: &World) {
        let packed = self.lines.values_mut().map(|line| line.checkpoints.finish_packing());
        if packed.filter(|&has_packed| has_packed).count() > 0 {
            self.thin(self.current, shown.tick(), shown.is_from_older_rules());
        }
    }

    /// Stores the shown world if it is its branch's present, so that the way back is no replay.
    fn leave(&mut self, shown: &World) {
        self.settle(shown);
        if !self.adrift && shown.tick() == self.end() && self.line().checkpoints.has_room_for(shown.tick()) {
            self.line_mut().keep(shown);
            self.thin(self.current, shown.tick(), shown.is_from_older_rules());
        }
    }
}
