//! Many runs at once: every seed in every cell of a grid of settings.
//!
//! A run depends on nothing but its own settings and seed, so neither threads, shards nor
//! interruptions can change a result.

mod combinations;
mod comparison;
mod folder;
mod plan;
mod report;
mod run_files;
mod start;
mod stop_rule;
mod summary;
mod table;

pub use combinations::Combinations;
pub use comparison::{CONTROL, Figure, Outcome, Treatment, compare};
pub use folder::Folder;
pub use plan::{Axis, Extras, Job, MOST_RUNS, Plan, Request, Shard};
pub use start::{Save, ScheduleFile};
pub use stop_rule::StopRule;
pub use summary::{CellEstimates, CellSummary, estimate, summarise};

use crate::error::{LabError, cannot, unless_stopped};
use crate::files::CensusWriter;
use crate::measures::{Measures, Meter};
use rayon::prelude::*;
use run_files::Claim;
use serde::{Deserialize, Serialize};
use std::sync::atomic::AtomicBool;
use weald_sim::{Census, LimitPassed, SpeciesId, World};

/// One finished run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    #[serde(flatten)]
    pub job: Job,
    /// Of the world at the end, as 16 hex digits.
    pub hash: String,
    pub measures: Measures,
    /// The tick at which a [`StopRule`] ended it before its full length.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stopped_tick: Option<u64>,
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

/// What came of a sweep's jobs. A job that is in neither list was stopped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Results {
    /// In order.
    pub runs: Vec<Run>,
    /// The jobs whose worlds passed a limit, in order. They have no result.
    pub over_limit: Vec<(Job, LimitPassed)>,
}

/// Does the jobs that the folder does not hold yet, and gives all their runs in order.
/// With 0 threads it uses every core. If a world passes a limit, it fails once the other jobs are done.
pub fn execute(
    plan: &Plan,
    jobs: &[Job],
    folder: Option<&Folder>,
    threads: usize,
    tell: impl Fn(Progress) + Sync,
) -> Result<Vec<Run>, LabError> {
    let Results { runs, over_limit } =
        execute_until(plan, jobs, folder, threads, &AtomicBool::new(false), tell)?;
    over_limit.into_iter().next().map_or(Ok(runs), |(_, limit)| Err(limit.into()))
}

/// The same, but it gives whatever runs were finished. Once `stop` is set, the others end within a tick.
pub fn execute_until(
    plan: &Plan,
    jobs: &[Job],
    folder: Option<&Folder>,
    threads: usize,
    stop: &AtomicBool,
    tell: impl Fn(Progress) + Sync,
) -> Result<Results, LabError> {
    let (mut results, mut waiting) = (Results::default(), Vec::new());
    for &job in jobs {
        match folder.and_then(|folder| folder.finished(job)) {
            Some(run) => results.runs.push(run),
            None => waiting.push(job),
        }
    }
    folder.filter(|_| !waiting.is_empty()).map(Folder::check_rules).transpose()?;
    tell(Progress::Resumed(results.runs.len()));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(waiting.len().max(1))).build()?;
    // A bridge hands out one job at a time, so no thread idles while another has a queue of long runs.
    let work = waiting.iter().par_bridge().filter_map(|&job| match perform(plan, job, folder, stop, &tell) {
        Ok(run) => {
            tell(Progress::Finished(&run));
            Some(Ok(Ok(run)))
        }
        Err(LabError::LimitPassed(limit)) => Some(Ok(Err((job, limit)))),
        Err(LabError::Stopped) => None,
        Err(failure) => Some(Err(failure)),
    });
    for ending in pool.install(|| work.collect::<Result<Vec<_>, _>>())? {
        match ending {
            Ok(run) => results.runs.push(run),
            Err(over_limit) => results.over_limit.push(over_limit),
        }
    }
    results.runs.sort_by_key(|run| run.job);
    results.over_limit.sort_by_key(|(job, _)| *job);
    Ok(results)
}

fn perform(
    plan: &Plan,
    job: Job,
    folder: Option<&Folder>,
    stop: &AtomicBool,
    tell: &impl Fn(Progress),
) -> Result<Run, LabError> {
    unless_stopped(stop)?;
    let Some(folder) = folder else { return measure(plan, job, stop, tell, |_, _| Ok(())) };
    let file = match folder.claim(job, stop)? {
        Claim::Ours(file) => file,
        Claim::Finished(run) => {
            tell(Progress::Ticks(plan.ticks()));
            return Ok(*run);
        }
    };
    let path = folder.census_path(job);
    let mut writer = CensusWriter::new(&file, plan.settings(job.cell));
    let run = measure(plan, job, stop, tell, |census, world| {
        writer.write_with(census, &world.ecology()).map_err(cannot("write", &path))
    })?;
    file.sync_all().map_err(cannot("write", &path))?;
    folder.keep(&run)?;
    Ok(run)
}

fn measure(
    plan: &Plan,
    job: Job,
    stop: &AtomicBool,
    tell: &impl Fn(Progress),
    mut record: impl FnMut(&Census, &World) -> Result<(), LabError>,
) -> Result<Run, LabError> {
    let mut world = plan.start(job)?;
    let (last_tick, mut told_until) = (world.tick() + plan.ticks(), world.tick());
    let mut meter = Meter::new(&world, plan.settling_ticks());
    record(&world.census(), &world)?;
    let founded: Vec<_> = (0..=SpeciesId::MAX).filter(|&species| world.head_count(species) > 0).collect();
    let (mut going, mut rule_is_met) = (Ok(()), false);
    while going.is_ok() && !rule_is_met && world.tick() < last_tick {
        if let Some(census) = meter.step(&mut world) {
            record(&census, &world)?;
            tell(Progress::Ticks(world.tick() - std::mem::replace(&mut told_until, world.tick())));
        }
        going = world.limit_passed().map_or_else(|| unless_stopped(stop), |limit| Err(limit.into()));
        rule_is_met = plan.stop_rules().iter().any(|rule| rule.is_met(&world, &founded));
    }
    if world.tick() > told_until {
        record(&world.census(), &world)?;
    }
    tell(Progress::Ticks(last_tick - told_until));
    going?;
    let stopped_tick = (world.tick() < last_tick).then(|| world.tick());
    Ok(Run { job, stopped_tick, hash: format!("{:016x}", world.hash()), measures: meter.finish(&world) })
}
