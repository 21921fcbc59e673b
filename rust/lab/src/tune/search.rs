//! The search itself: the optimiser proposes, and runs judge.

use super::range::TunedSetting;
use super::run_log::{BEST, RunLog, Trial};
use super::target::Target;
use super::{Outcome, Progress, Report, Request, Verdict, short_world_file};
use crate::counts::Counts;
use crate::error::{LabError, refused, unless_stopped, write};
use cmaes::{CMAESOptions, DVector, Mode};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Instant;
use weald_sim::{Settings, SettingsError, World};

const OPTIMISER_SEED: u64 = 1;
const MOST_CANDIDATES: usize = 1000;
/// Below the score of any run.
const IMPOSSIBLE: f64 = -1.0;

/// Searches from the world's own values, and keeps its runs and the best world so far in `folder`.
/// If the folder holds the same search already, that is carried on.
pub fn tune(
    world: &Settings,
    request: &Request,
    folder: &Path,
    tell: impl Fn(Progress) + Sync,
) -> Result<Report, LabError> {
    tune_until(world, request, folder, &AtomicBool::new(false), tell)
}

/// The same, but once `stop` is set it ends with [`LabError::Stopped`].
pub fn tune_until(
    world: &Settings,
    request: &Request,
    folder: &Path,
    stop: &AtomicBool,
    tell: impl Fn(Progress) + Sync,
) -> Result<Report, LabError> {
    search(world, request, None, folder, stop, &tell)
}

/// The same, but it seeks the settings whose runs come nearest to `counts`, whether or not every species lasts.
pub fn tune_toward(
    world: &Settings,
    request: &Request,
    counts: &Counts,
    folder: &Path,
    stop: &AtomicBool,
    tell: impl Fn(Progress) + Sync,
) -> Result<Report, LabError> {
    search(world, request, Some(Target::new(counts, world.tempo(), request.ticks)?), folder, stop, &tell)
}

fn search(
    world: &Settings,
    request: &Request,
    target: Option<Target>,
    folder: &Path,
    stop: &AtomicBool,
    tell: &(dyn Fn(Progress) + Sync),
) -> Result<Report, LabError> {
    let tuned = check(world, request)?;
    let run_log = RunLog::open(folder, world, request, target.as_ref())?;
    tell(Progress::Resumed(run_log.len()));
    let search = Search { world, request, target, tuned, folder, run_log: Mutex::new(run_log), stop, tell };
    rayon::ThreadPoolBuilder::new().num_threads(request.threads).build()?.install(|| search.run())
}

fn check(world: &Settings, request: &Request) -> Result<Vec<TunedSetting>, LabError> {
    world.check().map_err(refused)?;
    let faults = [
        (request.ranges.is_empty(), "there is no setting to tune".to_owned()),
        (request.ticks == 0, "a run must last at least a tick".to_owned()),
        (request.seeds.is_empty() || request.check_seeds.is_empty(), "there are no seeds".to_owned()),
        (request.heads == Some(0), "the wanted head count must be above 0".to_owned()),
        (!(0.001..=1.0).contains(&request.step), "the step must be from 0.001 to 1".to_owned()),
        (
            !(4..=MOST_CANDIDATES).contains(&request.candidates()),
            format!("a generation has 4 to {MOST_CANDIDATES} candidates"),
        ),
    ];
    if let Some((_, fault)) = faults.into_iter().find(|(found, _)| *found) {
        return Err(refused(fault));
    }
    if let Some(seed) = request.seeds.intersection(&request.check_seeds).next() {
        return Err(refused(format!("seed {seed} is used by the search, so it cannot be a check seed")));
    }
    let tuned = request.ranges.iter().map(|range| TunedSetting::new(range.clone(), world));
    let tuned: Vec<_> = tuned.collect::<Result<_, _>>()?;
    let mut keys = BTreeSet::new();
    if let Some(setting) = tuned.iter().find(|setting| !keys.insert(&setting.range.key)) {
        return Err(refused(format!("`{}` is given two ranges", setting.range.key)));
    }
    let start: Vec<_> = tuned.iter().map(TunedSetting::start).collect();
    changed(world, &assignments(&tuned, &start))
        .map_err(|cause| refused(format!("with the world's values brought within their ranges, {cause}")))?;
    Ok(tuned)
}

fn assignments(tuned: &[TunedSetting], values: &[f64]) -> BTreeMap<String, String> {
    tuned.iter().zip(values).map(|(setting, value)| (setting.range.key.clone(), value.to_string())).collect()
}

fn changed(world: &Settings, assignments: &BTreeMap<String, String>) -> Result<Settings, SettingsError> {
    let mut settings = world.clone();
    assignments.iter().try_for_each(|(key, value)| settings.set(key, value))?;
    settings.check().map(|()| settings)
}

/// A thread that panics takes the search with it, so nobody reads what it left.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Search<'a> {
    world: &'a Settings,
    request: &'a Request,
    target: Option<Target>,
    tuned: Vec<TunedSetting>,
    folder: &'a Path,
    run_log: Mutex<RunLog>,
    stop: &'a AtomicBool,
    tell: &'a (dyn Fn(Progress) + Sync),
}

