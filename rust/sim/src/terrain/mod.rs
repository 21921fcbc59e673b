//! The land: a pure function of seed and chunk, made on demand and cached.
//!
//! A chunk holds at most one pond and one ridge, apart and well inside its border. So they never touch
//! each other or the map's edge, and all land is connected with no pass over the whole map. What a
//! world file draws by hand lies over that.

mod noise;
mod obstacles;
mod pond;
mod rock;

use crate::random::hashed;
use crate::settings::Map;
use crate::space::Space;
use glam::Vec2;
use noise::Noise;
pub(crate) use pond::Pond;
pub(crate) use rock::Rock;
use std::sync::OnceLock;

const CHUNK: u32 = 16;
pub(crate) const CHUNK_TILES: usize = (CHUNK * CHUNK) as usize;
/// Open land between a pond or a ridge and its chunk's border.
const MARGIN: f32 = 2.0;
const POND_RADII: (f32, f32) = (2.0, 4.4);
/// Feet stay this far from water and rock.
const BANK: f32 = 0.2;
/// No grass grows this close to either, so every bite can be reached.
const MUD: f32 = 0.7;
const FARTHEST_SHORE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Forest,
    Dirt,
    Water,
    Rock,
}

/// The shares of some land that are meadow and forest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub meadow: f32,
    pub forest: f32,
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
    ridge: Option<[Rock; 3]>,
    ground: [Ground; CHUNK_TILES],
}

#[derive(Clone, Debug)]
pub(crate) struct Terrain {
    pub space: Space,
    seed: u64,
    map: Map,
    side: u32,
    walls: Vec<Rock>,
    pools: Vec<Pond>,
    /// Whether there may be any obstacle but the chunks' ponds.
    rough: bool,
    chunks: Vec<OnceLock<Box<Chunk>>>,
}

