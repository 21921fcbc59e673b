//! Marsh takes the flat ground by water, forest the damp slopes, and bare dirt the driest heights. The rest is meadow.

use super::drainage::Drainage;
use super::{Draft, quantile};
use crate::settings::Map;
use crate::tiles::{Cover, NOWHERE};

/// With `land.marsh` at 1, this share of the land is marsh.
const MOST_MARSH: f32 = 0.08;
/// A beach is at most this wide and this high.
const BEACH: (f32, f32) = (1.5, 0.4);

impl Draft<'_> {
    pub(super) fn plant(&mut self, map: &Map, drainage: &Drainage) {
        let sheet = self.sheet;
        let fresh = sheet.spread(|tile| self.is_fresh(tile), |_| true);
        let sea = sheet.spread(|tile| self.cover[tile] == Cover::Sea, |_| true);
        let flooding = sheet.each(|tile| match fresh.source[tile] {
            NOWHERE => 0.0,
            water => {
                let above = (self.heights[tile] - self.heights[water as usize]).max(0.0);
                1.0 / (1.0 + 1.5 * above + 0.12 * fresh.distance(tile))
            }
        });
        let seepage = sheet.each(|tile| (libm::logf(drainage.flow[tile]) / 5.0).min(1.0));
        let (seepage, steepness) = (
            (0..6).fold(seepage, |seepage, _| sheet.blurred(&seepage)),
            sheet.each(|tile| self.steepness(tile)),
        );
        let [broad, fine, boggy, stony] =
            [(12, 24.0), (13, 8.0), (14, 18.0), (15, 5.0)].map(|(layer, wavelength)| {
                let waves = self.waves(layer, wavelength);
                sheet.each(|tile| waves.at(sheet.centre(tile)))
            });
        let tallest = self.heights.iter().copied().fold(1.0, f32::max);
        let altitude = sheet.each(|tile| self.heights[tile] / tallest);
        // A slope that rises southward faces north, away from the sun.
        let shade = sheet.each(|tile| sheet.slope(&self.heights, tile).y.clamp(-0.4, 0.4));

        for tile in 0..sheet.len() {
            if self.cover[tile] == Cover::Grass
                && sea.distance(tile) < BEACH.0
                && self.heights[tile] < BEACH.1
            {
                self.cover[tile] = Cover::Dirt;
            }
        }
        let land = self.cover.iter().filter(|cover| cover.is_walkable()).count() as f32;
        let marsh = if fresh.source[0] == NOWHERE { 0.0 } else { MOST_MARSH * self.rules.marsh };
        self.give(Cover::Marsh, marsh * land, |tile| {
            flooding[tile] - 2.0 * steepness[tile] + 0.4 * boggy[tile]
        });
        self.give(Cover::Dirt, map.clearings * land, |tile| {
            altitude[tile] + 0.6 * steepness[tile].min(0.7) - seepage[tile] - shade[tile] + 1.1 * stony[tile]
        });
        self.give(Cover::Forest, map.forest * land, |tile| {
            let suits = 1.3 * steepness[tile].min(0.4)
                + 0.6 * seepage[tile]
                + 0.3 * flooding[tile]
                + 0.6 * shade[tile];
            suits - 0.5 * altitude[tile] * altitude[tile] + 0.4 * broad[tile] + 0.16 * fine[tile]
        });
    }

    /// Gives a cover to the tiles of meadow that suit it best.
    fn give(&mut self, cover: Cover, tiles: f32, suits: impl Fn(usize) -> f32) {
        let meadow: Vec<usize> =
            (0..self.sheet.len()).filter(|&tile| self.cover[tile] == Cover::Grass).collect();
        let least =
            quantile(meadow.iter().map(|&tile| suits(tile)), 1.0 - tiles / meadow.len().max(1) as f32);
        meadow.into_iter().filter(|&tile| suits(tile) >= least).for_each(|tile| self.cover[tile] = cover);
    }
}
