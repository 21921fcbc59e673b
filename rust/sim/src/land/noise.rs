//! Smooth value noise that repeats with the map, so a torus has no seam.

use crate::units::chance::hashed;
use glam::Vec2;

pub(crate) struct Noise {
    pub seed: u64,
    pub layer: u32,
    pub map_size: f32,
    /// About how many tiles lie between one blob and the next.
    pub feature_size: f32,
}

impl Noise {
    /// Whether a point is in the lowest `share` of the map.
    pub fn is_below(&self, point: Vec2, share: f32) -> bool {
        share >= 1.0 || (share > 0.0 && self.at(point) < share)
    }

    /// From 0 to 1, spread about evenly.
    pub fn at(&self, point: Vec2) -> f32 {
        const SPREAD: f32 = 0.163;
        let raw = 0.72 * self.octave(point, 0) + 0.28 * self.octave(point, 1);
        0.5 + 0.5 * libm::erff((raw - 0.5) / (SPREAD * std::f32::consts::SQRT_2))
    }

    fn octave(&self, point: Vec2, octave: u32) -> f32 {
        let period = (self.map_size / self.feature_size * (1.0 + 1.6 * octave as f32) + 0.5).max(2.0) as u32;
        let scaled = point * (period as f32 / self.map_size);
        let (column, row) = (scaled.x as u32, scaled.y as u32);
        let ease = (scaled - Vec2::new(column as f32, row as f32)).map(|t| t * t * (3.0 - 2.0 * t));
        let corner = |x: u32, y: u32| hashed(self.seed, [x % period, y % period, self.layer * 2 + octave]);
        let along = |y: u32| corner(column, y) * (1.0 - ease.x) + corner(column + 1, y) * ease.x;
        along(row) * (1.0 - ease.y) + along(row + 1) * ease.y
    }
}
