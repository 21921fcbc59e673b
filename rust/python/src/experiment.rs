//! Sweeps and comparisons. They write the same folder as on the command line, and the package reads its tables.

use crate::failure::{Failure, Fallible, detached, guarded, refused};
use crate::source::{Named, Source, schedule};
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::Duration;
use weald_lab::learning::Origin;
use weald_lab::measures::usual_settling;
use weald_lab::sweep::{
    Combinations, Extras, Folder, Plan, Progress, Request, Save, StopRule, Treatment, execute_until,
};

/// Progress is told, and Ctrl-C looked for, this often.
const GLANCE: Duration = Duration::from_millis(50);

/// Read from the class of the same name in `experiments.py`.
#[derive(FromPyObject)]
pub struct Design {
    source: Source,
    seeds: Vec<u64>,
    ticks: Option<u64>,
    years: Option<f64>,
    settle: Option<f64>,
    schedules: Vec<Named>,
    treatments: Vec<(String, Named)>,
    /// As CSV.
    combinations: Option<Vec<u8>>,
    stop_at_extinction: bool,
    stop_below: Vec<(String, u32)>,
    stop_above: Vec<(String, u32)>,
}

impl Design {
    fn plan(self) -> Fallible<Plan> {
        let (source, mut extras) = (&self.source, self.extras()?);
        let origin = source.unchanged(None)?;
        let (world, changes) = (origin.settings().clone(), source.changes(&origin)?);
        let (name, tempo) = match (&origin, &source.contents) {
            (Origin::Living(saved), Some(bytes)) => {
                extras.save = Some(Save::new(source.name.clone(), bytes).map_err(refused)?);
                (world.name.clone(), saved.tempo())
            }
            _ => (source.name.clone(), source.change(origin)?.settings().tempo()),
        };
        let in_ticks = |years: Option<f64>| years.map(|years| tempo.ticks_in_years(years));
        let ticks = self.ticks.or(in_ticks(self.years)).unwrap_or_default();
        let settling_ticks = in_ticks(self.settle).unwrap_or(usual_settling(tempo, ticks));
        if settling_ticks > ticks {
            return Err(refused("`settle` is longer than the run"));
        }
        let brain = source.brain.as_ref().map(|(name, _)| name.clone());
        let request = Request { world: name, changes, brain, axes: Vec::new(), ticks, settling_ticks };
        Ok(Plan::with_extras(world, request, extras, BTreeSet::from_iter(self.seeds))?)
    }

    fn extras(&self) -> Fallible<Extras> {
        let treatment = |(name, file)| Ok(Treatment { name, file: schedule(file)? });
        let below =
            self.stop_below.iter().cloned().map(|(species, count)| StopRule::Below { species, count });
        let above =
            self.stop_above.iter().cloned().map(|(species, count)| StopRule::Above { species, count });
        let mut extras = Extras::default();
        extras.schedules = self.schedules.iter().cloned().map(schedule).collect::<Fallible<_>>()?;
        extras.treatments = self.treatments.iter().cloned().map(treatment).collect::<Fallible<_>>()?;
        extras.combinations = self.combinations.as_deref().map(Combinations::from_csv).transpose()?;
        extras.stop_rules =
            below.chain(above).chain(self.stop_at_extinction.then_some(StopRule::Extinction)).collect();
        Ok(extras)
    }
}

/// Calls `tell` with the runs done, in fractions, and their total. Gives a line for each run that passed a limit.
#[pyfunction]
pub fn experiment(
    py: Python<'_>,
    design: Design,
    folder: PathBuf,
    threads: usize,
    tell: &Bound<'_, PyAny>,
) -> PyResult<Vec<String>> {
    let (folder, plan) = detached(py, || {
        let plan = design.plan()?;
        Ok((Folder::prepare(&folder, &plan)?, plan))
    })?;
    let (jobs, stop, ticks_done) = (plan.jobs(None), AtomicBool::new(false), AtomicU64::new(0));
    let note = |news: Progress| match news {
        Progress::Resumed(runs) => _ = ticks_done.fetch_add(runs as u64 * plan.ticks(), Relaxed),
        Progress::Ticks(ticks) => _ = ticks_done.fetch_add(ticks, Relaxed),
        Progress::Finished(_) => {}
    };
    let report = || tell.call1((ticks_done.load(Relaxed) as f64 / plan.ticks().max(1) as f64, jobs.len()));
    let work = || Ok(execute_until(&plan, &jobs, Some(&folder), threads, &stop, note)?);
    let results = thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, || guarded(work))?;
        let mut watching = Ok(());
        while watching.is_ok() && !worker.is_finished() {
            py.detach(|| thread::sleep(GLANCE));
            watching = py.check_signals().and_then(|()| report().map(drop));
        }
        stop.store(true, Relaxed);
        let lost = |_| Err(Failure::Internal("the sweep's thread was lost".to_owned()));
        watching.and(detached(py, || worker.join().unwrap_or_else(lost)))
    })?;
    report()?;
    detached(py, || Ok(folder.report()?))?;
    let line = |(job, limit): &(weald_lab::sweep::Job, _)| {
        format!("{}, seed {}: {limit}", plan.label(job.cell), job.seed).trim_start_matches(", ").to_owned()
    };
    Ok(results.over_limit.iter().map(line).collect())
}
