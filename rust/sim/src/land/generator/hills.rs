//! The first shape of the land: hills round one great valley, falling to the sea if there is one.

use super::{Draft, ease, quantile};
use crate::tiles::{Cover, NOWHERE};
use crate::units::chance::rotation;
use glam::Vec2;

/// Erosion works on hills of this height, in tiles. They then take the height that the settings ask for.
pub(super) const WORKING_HEIGHT: f32 = 10.0;
const HILL_WAVELENGTHS: (f32, f32) = (42.0, 72.0);
/// What each finer layer of hills adds.
const OCTAVES: [f32; 4] = [1.0, 0.5, 0.2, 0.05];
/// From the valley's floor to its rim, in tiles.
const VALLEY_SIDES: (f32, f32) = (30.0, 55.0);

/// How the land lies as a whole.
pub(super) struct Lie {
    /// The tiles by which water leaves.
    pub outlets: Vec<usize>,
    /// Where the great valley's river comes in from beyond the map.
    pub inlet: Option<usize>,
}

impl Draft<'_> {
    pub(super) fn raise_hills(&mut self) -> Lie {
        let (sheet, extent) = (self.sheet, self.sheet.extent().as_vec2());
        let between = |(low, high): (f32, f32), nth| low + (high - low) * self.draw(0, nth);
        // On a long map the valley runs the long way.
        let down = (rotation(between((0.0, 360.0), 0)) * extent * extent).normalize_or(Vec2::X);
        let wavelength = between(HILL_WAVELENGTHS, 1) * self.scale;
        let octaves = [0, 1, 2, 3].map(|nth| self.waves(nth, wavelength / (1 << nth) as f32));
        let warps = [4, 5].map(|layer| self.waves(layer, 0.8 * wavelength));
        let (ridges, ruggedness) = (self.waves(6, wavelength), between((0.0, 0.6), 2));
        let spurs = self.waves(19, 0.55 * wavelength);
        let (side, off_centre) = (between(VALLEY_SIDES, 3) * self.scale, between((-0.18, 0.18), 4));
        let island = if self.rules.sea > 0.0 { self.rules.island } else { 0.0 };
        let fall = 0.2 * (extent.max_element() / 128.0).sqrt();

        let downstream = |point: Vec2| (point - extent / 2.0).dot(down) / extent.dot(down.abs());
        let warped = sheet.each(|tile| {
            let centre = sheet.centre(tile);
            centre + Vec2::new(warps[0].at(centre), warps[1].at(centre)) * 0.24 * wavelength
        });
        let off_the_axis = |tile: usize| {
            ((warped[tile] - extent / 2.0).perp_dot(down) - off_centre * extent.min_element()).abs()
        };
        let mut heights = sheet.each(|tile| {
            let (centre, point) = (sheet.centre(tile), warped[tile]);
            let rolling: f32 =
                octaves.iter().zip(OCTAVES).map(|(waves, share)| waves.at(point) * share).sum();
            let crests = 0.6 - 2.0 * (ridges.at(point) * ridges.at(point) + 0.01).sqrt();
            let gullies = (spurs.at(point) * spurs.at(point) + 0.02).sqrt() - 0.35;
            let hills =
                0.6 + 0.45 * (rolling * (1.0 - ruggedness / 2.0) + crests * ruggedness) + 0.22 * gullies;
            if sheet.torus {
                return hills;
            }
            let upland = ease(off_the_axis(tile) / side).max(0.8 * island);
            let outward = ((point.midpoint(centre) / extent - 0.5) * 2.0).length_squared();
            let to_a_coast = 1.5 * ease(downstream(point) + 0.1 + self.rules.sea);
            let coves =
                0.1 * octaves[2].at(centre) + 0.25 * octaves[1].at(centre) + 0.04 * octaves[3].at(centre);
            let seaward = (to_a_coast * (1.0 - island) + 1.15 * outward * island) * (1.0 + coves);
            let seaward = if self.rules.sea > 0.0 { seaward } else { 0.0 };
            hills * (0.14 + 0.86 * upland) - fall * downstream(centre) - seaward
        });

        let sea_level = quantile(heights.iter().copied(), self.rules.sea);
        let is_low = |tile: usize| heights[tile] < sea_level;
        let sea = sheet.spread(|tile| is_low(tile) && (sheet.torus || sheet.is_on_an_edge(tile)), is_low);
        let top = quantile(heights.iter().copied().filter(|&height| height >= sea_level), 0.98);
        for (tile, height) in heights.iter_mut().enumerate() {
            *height = (*height - sea_level).max(0.0) * WORKING_HEIGHT / (top - sea_level).max(1e-3);
            if sea.source[tile] != NOWHERE {
                self.cover[tile] = Cover::Sea;
            }
        }
        self.heights = heights;
        let is_upstream = |&tile: &usize| sheet.is_on_an_edge(tile) && downstream(sheet.centre(tile)) < 0.0;
        let inlet =
            (0..sheet.len()).filter(is_upstream).min_by(|&a, &b| off_the_axis(a).total_cmp(&off_the_axis(b)));
        self.lie(inlet.filter(|&tile| island < 0.7 && self.cover[tile] != Cover::Sea), side)
    }

    /// Water leaves by the sea and by the map's edge, but not within `apart` of where the river comes in.
    fn lie(&self, inlet: Option<usize>, apart: f32) -> Lie {
        let (sheet, tiles) = (self.sheet, 0..self.sheet.len());
        let is_an_outlet = |&tile: &usize| {
            let is_apart = inlet.is_none_or(|inlet| sheet.centre(inlet).distance(sheet.centre(tile)) > apart);
            self.cover[tile] == Cover::Sea || (sheet.is_on_an_edge(tile) && is_apart)
        };
        let mut outlets: Vec<usize> = tiles.clone().filter(is_an_outlet).collect();
        if outlets.is_empty() {
            outlets.extend(tiles.min_by(|&a, &b| self.heights[a].total_cmp(&self.heights[b])));
        }
        Lie { outlets, inlet }
    }
}
