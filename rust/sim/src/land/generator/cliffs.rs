//! Beds of hard rock, which break out of the hillsides along their contours and leave gaps where they fade.

use super::{Draft, ease};
use crate::tiles::Cover;

/// In tiles.
const CLIFF_HEIGHT: f32 = 2.4;
/// The beds lie at these shares of the hills' height. The lowest shows only on a coast.
const BEDS: [f32; 3] = [0.025, 0.33, 0.62];
/// Ground that is steeper than this is bare rock, which nobody can cross.
const STEEPEST: f32 = 0.9;

impl Draft<'_> {
    pub(super) fn break_into_cliffs(&mut self) {
        let sheet = self.sheet;
        let (fresh, sea) = (
            sheet.spread(|tile| self.is_fresh(tile), |_| true),
            sheet.spread(|tile| self.cover[tile] == Cover::Sea, |_| true),
        );
        let hardness = [9, 10, 11].map(|layer| self.waves(layer, 38.0 * self.scale.max(0.6)));
        let tallest = (self.rules.relief / 4.0).min(CLIFF_HEIGHT) * f32::from(self.rules.cliffs > 0.0);
        self.heights = sheet.each(|tile| {
            let (height, slope) = (self.heights[tile], self.steepness(tile).max(0.05));
            let step = |nth: usize| {
                let beyond_the_bed = (height - BEDS[nth] * self.rules.relief * self.scale) / slope;
                let is_hard = ease((hardness[nth].at(sheet.centre(tile)) + self.rules.cliffs - 0.5) / 0.35);
                let shows = if nth == 0 { 1.0 - ease(sea.distance(tile) / 24.0) } else { 1.0 };
                ease(0.5 + beyond_the_bed / 1.5) * is_hard * shows
            };
            let is_dry = f32::from(self.cover[tile] != Cover::Sea) * ease((fresh.distance(tile) - 1.5) / 8.0);
            height + tallest * is_dry * (0..BEDS.len()).map(step).sum::<f32>()
        });
        let is_steep = sheet.each(|tile| !self.cover[tile].is_wet() && self.steepness(tile) > STEEPEST);
        for tile in (0..sheet.len()).filter(|&tile| is_steep[tile]) {
            // One or two steep tiles are a bank, not a cliff.
            if sheet.neighbours(tile).into_iter().flatten().filter(|&next| is_steep[next]).count() >= 2 {
                self.cover[tile] = Cover::Rock;
            }
        }
    }
}
