//! The seeds of each cell, taken together.

use super::Run;
use crate::Estimate;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellSummary {
    pub cell: usize,
    pub runs: usize,
    /// Runs that lost no species.
    pub lasted: usize,
    /// The earliest extinction in any run.
    pub first_loss_tick: Option<u64>,
    /// For each species: the least count of any run, the median of their medians, and the greatest count.
    pub counts: BTreeMap<String, [u32; 3]>,
}

/// `runs` must be in order of cell.
pub fn summarise(runs: &[Run]) -> impl Iterator<Item = CellSummary> {
    runs.chunk_by(|a, b| a.job.cell == b.job.cell).map(|runs| {
        let counts = |name: &String| {
            let own = || runs.iter().filter_map(|run| run.measures.species.get(name));
            let mut medians: Vec<_> = own().map(|own| own.median).collect();
            medians.sort_unstable();
            let (least, most) = (own().map(|own| own.min).min(), own().map(|own| own.max).max());
            (name.clone(), [least.unwrap_or(0), medians[(medians.len() - 1) / 2], most.unwrap_or(0)])
        };
        CellSummary {
            cell: runs[0].job.cell,
            runs: runs.len(),
            lasted: runs.iter().filter(|run| run.first_loss_tick().is_none()).count(),
            first_loss_tick: runs.iter().filter_map(Run::first_loss_tick).min(),
            counts: runs[0].measures.species.keys().map(counts).collect(),
        }
    })
}

/// What a cell's seeds say of all the seeds that it could have had.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CellEstimates {
    pub cell: usize,
    pub runs: usize,
    /// Runs that a stop rule ended. They count as they stood then.
    pub stopped_early: usize,
    /// The chance that a run loses no species.
    pub lasted: Estimate,
    /// For each species, the mean of the runs' median counts.
    pub counts: BTreeMap<String, Estimate>,
}

/// `runs` must be in order of cell.
pub fn estimate(runs: &[Run]) -> impl Iterator<Item = CellEstimates> {
    runs.chunk_by(|a, b| a.job.cell == b.job.cell).map(|runs| {
        let count = |name: &String| {
            let own = runs.iter().filter_map(|run| run.measures.species.get(name));
            (name.clone(), Estimate::mean_count(&own.map(|own| own.median.into()).collect::<Vec<_>>()))
        };
        CellEstimates {
            cell: runs[0].job.cell,
            runs: runs.len(),
            stopped_early: runs.iter().filter(|run| run.stopped_tick.is_some()).count(),
            lasted: Estimate::share(
                runs.iter().filter(|run| run.first_loss_tick().is_none()).count(),
                runs.len(),
            ),
            counts: runs[0].measures.species.keys().map(count).collect(),
        }
    })
}
