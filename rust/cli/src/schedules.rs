//! `--schedule`.

use crate::source::{LARGEST_WORLD_FILE, in_file, read};
use crate::text::remark;
use anyhow::Result;
use std::path::{Path, PathBuf};
use weald_lab::sweep::ScheduleFile;
use weald_sim::{Schedule, World};

#[derive(clap::Args)]
#[command(next_help_heading = "World")]
pub struct Schedules {
    /// Releases, culls, droughts and changes of settings, timed from the start of this run; repeat it for more
    #[arg(long, value_name = "FILE")]
    schedule: Vec<PathBuf>,
}

impl Schedules {
    pub fn read(&self) -> Result<Vec<ScheduleFile>> {
        self.schedule.iter().map(|path| read_schedule(path)).collect()
    }

    /// The files that it reads, each with its flag.
    pub fn files(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        self.schedule.iter().map(|path| ("--schedule", path.as_path()))
    }

    /// Someone who resumes a run may not know that the save holds its schedule already.
    pub fn remark_on_save(&self, saved: &World) {
        let has_more = saved.log().iter().any(|entry| entry.next_tick(saved.tick()).is_some());
        if has_more && !self.schedule.is_empty() {
            remark(
                "note: the save has a schedule of its own that goes on, and --schedule adds to it; leave it out to resume",
            );
        }
    }
}

pub fn read_schedule(path: &Path) -> Result<ScheduleFile> {
    let bytes = read(path, LARGEST_WORLD_FILE, "schedule")?;
    let schedule = Schedule::from_file_bytes(&bytes).map_err(|cause| in_file(path, cause))?;
    if schedule.is_empty() {
        remark(&format!("note: {} has no [[schedule]] tables, so it does nothing", path.display()));
    }
    Ok(ScheduleFile { path: path.display().to_string(), schedule })
}
