//! One sprite of the picture, and the buffer that holds them in drawing order.

use super::atlas::{Cell, MOST_LAYERS};
use super::projection::Rect;
use weald_sim::{Id, Vec2};

/// A `MultiMesh` instance with a 2D transform (8), a colour (4) and custom data (4).
pub const FLOATS_PER_SPRITE: usize = 16;

/// Tells the shader how to light and move a sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A carcass. It lies in a band of its own, under everything that stands.
    Flat,
    Rock,
    Animal,
    /// A second copy of an animal, without its shadow, over the scenery that hides it.
    Echo,
    Tree,
    Herb,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub role: Role,
    /// The animal or carcass that it shows; 0 for scenery.
    pub id: Id,
    /// The point of the picture where it meets the ground.
    pub foot: Vec2,
    /// Sprites are drawn in rising order of this: the foot's y, unless it is an echo.
    pub depth: f32,
    pub alpha: f32,
    pub(super) cell: Cell,
    pub(super) scale: Vec2,
    /// Brightness, about 1, and warmth, about 0.
    pub(super) tint: Vec2,
}

impl Sprite {
    pub(super) fn new(role: Role, foot: Vec2, cell: Cell, scale: f32) -> Self {
        Self { role, id: 0, foot, depth: foot.y, alpha: 1.0, cell, scale: Vec2::splat(scale), tint: Vec2::X }
    }

    pub fn bounds(&self) -> Rect {
        let min = self.foot - self.cell.pivot * self.scale;
        Rect { min, max: min + self.cell.size * self.scale }
    }

    fn floats(&self) -> [f32; FLOATS_PER_SPRITE] {
        let (bounds, cell) = (self.bounds(), self.cell);
        let role_and_layer = (self.role as u32 * MOST_LAYERS + cell.layer) as f32;
        #[rustfmt::skip]
        let floats = [
            bounds.size().x, 0.0, 0.0, bounds.min.x,
            0.0, bounds.size().y, 0.0, bounds.min.y,
            role_and_layer, self.tint.x, self.tint.y, self.alpha,
            cell.corner.x, cell.corner.y, cell.size.x, cell.size.y,
        ];
        floats
    }
}

/// The alphas of the old and the new picture, `progress` of the way through a change. One of them is always
/// opaque, so the ground never shows through where they overlap.
pub(super) fn dissolve(progress: f32) -> [f32; 2] {
    [2.0 - 2.0 * progress, 2.0 * progress].map(|alpha| alpha.clamp(0.0, 1.0))
}

/// 0 at `from`, 1 at `to`, eased between.
pub(super) fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

#[derive(Default)]
pub(super) struct DrawList {
    pub sprites: Vec<Sprite>,
    pub buffer: Vec<f32>,
    keys: Vec<u64>,
}

impl DrawList {
    /// Sorts and packs the sprites. Equal depths keep the order in which they were added.
    pub fn pack(&mut self) {
        self.keys.clear();
        self.keys.extend(self.sprites.iter().enumerate().map(|(index, sprite)| {
            // The map lies at y ≥ 0, where floats order like their bits and the sign bit is free.
            let stands = u32::from(sprite.role != Role::Flat) << 31;
            u64::from(stands | sprite.depth.max(0.0).abs().to_bits()) << 32 | index as u64
        }));
        self.keys.sort_unstable();
        self.buffer.clear();
        for &key in &self.keys {
            self.buffer.extend(self.sprites[key as u32 as usize].floats());
        }
    }

    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = &Sprite> {
        self.keys.iter().map(|&key| &self.sprites[key as u32 as usize])
    }
}
