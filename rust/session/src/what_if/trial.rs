//! One trial: both branches again from where they parted, with the same new luck.

use crate::{Refusal, Steps};
use weald_sim::{Command, LoggedCommand, SpeciesId, World};

/// What all trials have in common.
pub(super) struct Plan {
    /// At the last tick that the branches share.
    pub start: World,
    pub logs: [Vec<LoggedCommand>; 2],
    /// When heads are counted: the start of each month, to the end of the trial.
    pub ticks: Vec<u64>,
}

/// Head counts, by side, then by place in [`Plan::ticks`], then by species.
pub(super) type Counts = [Vec<Vec<u32>>; 2];

pub(super) struct Trial {
    luck: u64,
    /// Of the side that is running.
    world: Option<World>,
    counts: Counts,
}

impl Trial {
    /// Trials are numbered from 0, and their seeds from 1.
    pub fn new(number: usize) -> Self {
        Self { luck: number as u64 + 1, world: None, counts: Counts::default() }
    }

    /// Steps one tick, and gives the counts once both sides have run.
    pub fn step(&mut self, plan: &Plan) -> Result<Option<Counts>, Refusal> {
        let side = usize::from(self.counts[0].len() == plan.ticks.len());
        let world = match &mut self.world {
            Some(world) => world,
            None => self.world.insert(plan.begin(side, self.luck)?),
        };
        if let Some(limit) = world.limit_passed().filter(|_| !world.can_step()) {
            return Err(Refusal::new(format!("trial {} stopped: {limit}", self.luck)));
        }
        world.step();
        let counts = &mut self.counts[side];
        if world.tick() == plan.ticks[counts.len()] {
            let species = (0..=SpeciesId::MAX).take(world.settings().species.len());
            counts.push(species.map(|species| world.head_count(species)).collect());
        }
        if counts.len() < plan.ticks.len() {
            return Ok(None);
        }
        self.world = None;
        Ok((side == 1).then(|| std::mem::take(&mut self.counts)))
    }
}

impl Plan {
    fn begin(&self, side: usize, luck: u64) -> Result<World, Refusal> {
        let (mut world, mut log) = (self.start.clone(), self.logs[side].clone());
        // Before the commands of its tick, so that a cull's choice is a matter of luck too.
        let first = log.partition_point(|entry| entry.tick <= world.tick());
        log.insert(first, LoggedCommand { tick: world.tick() + 1, command: Command::NewLuck { seed: luck } });
        world.follow(&log).map_err(Refusal::new)?;
        Ok(world)
    }
}
