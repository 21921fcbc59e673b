//! The table and the figures that a folder's runs come to.

use super::{Folder, Job, Run, Shard, table};
use crate::error::{LabError, cannot, write};
use crate::files::{io_error, text_cell};
use crate::plot::comparison::bands;
use crate::plot::overlay::{self, overlay};
use crate::plot::sweep::{MOST_CELLS, MOST_SEEDS, phases, populations};
use crate::plot::{Track, survival::survival};
use serde::Deserialize;
use std::collections::BTreeMap;
use std::io;

pub(super) const TABLE: &str = "runs.csv";
const SURVIVAL: &str = "survival.svg";
const POPULATIONS: &str = "populations.svg";
const PHASE: &str = "phase.svg";
const INTERVALS: &str = "intervals.csv";
const OVERLAY: &str = "overlay.svg";
const DIFFERENCES: &str = "differences.csv";
const CENSUS: &str = "census.csv";
const BANDS: &str = "bands.svg";
pub(super) const RESULTS: [&str; 9] =
    [TABLE, INTERVALS, OVERLAY, SURVIVAL, POPULATIONS, PHASE, DIFFERENCES, CENSUS, BANDS];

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
        if self.plan.is_a_comparison() { self.write_comparison(&runs) } else { self.write_sweep(&runs) }?;
        Ok(runs)
    }

    fn write_comparison(&self, runs: &[Run]) -> Result<(), LabError> {
        self.write_table(DIFFERENCES, table::differences(&self.plan, runs))?;
        self.write_table(CENSUS, self.all_censuses(runs))?;
        write(&self.path.join(BANDS), bands(&self.plan, &self.overlaid_tracks(runs)?).as_bytes())
    }

    fn write_sweep(&self, runs: &[Run]) -> Result<(), LabError> {
        self.write_table(INTERVALS, table::intervals(&self.plan, runs))?;
        write(&self.path.join(SURVIVAL), survival(&self.plan, runs).as_bytes())?;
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
            write(&self.path.join(OVERLAY), overlay(&self.plan, &self.overlaid_tracks(runs)?).as_bytes())?;
        }
        Ok(())
    }

    /// Of each cell that is drawn, by seed.
    fn overlaid_tracks(&self, runs: &[Run]) -> Result<Vec<BTreeMap<u64, Track>>, LabError> {
        let track = |&Run { job, .. }: &Run| {
            Ok((job.seed, self.track(job).map_err(cannot("read", &self.census_path(job)))?))
        };
        let tracks = |cell| {
            runs.iter().filter(|run| run.job.cell == cell).take(overlay::MOST_SEEDS).map(track).collect()
        };
        (0..self.plan.cells().min(overlay::COLOURS.len())).map(tracks).collect()
    }

    /// One table, in which each row begins with its treatment and seed.
    fn all_censuses(&self, runs: &[Run]) -> io::Result<Vec<u8>> {
        let mut all = csv::Writer::from_writer(Vec::new());
        for (place, &Run { job, .. }) in runs.iter().enumerate() {
            let mut census = csv::Reader::from_path(self.census_path(job)).map_err(io_error)?;
            if place == 0 {
                let columns = ["treatment", "seed"].into_iter().chain(census.headers().map_err(io_error)?);
                all.write_record(columns).map_err(io_error)?;
            }
            let start = [text_cell(&self.plan.label(job.cell)).into_owned(), job.seed.to_string()];
            for row in census.records() {
                all.write_record(start.iter().map(String::as_str).chain(&row.map_err(io_error)?))
                    .map_err(io_error)?;
            }
        }
        all.into_inner().map_err(|error| error.into_error())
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
