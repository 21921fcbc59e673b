//! The folder in which a sweep keeps its runs, so that it can resume and its shards can be merged.

use super::{Job, LabError, Plan, Request, Run, cannot, refused};
use crate::error::{write, write_json};
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::{Path, PathBuf};
use weald_sim::{RULES_VERSION, Settings};

const MANIFEST: &str = "sweep.json";
const RUNS: &str = "runs";
const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Manifest {
    format: u32,
    rules: u32,
    #[serde(flatten)]
    request: Request,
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
}

impl Folder {
    /// Starts a folder for a plan, or takes up one that holds the same sweep with any seeds.
    pub fn prepare(path: &Path, plan: &Plan) -> Result<Self, LabError> {
        Self { path: path.to_owned(), plan: plan.clone(), rules: RULES_VERSION }.establish()
    }

    pub fn open(path: &Path) -> Result<Self, LabError> {
        let file = path.join(MANIFEST);
        let unreadable =
            |cause: &dyn std::fmt::Display| refused(format!("cannot read {}: {cause}", file.display()));
        let bytes = fs::read(&file).map_err(|cause| unreadable(&cause))?;
        let manifest: Manifest = serde_json::from_slice(&bytes).map_err(|cause| unreadable(&cause))?;
        if manifest.format != FORMAT {
            return Err(unreadable(&format!(
                "its format is {}, and this Weald reads {FORMAT}",
                manifest.format
            )));
        }
        let world = Settings::from_toml(&manifest.world_file).map_err(|cause| unreadable(&cause))?;
        let seeds = manifest.seeds.iter().map(|seed| seed.parse()).collect::<Result<_, _>>();
        let plan = Plan::new(world, manifest.request, seeds.map_err(|cause| unreadable(&cause))?)?;
        Ok(Self { path: path.to_owned(), plan, rules: manifest.rules })
    }

    /// Gathers the runs of folders that hold the same sweep into `path`, which may be one of them.
    /// Unless `partial`, it is refused while any run is missing.
    pub fn merge(sources: &[Self], path: &Path, partial: bool) -> Result<Self, LabError> {
        let first = sources.first().ok_or_else(|| refused("there is nothing to merge"))?;
        let mut merged = first.clone();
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
        let merged = Self { path: path.to_owned(), ..merged }.establish()?;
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

    /// A run whose files are damaged or gone is not finished, and so is done again.
    pub(super) fn finished(&self, job: Job) -> Option<Run> {
        let run: Run = serde_json::from_slice(&fs::read(self.run_path(job, "json")).ok()?).ok()?;
        let is_whole = run.measures.species.keys().eq(self.plan.base().species.keys());
        (run.job == job && is_whole && self.census_path(job).is_file()).then_some(run)
    }

    /// Marks a run as finished. Its census must be on disk already.
    pub(super) fn keep(&self, run: &Run) -> Result<(), LabError> {
        write_json(&self.run_path(run.job, "json"), run)
    }

    pub(super) fn census_path(&self, job: Job) -> PathBuf {
        self.run_path(job, "csv")
    }

    fn run_path(&self, job: Job, extension: &str) -> PathBuf {
        self.path.join(RUNS).join(format!("cell{}-seed{}.{extension}", job.cell, job.seed))
    }

    fn establish(mut self) -> Result<Self, LabError> {
        // Shards that start together race here, so the manifest is written first and looked for last.
        let has_results = [RUNS, super::report::TABLE].iter().any(|name| self.path.join(name).exists());
        if self.path.join(MANIFEST).exists() {
            self.take_seeds_of(&Self::open(&self.path)?)?;
        } else if has_results {
            return Err(refused(format!(
                "{} holds results but no {MANIFEST}; choose another folder",
                self.path.display()
            )));
        }
        let manifest = Manifest {
            format: FORMAT,
            rules: self.rules,
            request: self.plan.request.clone(),
            seeds: self.plan.seeds.iter().map(u64::to_string).collect(),
            world_file: self.plan.world.to_toml(),
        };
        let unusable = |cause| refused(format!("cannot make the folder {}: {cause}", self.path.display()));
        fs::create_dir_all(&self.path).map_err(unusable)?;
        write_json(&self.path.join(MANIFEST), &manifest)?;
        fs::create_dir_all(self.path.join(RUNS)).map_err(unusable)?;
        Ok(self)
    }

    /// Refuses a folder whose runs would not be comparable with this one's.
    fn take_seeds_of(&mut self, other: &Self) -> Result<(), LabError> {
        let (ours, theirs) = (&self.plan, &other.plan);
        let differences = [
            ("rules version", self.rules != other.rules),
            ("length", ours.ticks() != theirs.ticks()),
            ("settling time", ours.settling_ticks() != theirs.settling_ticks()),
            ("grid of settings", ours.axes() != theirs.axes()),
            ("world or other settings", ours.base() != theirs.base()),
        ];
        if let Some((what, _)) = differences.into_iter().find(|&(_, differs)| differs) {
            return Err(refused(format!("{} holds a sweep with another {what}", other.path.display())));
        }
        self.plan.seeds.extend(&other.plan.seeds);
        if self.plan.seeds.len().saturating_mul(self.plan.cells()) > super::MOST_RUNS {
            return Err(refused(format!("a folder holds at most {} runs", super::MOST_RUNS)));
        }
        Ok(())
    }
}
