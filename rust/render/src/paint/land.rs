//! The ground near the view, worked out a chunk at a time so that cost follows the view and not the map.

use super::lens::Lens;
use super::region::{CHUNK, Region};
use super::scatter::scatter;
use super::scenery::Prop;
use std::collections::BTreeMap;
use weald_session::Scene;
use weald_sim::{Ground, Vec2};

pub const TEXELS_PER_TILE: u32 = 2;
const CHUNK_TEXELS: u32 = CHUNK * TEXELS_PER_TILE;
/// Distances to the shore and to rock are stored from minus this to plus this many tiles.
const RANGE: f32 = 2.0;
const CHUNKS_KEPT: usize = 1024;

/// How wooded and how bare the ground of one chunk is, blurred so that no tile's edge shows.
pub(super) struct Cover {
    corner: Vec2,
    grounds: Vec<Ground>,
}

impl Cover {
    const MARGIN: u32 = 2;
    const SIDE: u32 = CHUNK + 2 * Self::MARGIN;

    fn new(world: &dyn Scene, x: u32, y: u32) -> Self {
        let map = &world.settings().map;
        let tile = |first: u32, step: u32| match map.torus {
            true => (first + step + map.size - Self::MARGIN) % map.size,
            false => (first + step).saturating_sub(Self::MARGIN).min(map.size - 1),
        };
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
                    Ground::Dirt | Ground::Rock => dirt += across * down,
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
    fn new(world: &dyn Scene, x: u32, y: u32) -> Self {
        let cover = Cover::new(world, x, y);
        let edge = Vec2::splat(world.settings().map.size as f32 - 0.01);
        let texels = (0..CHUNK_TEXELS * CHUNK_TEXELS).flat_map(|index| {
            let texel = Vec2::new((index % CHUNK_TEXELS) as f32, (index / CHUNK_TEXELS) as f32);
            let position = Vec2::new(x as f32, y as f32) + (texel + 0.5) / TEXELS_PER_TILE as f32;
            let shore = world.shore_distance(position.min(edge)) / (2.0 * RANGE) + 0.5;
            let (forest, dirt) = cover.at(position);
            let rock = world.rock_distance(position.min(edge)) / (2.0 * RANGE) + 0.5;
            [shore, forest, dirt, rock].map(|share| (share * 255.0).round() as u8)
        });
        Self { texels: texels.collect(), props: scatter(world, &cover, x, y) }
    }
}

#[derive(Default)]
pub(super) struct Land {
    pub region: Region,
    /// RGBA over the region: distance to the shore, forest, dirt, and distance to rock.
    pub texels: Vec<u8>,
    chunks: BTreeMap<(u32, u32), Chunk>,
    revision: u64,
}

impl Land {
    /// Makes the region cover all that `lens` sees, and says whether its texels changed.
    pub fn cover(&mut self, world: &dyn Scene, lens: &Lens) -> bool {
        let map = &world.settings().map;
        let needed = Region::between(lens.tiles(map), map);
        if std::mem::replace(&mut self.revision, world.land_revision()) != self.revision {
            self.chunks.clear();
        } else if self.region.covers(needed) && self.region.area() <= 3 * needed.area() {
            return false;
        }
        self.region = needed;
        if self.chunks.len() > CHUNKS_KEPT {
            self.chunks.retain(|&(x, y), _| needed.index(x, y).is_some());
        }
        let bytes = |tiles: u32| (tiles * TEXELS_PER_TILE * 4) as usize;
        let rows = |tiles: u32| (tiles * TEXELS_PER_TILE) as usize;
        self.texels.resize(bytes(needed.width) * rows(needed.height), 0);
        for (x, y) in needed.chunk_corners() {
            let chunk = self.chunks.entry((x, y)).or_insert_with(|| Chunk::new(world, x, y));
            let ((left, top), width) = (needed.offset(x, y), bytes(needed.chunk_length(x)));
            let lines = self.texels.chunks_mut(bytes(needed.width)).skip(rows(top));
            for (line, own) in lines.zip(chunk.texels.chunks(bytes(CHUNK))).take(rows(needed.chunk_length(y)))
            {
                line[bytes(left)..][..width].copy_from_slice(&own[..width]);
            }
        }
        true
    }

    pub fn chunks_in(&self, lens: &Lens) -> impl Iterator<Item = &Chunk> {
        let seen = |&(x, y): &(u32, u32)| lens.sees_square(Vec2::new(x as f32, y as f32), CHUNK as f32);
        self.region.chunk_corners().filter(seen).filter_map(|corner| self.chunks.get(&corner))
    }
}
