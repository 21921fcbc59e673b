//! The land: a pure function of seed and chunk, made on demand and cached.
//!
//! A chunk holds at most one pond, well inside its border. So ponds never touch each other or the map's
//! edge, and all land is connected with no pass over the whole map.

mod noise;
mod pond;

use crate::random::hashed;
use crate::settings::Map;
use crate::space::Space;
use glam::Vec2;
use noise::Noise;
pub(crate) use pond::Pond;
use std::sync::OnceLock;

const CHUNK: u32 = 16;
pub(crate) const CHUNK_TILES: usize = (CHUNK * CHUNK) as usize;
/// Dry land between a pond and its chunk's border.
const POND_MARGIN: f32 = 2.0;
const POND_RADII: (f32, f32) = (2.0, 4.4);
/// Feet stay this far from the water.
const BANK: f32 = 0.2;
/// No grass grows this close to the water, so every bite can be reached.
const MUD: f32 = 0.7;
const FARTHEST_SHORE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Forest,
    Dirt,
    Water,
}

/// Where a tile's data lies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tile {
    pub chunk: usize,
    pub within: usize,
}

#[derive(Clone, Debug)]
struct Chunk {
    pond: Option<Pond>,
    ground: [Ground; CHUNK_TILES],
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub space: Space,
    seed: u64,
    map: Map,
    side: u32,
    chunks: Vec<OnceLock<Box<Chunk>>>,
}

impl Terrain {
    pub fn new(map: &Map, seed: u64) -> Self {
        let side = map.size.div_ceil(CHUNK);
        let space = Space { size: map.size as f32, torus: map.torus };
        Self { space, seed, map: map.clone(), side, chunks: vec![OnceLock::new(); (side * side) as usize] }
    }

    pub fn chunk_count(&self) -> usize {
        self.chunks.len()
    }

    /// Coordinates beyond the map give the nearest tile on it.
    #[inline]
    pub fn tile(&self, x: u32, y: u32) -> Tile {
        let (x, y) = (x.min(self.map.size - 1), y.min(self.map.size - 1));
        Tile {
            chunk: (y / CHUNK * self.side + x / CHUNK) as usize,
            within: (y % CHUNK * CHUNK + x % CHUNK) as usize,
        }
    }

    #[inline]
    pub fn tile_at(&self, point: Vec2) -> Tile {
        self.tile(point.x as u32, point.y as u32)
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        (0..self.map.size).flat_map(move |y| (0..self.map.size).map(move |x| self.tile(x, y)))
    }

    #[inline]
    pub fn ground(&self, tile: Tile) -> Ground {
        self.chunk(tile.chunk).ground[tile.within]
    }

    /// The pond of the chunk that holds this point.
    #[inline]
    pub fn pond_at(&self, point: Vec2) -> Option<&Pond> {
        self.chunk(self.tile_at(point).chunk).pond.as_ref()
    }

    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.pond_at(point).map_or(FARTHEST_SHORE, |pond| pond.shore_distance(point).min(FARTHEST_SHORE))
    }

    /// The nearest place to stand.
    #[inline]
    pub fn footing(&self, point: Vec2) -> Vec2 {
        self.foothold(point).0
    }

    /// The nearest place to stand, and how far one can go from there in any direction and surely still stand.
    #[inline]
    pub fn foothold(&self, point: Vec2) -> (Vec2, f32) {
        let point = self.space.contain(point);
        let inside = point.map(|along| along - (along as u32 / CHUNK * CHUNK) as f32);
        let to_other_ponds = inside.min(CHUNK as f32 - inside).min_element() + POND_MARGIN - BANK;
        let clearance = to_other_ponds.min(self.space.room(point)).max(0.0);
        let Some(pond) = self.pond_at(point) else { return (point, clearance) };
        match pond.clearance(point, BANK) {
            ..0.0 => (pond.bank(point - pond.centre, BANK), 0.0),
            to_pond => (point, clearance.min(to_pond)),
        }
    }

    /// The pond with the nearest shore within `range`, and the way to its centre.
    pub fn nearest_pond(&self, from: Vec2, range: f32) -> Option<(&Pond, Vec2)> {
        let mut best = (range, None);
        self.space.for_each_copy(from, range, |from, range| {
            let lines = |along: f32| {
                (along - range) as u32 / CHUNK..((along + range) as u32 / CHUNK + 1).min(self.side)
            };
            for row in lines(from.y) {
                for column in lines(from.x) {
                    let Some(pond) = &self.chunk((row * self.side + column) as usize).pond else { continue };
                    if from.distance(pond.centre) - POND_RADII.1 < best.0
                        && pond.shore_distance(from) < best.0
                    {
                        best = (pond.shore_distance(from), Some((pond, pond.centre - from)));
                    }
                }
            }
        });
        best.1
    }

    #[inline]
    fn chunk(&self, index: usize) -> &Chunk {
        self.chunks[index].get_or_init(|| self.make_chunk(index as u32 % self.side, index as u32 / self.side))
    }

    #[cold]
    fn make_chunk(&self, column: u32, row: u32) -> Box<Chunk> {
        let pond = self.make_pond(column, row);
        let noise =
            |layer, feature_size| Noise { seed: self.seed, layer, map_size: self.space.size, feature_size };
        let (woods, clearings) = (noise(0, 13.0), noise(1, 8.0));
        let ground = std::array::from_fn(|within| {
            let (x, y) = (column * CHUNK + within as u32 % CHUNK, row * CHUNK + within as u32 / CHUNK);
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            match pond.map_or(FARTHEST_SHORE, |pond| pond.shore_distance(centre)) {
                ..0.0 => Ground::Water,
                ..MUD => Ground::Dirt,
                _ if clearings.at(centre) < self.map.clearings => Ground::Dirt,
                _ if woods.at(centre) < self.map.forest => Ground::Forest,
                _ => Ground::Grass,
            }
        });
        Box::new(Chunk { pond, ground })
    }

    fn make_pond(&self, column: u32, row: u32) -> Option<Pond> {
        let draw = |nth: u32| hashed(self.seed, [column, row, 100 + nth]);
        // Chunks fill like a chessboard, one colour first, so that no ground is far from water.
        let chance = 2.0 * self.map.ponds - ((column + row) % 2) as f32;
        let corner = Vec2::new((column * CHUNK) as f32, (row * CHUNK) as f32);
        let room = (self.space.size - corner).min(Vec2::splat(CHUNK as f32)) - 2.0 * POND_MARGIN;
        let radius = (POND_RADII.0 + (POND_RADII.1 - POND_RADII.0) * draw(0)).min(room.min_element() / 2.0);
        if draw(1) >= chance || radius < POND_RADII.0 {
            return None;
        }
        let centre = corner + POND_MARGIN + radius + (room - 2.0 * radius) * Vec2::new(draw(2), draw(3));
        Some(Pond::new(centre, radius, |nth| draw(4 + nth)))
    }
}
