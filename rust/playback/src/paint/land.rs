//! The ground near the view, worked out a chunk at a time so that cost follows the view and not the map.

use super::projection::{Rect, to_tile};
use super::scenery::{self, Prop};
use std::collections::BTreeMap;
use weald_sim::{Ground, Vec2, World};

pub(super) const CHUNK: u32 = 16;
pub const TEXELS_PER_TILE: u32 = 2;
/// The side of the largest region. A view wider than this shows no land at its edges.
const WIDEST_REGION: u32 = 768;
const CHUNK_TEXELS: u32 = CHUNK * TEXELS_PER_TILE;
/// Distances to the shore are stored from minus this to plus this many tiles.
const SHORE_RANGE: f32 = 2.0;
const CHUNKS_KEPT: usize = 1024;

/// A rectangle of whole chunks, in tiles. It may overhang the map's far edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Region {
    /// The chunks under `view`, or the nearest one if the view is off the map.
    fn under(view: Rect, map_size: u32) -> Self {
        let (min, max) = (view.min, view.max);
        let low = Vec2::new(to_tile(min).x, to_tile(Vec2::new(max.x, min.y)).y);
        let high = Vec2::new(to_tile(max).x, to_tile(Vec2::new(min.x, max.y)).y);
        let span = |low: f32, high: f32| {
            let [first, last] = [low, high].map(|tile| (tile as u32).min(map_size - 1) / CHUNK);
            let count = last.saturating_sub(first) + 1;
            let excess = count.saturating_sub(WIDEST_REGION / CHUNK);
            ((first + excess / 2) * CHUNK, (count - excess) * CHUNK)
        };
        let ((x, width), (y, height)) = (span(low.x, high.x), span(low.y, high.y));
        Self { x, y, width, height }
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    fn covers(self, other: Self) -> bool {
        self.index(other.x, other.y).is_some()
            && self.index(other.x + other.width - 1, other.y + other.height - 1).is_some()
    }

    /// Where a tile is in a row-by-row array of the region.
    pub fn index(self, x: u32, y: u32) -> Option<usize> {
        let (x, y) = (x.wrapping_sub(self.x), y.wrapping_sub(self.y));
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    pub fn tiles(self) -> impl Iterator<Item = (u32, u32)> {
        (self.y..self.y + self.height).flat_map(move |y| (self.x..self.x + self.width).map(move |x| (x, y)))
    }

    fn chunk_corners(self) -> impl Iterator<Item = (u32, u32)> {
        let steps = |from: u32, length: u32| (from..from + length).step_by(CHUNK as usize);
        steps(self.y, self.height).flat_map(move |y| steps(self.x, self.width).map(move |x| (x, y)))
    }
}

/// How wooded and how bare the ground of one chunk is, blurred so that no tile's edge shows.
pub(super) struct Cover {
    corner: Vec2,
    grounds: Vec<Ground>,
}

impl Cover {
    const MARGIN: u32 = 2;
    const SIDE: u32 = CHUNK + 2 * Self::MARGIN;

    fn new(world: &World, x: u32, y: u32) -> Self {
        let last = world.settings().map.size - 1;
        let tile = |first: u32, step: u32| (first + step).saturating_sub(Self::MARGIN).min(last);
        let grounds = (0..Self::SIDE * Self::SIDE)
            .map(|index| world.ground(tile(x, index % Self::SIDE), tile(y, index / Self::SIDE)));
        Self { corner: Vec2::new(x as f32, y as f32) - Self::MARGIN as f32, grounds: grounds.collect() }
    }

    /// The shares of forest and of dirt around a position in the chunk: a quadratic B-spline of the tiles.
    pub fn at(&self, position: Vec2) -> (f32, f32) {
        let local = position - self.corner;
        let weights = |t: f32| [(1.0 - t) * (1.0 - t) / 2.0, 0.5 + t * (1.0 - t), t * t / 2.0];
        let (mut forest, mut dirt) = (0.0, 0.0);
        for (row, down) in (local.y as u32 - 1..).zip(weights(local.y.fract())) {
            for (column, across) in (local.x as u32 - 1..).zip(weights(local.x.fract())) {
                match self.grounds[(row * Self::SIDE + column) as usize] {
                    Ground::Forest => forest += across * down,
                    Ground::Dirt => dirt += across * down,
                    Ground::Grass | Ground::Water => {}
                }
            }
        }
        (forest, dirt)
    }
}

pub(super) struct Chunk {
    texels: Vec<u8>,
    /// Largest first, so that a distant view can stop early.
    pub props: Vec<Prop>,
}

impl Chunk {
    fn new(world: &World, x: u32, y: u32) -> Self {
        let cover = Cover::new(world, x, y);
        let edge = Vec2::splat(world.settings().map.size as f32 - 0.01);
        let texels = (0..CHUNK_TEXELS * CHUNK_TEXELS).flat_map(|index| {
            let texel = Vec2::new((index % CHUNK_TEXELS) as f32, (index / CHUNK_TEXELS) as f32);
            let position = Vec2::new(x as f32, y as f32) + (texel + 0.5) / TEXELS_PER_TILE as f32;
            let shore = world.shore_distance(position.min(edge)) / (2.0 * SHORE_RANGE) + 0.5;
            let (forest, dirt) = cover.at(position);
            [shore, forest, dirt, 1.0].map(|share| (share * 255.0).round() as u8)
        });
        Self { texels: texels.collect(), props: scenery::scatter(world, &cover, x, y) }
    }
}

#[derive(Default)]
pub(super) struct Land {
    pub region: Region,
    /// RGBA over the region: distance to the shore, forest, dirt, and 255.
    pub texels: Vec<u8>,
    chunks: BTreeMap<(u32, u32), Chunk>,
}

impl Land {
    /// Makes the region cover `view`, and says whether it moved.
    pub fn cover(&mut self, world: &World, view: Rect) -> bool {
        let needed = Region::under(view, world.settings().map.size);
        if self.region.covers(needed) && self.region.area() <= 3 * needed.area() {
            return false;
        }
        self.region = needed;
        if self.chunks.len() > CHUNKS_KEPT {
            self.chunks.retain(|&(x, y), _| needed.index(x, y).is_some());
        }
        let [row_bytes, chunk_row_bytes] =
            [needed.width, CHUNK].map(|tiles| (tiles * TEXELS_PER_TILE * 4) as usize);
        self.texels.resize(row_bytes * (needed.height * TEXELS_PER_TILE) as usize, 0);
        for (x, y) in needed.chunk_corners() {
            let chunk = self.chunks.entry((x, y)).or_insert_with(|| Chunk::new(world, x, y));
            let [left, top] = [x - needed.x, y - needed.y].map(|tiles| (tiles * TEXELS_PER_TILE) as usize);
            for (row, texels) in chunk.texels.chunks(chunk_row_bytes).enumerate() {
                self.texels[(top + row) * row_bytes + left * 4..][..chunk_row_bytes].copy_from_slice(texels);
            }
        }
        true
    }

    /// The chunks whose diamonds reach into `view`.
    pub fn chunks_in(&self, view: Rect) -> impl Iterator<Item = &Chunk> {
        let size = super::to_picture(Vec2::X * CHUNK as f32) * 2.0;
        self.region.chunk_corners().filter_map(move |(x, y)| {
            let centre = super::to_picture(Vec2::new(x as f32, y as f32) + CHUNK as f32 / 2.0);
            self.chunks.get(&(x, y)).filter(|_| Rect::around(centre, size).overlaps(view))
        })
    }
}
