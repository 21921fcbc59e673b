//! What the hills hide, for the part of the picture near the view.
//!
//! The skyline of a place is the highest point in the picture of all the ground from there to the viewer. It
//! never rises as the place comes nearer, so a shader finds the ground at a pixel by bisection. Whatever
//! stands at a place is hidden below that place's skyline. `relief.gdshaderinc` does both.

use super::projection::{HALF_TILE, Rect, to_tile};
use super::surface::{Surface, lift};
use super::{TALLEST, View};
use weald_session::Scene;
use weald_sim::Vec2;

/// Columns are at least this many pixels of the screen apart, and this many of the picture.
const FINEST_ON_SCREEN: f32 = 7.0;
const FINEST: f32 = 16.0;
/// Every graphics card takes a texture of this side.
const MOST_LINES: f32 = 2040.0;
/// Ground that is less than this much nearer, in pixels of level ground, is what a sprite stands on.
const FOOTING: f32 = 52.0;

/// The skyline at the points of a grid that lies on level ground.
#[derive(Default)]
pub struct Horizon {
    /// The first point and the step to the next, in pixels of the picture.
    pub corner: Vec2,
    pub step: Vec2,
    pub columns: usize,
    /// RGBA, row by row. Red and green are the high and low byte of how far above the point its skyline is,
    /// within [`Surface::lifts`]. Blue and alpha are the same for the next column.
    pub texels: Vec<u8>,
    skyline: Vec<f32>,
    /// For each row, the top and the bottom of its ground in the picture.
    spans: Vec<[f32; 2]>,
    covered: Rect,
}

impl Horizon {
    /// Makes it reach all that `view` needs, and says whether it changed.
    pub(super) fn cover(&mut self, scene: &dyn Scene, surface: Surface, view: &View) -> bool {
        let [low, high] = surface.lifts();
        let near = view.rect.grown(TALLEST);
        let covered = near.grown(view.rect.size().min_element() / 4.0);
        let size = covered.size() + Vec2::Y * (high - low);
        let least = (FINEST_ON_SCREEN / view.zoom).max(size.x.max(2.0 * size.y) / MOST_LINES).max(FINEST);
        let step = HALF_TILE / HALF_TILE.x * least.log2().ceil().exp2();
        if step == self.step && self.covered.contains(near.min) && self.covered.contains(near.max) {
            return false;
        }
        let corner = ((covered.min + Vec2::Y * low) / step).floor() * step;
        let [columns, rows] = (size / step).to_array().map(|lines| lines.min(MOST_LINES) as usize + 3);
        (self.corner, self.step, self.columns, self.covered) = (corner, step, columns, covered);
        self.trace(scene, rows);
        self.pack(low, high);
        true
    }

    fn trace(&mut self, scene: &dyn Scene, rows: usize) {
        self.skyline = vec![0.0; self.columns * rows];
        self.spans = vec![[f32::MAX, f32::MIN]; rows];
        let mut highest = vec![f32::MAX; self.columns];
        for (row, line) in self.skyline.chunks_mut(self.columns).enumerate().rev() {
            for (column, top) in highest.iter_mut().enumerate() {
                let level = self.corner + Vec2::new(column as f32, row as f32) * self.step;
                let shown = level.y - lift(scene, to_tile(level));
                self.spans[row] = [self.spans[row][0].min(shown), self.spans[row][1].max(shown)];
                *top = top.min(shown);
            }
            line.copy_from_slice(&highest);
        }
    }

    fn pack(&mut self, low: f32, high: f32) {
        self.texels.clear();
        for (row, line) in self.skyline.chunks(self.columns).enumerate() {
            let level = self.corner.y + row as f32 * self.step.y;
            let bytes =
                |top: &f32| (((level - top - low) / (high - low) * 65535.0).round() as u16).to_be_bytes();
            for (column, top) in line.iter().enumerate() {
                self.texels.extend([top, line.get(column + 1).unwrap_or(top)].map(bytes).as_flattened());
            }
        }
    }

    /// The level ground that is lifted into a rectangle of the picture.
    pub(super) fn ground_of(&self, shown: Rect) -> Rect {
        let reaches = |[top, bottom]: &[f32; 2]| *top <= shown.max.y && *bottom >= shown.min.y;
        let first = self.spans.iter().position(reaches).unwrap_or(0) as f32 - 1.0;
        let last = self.spans.iter().rposition(reaches).unwrap_or(0) as f32 + 1.0;
        let level = |row: f32| self.corner.y + row * self.step.y;
        Rect { min: shown.min.with_y(level(first)), max: shown.max.with_y(level(last)) }
    }

    /// Whether a hill is in front of a point of something that stands at `depth`.
    pub(super) fn hides(&self, point: Vec2, depth: f32) -> bool {
        let at = ((point.with_y(depth + FOOTING) - self.corner) / self.step).round();
        let index = at.y as usize * self.columns + (at.x as usize).min(self.columns.saturating_sub(1));
        self.skyline.get(index).is_some_and(|&top| top < point.y)
    }
}
