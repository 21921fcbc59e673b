//! The way to another tick, in slices short enough for a window to keep answering.

use super::{BranchId, History, Line};
use crate::library::Part;
use crate::{Refusal, Steps};
use std::time::{Duration, Instant};
use weald_sim::{Event, LoggedCommand, World};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("tick {0} cannot be reached: nothing is stored from which to replay it")]
pub struct SeekError(u64);

const SHORTEST_SLICE: Duration = Duration::from_millis(30);
const LONGEST_SLICE: Duration = Duration::from_millis(500);

/// A second copy of a world, on its way to a tick. The one that is shown is not touched, so to cancel
/// is to drop this.
pub struct Journey {
    world: World,
    branch: BranchId,
    start: u64,
    target: u64,
    /// The end of its branch when it set out.
    frontier: u64,
    adrift: bool,
    rested_since: Option<Instant>,
}

impl History {
    /// Sets out for any tick, past or future, from the nearest moment before it.
    pub fn seek(&mut self, shown: &World, target: u64) -> Result<Journey, SeekError> {
        self.seek_on(self.current, shown, target)
    }

    /// The same, on any branch. That becomes the current one when the journey lands.
    pub fn seek_on(&mut self, branch: BranchId, shown: &World, target: u64) -> Result<Journey, SeekError> {
        self.settle(shown);
        if branch != self.current || target < self.end() {
            self.leave(shown);
        }
        self.set_out(branch, shown, target)
    }

    /// The way to exactly this tick, for a world that will not take the place of the shown one.
    pub(crate) fn replay(
        &mut self,
        branch: BranchId,
        shown: &World,
        target: u64,
    ) -> Result<Journey, Refusal> {
        if self.lines.get(&branch).is_some_and(|line| target < line.exact_since) {
            return Err(Refusal::new("this moment was lived under older rules, and cannot be replayed"));
        }
        self.set_out(branch, shown, target).map_err(Refusal::new)
    }

    fn set_out(&mut self, branch: BranchId, shown: &World, target: u64) -> Result<Journey, SeekError> {
        let shown_exact_since = (!self.adrift).then(|| self.exact_since());
        let line = self.lines.get_mut(&branch).ok_or(SeekError(target))?;
        let exact = target >= line.exact_since;
        let world = if exact {
            let is_on_the_way = shown_exact_since == Some(line.exact_since)
                && shown.tick() <= target
                && until(shown.log(), shown.tick()) == until(&line.log, shown.tick());
            line.latest_before(target, shown, is_on_the_way)
        } else {
            line.nearest_checkpoint(target)
        };
        let world = world.ok_or(SeekError(target))?;
        let start = world.tick();
        if start == 0 {
            line.record.note(world.census());
        }
        Ok(Journey {
            world,
            branch,
            start,
            target: if exact { target } else { start },
            frontier: line.end,
            adrift: start < line.exact_since,
            rested_since: None,
        })
    }
}

/// The commands that have been carried out by the end of a tick.
pub(super) fn until(log: &[LoggedCommand], tick: u64) -> &[LoggedCommand] {
    &log[..log.partition_point(|entry| entry.tick <= tick)]
}

impl Line {
    fn latest_before(&self, target: u64, shown: &World, is_on_the_way: bool) -> Option<World> {
        let better = if is_on_the_way { shown.tick() + 1 } else { self.exact_since }..=target;
        let mut stored = self.checkpoints.iter().rev().filter(|(tick, _)| better.contains(tick));
        stored
            .find_map(|(tick, save)| self.restore(tick, save))
            .or_else(|| self.adopt(is_on_the_way.then(|| shown.clone())?))
            .or_else(|| self.adopt((self.exact_since == 0).then(|| shown.refound())??))
    }

    fn nearest_checkpoint(&self, target: u64) -> Option<World> {
        let mut stored: Vec<_> = self.checkpoints.iter().collect();
        stored.sort_by_key(|(tick, _)| tick.abs_diff(target));
        stored.into_iter().find_map(|(tick, save)| self.restore(tick, save))
    }

    fn restore(&self, tick: u64, save: &Part) -> Option<World> {
        self.adopt(World::load(save.bytes()).ok().filter(|world| world.tick() == tick)?)
    }

    /// Gives a world from this line's past the commands that are to come on it.
    fn adopt(&self, mut world: World) -> Option<World> {
        world.follow(&self.log).ok().map(|()| world)
    }
}

impl Journey {
    /// Steps until it is there or `budget` is spent, and tells whether it is there. It always makes headway.
    /// If the world passes a limit beyond all that was known of it, that tick becomes its target.
    pub fn work(
        &mut self,
        history: &mut History,
        budget: Duration,
        mut on_tick: impl FnMut(&World, &[Event]),
    ) -> bool {
        let started = Instant::now();
        let mut events = Vec::new();
        while self.world.tick() < self.target {
            if self.world.tick() >= self.frontier && !self.world.can_step() {
                self.target = self.world.tick();
                break;
            }
            events.clear();
            events.extend_from_slice(self.world.step());
            history.remember(self.branch, &self.world, &events);
            on_tick(&self.world, &events);
            if started.elapsed() >= budget {
                break;
            }
        }
        self.rested_since = Some(Instant::now());
        self.world.tick() == self.target
    }

    /// A budget for this frame: three times what the rest of the last one took, so that a machine that is
    /// slow to draw still spends most of its time on the way.
    pub fn slice(&self) -> Duration {
        let rest = self.rested_since.map_or(Duration::ZERO, |since| since.elapsed());
        (3 * rest.min(LONGEST_SLICE)).clamp(SHORTEST_SLICE, LONGEST_SLICE)
    }

    /// The world as far as it has come.
    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    pub(crate) fn into_world(self) -> World {
        self.world
    }

    /// The tick from which it set out.
    pub fn start(&self) -> u64 {
        self.start
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    /// Whether it has come further than the world had ever been, so that stopping here is worth more than
    /// turning back.
    pub fn has_broken_ground(&self) -> bool {
        self.world.tick() > self.frontier
    }

    /// Ends it wherever it is, and gives the world to show.
    pub fn land(self, history: &mut History) -> World {
        // On a branch that was deleted meanwhile, the world belongs to no history.
        let has_a_branch = history.lines.contains_key(&self.branch);
        history.current = if has_a_branch { self.branch } else { history.current };
        history.adrift = self.adrift || !has_a_branch;
        self.world
    }
}
