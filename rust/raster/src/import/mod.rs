//! From a raster of land cover, and perhaps one of elevation, to a land.

mod cover;
mod elevation;
mod legend;
mod relief;

pub use legend::Legend;

use crate::crs::Reprojection;
use crate::read::{Grid, Header, Raster};
use crate::{Crs, RasterError, Result, USUAL_SIZE, majority, refused};
use std::path::PathBuf;
use weald_sim::{Cover, Land, Place};

/// The hills of a land with no scale rise this share of its size, as generated ones do.
const USUAL_RELIEF: f64 = 0.07;
/// Steeper land than this is flattened, since a mistaken unit is likelier than such mountains.
const MOST_RELIEF: f64 = 0.4;

#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    /// In place of any that the file gives.
    pub crs: Option<Crs>,
}

/// Begin with [`Import::new`], and change what matters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Import {
    pub cover: Source,
    /// In metres.
    pub elevation: Option<Source>,
    /// Without one, a picture is read as a painting.
    pub legend: Option<Legend>,
    /// Tiles along the longer side.
    pub size: u32,
    /// Tiles from the lowest ground to the highest. Without it, slopes are as steep as they really are.
    pub relief: Option<f32>,
    /// Whether a tile with too little fresh water for a majority becomes shallows.
    pub keeps_streams: bool,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    pub land: Land,
    /// The side of a tile on the ground, if the cover has a scale.
    pub metres_per_tile: Option<f64>,
    /// What was assumed or left out, one line each.
    pub notes: Vec<String>,
}

impl Import {
    pub fn new(cover: Source) -> Self {
        Self { cover, elevation: None, legend: None, size: USUAL_SIZE, relief: None, keeps_streams: false }
    }

    pub fn read(&self) -> Result<Imported> {
        let mut notes = Vec::new();
        let classes = self.cover.open(&mut notes)?;
        let elevation = self
            .elevation
            .as_ref()
            .map(|source| Ok::<_, RasterError>((source, source.open(&mut notes)?)))
            .transpose()?;
        let frame = Frame::over(&classes.header, self.size)?;
        let cover =
            self.read_cover(classes, frame.tiles, &mut notes).map_err(|cause| self.cover.fault(cause))?;
        let heights = elevation.map(|(source, raster)| {
            let metres = frame.measure(raster, &cover, &mut notes).map_err(|cause| source.fault(cause))?;
            let mut heights = self.in_tiles(&metres, frame.metres_per_tile, &mut notes);
            relief::level_still_water(&mut heights, &cover, frame.tiles.0 as usize);
            Ok::<_, RasterError>(heights)
        });
        let land = Land::new(frame.tiles.0, frame.tiles.1, cover, heights.transpose()?)
            .map_err(|cause| self.cover.fault(cause))?;
        let land = frame.place().into_iter().fold(land, Land::placed);
        Ok(Imported { land, metres_per_tile: frame.metres_per_tile, notes })
    }

    fn read_cover(&self, raster: Raster, tiles: (u32, u32), notes: &mut Vec<String>) -> Result<Vec<Cover>> {
        if self.legend.is_none() && cover::is_a_painting(&raster) {
            return cover::of_painting(raster, tiles);
        }
        let (cover, streams) =
            cover::of_classes(raster, tiles, &self.legend.clone().unwrap_or_default(), self.keeps_streams)?;
        let wet = cover.iter().filter(|cover| matches!(cover, Cover::Water | Cover::Shallows)).count();
        if !self.keeps_streams && streams > 2 * wet {
            notes.push(format!(
                "{streams} tiles hold too little water to count as water; --streams keeps them as shallows"
            ));
        }
        Ok(cover)
    }

    fn in_tiles(&self, metres: &[f64], metres_per_tile: Option<f64>, notes: &mut Vec<String>) -> Vec<f32> {
        let lowest = metres.iter().copied().fold(f64::MAX, f64::min);
        let span = metres.iter().map(|height| height - lowest).fold(f64::MIN_POSITIVE, f64::max);
        let size = f64::from(self.size);
        let relief = match (self.relief, metres_per_tile.map(|tile| span / tile)) {
            (Some(chosen), _) => chosen.into(),
            (None, Some(real)) if real <= MOST_RELIEF * size => real,
            (None, real) => {
                notes.extend(real.map(|real| {
                    format!("to scale, the hills would rise {real:.0} tiles, so they have been lowered; --relief sets their height")
                }));
                USUAL_RELIEF * size
            }
        };
        metres.iter().map(|height| ((height - lowest) / span * relief) as f32).collect()
    }
}

