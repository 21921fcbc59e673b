//! Snow and lichen near the view, in worlds whose rules have them.

use super::region::Region;
use weald_session::Scene;
use weald_sim::Vec2;

/// Snow of this depth, in metres, hides half the ground.
const HALF_HIDING: f32 = 0.06;
/// Both change slowly, so they are read this many ticks apart.
const READ_TICKS: u64 = 3;
/// Wide regions are read less often, to average at most this many tiles a frame.
const TILES_PER_FRAME: usize = 2048;

#[derive(Default)]
pub(super) struct Mantle {
    /// Two bytes a tile: how much of it snow hides, and its lichen. It is empty in a world with neither.
    pub texels: Vec<u8>,
    pub changed: bool,
    read: Option<(Region, u64)>,
    frames_since_reading: usize,
}

impl Mantle {
    /// `is_still` says that no further frame may come, so that it must not put a reading off.
    pub fn update(&mut self, scene: &dyn Scene, region: Region, is_still: bool) {
        self.frames_since_reading += 1;
        let is_affordable = self.frames_since_reading * TILES_PER_FRAME >= region.area();
        let is_due = |(read, tick): (Region, u64)| {
            let ticks = scene.tick().abs_diff(tick);
            read != region || (is_still && ticks > 0) || (is_affordable && ticks >= READ_TICKS)
        };
        self.changed = false;
        if !scene.has_snowpack() && scene.settings().lichen.is_none() {
            *self = Self::default();
        } else if self.read.is_none_or(is_due) {
            let texel = |(x, y): (u32, u32)| {
                let depth = scene.snow_depth(Vec2::new(x as f32, y as f32) + 0.5);
                [depth / (depth + HALF_HIDING), scene.lichen(x, y)].map(|share| (share * 255.0).round() as u8)
            };
            let texels: Vec<u8> = region.tiles().flat_map(texel).collect();
            self.changed = self.read.is_none_or(|(read, _)| read != region) || texels != self.texels;
            (self.texels, self.read, self.frames_since_reading) = (texels, Some((region, scene.tick())), 0);
        }
    }
}
