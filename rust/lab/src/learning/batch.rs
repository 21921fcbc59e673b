//! Many episodes in step. Each depends only on its own seed and orders, so threads change nothing.

use super::{Episode, Outcome, Task};
use crate::error::{LabError, refused};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::Arc;
use weald_sim::{Order, Percept};

const MOST_WORLDS: usize = 4096;

/// The agents of all its worlds are rows of one table, world after world.
#[derive(Clone, Debug)]
pub struct Batch {
    task: Task,
    lanes: Vec<Lane>,
    crew: Crew,
}

/// One world's place in the batch.
#[derive(Clone, Debug)]
struct Lane {
    next_seed: u64,
    current: Option<Episode>,
    previous: Option<Episode>,
}

impl Lane {
    fn rows(&self) -> &[Percept] {
        self.current.as_ref().map_or(&[], Episode::rows)
    }

    fn begin(&mut self, task: &Task, worlds: usize) -> Result<(), LabError> {
        self.previous = self.current.take();
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(worlds as u64);
        self.current = Some(Episode::begin(task, seed)?);
        Ok(())
    }
}

impl Batch {
    /// The worlds have the seeds from `seed` up, and each later episode adds `worlds` to its world's seed.
    /// With 0 threads it uses every core. There are no rows until [`Self::reset`].
    pub fn new(task: Task, worlds: usize, seed: u64, threads: usize) -> Result<Self, LabError> {
        if !(1..=MOST_WORLDS).contains(&worlds) {
            return Err(refused(format!("a batch has 1 to {MOST_WORLDS} worlds, not {worlds}")));
        }
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let crew = Crew { threads: if threads == 0 { cores() } else { threads }.min(worlds), pool: None };
        Ok(Self { task, lanes: lanes(worlds, seed), crew })
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Begins an episode in every world, with the next seeds or from a new first one.
    pub fn reset(&mut self, seed: Option<u64>) -> Result<(), LabError> {
        let (task, worlds) = (&self.task, self.lanes.len());
        if let Some(seed) = seed {
            self.lanes = lanes(worlds, seed);
        }
        self.crew.each(self.lanes.iter_mut().collect(), |lane| lane.begin(task, worlds)).map(drop)
    }

    /// Each agent's world, and what it senses.
    pub fn rows(&self) -> impl Iterator<Item = (usize, &Percept)> {
        self.lanes
            .iter()
            .enumerate()
            .flat_map(|(world, lane)| lane.rows().iter().map(move |row| (world, row)))
    }

    /// Takes an order for each row. `None` leaves that animal to its own controller, and an order that it cannot
    /// follow makes it stand.
    pub fn step(&mut self, mut orders: &[Option<Order>]) -> Result<Outcome, LabError> {
        let (task, worlds) = (&self.task, self.lanes.len());
        let rows: usize = self.lanes.iter().map(|lane| lane.rows().len()).sum();
        if rows == 0 || self.lanes.iter().any(|lane| lane.current.is_none()) {
            return Err(refused("no episode is under way; call reset"));
        } else if orders.len() != rows {
            return Err(refused(format!("there are {rows} agents, and {} actions were given", orders.len())));
        }
        let share = |lane: &Lane| lane.rows().len();
        let jobs =
            self.lanes.iter_mut().map(|lane| (orders.split_off(..share(lane)).unwrap_or_default(), lane));
        let outcomes = self.crew.each(jobs.collect(), |(orders, lane)| {
            let outcome = lane.current.as_mut().map(|episode| episode.step(task, orders)).transpose()?;
            if task.restarts && lane.rows().is_empty() {
                lane.begin(task, worlds)?;
            }
            Ok(outcome.unwrap_or_default())
        })?;

        let (mut all, mut first_row) = (Outcome::default(), 0);
        for (mut outcome, lane) in outcomes.into_iter().zip(&self.lanes) {
            outcome.fates.iter_mut().flat_map(|fate| &mut fate.next_row).for_each(|row| *row += first_row);
            all.fates.append(&mut outcome.fates);
            all.last_percepts.append(&mut outcome.last_percepts);
            first_row += lane.rows().len();
        }
        Ok(all)
    }

    /// A world's present episode, or the one before it.
    pub fn episode(&self, world: usize, previous: bool) -> Result<&Episode, LabError> {
        let missing = || refused(format!("there is no world {world}; the last is {}", self.lanes.len() - 1));
        let lane = self.lanes.get(world).ok_or_else(missing)?;
        match previous {
            true => lane
                .previous
                .as_ref()
                .ok_or_else(|| refused(format!("world {world} has finished no episode"))),
            false => lane.current.as_ref().ok_or_else(|| refused("no episode has begun; call reset")),
        }
    }
}

fn lanes(worlds: usize, seed: u64) -> Vec<Lane> {
    let lane = |nth| Lane { next_seed: seed.wrapping_add(nth), current: None, previous: None };
    (0..worlds as u64).map(lane).collect()
}

/// Threads, and the process that started them.
#[derive(Clone, Debug)]
struct Crew {
    threads: usize,
    pool: Option<(u32, Arc<ThreadPool>)>,
}

impl Crew {
    fn each<T: Send, R: Send>(
        &mut self,
        jobs: Vec<T>,
        work: impl Fn(T) -> Result<R, LabError> + Send + Sync,
    ) -> Result<Vec<R>, LabError> {
        if self.threads == 1 {
            return jobs.into_iter().map(work).collect();
        }
        self.disown_if_forked();
        let (_, pool) = match &self.pool {
            Some(pool) => pool,
            None => {
                let pool = ThreadPoolBuilder::new().num_threads(self.threads).build()?;
                self.pool.insert((std::process::id(), pool.into()))
            }
        };
        pool.install(|| jobs.into_par_iter().with_max_len(1).map(work).collect())
    }

    /// A forked process has none of its parent's threads, and would wait for them for ever.
    fn disown_if_forked(&mut self) {
        std::mem::forget(self.pool.take_if(|(process, _)| *process != std::process::id()));
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.disown_if_forked();
    }
}
