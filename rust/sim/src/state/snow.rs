//! The snow on the ground.

use super::Now;
use crate::land::noise::Noise;
use crate::settings::Settings;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Snowpack {
    /// The mean over the map, in metres.
    pub depth: f32,
    /// The latest winter's fall as a multiple of the mean.
    pub severity: f32,
    /// What a command has made the next winter's.
    pub ordered: Option<f32>,
}

impl Snowpack {
    pub const NONE: Self = Self { depth: 0.0, severity: 1.0, ordered: None };
    pub const DEEPEST: f32 = 100.0;
    pub const SEVEREST: f32 = 20.0;

    pub fn is_possible(&self) -> bool {
        let mut severities = self.ordered.into_iter().chain([self.severity]);
        (0.0..=Self::DEEPEST).contains(&self.depth)
            && severities.all(|it| (0.0..=Self::SEVEREST).contains(&it))
    }
}

/// Each tile's depth as a multiple of the mean. The wind leaves the same pattern every year.
#[derive(Clone, Debug)]
pub(crate) struct Drifts {
    side: u32,
    depths: Vec<f32>,
}

impl Drifts {
    /// On a larger map the pattern repeats.
    const WIDEST: u32 = 128;

    pub fn new(settings: &Settings, seed: u64) -> Self {
        let Some(rules) = &settings.snow else { return Self { side: 1, depths: vec![1.0] } };
        let side = settings.map.size.min(Self::WIDEST);
        let noise = Noise { seed, layer: 400, map_size: side as f32, feature_size: 10.0 };
        let middle = |tile: u32| Vec2::new((tile % side) as f32, (tile / side) as f32) + 0.5;
        let depths = (0..side * side).map(|tile| 1.0 + rules.drifts * (2.0 * noise.at(middle(tile)) - 1.0));
        Self { side, depths: depths.collect() }
    }
}

impl Now<'_> {
    /// In metres.
    #[inline]
    pub fn snow_at(&self, point: Vec2) -> f32 {
        let Drifts { side, depths } = &self.book.drifts;
        self.snow * depths[(point.y as u32 % side * side + point.x as u32 % side) as usize]
    }

    /// The share of a plant that a grazer can dig down to, if this depth would hide all of it.
    #[inline]
    pub fn unburied(&self, point: Vec2, buried_at: f32) -> f32 {
        (1.0 - self.snow_at(point) / buried_at).max(0.0)
    }
}
