//! Finds the points near a place. Built by counting sort, so its order follows from its input alone.

use crate::space::Space;
use glam::Vec2;
use wide::{CmpLe, CmpLt, f32x8};

const LANES: usize = 8;
const LANE_NUMBERS: f32x8 = f32x8::new([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
/// Cells grow until they hold about this many points, so a sparse grid is quick to build and to cross.
const POINTS_PER_CELL: f32 = 2.0;
const SMALLEST_CELL: f32 = 2.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    side: usize,
    cells_per_tile: f32,
    /// Where each cell begins in the arrays below. A row of cells is one run of them.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    indices: Vec<u32>,
    cell_of: Vec<u32>,
}

/// One of a grid's points, as seen from somewhere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Near {
    pub index: usize,
    pub offset: Vec2,
}

/// Eight of a grid's points, as seen from somewhere. Only the lanes set in `near` count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Batch {
    first: usize,
    pub x: f32x8,
    pub y: f32x8,
    pub near: f32x8,
}

impl Batch {
    /// These points' values, from a list that [`Grid::arrange`] made.
    #[inline]
    pub fn of(&self, values: &[f32]) -> f32x8 {
        load(values, self.first)
    }
}

/// Adds up the lanes in an order that is the same on every platform.
#[inline]
pub(crate) fn sum(lanes: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Grid {
    pub fn rebuild(&mut self, space: Space, count: usize, point: impl Fn(usize) -> Vec2) {
        self.side = (count as f32 / POINTS_PER_CELL).sqrt().min(space.size / SMALLEST_CELL).max(1.0) as usize;
        self.cells_per_tile = self.side as f32 / space.size;
        self.starts.clear();
        self.starts.resize(self.side * self.side + 2, 0);
        self.cell_of.resize(count, 0);
        for index in 0..count {
            let point = point(index);
            let cell = self.line(point.y) * self.side + self.line(point.x);
            self.cell_of[index] = cell as u32;
            self.starts[cell + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        // The padding lets a search load eight points from anywhere.
        self.xs.resize(count + LANES, 0.0);
        self.ys.resize(count + LANES, 0.0);
        self.indices.resize(count, 0);
        for (index, &cell) in self.cell_of.iter().enumerate() {
            let next = &mut self.starts[cell as usize + 1];
            let (slot, point) = (*next as usize, point(index));
            *next += 1;
            (self.xs[slot], self.ys[slot], self.indices[slot]) = (point.x, point.y, index as u32);
        }
    }

    #[inline]
    fn line(&self, along: f32) -> usize {
        ((along * self.cells_per_tile) as u32 as usize).min(self.side - 1)
    }

    /// Visits, eight at a time, at least the points within `radius` of `centre`.
    #[inline(always)]
    pub fn for_each_batch(&self, space: Space, centre: Vec2, radius: f32, mut visit: impl FnMut(Batch)) {
        space.for_each_copy(
            centre,
            radius,
            #[inline(always)]
            |centre, radius| {
                let (left, right) = (self.line(centre.x - radius), self.line(centre.x + radius));
                let (x, y, reach) =
                    (f32x8::splat(centre.x), f32x8::splat(centre.y), f32x8::splat(radius * radius));
                for row in self.line(centre.y - radius)..self.line(centre.y + radius) + 1 {
                    let mut first = self.starts[row * self.side + left] as usize;
                    let end = self.starts[row * self.side + right + 1] as usize;
                    while first < end {
                        let (x, y) = (load(&self.xs, first) - x, load(&self.ys, first) - y);
                        let in_run = LANE_NUMBERS.simd_lt(f32x8::splat((end - first) as u32 as f32));
                        visit(Batch { first, x, y, near: in_run & (x * x + y * y).simd_le(reach) });
                        first += LANES;
                    }
                }
            },
        );
    }

    /// Visits every point within `radius` of `centre`.
    #[inline]
    pub fn for_each_near(&self, space: Space, centre: Vec2, radius: f32, mut visit: impl FnMut(Near)) {
        self.for_each_batch(space, centre, radius, |batch| {
            set_bits(batch.near.to_bitmask()).for_each(|lane| visit(self.point(&batch, lane)));
        });
    }

    #[inline]
    pub fn point(&self, batch: &Batch, lane: usize) -> Near {
        let offset = Vec2::new(batch.x.as_array()[lane], batch.y.as_array()[lane]);
        Near { index: self.indices[batch.first + lane] as usize, offset }
    }

    /// Lays out one value for each point, in the order that [`Batch::of`] reads.
    pub fn arrange(&self, values: &mut Vec<f32>, value: impl Fn(usize) -> f32) {
        values.clear();
        values.extend(self.indices.iter().map(|&index| value(index as usize)));
        values.extend([0.0; LANES]);
    }

    /// The nearest point within `radius` that `accept` takes; of two as near, the lower index.
    pub fn nearest(
        &self,
        space: Space,
        centre: Vec2,
        radius: f32,
        accept: impl Fn(Near) -> bool,
    ) -> Option<Near> {
        // Most searches end close by, so widen only as needed.
        let mut reach = radius.min(1.5 / self.cells_per_tile);
        loop {
            let mut best: Option<Near> = None;
            self.for_each_near(space, centre, reach, |near| {
                if best.is_none_or(|best| near.is_before(best)) && accept(near) {
                    best = Some(near);
                }
            });
            if best.is_some() || reach >= radius {
                return best;
            }
            reach = radius.min(reach * 2.0);
        }
    }
}

impl Near {
    fn is_before(self, other: Self) -> bool {
        (self.offset.length_squared(), self.index) < (other.offset.length_squared(), other.index)
    }
}

#[inline]
fn load(values: &[f32], first: usize) -> f32x8 {
    let mut lanes = [0.0; LANES];
    lanes.copy_from_slice(&values[first..first + LANES]);
    f32x8::new(lanes)
}

/// The positions of a mask's set bits, lowest first.
#[inline]
pub(crate) fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = mask.trailing_zeros() as usize;
        (mask != 0).then(|| {
            mask &= mask - 1;
            lowest
        })
    })
}