impl Terrain {
    pub fn new(map: &Map, seed: u64) -> Self {
        let side = map.size.div_ceil(CHUNK);
        let space = Space { size: map.size as f32, torus: map.torus };
        let wall = |&[x1, y1, x2, y2]: &[f32; 4]| Rock::between(Vec2::new(x1, y1), Vec2::new(x2, y2));
        let pool = |(number, &[x, y, radius]): (u32, &[f32; 3])| {
            Pond::new(Vec2::new(x, y), radius, |nth| hashed(seed, [number, nth, 99]))
        };
        Self {
            space,
            seed,
            map: map.clone(),
            side,
            walls: map.walls.iter().map(wall).collect(),
            pools: (0..).zip(&map.pools).map(pool).collect(),
            rough: map.rocks > 0.0 || !map.walls.is_empty() || !map.pools.is_empty(),
            chunks: vec![OnceLock::new(); (side * side) as usize],
        }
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

    /// Those of a box that are on the map.
    pub fn tiles_in(&self, corner: Vec2, size: Vec2) -> impl Iterator<Item = Tile> {
        let (least, end) =
            (corner.as_uvec2(), (corner + size).as_uvec2().min(glam::UVec2::splat(self.map.size)));
        (least.y..end.y).flat_map(move |y| (least.x..end.x).map(move |x| self.tile(x, y)))
    }

    pub fn tiles_of_chunk(&self, chunk: usize) -> impl Iterator<Item = Tile> {
        let corner = Vec2::new((chunk as u32 % self.side) as f32, (chunk as u32 / self.side) as f32);
        self.tiles_in(corner * CHUNK as f32, Vec2::splat(CHUNK as f32))
    }

    /// What a box of land is like on average, without making any of it.
    pub fn estimate(&self, corner: Vec2, size: Vec2) -> Estimate {
        /// The share of a chunk that a pond and its mud take up.
        const POND_SHARE: f32 = 0.13;
        let (forest, clearings) = self.shares_round(corner + size / 2.0);
        let green = (1.0 - clearings) * (1.0 - POND_SHARE * self.map.ponds);
        Estimate { meadow: green * (1.0 - forest), forest: green * forest }
    }

    /// The shares of forest and of bare dirt in a region.
    fn shares_round(&self, point: Vec2) -> (f32, f32) {
        const REGION: f32 = 420.0;
        let Map { forest, clearings, variety, .. } = self.map;
        if variety == 0.0 {
            return (forest, clearings);
        }
        let noise = |layer| {
            Noise { seed: self.seed, layer, map_size: self.space.size, feature_size: REGION }.at(point)
        };
        // Forest varies evenly. Dirt gathers in a few barrens: the mean of this sixth power is a seventh.
        let (wooded, dry) = (noise(2), noise(3) * noise(3));
        let vary = |share: f32, factor: f32| (share * (1.0 + variety * (factor - 1.0))).min(1.0);
        (vary(forest, 2.0 * wooded), vary(clearings, 7.0 * dry * dry * dry))
    }

    #[inline]
    pub fn ground(&self, tile: Tile) -> Ground {
        self.chunk(tile.chunk).ground[tile.within]
    }

    /// The pond of the chunk that holds this point, or a drawn pool if that is nearer.
    #[inline]
    pub fn pond_at(&self, point: Vec2) -> Option<&Pond> {
        let own = self.chunk(self.tile_at(point).chunk).pond.as_ref();
        if self.pools.is_empty() { own } else { self.nearest_of(own, point) }
    }

    #[cold]
    fn nearest_of<'a>(&'a self, own: Option<&'a Pond>, point: Vec2) -> Option<&'a Pond> {
        let ponds = own.into_iter().chain(&self.pools);
        ponds.min_by(|a, b| a.shore_distance(point).total_cmp(&b.shore_distance(point)))
    }

    pub fn rocks(&self) -> impl Iterator<Item = &Rock> {
        let chunks = 0..if self.map.rocks > 0.0 { self.chunk_count() } else { 0 };
        chunks.flat_map(|index| self.chunk(index).ridge.iter().flatten()).chain(&self.walls)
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
        let ashore = self.ashore(self.space.contain(point));
        if self.rough { self.clear_of_rocks(ashore) } else { ashore }
    }

    #[inline]
    fn ashore(&self, point: Vec2) -> (Vec2, f32) {
        let clearance = (to_other_chunks_obstacles(point) - BANK).min(self.space.room(point)).max(0.0);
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
        for pool in &self.pools {
            let to_centre = self.space.offset(from, pool.centre);
            let distance = pool.shore_distance(pool.centre - to_centre);
            if distance < best.0 {
                best = (distance, Some((pool, to_centre)));
            }
        }
        best.1
    }

    #[inline]
    fn chunk(&self, index: usize) -> &Chunk {
        self.chunks[index].get_or_init(|| self.make_chunk(index as u32 % self.side, index as u32 / self.side))
    }

    #[cold]
    fn make_chunk(&self, column: u32, row: u32) -> Box<Chunk> {
        let pond = self.make_pond(column, row);
        let ridge = self.make_ridge(column, row, pond.as_ref());
        let noise =
            |layer, feature_size| Noise { seed: self.seed, layer, map_size: self.space.size, feature_size };
        let (woods, clearings) = (noise(0, 13.0), noise(1, 8.0));
        let (forest, bare) = self.shares_round((Vec2::new(column as f32, row as f32) + 0.5) * CHUNK as f32);
        let ground = std::array::from_fn(|within| {
            let (x, y) = (column * CHUNK + within as u32 % CHUNK, row * CHUNK + within as u32 / CHUNK);
            let centre = Vec2::new(x as f32, y as f32) + 0.5;
            let least = |nearest: f32, distance| nearest.min(distance);
            let ponds = pond.iter().chain(&self.pools);
            let to_water = ponds.map(|pond| pond.shore_distance(centre)).fold(MUD, least);
            let rocks = ridge.iter().flatten().chain(&self.walls);
            let to_rock = rocks.map(|rock| rock.distance(self.space, centre)).fold(MUD, least);
            let is_in = |circles: &[[f32; 3]]| {
                circles.iter().any(|&[x, y, radius]| self.space.distance(centre, Vec2::new(x, y)) <= radius)
            };
            match () {
                () if to_rock < 0.0 => Ground::Rock,
                () if to_water < 0.0 => Ground::Water,
                () if to_water.min(to_rock) < MUD => Ground::Dirt,
                () if is_in(&self.map.groves) => Ground::Forest,
                () if is_in(&self.map.meadows) => Ground::Grass,
                () if clearings.is_below(centre, bare) => Ground::Dirt,
                () if woods.is_below(centre, forest) => Ground::Forest,
                () => Ground::Grass,
            }
        });
        Box::new(Chunk { pond, ridge, ground })
    }

    /// The corner and the size of the part of a chunk that is inside its margin.
    fn room(&self, column: u32, row: u32) -> (Vec2, Vec2) {
        let corner = Vec2::new((column * CHUNK) as f32, (row * CHUNK) as f32);
        (corner + MARGIN, (self.space.size - corner).min(Vec2::splat(CHUNK as f32)) - 2.0 * MARGIN)
    }

    fn make_ridge(&self, column: u32, row: u32, pond: Option<&Pond>) -> Option<[Rock; 3]> {
        const ATTEMPTS: u32 = 3;
        let draw = |nth: u32| hashed(self.seed, [column, row, 200 + nth]);
        let (corner, room) = self.room(column, row);
        let is_apart = |rock: &Rock| {
            pond.is_none_or(|pond| rock.distance(self.space, pond.centre) >= pond.radius() + MARGIN)
        };
        let attempts = 0..if draw(0) < self.map.rocks { ATTEMPTS } else { 0 };
        attempts
            .filter_map(|attempt| rock::ridge(corner, room, |nth| draw(1 + attempt + nth * ATTEMPTS)))
            .find(|ridge| ridge.iter().all(is_apart))
    }

    fn make_pond(&self, column: u32, row: u32) -> Option<Pond> {
        let draw = |nth: u32| hashed(self.seed, [column, row, 100 + nth]);
        // Chunks fill like a chessboard, one colour first, so that no ground is far from water.
        let chance = 2.0 * self.map.ponds - ((column + row) % 2) as f32;
        let (corner, room) = self.room(column, row);
        let radius = (POND_RADII.0 + (POND_RADII.1 - POND_RADII.0) * draw(0)).min(room.min_element() / 2.0);
        if draw(1) >= chance || radius < POND_RADII.0 {
            return None;
        }
        let centre = corner + radius + (room - 2.0 * radius) * Vec2::new(draw(2), draw(3));
        Some(Pond::new(centre, radius, |nth| draw(4 + nth)))
    }
}

/// No pond or ridge of another chunk is nearer than this.
#[inline]
fn to_other_chunks_obstacles(point: Vec2) -> f32 {
    let inside = point.map(|along| along - (along as u32 / CHUNK * CHUNK) as f32);
    inside.min(CHUNK as f32 - inside).min_element() + MARGIN
}
