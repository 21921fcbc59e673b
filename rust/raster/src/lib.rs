//! Between rasters and [`weald_sim`]'s land. [`painted_land`] takes a picture's pixels. The feature `files` adds
//! the import of land cover and elevation from GeoTIFF, PNG and ESRI ASCII grids, and maps of a world.

#[cfg(feature = "files")]
mod crs;
#[cfg(feature = "files")]
mod import;
mod majority;
#[cfg(feature = "files")]
mod map;
mod painting;
#[cfg(feature = "files")]
mod read;

#[cfg(feature = "files")]
pub use crs::{Crs, Locator};
#[cfg(feature = "files")]
pub use import::{Import, Imported, Legend, Source};
#[cfg(feature = "files")]
pub use map::{Map, Usage};
pub use painting::painted_land;

/// Tiles along the longer side of a land whose maker has not chosen a size.
pub const USUAL_SIZE: u32 = 128;
/// The most cells along a side of a raster.
pub const LARGEST: u32 = 16_384;

/// What is wrong with a raster, or with what was asked of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct RasterError(String);

impl From<weald_sim::LandError> for RasterError {
    fn from(cause: weald_sim::LandError) -> Self {
        refused(cause)
    }
}

type Result<T> = std::result::Result<T, RasterError>;

fn refused(cause: impl std::fmt::Display) -> RasterError {
    RasterError(cause.to_string())
}

fn check_dimensions(width: u32, height: u32) -> Result<()> {
    match (width.min(height), width.max(height)) {
        (0, _) => Err(refused("it has no cells")),
        (_, ..=LARGEST) => Ok(()),
        _ => Err(refused(format!(
            "it is too large at {width} by {height} cells, and the limit is {LARGEST} by {LARGEST}; crop it or make it coarser"
        ))),
    }
}
