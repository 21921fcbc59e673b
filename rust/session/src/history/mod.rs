//! A world's past: a census of every month, and checkpoints from which any tick can be replayed.

mod checkpoints;
mod journey;
mod milestones;
mod record;

pub(crate) use checkpoints::Checkpoints;
pub use journey::{Journey, SeekError};
pub use milestones::{Milestone, MilestoneKind};
pub use record::Record;
pub(crate) use record::Volume;
pub use weald_lab::why::{Collapse, Report};

use weald_sim::{Event, EventKind, LoggedCommand, TICKS_PER_MONTH, World};

/// All that is remembered of one world. It outlives seeks, so it may reach past the tick that is shown.
pub struct History {
    pub(crate) record: Record,
    pub(crate) checkpoints: Checkpoints,
    pub(crate) end: u64,
    /// Earlier ticks were lived under older rules, and cannot be replayed.
    pub(crate) exact_since: u64,
    /// The world was taken back before `exact_since`. What it does from there is not its history.
    pub(crate) adrift: bool,
    pub(crate) log: Vec<LoggedCommand>,
}

impl History {
    /// Checkpoints that leave a history of any length, with its record and autosaves, under 200 MB.
    pub const USUAL_BUDGET: usize = 160_000_000;

    /// Begins at the tick that `world` is at. Checkpoints take at most `budget` bytes; with none,
    /// every seek backward replays from the founding.
    pub fn new(world: &World, budget: usize) -> Self {
        let replayable = world.exact_since() == 0 && !world.is_from_older_rules();
        let mut history = Self {
            record: Record::default(),
            checkpoints: Checkpoints::new(budget),
            end: world.tick(),
            exact_since: if replayable { 0 } else { world.tick() },
            adrift: false,
            log: world.log().to_vec(),
        };
        history.record.note(world.census());
        if budget > 0 || !replayable {
            history.keep(world);
        }
        history
    }

    /// Call it after every step, whether that is new or a replay.
    pub fn observe(&mut self, world: &World, events: &[Event]) {
        if !self.adrift {
            self.remember(world, events);
        }
    }

    fn remember(&mut self, world: &World, events: &[Event]) {
        let tick = world.tick();
        self.end = self.end.max(tick);
        // Without a census at its release, a species could come back and die out again unseen.
        let counts = tick.is_multiple_of(TICKS_PER_MONTH)
            || events.iter().any(|event| matches!(event.kind, EventKind::Extinction | EventKind::Released));
        if counts && !self.record.has(tick) {
            self.record.note(world.census());
        }
        let is_due = self.checkpoints.is_due(tick);
        if is_due || self.checkpoints.is_packed() {
            self.settle(world);
        }
        if is_due && !self.checkpoints.start_packing(world) {
            self.keep(world);
        }
    }

    /// Call it when `world` has accepted a command for `tick`. What was remembered from then on will not happen.
    pub fn branch(&mut self, world: &World, tick: u64) {
        if !self.adrift {
            self.log = world.log().to_vec();
            self.cut_after(tick.saturating_sub(1));
        }
    }

    /// The furthest tick that the world has reached.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// Any tick from this one on can be sought. Before it a seek lands on the nearest checkpoint.
    pub fn exact_since(&self) -> u64 {
        self.exact_since
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    /// In rising order.
    pub fn checkpoint_ticks(&self) -> impl Iterator<Item = u64> {
        self.checkpoints.iter().map(|(tick, _)| tick)
    }

    pub(crate) fn cut_after(&mut self, tick: u64) {
        self.end = self.end.min(tick);
        self.record.cut_after(tick);
        self.checkpoints.cut_after(tick);
    }

    fn keep(&mut self, world: &World) {
        self.checkpoints.insert(world.tick(), world.save().into());
        self.thin(world);
    }

    /// Takes in the checkpoint that a thread was making, if there is one.
    fn settle(&mut self, world: &World) {
        if self.checkpoints.finish_packing() {
            self.thin(world);
        }
    }

    fn thin(&mut self, world: &World) {
        let pinned = (self.exact_since > 0 || world.is_from_older_rules()).then_some(self.exact_since);
        self.checkpoints.thin(self.end, world.tick(), pinned);
    }
}