impl Search<'_> {
    fn run(&self) -> Result<Report, LabError> {
        let (request, began, old_runs) = (self.request, Instant::now(), lock(&self.run_log).len());
        let is_retracing = || lock(&self.run_log).len() == old_runs;
        let judged = Mutex::new(Vec::new());
        let objective = |places: &DVector<f64>| {
            let verdict = self.judge(self.values_at(places), &request.seeds);
            let score = verdict.as_ref().map_or(IMPOSSIBLE, |verdict| verdict.score);
            lock(&judged).push(verdict);
            score
        };
        let centre: Vec<_> = self.tuned.iter().map(|setting| setting.place(setting.start())).collect();
        let mut optimiser = CMAESOptions::new(centre, request.step)
            .mode(Mode::Maximize)
            .population_size(request.candidates())
            .seed(OPTIMISER_SEED)
            .build(objective)
            .map_err(|cause| refused(format!("the optimiser refuses its {cause:?}")))?;

        let start = self.judge(self.tuned.iter().map(TunedSetting::start).collect(), &request.seeds)?;
        let (mut best, mut verdicts) = (start.clone(), vec![start.clone()]);
        let (mut number, mut converged) = (0, false);
        loop {
            (self.tell)(Progress::Generation { number, verdicts: &verdicts, best: &best });
            // While it retraces its steps, the file on disk is ahead of it.
            if !is_retracing() {
                self.keep(&best)?;
            }
            let is_late = request.time.is_some_and(|time| began.elapsed() >= time) && !is_retracing();
            if number == request.generations || converged || is_late {
                break;
            }
            number += 1;
            converged = optimiser.next_parallel().is_some();
            // The centre averages out the luck of its generation, so it is often the best of all.
            objective(optimiser.mean());
            verdicts = lock(&judged).drain(..).collect::<Result<_, _>>()?;
            // Threads finish in any order, so ties go by value.
            let order = |verdict: &Verdict| (-verdict.score, verdict.values.clone());
            verdicts.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
            if verdicts[0].score > best.score {
                best = verdicts[0].clone();
            }
        }
        self.keep(&best)?;
        let (before, after) = rayon::join(
            || self.judge(self.tuned.iter().map(|setting| setting.own).collect(), &request.check_seeds),
            || self.judge(best.values.clone(), &request.check_seeds),
        );
        let world_file = self.folder.join(BEST);
        let (before, after, over_limit) = (before?, after?, lock(&self.run_log).over_limit());
        Ok(Report { generations: number, start, best, before, after, world_file, over_limit })
    }

    fn values_at(&self, places: &DVector<f64>) -> Vec<f64> {
        self.tuned.iter().zip(places.iter()).map(|(setting, &place)| setting.value(place)).collect()
    }

    fn judge(&self, values: Vec<f64>, seeds: &BTreeSet<u64>) -> Result<Verdict, LabError> {
        let Request { ticks, heads, .. } = *self.request;
        let (assignments, settings) = (assignments(&self.tuned, &values), OnceLock::new());
        let run = |&seed: &u64| -> Result<Option<Outcome>, LabError> {
            let trial = Trial { settings: assignments.clone(), seed: seed.to_string() };
            if let Some(outcome) = lock(&self.run_log).find(&trial) {
                return Ok(Some(outcome));
            }
            unless_stopped(self.stop)?;
            let settings = settings.get_or_init(|| changed(self.world, &assignments)).clone();
            let Ok(world) = settings.and_then(|settings| World::new(settings, seed)) else { return Ok(None) };
            let outcome = Outcome::of(world, ticks, self.target.as_ref(), self.stop)?;
            lock(&self.run_log).keep(trial, outcome.clone())?;
            Ok(Some(outcome))
        };
        let seeds: Vec<_> = seeds.iter().collect();
        let runs = seeds.into_par_iter().with_max_len(1).map(run).inspect(|_| (self.tell)(Progress::Run));
        let runs: Vec<_> = runs.collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect();
        let total: f64 = runs.iter().map(|run| run.score(ticks, heads)).sum();
        let score = if runs.is_empty() { IMPOSSIBLE } else { total / runs.len() as f64 };
        Ok(Verdict { values, score, runs })
    }

    fn keep(&self, best: &Verdict) -> Result<(), LabError> {
        let settings = changed(self.world, &assignments(&self.tuned, &best.values)).map_err(refused)?;
        let seeds = best.runs.len();
        let merit = match best.misfit() {
            Some(misfit) => format!("its misfit to the target was {misfit:.3} on the search's {seeds} seeds"),
            None => format!("every species lasted on {} of the search's {seeds} seeds", best.lasted()),
        };
        let heading = format!("# Found by `weald tune`: {merit}, for a score of {:.3}.", best.score);
        write(&self.folder.join(BEST), format!("{heading}\n{}", short_world_file(&settings)).as_bytes())
    }
}
