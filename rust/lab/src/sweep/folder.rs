//! The folder in which a sweep keeps its runs, so that it can resume and its shards can be merged.

use super::report::RESULTS;
use super::run_files::RUNS;
use super::{Extras, Plan, Request, Run};
use crate::error::{LabError, cannot, refused, write, write_json};
use crate::out_folder::{make_writable, open_to_lock, other_rules, unusable};
use serde::{Deserialize, Serialize};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use weald_sim::{RULES_VERSION, Settings};

const MANIFEST: &str = "sweep.json";
const LOCK: &str = "sweep.lock";
/// Format 2 adds the extras. A sweep without them is written in format 1, which older Wealds can finish.
const NEWEST_FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    rules: u32,
    #[serde(flatten)]
    request: Request,
    #[serde(flatten)]
    extras: Extras,
    seeds: Vec<String>,
    /// The whole world, so that the folder does not depend on a file that may change.
    world_file: String,
}

#[derive(Clone, Debug)]
pub struct Folder {
    pub(super) path: PathBuf,
    /// Its seeds are all that were ever asked of this folder.
    pub(super) plan: Plan,
    rules: u32,
    /// As it was first written, so that the Weald that began the sweep can still finish it.
    world_file: String,
}

impl Folder {
    /// Starts a folder for a plan, or takes up one that holds the same sweep with any seeds.
    pub fn prepare(path: &Path, plan: &Plan) -> Result<Self, LabError> {
        let world_file = plan.world.to_toml();
        let mut folder = Self { path: path.to_owned(), plan: plan.clone(), rules: RULES_VERSION, world_file };
        folder.join()?;
        Ok(folder)
    }

    pub fn open(path: &Path) -> Result<Self, LabError> {
        let file = path.join(MANIFEST);
        let unreadable =
            |cause: &dyn std::fmt::Display| refused(format!("cannot read {}: {cause}", file.display()));
        let bytes = fs::read(&file).map_err(|cause| unreadable(&cause))?;
        let manifest: Manifest = serde_json::from_slice(&bytes).map_err(|cause| unreadable(&cause))?;
        if !(1..=NEWEST_FORMAT).contains(&manifest.format) {
            return Err(unreadable(&format!(
                "its format is {}, and this Weald reads up to {NEWEST_FORMAT}",
                manifest.format
            )));
        }
        let world = Settings::from_toml(&manifest.world_file).map_err(|cause| unreadable(&cause))?;
        let seeds = manifest.seeds.iter().map(|seed| seed.parse()).collect::<Result<_, _>>();
        let plan = Plan::allowing_repeats(
            world,
            manifest.request,
            manifest.extras,
            seeds.map_err(|cause| unreadable(&cause))?,
        )?;
        Ok(Self { path: path.to_owned(), plan, rules: manifest.rules, world_file: manifest.world_file })
    }

