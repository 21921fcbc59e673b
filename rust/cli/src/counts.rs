//! A file of the user's own counts.

use crate::source::{self, in_file};
use crate::text::remark;
use anyhow::Result;
use std::path::Path;
use weald_lab::counts::Counts;
use weald_sim::Settings;

/// It tells the user what it leaves out, as of a run that ends at `last_tick`.
pub fn read(
    path: &Path,
    world: &Settings,
    first_year: Option<u16>,
    last_tick: Option<u64>,
) -> Result<Counts> {
    let bytes = source::read(path, Counts::LARGEST_FILE, "file of counts")?;
    let counts =
        Counts::from_csv(&bytes, world, first_year.map(i32::from)).map_err(|cause| in_file(path, cause))?;
    let is_longer = last_tick.is_some_and(|tick| world.tempo().ticks_in_years(counts.years()) > tick);
    let cut_short = is_longer.then_some("the counts from after the end of the run are left out");
    for note in counts.notes.iter().map(String::as_str).chain(cut_short) {
        remark(&format!("note: {}: {note}", path.display()));
    }
    Ok(counts)
}
