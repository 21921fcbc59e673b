//! All that is stored of an attempt, beside its world.

use crate::history::BranchId;
use crate::lesson::measure::Trait;
use crate::lesson::runs::Run;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use weald_sim::SpeciesId;

pub(super) const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
    pub format: u32,
    /// The whole file, so that an attempt outlives its link and any later edition of the lesson.
    pub lesson: String,
    pub progress: Progress,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::lesson) struct Progress {
    pub step: usize,
    pub furthest: usize,
    /// By step. The student's name is the answer of the last page.
    pub answers: BTreeMap<usize, String>,
    /// By [`Run`].
    pub runs: [Option<BranchId>; 2],
    /// The option that made the changed run, unless the student made that with the tools.
    pub chosen: Option<Chosen>,
    pub histograms: Vec<Histogram>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lesson) struct Chosen {
    pub label: String,
    /// How many commands it gave.
    pub commands: usize,
}

/// A census has only the mean of a trait, so its spread is noted when a step ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::lesson) struct Histogram {
    pub run: Run,
    pub year: i32,
    pub of: (SpeciesId, Trait),
    pub bars: Vec<[f64; 2]>,
}
