//! The small files that lie beside a raster and say where it is.

use super::{Grid, Header};
use crate::{Crs, Result, refused};
use std::io::Read;
use std::path::Path;

const LARGEST: u64 = 1 << 16;

/// Fills in what the raster itself did not say.
pub(super) fn consult(raster: &Path, header: &mut Header) -> Result<()> {
    let beside = |extension: &str| {
        let (path, mut bytes) = (raster.with_extension(extension), Vec::new());
        std::fs::File::open(&path).ok()?.take(LARGEST).read_to_end(&mut bytes).ok()?;
        Some((path, weald_sim::settings::decode_text(&bytes).ok()?.into_owned()))
    };
    if header.grid.is_none()
        && let Some((path, text)) = ["pgw", "tfw", "wld"].into_iter().find_map(beside)
    {
        let numbers: Option<Vec<f64>> = text.split_whitespace().map(|word| word.parse().ok()).collect();
        let Some(&[east, north_by_column, east_by_row, north, x, y]) = numbers.as_deref() else {
            return Err(refused(format!(
                "{} must hold six numbers, with a point before their decimals",
                path.display()
            )));
        };
        header.grid = Some(
            Grid::unless_rotated([east, east_by_row, x], [north_by_column, north, y])?.moved_to_corner(),
        );
    }
    if header.crs.is_none() {
        header.crs = beside("prj").and_then(|(_, text)| Crs::from_wkt(&text));
    }
    Ok(())
}
