//! Land as a table of tiles. The generator, an imported map and a host game all make this same thing.

mod cover;
mod packing;
mod shape;
mod sheet;

pub use cover::{Cover, Ground};
pub use shape::Shape;
pub(crate) use shape::is_on_line;
pub(crate) use sheet::{NOWHERE, Sheet};

use serde::{Deserialize, Serialize};

/// Heights are kept in whole steps, so that text and saves hold them exactly.
const STEPS_PER_TILE: f32 = 128.0;

/// The cover and the height of each tile of a map. `x` runs east and `y` runs south.
#[derive(Clone, Debug, PartialEq)]
pub struct Land {
    pub(crate) columns: u32,
    pub(crate) rows: u32,
    pub(crate) cover: Vec<Cover>,
    pub(crate) heights: Vec<u16>,
    place: Option<Place>,
}

/// Where a map lies on Earth.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    /// The coordinate system, such as `EPSG:26912`.
    pub crs: String,
    /// The coordinates of the map's point (0, 0), which is its north-western corner.
    pub corner: [f64; 2],
    /// What one tile along `x` and one along `y` add to those coordinates.
    pub tile: [f64; 2],
}

/// One tile that a command has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Change {
    pub tile: u32,
    pub cover: Cover,
    pub height: u16,
}

/// Why some tiles make no land.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LandError {
    #[error(
        "a land's longer side is {} to {} tiles and its shorter side is at least {}, and this is {columns} by {rows}",
        Land::SMALLEST,
        Land::LARGEST,
        Land::NARROWEST
    )]
    Size { columns: u32, rows: u32 },
    #[error("a land of {tiles} tiles was given {given} values of {layer}")]
    Length { layer: &'static str, tiles: usize, given: usize },
    #[error("a land's heights must be numbers that span at most {} tiles", Land::TALLEST)]
    Heights,
    #[error("this land has no ground to stand on: all of it is deep water, rock or outside the map")]
    NoGround,
    #[error(
        "there is no ground called {0:?}; the choices are: {choices}",
        choices = Cover::ALL.iter().map(|cover| cover.name()).collect::<Vec<_>>().join(", ")
    )]
    UnknownCover(String),
}

impl Land {
    /// The most tiles along a side.
    pub const LARGEST: u32 = 1024;
    const SMALLEST: u32 = 8;
    const NARROWEST: u32 = 2;
    const TALLEST: f32 = 500.0;

    /// Each layer lists its rows from the north, and each row from the west. Heights are in tiles, and
    /// count from the lowest of them. Without any, the land is flat.
    pub fn new(
        columns: u32,
        rows: u32,
        cover: Vec<Cover>,
        heights: Option<Vec<f32>>,
    ) -> Result<Self, LandError> {
        let heights = heights.unwrap_or_else(|| vec![0.0; cover.len()]);
        let lowest = heights.iter().copied().fold(f32::MAX, f32::min);
        if !heights.iter().all(|height| height - lowest <= Self::TALLEST && height.is_finite()) {
            return Err(LandError::Heights);
        }
        let heights = heights.iter().map(|height| in_steps(height - lowest)).collect();
        Self { columns, rows, cover, heights, place: None }.checked()
    }

    /// The same land, at a place on Earth.
    #[must_use]
    pub fn placed(self, place: Place) -> Self {
        Self { place: Some(place), ..self }
    }

    pub fn place(&self) -> Option<&Place> {
        self.place.as_ref()
    }

    /// Its columns and its rows.
    pub fn extent(&self) -> (u32, u32) {
        (self.columns, self.rows)
    }

    /// Beyond the land this is [`Cover::Outside`].
    #[inline]
    pub fn cover(&self, x: u32, y: u32) -> Cover {
        match x < self.columns && y < self.rows {
            true => self.cover[(y * self.columns + x) as usize],
            false => Cover::Outside,
        }
    }

    /// In tiles. Beyond the land, that of the nearest tile.
    pub fn height(&self, x: u32, y: u32) -> f32 {
        self.height_of((y.min(self.rows - 1) * self.columns + x.min(self.columns - 1)) as usize)
    }

    pub(crate) fn unchecked(columns: u32, rows: u32, cover: Vec<Cover>, heights: &[f32]) -> Self {
        Self { columns, rows, cover, heights: heights.iter().copied().map(in_steps).collect(), place: None }
    }

    pub(crate) fn height_of(&self, tile: usize) -> f32 {
        f32::from(self.heights[tile]) / STEPS_PER_TILE
    }

    /// What covering a shape would change. New water lies level: at the height of any water that it takes in,
    /// or else at that of its lowest tile.
    pub(crate) fn changes_by(&self, shape: &Shape, cover: Cover, torus: bool) -> Vec<Change> {
        let mut tiles = shape.tiles(Sheet::of(self, torus));
        tiles.retain(|&tile| self.cover[tile] != Cover::Outside);
        let level = tiles.iter().map(|&tile| (!self.cover[tile].is_wet(), self.heights[tile])).min();
        let is_a_pool = cover.is_wet() && matches!(shape, Shape::Circle { .. } | Shape::Box { .. });
        let change = |tile: usize| {
            let level = level.filter(|_| is_a_pool && !self.cover[tile].is_wet());
            Change { tile: tile as u32, cover, height: level.map_or(self.heights[tile], |(_, level)| level) }
        };
        tiles.into_iter().map(change).collect()
    }

    /// A change to a tile that it does not have is ignored.
    pub(crate) fn change(&mut self, changes: &[Change]) {
        for &Change { tile, cover, height } in changes {
            if let Some(old) = self.cover.get_mut(tile as usize) {
                (*old, self.heights[tile as usize]) = (cover, height);
            }
        }
    }

    pub(crate) fn has_ground(&self) -> bool {
        self.cover.iter().any(|cover| cover.is_walkable())
    }

    fn checked(self) -> Result<Self, LandError> {
        let Self { columns, rows, .. } = self;
        if !(Self::SMALLEST..=Self::LARGEST).contains(&columns.max(rows))
            || columns.min(rows) < Self::NARROWEST
        {
            return Err(LandError::Size { columns, rows });
        }
        let tiles = (columns * rows) as usize;
        for (layer, given) in [("cover", self.cover.len()), ("height", self.heights.len())] {
            if given != tiles {
                return Err(LandError::Length { layer, tiles, given });
            }
        }
        if self.has_ground() { Ok(self) } else { Err(LandError::NoGround) }
    }
}

fn in_steps(height: f32) -> u16 {
    (height * STEPS_PER_TILE + 0.5) as u16
}
