//! `weald sweep`, `weald compare` and `weald merge`.

mod comparison;
mod options;
mod report;

pub use options::{CompareOptions, MergeOptions, Options, seeds};

use crate::failure::{Unfinished, bad_input, conclude, runs_over_limit};
use crate::interrupt;
use crate::progress;
use crate::text::remark;
use anyhow::Result;
use options::Batch;
use report::report;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use weald_lab::Date;
use weald_lab::measures::usual_settling;
use weald_lab::sweep::{
    Axis, Extras, Folder, Job, Plan, Progress, Request, Results, Run, Save, execute_until,
};
use weald_sim::RULES_VERSION;

pub fn command(options: &Options) -> Result<()> {
    carry_out(&options.batch, &plan(&options.batch, &options.vary, options.settle, options.extras()?)?)
}

pub fn compare(options: &CompareOptions) -> Result<()> {
    carry_out(&options.batch, &plan(&options.batch, &[], None, options.extras()?)?)
}

fn plan(options: &Batch, axes: &[Axis], settle_years: Option<f64>, mut extras: Extras) -> Result<Plan> {
    let design = &options.design;
    extras.schedules = options.schedules.read()?;
    let (name, world, changes, tempo) = match &options.load {
        Some(path) => {
            let (saved, bytes) = design.load(path, None)?;
            options.schedules.remark_on_save(&saved);
            extras.save = Some(Save::new(path.display().to_string(), &bytes)?);
            let world = saved.settings().clone();
            (world.name.clone(), world, design.mid_life_changes(saved.settings())?, saved.tempo())
        }
        None => {
            let world = design.world()?;
            let (changes, changed) = (design.changes(&world)?, design.applied_to(world.clone())?);
            design.remark_on(&changed);
            (design.name().to_owned(), world, changes, changed.tempo())
        }
    };
    let (ticks, settle) =
        (options.length.ticks(tempo), settle_years.map(|years| tempo.ticks_in_years(years)));
    if settle.is_some_and(|settle| settle > ticks) {
        return Err(bad_input("--settle is longer than the run"));
    }
    let request = Request {
        world: name,
        changes,
        brain: design.minds.file().map(|(_, path)| path.display().to_string()),
        axes: axes.to_vec(),
        ticks,
        settling_ticks: settle.unwrap_or(usual_settling(tempo, ticks)),
    };
    Ok(Plan::with_extras(world, request, extras, options.seeds.clone())?)
}

fn carry_out(options: &Batch, plan: &Plan) -> Result<()> {
    let folder = options.out.as_ref().map(|path| Folder::prepare(path, plan)).transpose()?;
    let threads = options.threads.map_or(0, NonZeroUsize::get);
    let jobs = plan.jobs(options.shard);
    let results = execute_with_progress(plan, &jobs, folder.as_ref(), threads)?;
    let unfinished = unfinished(plan, &results, jobs.len(), options.out.as_deref());
    // The folder's table and plots are left as they were by a sweep that is to be resumed.
    let folder = folder.filter(|_| !matches!(unfinished, Some(Unfinished::Interrupted(_))));
    match (&folder, options.shard) {
        (Some(folder), Some(shard)) => folder.report_shard(shard, &results.runs)?,
        (Some(folder), None) => drop(folder.report()?),
        (None, _) => {}
    }
    let reported_in = options.out.as_deref().filter(|_| folder.is_some() && options.shard.is_none());
    conclude(report(plan, &results.runs, options.json, reported_in, unfinished.as_ref()), unfinished)
}

fn unfinished(plan: &Plan, results: &Results, jobs: usize, folder: Option<&Path>) -> Option<Unfinished> {
    let Results { runs, over_limit, .. } = results;
    if runs.len() + over_limit.len() < jobs {
        let kept = folder
            .map(|path| format!("; they are kept in {}, and the same command carries on", path.display()));
        let message = format!("stopped with {} of {jobs} runs finished", runs.len());
        return Some(Unfinished::Interrupted(message + &kept.unwrap_or_default()));
    }
    let lines: Vec<_> =
        over_limit.iter().map(|(job, limit)| format!("{}: {limit}", name(plan, *job))).collect();
    runs_over_limit(&lines, "is left out of the results")
}

pub fn merge(options: &MergeOptions) -> Result<()> {
    let sources: Vec<_> = options.folders.iter().map(|path| Folder::open(path)).collect::<Result<_, _>>()?;
    let path = options.out.as_ref().unwrap_or(&options.folders[0]);
    let folder = Folder::merge(&sources, path, options.partial)?;
    if folder.rules() != RULES_VERSION {
        remark(&format!(
            "note: these runs were made under rules version {}, and this Weald has {RULES_VERSION}, so their \
             commands now give other histories",
            folder.rules()
        ));
    }
    report(folder.plan(), &folder.report()?, options.json, Some(path), None)
}

/// A bar for a terminal, and a line for each run for a log file.
fn execute_with_progress(
    plan: &Plan,
    jobs: &[Job],
    folder: Option<&Folder>,
    threads: usize,
) -> Result<Results> {
    let bar = progress::bar(0);
    let done = AtomicUsize::new(0);
    let tally =
        |more: usize| format!("{} of {} runs", done.fetch_add(more, Ordering::Relaxed) + more, jobs.len());
    let tell = |news: Progress| match news {
        Progress::Resumed(runs) => {
            let tally = tally(runs);
            if runs > 0 {
                remark(&format!("resuming: {tally} were finished already"));
            }
            bar.set_length((jobs.len() - runs) as u64 * plan.ticks());
            bar.set_message(tally);
        }
        Progress::Ticks(ticks) => bar.inc(ticks),
        Progress::Finished(run) if bar.is_hidden() => {
            remark(&format!("{}: {}", tally(1), outcome(plan, run)))
        }
        Progress::Finished(_) => bar.set_message(tally(1)),
    };
    Ok(execute_until(plan, jobs, folder, threads, interrupt::catch()?, tell)?)
}

fn outcome(plan: &Plan, run: &Run) -> String {
    let fates = run.measures.species.iter().map(|(name, species)| match species.extinct_tick {
        Some(tick) => format!("{name} gone in {}", Date::at(tick, plan.tempo())),
        None => format!("{name} {}", species.last),
    });
    let stopped = run.stopped_tick.map(|tick| format!("stopped in {}", Date::at(tick, plan.tempo())));
    format!("{}: {}", name(plan, run.job), fates.chain(stopped).collect::<Vec<_>>().join("; "))
}

fn name(plan: &Plan, job: Job) -> String {
    format!("{}, seed {}", plan.label(job.cell), job.seed).trim_start_matches(", ").to_owned()
}
