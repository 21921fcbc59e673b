//! Between tiles and the picture where the land has hills.
//!
//! Height lifts a place straight up the picture, so each column of the picture shows one line of the map,
//! which runs toward the viewer along the diagonal.

use super::projection::{HALF_TILE, PIXELS_PER_HEIGHT, to_picture, to_tile};
use weald_session::Scene;
use weald_sim::Vec2;

/// A larger map is surveyed at every second tile, or every third, and so on.
const SURVEYED_SIDE: u32 = 512;
/// A line of sight is followed in steps of this many pixels of level ground, which is a sixth of a tile.
const STRIDE: f32 = 8.0;
const MOST_STRIDES: f32 = 1024.0;

/// The lie of one land. Make another when its revision changes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Surface {
    /// No ground is lifted by less than the first or more than the second, in pixels of the picture.
    lifts: [f32; 2],
}

impl Surface {
    pub fn of(scene: &dyn Scene) -> Self {
        if !scene.has_relief() {
            return Self::default();
        }
        let (columns, rows) = scene.extent();
        let step = columns.max(rows).div_ceil(SURVEYED_SIDE);
        let along = |tiles: u32| (0..tiles).step_by(step as usize).map(|tile| tile as f32 + 0.5);
        let heights = along(rows).flat_map(|y| along(columns).map(move |x| scene.height(Vec2::new(x, y))));
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
        if low == high {
            return Self::default();
        }
        // A peak may stand between the places that were surveyed.
        let margin = step as f32 - 0.75;
        Self { lifts: [low - margin, high + margin].map(|height| height * PIXELS_PER_HEIGHT) }
    }

    /// The least and the most that the ground is lifted, in pixels of the picture. Both are 0 on level land.
    pub fn lifts(self) -> [f32; 2] {
        self.lifts
    }

    /// The point of the picture that shows a position in tiles.
    pub fn show(self, scene: &dyn Scene, position: Vec2) -> Vec2 {
        to_picture(position) - Vec2::Y * if self.is_level() { 0.0 } else { lift(scene, position) }
    }

    /// The position in tiles of the nearest ground at a point of the picture. It may be off the map.
    pub fn tile_at(self, scene: &dyn Scene, point: Vec2) -> Vec2 {
        if self.is_level() {
            return to_tile(point);
        }
        let tile = |raised: f32| to_tile(point + Vec2::Y * raised);
        let is_under_ground = |raised: f32| lift(scene, tile(raised)) >= raised;
        let mut under = self.sight_line().find(|&raised| is_under_ground(raised)).unwrap_or(self.lifts[0]);
        let mut over = under + self.stride();
        for _ in 0..10 {
            let middle = (under + over) / 2.0;
            *(if is_under_ground(middle) { &mut under } else { &mut over }) = middle;
        }
        tile(under)
    }

    /// A point of the picture itself if it shows land, and otherwise one nearby at the edge of a bounded map.
    pub fn keep_to_land(self, scene: &dyn Scene, point: Vec2) -> Vec2 {
        let extent = extent(scene);
        if self.is_level() {
            let inside = to_tile(point).clamp(Vec2::ZERO, extent);
            return if inside.abs_diff_eq(to_tile(point), 1e-3) { point } else { to_picture(inside) };
        }
        let x = point.x.clamp(-extent.y * HALF_TILE.x, extent.x * HALF_TILE.x);
        let shown = |level_y: f32| level_y - lift(scene, to_tile(Vec2::new(x, level_y)));
        let far = x.abs() / 2.0;
        let near = (2.0 * HALF_TILE.y * extent + Vec2::new(-x, x) / 2.0).min_element();
        // A hill may stand higher in the picture than the far edge behind it.
        let behind = self.sight_line().map(|raised| (far + raised - self.lifts[0]).min(near));
        let skyline = behind.map(shown).fold(shown(far), f32::min);
        Vec2::new(x, point.y.min(shown(near)).max(skyline))
    }

    pub(super) fn is_level(self) -> bool {
        self.lifts[0] == self.lifts[1]
    }

    fn stride(self) -> f32 {
        STRIDE.max((self.lifts[1] - self.lifts[0]) / MOST_STRIDES)
    }

    /// Lifts from the highest down, which on a line of sight is from the viewer outward.
    fn sight_line(self) -> impl Iterator<Item = f32> {
        let strides = ((self.lifts[1] - self.lifts[0]) / self.stride()) as u32;
        (0..=strides).map(move |step| self.lifts[1] - step as f32 * self.stride())
    }
}

pub(crate) fn extent(scene: &dyn Scene) -> Vec2 {
    let (columns, rows) = scene.extent();
    Vec2::new(columns as f32, rows as f32)
}

/// A scene's heights, with its shape looked up once for all the places of a picture.
#[derive(Clone, Copy)]
pub(super) struct Relief<'a> {
    scene: &'a dyn Scene,
    extent: Vec2,
    is_torus: bool,
}

impl<'a> Relief<'a> {
    pub fn of(scene: &'a dyn Scene) -> Self {
        Self { scene, extent: extent(scene), is_torus: scene.settings().map.torus }
    }

    /// How far up the picture the ground is drawn. Beyond an edge it stays as it is at that edge in the same
    /// column of the picture, so that nothing off the map hides anything on it.
    pub fn lift(self, position: Vec2) -> f32 {
        let beyond = (position - self.extent).max_element().max(0.0) - (-position).max_element().max(0.0);
        let in_column = if self.is_torus { position } else { position - beyond };
        self.scene.height(self.on_map(in_column)) * PIXELS_PER_HEIGHT
    }

    fn on_map(self, position: Vec2) -> Vec2 {
        let wrapped = if self.is_torus { position.rem_euclid(self.extent) } else { position };
        wrapped.clamp(Vec2::ZERO, self.extent - 0.001)
    }
}

pub(super) fn lift(scene: &dyn Scene, position: Vec2) -> f32 {
    Relief::of(scene).lift(position)
}

/// Wrapped on a torus, and otherwise held at the edge.
pub(crate) fn on_map(scene: &dyn Scene, position: Vec2) -> Vec2 {
    Relief::of(scene).on_map(position)
}

/// How steeply the ground rises along x and along y.
pub(super) fn slope(scene: &dyn Scene, position: Vec2) -> Vec2 {
    let height = |offset: Vec2| scene.height(on_map(scene, position + offset / 2.0));
    Vec2::from([Vec2::X, Vec2::Y].map(|axis| height(axis) - height(-axis)))
}
