//! Between tiles and the pixels of the unzoomed picture.

use weald_sim::Vec2;

/// Half the width and half the height of a tile's diamond.
pub(super) const HALF_TILE: Vec2 = Vec2::new(64.0, 32.0);

/// The pixels across the screen that one tile of length covers: 64·√2.
pub const PIXELS_PER_TILE: f32 = 90.509_67;

/// The pixels up the screen that one tile of height covers, seen from 30° above the horizon.
pub const PIXELS_PER_HEIGHT: f32 = 78.383_67;

pub fn to_picture(tile: Vec2) -> Vec2 {
    Vec2::new(tile.x - tile.y, tile.x + tile.y) * HALF_TILE
}

pub fn to_tile(point: Vec2) -> Vec2 {
    let diamonds = point / HALF_TILE;
    Vec2::new(diamonds.y + diamonds.x, diamonds.y - diamonds.x) / 2.0
}

/// The angle on screen of a heading on the ground, in turns clockwise from the right: −0.5 to 0.5.
pub fn screen_turns(heading: Vec2) -> f32 {
    turns(to_picture(heading))
}

pub(super) fn turns(along: Vec2) -> f32 {
    along.y.atan2(along.x) / std::f32::consts::TAU
}

/// A rectangle of the picture.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn around(centre: Vec2, size: Vec2) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The lowest and the highest tile coordinates in it.
    pub(super) fn tiles(self) -> [Vec2; 2] {
        let Self { min, max } = self;
        let low = Vec2::new(to_tile(min).x, to_tile(Vec2::new(max.x, min.y)).y);
        [low, Vec2::new(to_tile(max).x, to_tile(Vec2::new(min.x, max.y)).y)]
    }

    pub fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }
}
