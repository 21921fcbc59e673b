//! The two files of each run in a sweep's folder: its census, and the result that marks it as finished.

use super::{Folder, Job, Run};
use crate::error::{LabError, cannot, unless_stopped, write_json};
use crate::out_folder::open_to_lock;
use serde::{Deserialize, Serialize};
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(super) const RUNS: &str = "runs";
const WAIT_FOR_ANOTHER_SWEEP: Duration = Duration::from_millis(100);

#[derive(Serialize, Deserialize)]
struct StoredRun {
    #[serde(flatten)]
    run: Run,
    /// Folders from Weald 0.1 do not have it.
    census_bytes: Option<u64>,
}

pub(super) enum Claim {
    /// The run is ours to do, and this is its empty census.
    Ours(File),
    /// Another sweep did it meanwhile.
    Finished(Box<Run>),
}

impl Folder {
    /// A run whose files are damaged, cut short or gone is not finished, and so is done again.
    pub(super) fn finished(&self, job: Job) -> Option<Run> {
        let StoredRun { run, census_bytes } =
            serde_json::from_slice(&fs::read(self.run_path(job, "json")).ok()?).ok()?;
        let census_is_whole = match census_bytes {
            Some(length) => fs::metadata(self.census_path(job)).ok()?.len() == length,
            None => self.has_every_month(&fs::read(self.census_path(job)).ok()?),
        };
        let has_every_species = run.measures.species.keys().eq(self.plan.base().species.keys());
        (run.job == job && has_every_species && census_is_whole).then_some(run)
    }

    fn has_every_month(&self, census: &[u8]) -> bool {
        let rows = (1 + self.plan.ticks() / self.plan.tempo().ticks_per_month())
            * self.plan.base().species.len() as u64;
        census.ends_with(b"\n") && census.iter().filter(|&&byte| byte == b'\n').count() as u64 > rows
    }

    /// Waits while another sweep is doing the same run, since both would write one census.
    pub(super) fn claim(&self, job: Job, stop: &AtomicBool) -> Result<Claim, LabError> {
        let path = self.census_path(job);
        let census = open_to_lock(&path).map_err(cannot("write", &path))?;
        while let Err(TryLockError::WouldBlock) = census.try_lock() {
            unless_stopped(stop)?;
            std::thread::sleep(WAIT_FOR_ANOTHER_SWEEP);
        }
        if let Some(run) = self.finished(job) {
            return Ok(Claim::Finished(Box::new(run)));
        }
        census.set_len(0).map_err(cannot("write", &path))?;
        Ok(Claim::Ours(census))
    }

    /// Marks a run as finished. Its census must be on disk already.
    pub(super) fn keep(&self, run: &Run) -> Result<(), LabError> {
        let census = self.census_path(run.job);
        let length = fs::metadata(&census).map_err(cannot("read", &census))?.len();
        let stored = StoredRun { run: run.clone(), census_bytes: Some(length) };
        write_json(&self.run_path(run.job, "json"), &stored)
    }

    pub(super) fn census_path(&self, job: Job) -> PathBuf {
        self.run_path(job, "csv")
    }

    fn run_path(&self, job: Job, extension: &str) -> PathBuf {
        self.path.join(RUNS).join(format!("cell{}-seed{}.{extension}", job.cell, job.seed))
    }
}
