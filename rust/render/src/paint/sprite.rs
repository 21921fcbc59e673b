//! One sprite of the picture, and the buffer that holds them in drawing order.

use super::atlas::{Cell, MOST_LAYERS};
use super::lens::Spot;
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
    /// A spot of colour under an animal on the globe. It has no picture, and its brightness is the species.
    Mark,
}

/// What the shader draws with no picture. In the buffer these follow the roles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Drawn {
    Timber = Role::Mark as isize + 1,
    Shadow,
    Ripples,
    /// This one has a picture, and draws only its edge.
    Outline,
    Den,
    Meat,
    Blood,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    pub role: Role,
    /// The animal or carcass that it shows; 0 for scenery.
    pub id: Id,
    /// The point of the picture where it meets the ground.
    pub foot: Vec2,
    /// Sprites are drawn in rising order of this: the y that the foot would have on level ground, unless it
    /// is lifted over something.
    pub depth: f32,
    pub alpha: f32,
    pub(super) cell: Cell,
    pub(super) scale: Vec2,
    /// Brightness, about 1, and warmth, about 0.
    pub(super) tint: Vec2,
    /// The cosine and sine of its angle about its foot.
    pub(super) lean: Vec2,
    /// As in [`Spot`].
    pub(super) skew: f32,
    pub(super) sunk: f32,
    pub(super) drawn: Option<Drawn>,
    /// How far the trees that hide it should fade, from 0 to 1.
    pub(super) exposure: f32,
}

impl Sprite {
    pub(super) fn new(role: Role, spot: &Spot, cell: Cell, scale: f32) -> Self {
        let Spot { foot, depth, lean, alpha, skew, sunk, .. } = *spot;
        let scale = Vec2::splat(scale * spot.scale);
        Self {
            role,
            id: 0,
            foot,
            depth,
            alpha,
            cell,
            scale,
            tint: Vec2::X,
            lean,
            skew,
            sunk,
            drawn: None,
            exposure: 0.0,
        }
    }

    /// A band between two points of the picture, which belongs to `spot`.
    pub(super) fn stroke(drawn: Drawn, spot: &Spot, [from, to]: [Vec2; 2], width: f32) -> Self {
        let size = Vec2::new(from.distance(to), width);
        let cell = Cell { layer: 0, corner: Vec2::ZERO, size, pivot: size / 2.0 };
        let role = if matches!(drawn, Drawn::Timber | Drawn::Meat) { Role::Herb } else { Role::Flat };
        let (foot, lean) = (from.midpoint(to), (to - from).normalize_or(Vec2::X));
        let spot = Spot { foot, depth: spot.depth, alpha: spot.alpha, lean, ..Spot::upright(foot) };
        Self { drawn: Some(drawn), ..Self::new(role, &spot, cell, 1.0) }
    }

    pub(super) fn faded(self, alpha: f32) -> Self {
        Self { alpha: self.alpha * alpha, ..self }
    }

    /// With a margin for the wind.
    pub(super) fn is_in(&self, view: Rect) -> bool {
        self.alpha > 0.0 && self.bounds().grown(8.0).overlaps(view)
    }

    /// If it leans, this has its middle but stays upright.
    pub fn bounds(&self) -> Rect {
        let middle = self.lean.rotate((self.cell.size / 2.0 - self.cell.pivot) * self.scale);
        Rect::around(self.foot + middle + Vec2::Y * self.sunk, self.cell.size * self.scale)
    }

    /// A 2D transform has two spare numbers. They hold the depth among hills, and the share that is under water.
    fn floats(&self, has_hills: bool) -> [f32; FLOATS_PER_SPRITE] {
        let (cell, size, pivot) = (self.cell, self.cell.size * self.scale, self.cell.pivot * self.scale);
        let corner = self.foot - self.lean.rotate(pivot) + Vec2::Y * (self.sunk - self.skew * pivot.x);
        let (across, down) = ((self.lean + Vec2::Y * self.skew) * size.x, self.lean.perp() * size.y);
        let role = self.drawn.map_or(self.role as u32, |drawn| drawn as u32);
        let role_and_layer = (role * MOST_LAYERS + cell.layer) as f32;
        let depth = if has_hills { self.depth } else { 0.0 };
        // The nearer feet are drawn below the pivot, so the water closes over them as the body goes in.
        let wet = (self.sunk + (size.y - pivot.y) * ramp(0.0, 22.0, self.sunk)) / size.y.max(1.0);
        #[rustfmt::skip]
        let floats = [
            across.x, down.x, depth, corner.x,
            across.y, down.y, wet, corner.y,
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
    pub fn pack(&mut self, has_hills: bool) {
        self.keys.clear();
        let least = self.sprites.iter().fold(0.0, |least: f32, sprite| least.min(sprite.depth));
        self.keys.extend(self.sprites.iter().enumerate().map(|(index, sprite)| {
            // From 0 up, floats order like their bits and the sign bit is free.
            let stands = u32::from(sprite.role != Role::Flat) << 31;
            u64::from(stands | (sprite.depth - least).abs().to_bits()) << 32 | index as u64
        }));
        self.keys.sort_unstable();
        self.buffer.clear();
        for &key in &self.keys {
            self.buffer.extend(self.sprites[key as u32 as usize].floats(has_hills));
        }
    }

    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = &Sprite> {
        self.keys.iter().map(|&key| &self.sprites[key as u32 as usize])
    }
}
