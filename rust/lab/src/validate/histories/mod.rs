//! Holds a world that retells a real history to the record, seed by seed.

mod record;
mod stories;
#[cfg(test)]
mod tests;

use super::{Pattern, series};
use crate::LabError;
use crate::error::{refused, species_named};
use rayon::prelude::*;
use record::Runs;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use stories::{STORIES, Story};
use weald_sim::Settings;

/// The share of the seeds on which a pattern must hold.
const ENOUGH: f64 = 0.75;

/// The story of a world, with the patterns that it should show.
#[derive(Clone, Copy)]
pub struct History(&'static Story);

impl History {
    /// That of the built-in world whose name this world has.
    pub fn of(world: &Settings) -> Option<Self> {
        STORIES.iter().find(|story| story.world == world.name).map(Self)
    }

    pub fn years(self) -> usize {
        self.0.years
    }

    /// Runs each seed as it is, and with each of the story's controls. With 0 `threads` there is one for each core.
    /// `finished` is told how many seeds there are, each time that one ends.
    pub fn validate(
        self,
        world: &Settings,
        seeds: &BTreeSet<u64>,
        threads: usize,
        stop: &AtomicBool,
        finished: impl Fn(usize) + Sync,
    ) -> Result<Vec<Pattern>, LabError> {
        let mut world = world.clone();
        if self.0.is_calm {
            super::calm(&mut world);
        }
        world.check().map_err(refused)?;
        let species: Vec<_> =
            self.0.species.iter().map(|name| species_named(&world, name)).collect::<Result<_, _>>()?;
        let seeds: Vec<u64> = seeds.iter().copied().collect();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(seeds.len())).build()?;
        let judge = |&seed: &u64| {
            let runs = Runs::take(&world, seed, self.0, &species, stop)?;
            finished(seeds.len());
            Ok((self.0.judge)(&runs))
        };
        let by_seed: Result<Vec<_>, LabError> =
            pool.install(|| seeds.par_iter().with_max_len(1).map(judge).collect());
        Ok(pool_seeds(&by_seed?))
    }
}

/// Each pattern with its median. It is met if it holds on enough seeds, whatever the median is.
fn pool_seeds(by_seed: &[Vec<Pattern>]) -> Vec<Pattern> {
    let pooled = |(nth, first): (usize, &Pattern)| {
        let each = || by_seed.iter().map(|patterns| &patterns[nth]);
        let has_a_goal = first.least.or(first.most).is_some();
        let holds_on = has_a_goal.then(|| each().filter(|pattern| pattern.met == Some(true)).count());
        Pattern {
            value: series::median(each().filter_map(|pattern| pattern.value)),
            met: holds_on.map(|seeds| seeds as f64 >= ENOUGH * by_seed.len() as f64),
            holds_on,
            by_seed: each().map(|pattern| pattern.value).collect(),
            ..first.clone()
        }
    };
    by_seed.first().into_iter().flatten().enumerate().map(pooled).collect()
}
