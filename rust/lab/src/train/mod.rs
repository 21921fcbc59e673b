//! Trains a brain: imitation of the written controller, rounds of DAgger, and then evolution.
//!
//! Each round and generation draws from random numbers of its own, and work is split the same way for any number of
//! threads, so neither threads nor interruptions can change a result.

mod breeding;
mod checkpoint;
mod evolution;
mod exam;
mod layouts;
mod lessons;
mod model;
mod stages;
#[cfg(test)]
mod tests;

pub use breeding::{Bred, breed};
pub use exam::{Count, Grades};
pub use model::Model;
pub use stages::{train, train_until};

use rand::SeedableRng;
use rand::rngs::SmallRng;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A training run as its user put it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Request {
    pub seed: u64,
    /// As [`Scenario::matching`](crate::scenarios::Scenario::matching) takes them.
    pub filters: Vec<String>,
    /// Of DAgger, after imitation.
    pub rounds: u32,
    /// Gradient steps in imitation, and in each round.
    pub steps: u32,
    /// Fresh layouts of each scenario in each round.
    pub layouts: u32,
    /// Of life in each of the live worlds of each round.
    pub months: u32,
    pub generations: u32,
    pub population: u32,
    /// 0 uses every core.
    pub threads: usize,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            seed: 1,
            filters: Vec::new(),
            rounds: 10,
            steps: 3000,
            layouts: 3,
            months: 12,
            generations: 20,
            population: 16,
            threads: 0,
        }
    }
}

impl Request {
    fn draw(&self, purpose: &str, number: u32) -> u64 {
        xxh3_64_with_seed(format!("{purpose} {number}").as_bytes(), self.seed)
    }

    fn rng(&self, purpose: &str, number: u32) -> SmallRng {
        SmallRng::seed_from_u64(self.draw(purpose, number))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Imitated,
    Coached,
    Evolved,
}

impl Stage {
    const ALL: [Self; 3] = [Self::Imitated, Self::Coached, Self::Evolved];

    pub fn name(self) -> &'static str {
        match self {
            Self::Imitated => "imitated",
            Self::Coached => "coached",
            Self::Evolved => "evolved",
        }
    }
}

/// One point of the learning curve: imitation, a round or a generation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    pub stage: Stage,
    /// Within its stage, from 1.
    pub number: u32,
    /// Its brain's mean loss on a sample of the lessons so far.
    pub loss: f64,
    /// Its brain on the validation layouts.
    pub validation: Grades,
}

/// News from a training run.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Progress<'a> {
    /// The folder held this many steps.
    Resumed(usize),
    Step(&'a Step),
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Each stage's brain file, and its grades on the test layouts.
    pub stages: Vec<(Stage, PathBuf, Grades)>,
    /// The written controller on the same layouts.
    pub teacher: Grades,
    pub plot: PathBuf,
}
