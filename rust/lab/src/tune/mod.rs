//! Searches for settings under which every species lasts, or a run comes near some counts, by CMA-ES.
//!
//! Every candidate is judged on the same seeds and the optimiser is seeded, so neither threads nor
//! interruptions can change a result.

mod range;
mod run_log;
mod score;
mod search;
mod target;
#[cfg(test)]
mod tests;
mod world_file;

pub use range::Range;
pub use score::{Outcome, Verdict};
pub use search::{tune, tune_toward, tune_until};
pub use world_file::short_world_file;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

/// A search as its user put it.
#[derive(Clone, Debug)]
pub struct Request {
    pub ranges: Vec<Range>,
    /// The length of each run.
    pub ticks: u64,
    /// Every candidate is judged on these.
    pub seeds: BTreeSet<u64>,
    /// The start and the winner are compared on these, which the search never sees.
    pub check_seeds: BTreeSet<u64>,
    /// The wanted count of all species together.
    pub heads: Option<u32>,
    /// In each generation; by default, CMA-ES's usual number for so many settings.
    pub candidates: Option<usize>,
    /// The first generation's standard deviation, as a share of each range.
    pub step: f64,
    pub generations: usize,
    /// No generation begins after this long.
    pub time: Option<Duration>,
    /// 0 uses every core.
    pub threads: usize,
}

impl Request {
    pub fn candidates(&self) -> usize {
        self.candidates.unwrap_or(4 + (3.0 * (self.ranges.len() as f64).ln()) as usize)
    }

    /// How many runs it takes if nothing ends it early. Each generation's centre is judged too.
    pub fn most_runs(&self) -> u64 {
        let judged = (self.generations as u64).saturating_mul(self.candidates() as u64 + 1).saturating_add(1);
        judged.saturating_mul(self.seeds.len() as u64).saturating_add(2 * self.check_seeds.len() as u64)
    }
}

/// News from a search.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// The folder held this many runs, before any began.
    Resumed(usize),
    /// A run was done, or was found done.
    Run,
    /// Generation 0 is the starting values alone.
    Generation { number: usize, verdicts: &'a [Verdict], best: &'a Verdict },
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Fewer than were asked for if time ran out or the optimiser converged.
    pub generations: usize,
    /// The starting values and the winner, on the search's seeds.
    pub start: Verdict,
    pub best: Verdict,
    /// The world's own values and the winner, on the check seeds.
    pub before: Verdict,
    pub after: Verdict,
    /// The winner.
    pub world_file: PathBuf,
    /// For each run that passed a limit, which run it was and what the limit said. Each counted as a loss.
    pub over_limit: Vec<String>,
}
