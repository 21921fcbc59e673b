//! The table and the figures that a folder's runs come to.

use super::{Folder, Job, Run, Shard, table};
use crate::error::{LabError, cannot, write};
use crate::files::io_error;
use crate::plot::sweep::{MOST_CELLS, MOST_SEEDS, phases, populations};
use crate::plot::{Track, overlay::overlay, survival::survival};
use serde::Deserialize;
use std::io;

pub(super) const TABLE: &str = "runs.csv";
const SURVIVAL: &str = "survival.svg";
const POPULATIONS: &str = "populations.svg";
const PHASE: &str = "phase.svg";
const INTERVALS: &str = "intervals.csv";
const OVERLAY: &str = "overlay.svg";
pub(super) const RESULTS: [&str; 6] = [TABLE, INTERVALS, OVERLAY, SURVIVAL, POPULATIONS, PHASE];

/// The columns of a census that are drawn.
#[derive(Deserialize)]
struct CensusRow {
    tick: u64,
    count: u32,
    grass: f32,
}

impl Folder {
    /// Writes the table and the figures of every finished run, and gives those runs.
    pub fn report(&self) -> Result<Vec<Run>, LabError> {
        // Other sweeps may have added seeds since this one began, and the last to report must have them all.
        let mut current = self.clone();
        let _turn = current.join()?;
        current.write_results()
    }

    fn write_results(&self) -> Result<Vec<Run>, LabError> {
        let runs = self.runs();
        self.write_table(TABLE, table::runs(&self.plan, &runs))?;
        self.write_table(INTERVALS, table::intervals(&self.plan, &runs))?;
        write(&self.path.join(SURVIVAL), survival(&self.plan, &runs).as_bytes())?;
        let tracks = |cell| {
            let drawn = runs.iter().filter(|run| run.job.cell == cell).take(MOST_SEEDS);
            drawn.map(|run| self.track(run.job).map_err(cannot("read", &self.census_path(run.job)))).collect()
        };
        let cells: Vec<_> = (0..self.plan.cells().min(MOST_CELLS)).map(tracks).collect::<Result<_, _>>()?;
        write(&self.path.join(POPULATIONS), populations(&self.plan, &cells).as_bytes())?;
        if let Some(figure) = phases(&self.plan, &cells) {
            write(&self.path.join(PHASE), figure.as_bytes())?;
        }
        if cells.len() > 1 {
            write(&self.path.join(OVERLAY), overlay(&self.plan, &cells).as_bytes())?;
        }
        Ok(runs)
    }

    /// A shard writes only a table of its own, since others may be at work in the same folder.
    pub fn report_shard(&self, shard: Shard, runs: &[Run]) -> Result<(), LabError> {
        self.clone().join()?;
        self.write_table(
            &format!("shard-{}-of-{}.csv", shard.number, shard.of),
            table::runs(&self.plan, runs),
        )
    }

    fn write_table(&self, name: &str, table: io::Result<Vec<u8>>) -> Result<(), LabError> {
        let path = self.path.join(name);
        write(&path, &table.map_err(cannot("write", &path))?)
    }

    fn track(&self, job: Job) -> io::Result<Track> {
        let mut track = Track::with_tempo(self.plan.ticks(), self.plan.tempo());
        let (mut counts, mut latest) = (Vec::new(), 0);
        for row in csv::Reader::from_path(self.census_path(job)).map_err(io_error)?.deserialize() {
            let CensusRow { tick, count, grass } = row.map_err(io_error)?;
            if tick < std::mem::replace(&mut latest, tick) {
                return Err(io::Error::other("its rows are out of order"));
            }
            counts.push(count);
            if counts.len() == self.plan.base().species.len() {
                track.note_counts(tick, &std::mem::take(&mut counts), grass);
            }
        }
        Ok(track)
    }
}
