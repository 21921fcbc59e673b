//! Makes land from a seed in the order that nature does: hills rise, rain cuts valleys and fills rivers and lakes,
//! hard rock stands out as cliffs, and plants take the ground that suits them.

mod cliffs;
mod drainage;
mod hills;
mod plants;
#[cfg(test)]
mod tests;
mod waters;
mod waves;

use crate::settings::{Landscape, Map};
use crate::tiles::{Cover, Land, Sheet};
use crate::units::chance::hashed;
use glam::Vec2;
use waves::Waves;

/// Features shrink on a map that is smaller than this, so that it still has some of each.
const ROOMY: f32 = 96.0;

/// A land that is being made.
struct Draft<'a> {
    rules: &'a Landscape,
    sheet: Sheet,
    seed: u64,
    /// 1, or less on a small map.
    scale: f32,
    heights: Vec<f32>,
    cover: Vec<Cover>,
    currents: Vec<Vec2>,
}

/// The land, and each tile's current.
pub(super) fn generate(rules: &Landscape, map: &Map, seed: u64) -> (Land, Vec<Vec2>) {
    let (columns, rows) = rules.extent(map.size);
    let sheet = Sheet { columns, rows, torus: map.torus };
    let mut draft = Draft {
        rules,
        sheet,
        seed,
        scale: ((sheet.len() as f32).sqrt() / ROOMY).min(1.0),
        heights: Vec::new(),
        cover: vec![Cover::Grass; sheet.len()],
        currents: vec![Vec2::ZERO; sheet.len()],
    };
    let lie = draft.raise_hills();
    let drainage = draft.erode(&lie);
    draft.fill_waters(&drainage, map.ponds);
    draft.break_into_cliffs();
    draft.plant(map, &drainage);
    let lowest = draft.heights.iter().copied().fold(f32::MAX, f32::min);
    draft.heights.iter_mut().for_each(|height| *height -= lowest);
    (Land::unchecked(columns, rows, draft.cover, &draft.heights), draft.currents)
}

impl Draft<'_> {
    /// A value from 0 to 1 that is this seed's own.
    fn draw(&self, purpose: u32, nth: u32) -> f32 {
        hashed(self.seed, [purpose, nth, 500])
    }

    fn waves(&self, layer: u32, wavelength: f32) -> Waves {
        Waves::new(self.sheet, self.seed, layer, wavelength)
    }

    fn steepness(&self, tile: usize) -> f32 {
        self.sheet.slope(&self.heights, tile).length()
    }

    fn is_fresh(&self, tile: usize) -> bool {
        matches!(self.cover[tile], Cover::Water | Cover::Shallows)
    }
}

/// The value that this share of some values lie below.
fn quantile(values: impl Iterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<f32> = values.collect();
    match (values.len() as f32 * share) as usize {
        nth if nth < values.len() => *values.select_nth_unstable_by(nth, f32::total_cmp).1,
        _ => f32::MAX,
    }
}

/// Eases from 0 at or below 0 to 1 at or above 1.
fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