impl Source {
    fn open(&self, notes: &mut Vec<String>) -> Result<Raster> {
        let mut raster = Raster::open(&self.path).map_err(|cause| self.fault(cause))?;
        let header = &mut raster.header;
        if self.crs.is_some() && header.grid.is_none() {
            return Err(self.fault("it has no coordinates, so it cannot be given a coordinate system"));
        }
        header.crs = self.crs.clone().or(header.crs.take());
        let seems_in_degrees =
            |Grid { corner: [x, y], cell }| cell[0].abs() < 0.05 && x.abs() <= 360.0 && y.abs() <= 90.0;
        if header.crs.is_none() && header.grid.is_some_and(seems_in_degrees) {
            header.crs = Some(Crs::degrees());
            notes.push(format!(
                "{} names no coordinate system that Weald knows, and is taken to be in degrees",
                self.path.display()
            ));
        }
        Ok(raster)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> RasterError {
        refused(format!("{}: {cause}", self.path.display()))
    }
}

/// The land's tiles, laid exactly over the raster of cover.
struct Frame {
    tiles: (u32, u32),
    grid: Option<Grid>,
    crs: Option<Crs>,
    metres_per_tile: Option<f64>,
}

impl Frame {
    /// Tiles are square on the ground, which a cell in degrees is not.
    fn over(cover: &Header, size: u32) -> Result<Self> {
        let (cells, grid) = ([cover.width, cover.height].map(f64::from), cover.grid_from_north_west());
        let metres = grid.map(|Grid { corner, cell }| {
            let middle = corner[1] + cell[1] * cells[1] / 2.0;
            let units = cover.crs.as_ref().map_or([1.0; 2], |crs| crs.metres_per_unit(middle));
            [0, 1].map(|axis| cells[axis] * cell[axis].abs() * units[axis])
        });
        let [width, height] = metres.unwrap_or(cells);
        let tiles = majority::extent(size, width / height)?;
        let of_tiles = |Grid { corner, cell }| Grid {
            corner,
            cell: [cell[0] * cells[0] / f64::from(tiles.0), cell[1] * cells[1] / f64::from(tiles.1)],
        };
        let metres_per_tile = metres.map(|_| width.max(height) / f64::from(size));
        Ok(Self { tiles, grid: grid.map(of_tiles), crs: cover.crs.clone(), metres_per_tile })
    }

    fn place(&self) -> Option<Place> {
        let crs = self.crs.as_ref().map(Crs::to_string).unwrap_or_default();
        self.grid.map(|Grid { corner, cell }| Place { crs, corner, tile: cell })
    }

    /// Each tile's height, in the raster's own unit.
    fn measure(&self, raster: Raster, cover: &[Cover], notes: &mut Vec<String>) -> Result<Vec<f64>> {
        let (columns, centres) = (self.tiles.0 as usize, self.centres_in(&raster.header)?);
        let heights = elevation::sample(raster, &centres, columns)?;
        let on_land = || {
            heights
                .iter()
                .zip(cover)
                .filter(|(_, cover)| !matches!(cover, Cover::Outside | Cover::Sea | Cover::Water))
        };
        let gaps = on_land().filter(|(height, _)| height.is_none()).count();
        if gaps > 0 {
            notes.push(format!(
                "{gaps} of {} tiles have no elevation, and take that of the nearest that has",
                on_land().count()
            ));
        }
        relief::fill_gaps(heights, columns).ok_or_else(|| {
            refused(
                "it has no heights anywhere under the land cover. If the two should overlap, name their coordinate \
                 systems with --crs and --elevation-crs",
            )
        })
    }

    /// Where the centre of each tile falls among another raster's cells. If either has no coordinates, the two have one extent.
    fn centres_in(&self, other: &Header) -> Result<Vec<Option<[f64; 2]>>> {
        let (columns, rows) = self.tiles;
        let centres = (0..columns * rows)
            .map(|tile| [tile % columns, tile / columns].map(|whole| f64::from(whole) + 0.5));
        let Some((ours, theirs)) = self.grid.zip(other.grid_from_north_west()) else {
            let stretch =
                [f64::from(other.width) / f64::from(columns), f64::from(other.height) / f64::from(rows)];
            return Ok(centres.map(|[x, y]| Some([x * stretch[0], y * stretch[1]])).collect());
        };
        let systems = self.crs.as_ref().zip(other.crs.as_ref()).filter(|(ours, theirs)| ours != theirs);
        let reprojection = systems.map(|(ours, theirs)| Reprojection::new(ours, theirs)).transpose()?;
        let in_cells = |centre: [f64; 2]| {
            let point = [0, 1].map(|axis| ours.corner[axis] + centre[axis] * ours.cell[axis]);
            let point =
                reprojection.as_ref().map_or(Some(point), |reprojection| reprojection.apply(point))?;
            Some([0, 1].map(|axis| (point[axis] - theirs.corner[axis]) / theirs.cell[axis]))
                .filter(|at| at.iter().all(|along| along.abs() < 1e9))
        };
        Ok(centres.map(in_cells).collect())
    }
}
