//! Finds the points near a place. Built by counting sort, so its order follows from its input alone.

use crate::cache;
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
    /// The inverse of `indices`. While it is being built, each point's cell.
    slots: Vec<u32>,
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
    pub fn of<T: Copy, Lanes: From<[T; LANES]>>(&self, values: &[T]) -> Lanes {
        load(values, self.first)
    }

    #[inline]
    pub fn offset(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x.as_array()[lane], self.y.as_array()[lane])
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
        // The padding lets a search load eight points from anywhere.
        self.xs.resize(count + LANES, 0.0);
        self.ys.resize(count + LANES, 0.0);
        self.indices.resize(count, 0);
        self.slots.resize(count, 0);
        let (side, cells_per_tile, starts) = (self.side, self.cells_per_tile, &mut self.starts[..]);
        for (index, cell) in self.slots.iter_mut().enumerate() {
            let [column, row] = point(index).to_array().map(|along| line(along, cells_per_tile, side));
            *cell = (row * side + column) as u32;
            starts[*cell as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        let (xs, ys, indices) = (&mut self.xs[..count], &mut self.ys[..count], &mut self.indices[..count]);
        for (index, cell) in self.slots.iter_mut().enumerate() {
            let next = &mut starts[*cell as usize + 1];
            let (slot, point) = (*next as usize, point(index));
            (*cell, *next) = (*next, *next + 1);
            (xs[slot], ys[slot], indices[slot]) = (point.x, point.y, index as u32);
        }
    }

    #[inline]
    fn line(&self, along: f32) -> usize {
        line(along, self.cells_per_tile, self.side)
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
                        let (xs, ys): (f32x8, f32x8) = (load(&self.xs, first), load(&self.ys, first));
                        let (x, y) = (xs - x, ys - y);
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
        self.fetch_rows(centre, radius, &self.indices);
        self.for_each_batch(space, centre, radius, |batch| {
            set_bits(batch.near.to_bitmask()).for_each(|lane| visit(self.point(&batch, lane)));
        });
    }

    #[inline]
    pub fn point(&self, batch: &Batch, lane: usize) -> Near {
        Near { index: self.indices[batch.first + lane] as usize, offset: batch.offset(lane) }
    }

    /// Every point's index and place, cell by cell.
    pub fn points(&self) -> impl Iterator<Item = (usize, Vec2)> {
        let places = self.xs.iter().zip(&self.ys).map(|(&x, &y)| Vec2::new(x, y));
        self.indices.iter().map(|&index| index as usize).zip(places)
    }

    /// Lays out values for [`Batch::of`] to read. Those of points that are not `given`, by index, are `usual`.
    #[inline]
    pub fn arrange<T: Copy>(&self, values: &mut Vec<T>, usual: T, given: impl Iterator<Item = (usize, T)>) {
        values.clear();
        values.resize(self.xs.len(), usual);
        let (values, slots) = (&mut values[..], &self.slots[..]);
        given.for_each(|(index, value)| values[slots[index] as usize] = value);
    }

    /// Where [`Self::arrange`] puts a point's value.
    pub fn slot(&self, index: usize) -> Option<usize> {
        self.slots.get(index).map(|&slot| slot as usize)
    }

    /// What [`Self::fetch_close`] reads.
    #[inline]
    pub fn fetch_cells(&self, centre: Vec2, radius: f32) {
        let left = self.line(centre.x - radius);
        for row in [self.line(centre.y - radius), self.line(centre.y + radius)] {
            cache::fetch_item(&self.starts, row * self.side + left);
        }
    }

    /// Fetches most of what a search of a cell's width or less will read, with the arranged `values`.
    #[inline]
    pub fn fetch_close(&self, centre: Vec2, radius: f32, values: &[f32]) {
        let left = self.line(centre.x - radius);
        for row in [self.line(centre.y - radius), self.line(centre.y + radius)] {
            let first = self.starts[row * self.side + left] as usize;
            for list in [&self.xs[..], &self.ys[..], values] {
                cache::fetch_item(list, first);
                cache::fetch_item(list, first + LANES - 1);
            }
        }
    }

    /// Fetches most of what a wider search is about to read, so that it waits once and not for each row.
    #[inline]
    pub fn fetch_rows(&self, centre: Vec2, radius: f32, values: &[u32]) {
        if !cache::is_outgrown_by(self.indices.len()) {
            return;
        }
        let left = self.line(centre.x - radius);
        for row in self.line(centre.y - radius)..self.line(centre.y + radius) + 1 {
            let first = self.starts[row * self.side + left] as usize;
            for slot in [first, first + 2 * LANES - 1] {
                cache::fetch_item(&self.xs, slot);
                cache::fetch_item(&self.ys, slot);
                cache::fetch_item(values, slot);
            }
        }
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

/// The row or the column of cells that holds a coordinate, or else the nearest.
#[inline]
fn line(along: f32, cells_per_tile: f32, side: usize) -> usize {
    ((along * cells_per_tile) as u32 as usize).min(side - 1)
}

#[inline]
fn load<T: Copy, Lanes: From<[T; LANES]>>(values: &[T], first: usize) -> Lanes {
    let lanes = &values[first..first + LANES];
    Lanes::from(std::array::from_fn(|lane| lanes[lane]))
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