    /// Gathers the runs of folders that hold the same sweep into `path`, which may be one of them.
    /// Unless `partial`, it is refused while any run is missing.
    pub fn merge(sources: &[Self], path: &Path, partial: bool) -> Result<Self, LabError> {
        let first = sources.first().ok_or_else(|| refused("there is nothing to merge"))?;
        let mut merged = first.clone();
        if let Some(other) = sources.iter().find(|source| source.rules != first.rules) {
            return Err(refused(format!(
                "{} holds a sweep with another rules version ({}) than {} ({}), and their runs are not \
                 comparable; merge each by itself",
                other.path.display(),
                other.rules,
                first.path.display(),
                first.rules
            )));
        }
        sources.iter().try_for_each(|source| merged.take_seeds_of(source))?;
        let jobs = merged.plan.jobs(None);
        let holders: Vec<_> = jobs
            .iter()
            .map(|&job| sources.iter().find_map(|source| Some((source, source.finished(job)?))).ok_or(job))
            .collect();
        let mut missing = holders.iter().filter_map(|holder| holder.as_ref().err());
        if let Some(&job) = missing.next().filter(|_| !partial) {
            return Err(refused(format!(
                "{} of the {} runs are missing, the first being `{}`; finish every shard, or add --partial",
                missing.count() + 1,
                jobs.len(),
                merged.plan.command(job),
            )));
        }
        merged.path = path.to_owned();
        merged.join()?;
        for (source, run) in holders.iter().flatten().filter(|(_, run)| merged.finished(run.job).is_none()) {
            let from = source.census_path(run.job);
            write(&merged.census_path(run.job), &fs::read(&from).map_err(cannot("read", &from))?)?;
            merged.keep(run)?;
        }
        Ok(merged)
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Every finished run, in order.
    pub fn runs(&self) -> Vec<Run> {
        self.plan.jobs(None).into_iter().filter_map(|job| self.finished(job)).collect()
    }

    /// The version of the rules under which its runs were made.
    pub fn rules(&self) -> u32 {
        self.rules
    }

    /// Refuses to add this Weald's runs to those of other rules.
    pub(super) fn check_rules(&self) -> Result<(), LabError> {
        if self.rules == RULES_VERSION {
            return Ok(());
        }
        let merge = crate::command_line(["weald", "merge", &self.path.to_string_lossy(), "--partial"]);
        let advice = format!("`{merge}` reports the runs that it has, and new runs need another folder");
        Err(other_rules(&self.path, "sweep", self.rules, &advice))
    }

    /// Adds our seeds to the folder's and its seeds to ours. Sweeps that share the folder take turns at
    /// this, and ours lasts until the file that it gives is dropped.
    pub(super) fn join(&mut self) -> Result<File, LabError> {
        // Looking before the lock is made leaves no trace in a folder that is refused.
        self.agree_with_stored()?;
        make_writable(&self.path, &RESULTS)?;
        let turn = open_to_lock(&self.path.join(LOCK)).map_err(unusable(&self.path))?;
        // Some file systems have no locks. A sweep joins again when it reports, which narrows the race there.
        let _ = turn.lock();
        if self.agree_with_stored()? != Some(self.plan.seeds.len()) {
            let manifest = Manifest {
                format: if self.plan.extras == Extras::default() { 1 } else { NEWEST_FORMAT },
                extras: self.plan.extras.clone(),
                rules: self.rules,
                request: self.plan.request.clone(),
                seeds: self.plan.seeds.iter().map(u64::to_string).collect(),
                world_file: self.world_file.clone(),
            };
            write_json(&self.path.join(MANIFEST), &manifest)?;
        }
        make_writable(&self.path.join(RUNS), &[""; 0])?;
        Ok(turn)
    }

    /// Takes the seeds of the sweep that the folder holds, if it holds one, and tells how many it had.
    fn agree_with_stored(&mut self) -> Result<Option<usize>, LabError> {
        // Another sweep may be starting. It writes the manifest first, so that is looked for last.
        let has_results = [RUNS, super::report::TABLE].iter().any(|name| self.path.join(name).exists());
        if self.path.join(MANIFEST).exists() {
            let stored = Self::open(&self.path)?;
            if stored.rules != self.rules {
                stored.check_rules()?;
            }
            self.take_seeds_of(&stored)?;
            Ok(Some(stored.plan.seeds.len()))
        } else if has_results {
            let path = self.path.display();
            Err(refused(format!("{path} holds results but no {MANIFEST}; choose another folder")))
        } else {
            Ok(None)
        }
    }

    /// Refuses a folder whose runs would not be comparable with this one's.
    fn take_seeds_of(&mut self, other: &Self) -> Result<(), LabError> {
        let (ours, theirs) = (&self.plan, &other.plan);
        let differences = [
            ("rules version", self.rules != other.rules),
            ("length", ours.ticks() != theirs.ticks()),
            ("settling time", ours.settling_ticks() != theirs.settling_ticks()),
            ("grid of settings", ours.axes() != theirs.axes()),
            ("list of combinations", ours.extras.combinations != theirs.extras.combinations),
            ("condition to stop on", ours.stop_rules() != theirs.stop_rules()),
            ("save to start from", ours.extras.save != theirs.extras.save),
            ("schedule", ours.extras.schedules != theirs.extras.schedules),
            ("list of treatments", ours.extras.treatments != theirs.extras.treatments),
            ("world or other settings", ours.base() != theirs.base()),
        ];
        if let Some((what, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            return Err(refused(format!(
                "{} holds a sweep with another {what}; each sweep needs a folder of its own",
                other.path.display()
            )));
        }
        self.plan.seeds.extend(&other.plan.seeds);
        if self.plan.seeds.len().saturating_mul(self.plan.cells()) > super::MOST_RUNS {
            return Err(refused(format!("a folder holds at most {} runs", super::MOST_RUNS)));
        }
        Ok(())
    }
}
