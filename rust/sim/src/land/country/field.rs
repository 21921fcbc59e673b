//! A value for each tile, which can be read smoothly at any point between their centres.

use crate::tiles::Sheet;
use glam::{IVec2, Vec2};

#[derive(Clone, Debug)]
pub(super) struct Field {
    /// With one more tile on every side, so that reading needs no care at an edge or a seam.
    values: Vec<f32>,
    stride: usize,
    extent: Vec2,
}

impl Field {
    pub fn new(sheet: Sheet, values: &[f32]) -> Self {
        let end = sheet.extent();
        let spots = (-1..=end.y).flat_map(|y| (-1..=end.x).map(move |x| IVec2::new(x, y)));
        let values = spots.map(|spot| values[sheet.nearest_tile(spot)]).collect();
        Self { values, stride: end.x as usize + 2, extent: end.as_vec2() }
    }

    /// Beyond the map, the value at its edge.
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        self.with_slope(point).0
    }

    #[inline(always)]
    pub fn with_slope(&self, point: Vec2) -> (f32, Vec2) {
        let point = point.max(Vec2::ZERO).min(self.extent) + 0.5;
        let (column, row) = (point.x as i32, point.y as i32);
        let share = point - Vec2::new(column as f32, row as f32);
        let corners = &self.values[row as usize * self.stride + column as usize..][..self.stride + 2];
        let (top_rise, bottom_rise) =
            (corners[1] - corners[0], corners[self.stride + 1] - corners[self.stride]);
        let (top, bottom) = (corners[0] + top_rise * share.x, corners[self.stride] + bottom_rise * share.x);
        (
            top + (bottom - top) * share.y,
            Vec2::new(top_rise + (bottom_rise - top_rise) * share.y, bottom - top),
        )
    }
}

/// How far each tile's centre is from the border of some tiles, up to about `farthest`. It is negative inside them.
pub(super) fn signed_distances(sheet: Sheet, is_inside: impl Fn(usize) -> bool, farthest: u8) -> Vec<f32> {
    let inside = sheet.each(is_inside);
    let [to_inside, to_outside] =
        [true, false].map(|wanted| squares_to(sheet, |tile| inside[tile] == wanted, farthest));
    let distance = |square: u8| f32::from(square).sqrt() - 0.5;
    sheet.each(|tile| if inside[tile] { -distance(to_outside[tile]) } else { distance(to_inside[tile]) })
}

/// The square of the distance to the nearest wanted tile: first along columns, and then along rows.
fn squares_to(sheet: Sheet, is_wanted: impl Fn(usize) -> bool, farthest: u8) -> Vec<u8> {
    let (columns, reach) = (sheet.columns as usize, i32::from(farthest));
    let lower = |least: &mut [u8], others: &[u8], step: i32| {
        let square = (step * step) as u8;
        least
            .iter_mut()
            .zip(others)
            .for_each(|(least, other)| *least = other.saturating_add(square).min(*least));
    };
    let wanted = sheet.each(|tile| if is_wanted(tile) { 0 } else { farthest * farthest });
    let (mut squares, mut padded) = (wanted.clone(), Vec::new());
    for (y, row) in (0..).zip(squares.chunks_mut(columns)) {
        for step in -reach..=reach {
            lower(row, &wanted[sheet.nearest_tile(IVec2::new(0, y + step))..], step);
        }
        padded.clear();
        padded.extend((-reach..columns as i32 + reach).map(|x| row[sheet.nearest_tile(IVec2::new(x, 0))]));
        for step in -reach..=reach {
            lower(row, &padded[(step + reach) as usize..], step);
        }
    }
    squares
}
