//! Finds the points near a place. Built by counting sort, so its order follows from its input alone.

use crate::state::{Bodies, LANES};
use crate::units::cache;
use crate::units::space::Space;
use glam::Vec2;
use std::ops::Range;
use wide::{CmpGt, CmpLe, CmpLt, f32x4, f32x8, i32x8};

const LANE_NUMBERS: f32x8 = f32x8::new([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
/// Cells grow until they hold about this many points, so a sparse grid is quick to build and to cross.
const POINTS_PER_CELL: f32 = 2.0;
const SMALLEST_CELL: f32 = 2.0;
/// Set in the index of a body that is underfoot.
const UNDERFOOT: i32 = i32::MIN;

#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    side: usize,
    cells_per_tile: f32,
    last_line: f32,
    /// Where each cell begins in the arrays below. A row of cells is one run of them.
    starts: Vec<u32>,
    xs: Vec<f32>,
    ys: Vec<f32>,
    indices: Vec<i32>,
    /// While it is being built, the cell of each point.
    cells: Vec<u32>,
    /// The most points in any cell.
    fullest: u32,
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

/// Adds up the lanes in an order that is the same on every platform.
#[inline]
pub(crate) fn sum(lanes: f32x8) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Grid {
    pub fn of(space: Space, points: impl Iterator<Item = Vec2>) -> Self {
        let mut grid = Self::default();
        grid.map_points(space, points.collect::<Vec<_>>().into_iter());
        grid
    }

    pub fn map_points(&mut self, space: Space, points: impl ExactSizeIterator<Item = Vec2> + Clone) {
        self.lay_out(space, points.len());
        let (side, scale) = (self.side, self.cells_per_tile);
        let cell = |point: Vec2| (line(point.y, scale, side) * side + line(point.x, scale, side)) as u32;
        self.cells.clear();
        self.cells.extend(points.clone().map(cell));
        let mut put = self.count_cells();
        points.enumerate().for_each(|(index, point)| put(index, point, false));
    }

    #[expect(
        clippy::disallowed_methods,
        reason = "processors differ only on NaN, −0 and overflow, and none tells here"
    )]
    pub fn map_bodies(&mut self, space: Space, bodies: &Bodies) {
        self.lay_out(space, bodies.len());
        let (scale, last) = (f32x8::splat(self.cells_per_tile), f32x8::splat(self.last_line));
        let lines = |along| (f32x8::new(along) * scale).fast_max(f32x8::ZERO).fast_min(last).fast_trunc_int();
        let side = i32x8::splat(self.side as i32);
        self.cells.resize(bodies.blocks.len() * LANES, 0);
        for (cells, block) in self.cells.as_chunks_mut().0.iter_mut().zip(bodies.skim()) {
            *cells =
                (lines(block.position.y) * side + lines(block.position.x)).to_array().map(|cell| cell as u32);
        }
        self.cells.truncate(bodies.len());
        let mut put = self.count_cells();
        for (first, block) in (0..).step_by(LANES).zip(bodies.skim()) {
            for lane in 0..LANES.min(bodies.len() - first) {
                put(first + lane, block.position.get(lane), block.is_underfoot(lane));
            }
        }
    }

    fn lay_out(&mut self, space: Space, count: usize) {
        self.side = (count as f32 / POINTS_PER_CELL).sqrt().min(space.size / SMALLEST_CELL).max(1.0) as usize;
        self.cells_per_tile = self.side as f32 / space.size;
        self.last_line = (self.side - 1) as f32;
        self.starts.clear();
        self.starts.resize(self.side * self.side + 2, 0);
        // The padding lets a search load eight points from anywhere.
        self.xs.resize(count + LANES, 0.0);
        self.ys.resize(count + LANES, 0.0);
        self.indices.resize(count + LANES, 0);
    }

    /// Makes room in each cell, and gives the way to put a point there.
    #[inline]
    fn count_cells(&mut self) -> impl FnMut(usize, Vec2, bool) {
        let (starts, cells) = (&mut self.starts[..], &self.cells[..]);
        cells.iter().for_each(|&cell| starts[cell as usize + 2] += 1);
        let (mut total, mut fullest) = (0, 0);
        for start in &mut *starts {
            fullest = fullest.max(*start);
            total += *start;
            *start = total;
        }
        self.fullest = fullest;
        let count = cells.len();
        let (xs, ys, indices) = (&mut self.xs[..count], &mut self.ys[..count], &mut self.indices[..count]);
        #[inline(always)]
        move |index, point, is_underfoot| {
            let next = &mut starts[cells[index] as usize + 1];
            let slot = *next as usize;
            *next += 1;
            (xs[slot], ys[slot]) = (point.x, point.y);
            indices[slot] = index as i32 | (UNDERFOOT * i32::from(is_underfoot));
        }
    }

    /// The most points on one tile, if that is over a limit.
    pub fn fullest_tile_over(&self, limit: u32) -> Option<u32> {
        if self.fullest <= limit {
            return None;
        }
        let places = self.xs.iter().zip(&self.ys).take(self.cells.len());
        let mut tiles: Vec<_> = places.map(|(&x, &y)| [x as u32, y as u32]).collect();
        tiles.sort_unstable();
        tiles.chunk_by(|a, b| a == b).map(|tile| tile.len() as u32).max().filter(|&most| most > limit)
    }

    /// The first and the last column of the cells that a circle touches, and then the rows.
    #[inline(always)]
    fn lines(&self, centre: Vec2, radius: f32) -> [usize; 4] {
        let edges = f32x4::new([centre.x, centre.x, centre.y, centre.y])
            + f32x4::new([-radius, radius, -radius, radius]);
        let lines =
            (edges * self.cells_per_tile).fast_max(f32x4::ZERO).fast_min(f32x4::splat(self.last_line));
        lines.fast_trunc_int().to_array().map(|line| line as u32 as usize)
    }

    /// The rows that searches from a band of the map will read, so that they wait once and not for each.
    pub fn fetch_band(&self, band: &Range<f32>) {
        const MARGIN: f32 = 8.0;
        let [.., top, bottom] =
            self.lines(Vec2::splat(band.start.midpoint(band.end)), (band.end - band.start) / 2.0 + MARGIN);
        let starts = &self.starts[top * self.side..=(bottom + 1) * self.side];
        let points = starts[0] as usize..starts[starts.len() - 1] as usize;
        cache::fetch_all(starts);
        cache::fetch_all(&self.xs[points.clone()]);
        cache::fetch_all(&self.ys[points.clone()]);
        cache::fetch_all(&self.indices[points]);
    }

    /// Visits, eight at a time, at least the points within `radius` of `centre`.
    #[inline(always)]
    pub fn for_each_batch(&self, space: Space, centre: Vec2, radius: f32, mut visit: impl FnMut(Batch)) {
        space.for_each_copy(
            centre,
            radius,
            #[inline(always)]
            |centre, radius| {
                let [left, right, top, bottom] = self.lines(centre, radius);
                let (x, y, reach) =
                    (f32x8::splat(centre.x), f32x8::splat(centre.y), f32x8::splat(radius * radius));
                for row in top..bottom + 1 {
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
        // Gathering several batches first leaves one loop of unforeseeable length, in place of one for each.
        const GATHERED: usize = 4;
        let (mut firsts, mut offsets) = ([0; GATHERED], [[f32x8::ZERO; 2]; GATHERED]);
        let (mut count, mut near) = (0, 0_u64);
        let mut visit_all = |mut near: u64, firsts: &[usize; GATHERED], offsets: &[[f32x8; 2]; GATHERED]| {
            while near != 0 {
                let (batch, lane) = (
                    near.trailing_zeros() as usize / LANES % GATHERED,
                    near.trailing_zeros() as usize % LANES,
                );
                let offset = Vec2::from(offsets[batch].each_ref().map(|along| along.as_array()[lane]));
                visit(Near { index: (self.indices[firsts[batch] + lane] & !UNDERFOOT) as usize, offset });
                near &= near - 1;
            }
        };
        self.for_each_batch(
            space,
            centre,
            radius,
            #[inline(always)]
            |batch| {
                if count == GATHERED {
                    visit_all(near, &firsts, &offsets);
                    (count, near) = (0, 0);
                }
                (firsts[count % GATHERED], offsets[count % GATHERED]) = (batch.first, [batch.x, batch.y]);
                near |= u64::from(batch.near.to_bitmask()) << (count * LANES);
                count += 1;
            },
        );
        visit_all(near, &firsts, &offsets);
    }

    /// A mask of those of a batch that are not underfoot.
    #[inline]
    pub fn upright(&self, batch: &Batch) -> f32x8 {
        bytemuck::cast(load::<_, i32x8>(&self.indices, batch.first).simd_gt(i32x8::splat(-1)))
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
