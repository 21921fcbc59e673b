//! The cover of one chunk, blurred so that no tile's edge shows.

use super::region::CHUNK;
use weald_session::Scene;
use weald_sim::{Cover, Vec2};

/// A value for each tile of a chunk and of a margin round it.
pub(super) struct Patch<T> {
    corner: Vec2,
    values: Vec<T>,
}

const MARGIN: i32 = 2;
const SIDE: i32 = CHUNK as i32 + 2 * MARGIN;

impl<T: Copy> Patch<T> {
    pub fn new(left: u32, top: u32, value: impl Fn(i32, i32) -> T) -> Self {
        let (left, top) = (left as i32 - MARGIN, top as i32 - MARGIN);
        let values = (0..SIDE * SIDE).map(|index| value(left + index % SIDE, top + index / SIDE));
        Self { corner: Vec2::new(left as f32, top as f32), values: values.collect() }
    }

    pub fn any(&self, holds: impl Fn(T) -> bool) -> bool {
        self.values.iter().any(|&value| holds(value))
    }

    /// The nine tiles round a position in the chunk, each with its weight in a quadratic B-spline.
    fn round(&self, position: Vec2, mut visit: impl FnMut(T, f32)) {
        let local = position - self.corner;
        let weights = |t: f32| [(1.0 - t) * (1.0 - t) / 2.0, 0.5 + t * (1.0 - t), t * t / 2.0];
        for (row, down) in (local.y as i32 - 1..).zip(weights(local.y.fract())) {
            for (column, across) in (local.x as i32 - 1..).zip(weights(local.x.fract())) {
                visit(self.values[(row * SIDE + column) as usize], across * down);
            }
        }
    }
}

impl<const N: usize> Patch<[f32; N]> {
    pub fn at(&self, position: Vec2) -> [f32; N] {
        let mut sums = [0.0; N];
        self.round(position, |values, weight| {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * weight);
        });
        sums
    }
}

/// How much of the ground round a position has each cover. A road and rock also count as dirt.
#[derive(Clone, Copy, Default)]
pub(super) struct Shares {
    pub forest: f32,
    pub dirt: f32,
    pub road: f32,
    pub marsh: f32,
    pub shallows: f32,
    pub outside: f32,
}

impl Patch<Cover> {
    /// A fence stands on the ground that is beside it.
    pub fn of_ground(scene: &dyn Scene, left: u32, top: u32) -> Self {
        let is_soil =
            |cover: &Cover| matches!(cover, Cover::Grass | Cover::Forest | Cover::Dirt | Cover::Marsh);
        Self::new(left, top, |x, y| match cover_near(scene, x, y) {
            Cover::Fence => {
                let beside =
                    [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(dx, dy)| cover_near(scene, x + dx, y + dy));
                beside.into_iter().find(is_soil).unwrap_or(Cover::Grass)
            }
            cover => cover,
        })
    }

    pub fn shares(&self, position: Vec2) -> Shares {
        let mut shares = Shares::default();
        self.round(position, |cover, weight| match cover {
            Cover::Forest => shares.forest += weight,
            Cover::Dirt | Cover::Rock => shares.dirt += weight,
            Cover::Road => (shares.road, shares.dirt) = (shares.road + weight, shares.dirt + weight),
            Cover::Marsh => shares.marsh += weight,
            Cover::Shallows => shares.shallows += weight,
            Cover::Outside => shares.outside += weight,
            _ => {}
        });
        shares
    }
}

/// The tile of the map that stands for this one: wrapped on a torus, and otherwise the nearest.
pub(super) fn tile_near(scene: &dyn Scene, x: i32, y: i32) -> (u32, u32) {
    let ((columns, rows), torus) = (scene.extent(), scene.settings().map.torus);
    let along = |tile: i32, tiles: i32| if torus { tile.rem_euclid(tiles) } else { tile.clamp(0, tiles - 1) };
    (along(x, columns as i32) as u32, along(y, rows as i32) as u32)
}

pub(super) fn cover_near(scene: &dyn Scene, x: i32, y: i32) -> Cover {
    let (x, y) = tile_near(scene, x, y);
    scene.cover(x, y)
}
