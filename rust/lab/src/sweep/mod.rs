//! Many runs at once: every seed in every cell of a grid of settings.
//!
//! A run depends on nothing but its own settings and seed, so neither threads, shards nor
//! interruptions can change a result.

mod folder;
mod plan;
mod report;
mod summary;
mod table;

pub use folder::Folder;
pub use plan::{Axis, Job, MOST_RUNS, Plan, Request, Shard};
pub use summary::{CellSummary, summarise};

use crate::error::{LabError, cannot, refused};
use crate::files::CensusWriter;
use crate::measures::{Measures, Meter};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fs::File;
use weald_sim::{Census, TICKS_PER_MONTH, World};

/// One finished run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    #[serde(flatten)]
    pub job: Job,
    /// Of the world at the end, as 16 hex digits.
    pub hash: String,
    pub measures: Measures,
}

impl Run {
    /// When it first lost a species, if it did.
    pub fn first_loss_tick(&self) -> Option<u64> {
        self.measures.species.values().filter_map(|species| species.extinct_tick).min()
    }
}

/// News from a sweep's threads.
#[derive(Clone, Copy, Debug)]
pub enum Progress<'a> {
    /// This many runs were found finished, before any began.
    Resumed(usize),
    /// Some run has gone this many ticks further.
    Ticks(u64),
    Finished(&'a Run),
}

/// Does the jobs that the folder does not hold yet, and gives all their runs in order.
/// With 0 threads it uses every core.
pub fn execute(
    plan: &Plan,
    jobs: &[Job],
    folder: Option<&Folder>,
    threads: usize,
    tell: impl Fn(Progress) + Sync,
) -> Result<Vec<Run>, LabError> {
    let (mut runs, mut waiting) = (Vec::new(), Vec::new());
    for &job in jobs {
        match folder.and_then(|folder| folder.finished(job)) {
            Some(run) => runs.push(run),
            None => waiting.push(job),
        }
    }
    tell(Progress::Resumed(runs.len()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(waiting.len().max(1))).build()?;
    // A bridge hands out one job at a time, so no thread idles while another has a queue of long runs.
    let work = waiting.iter().par_bridge().map(|&job| perform(plan, job, folder, &tell));
    runs.extend(pool.install(|| work.collect::<Result<Vec<_>, _>>())?);
    runs.sort_by_key(|run| run.job);
    Ok(runs)
}

fn perform(
    plan: &Plan,
    job: Job,
    folder: Option<&Folder>,
    tell: &impl Fn(Progress),
) -> Result<Run, LabError> {
    let Some(folder) = folder else {
        return measure(plan, job, tell, |_| Ok(())).inspect(|run| tell(Progress::Finished(run)));
    };
    let path = folder.census_path(job);
    let file = File::create(&path).map_err(cannot("write", &path))?;
    let mut writer = CensusWriter::new(&file, plan.settings(job.cell));
    let run = measure(plan, job, tell, |census| writer.write(census).map_err(cannot("write", &path)))?;
    file.sync_all().map_err(cannot("write", &path))?;
    folder.keep(&run)?;
    tell(Progress::Finished(&run));
    Ok(run)
}

fn measure(
    plan: &Plan,
    job: Job,
    tell: &impl Fn(Progress),
    mut record: impl FnMut(&Census) -> Result<(), LabError>,
) -> Result<Run, LabError> {
    let mut world = World::new(plan.settings(job.cell).clone(), job.seed).map_err(refused)?;
    let mut meter = Meter::new(&world, plan.settling_ticks());
    record(&world.census())?;
    for _ in 0..plan.ticks() {
        if let Some(census) = meter.step(&mut world) {
            record(&census)?;
            tell(Progress::Ticks(TICKS_PER_MONTH));
        }
    }
    tell(Progress::Ticks(plan.ticks() % TICKS_PER_MONTH));
    Ok(Run { job, hash: format!("{:016x}", world.hash()), measures: meter.finish(&world) })
}
