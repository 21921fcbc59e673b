//! The land, behind a few questions: can I stand here, what is in the way, what can I see, and where is water.
//!
//! It is either a [`Country`] of layers or, as in the first release, a flat map that is made chunk by chunk on
//! demand. There a chunk holds at most one pond and one ridge, apart and well inside its border. So they never
//! touch each other or the map's edge, and all land is connected with no pass over the whole map. What a
//! world file draws by hand lies over either.

mod country;
mod generator;
mod layered;
mod making;
pub(crate) mod noise;
mod obstacles;
mod pond;
mod rock;
mod wanderer;

use crate::settings::{Map, Settings};
pub(crate) use crate::tiles::Ground;
use crate::units::cache;
use crate::units::chance::hashed;
use crate::units::space::Space;
pub(crate) use country::{Country, Underfoot, Way, Ways};
use glam::Vec2;
pub(crate) use making::Estimate;
pub(crate) use pond::Pond;
pub(crate) use rock::Rock;
use std::sync::{Arc, OnceLock};
pub(crate) use wanderer::Wanderer;

const CHUNK: u32 = 16;
pub(crate) const CHUNK_TILES: usize = (CHUNK * CHUNK) as usize;
/// Open land between a pond or a ridge and its chunk's border.
const MARGIN: f32 = 2.0;
const POND_RADII: (f32, f32) = (2.0, 4.4);
/// Feet stay this far from water and rock.
const BANK: f32 = 0.2;
/// A ray ends this close to an obstacle. Feet keep further off, so any place to stand can be seen.
const SKIN: f32 = 0.1;
const FARTHEST_SHORE: f32 = 1.5;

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
    /// With this, the chunks hold nothing but its ground. Clones of a world share it.
    pub country: Option<Arc<Country>>,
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
    pub fn new(settings: &Settings, seed: u64) -> Self {
        Self::of_layers(settings, seed).unwrap_or_else(|| Self::flat(&settings.map, seed))
    }

    fn flat(map: &Map, seed: u64) -> Self {
        let (side, space) = (map.size.div_ceil(CHUNK), Space::new((map.size, map.size), map.torus));
        let wall = |&[x1, y1, x2, y2]: &[f32; 4]| Rock::between(Vec2::new(x1, y1), Vec2::new(x2, y2));
        let pool = |(number, &[x, y, radius]): (u32, &[f32; 3])| {
            Pond::new(Vec2::new(x, y), radius, |nth| hashed(seed, [number, nth, 99]))
        };
        Self {
            space,
            country: None,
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
        if let Some(country) = &self.country {
            return country.shore_distance(self.space.contain(point)).min(FARTHEST_SHORE);
        }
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
        if let Some(country) = &self.country {
            return country.on_foot.foothold(point);
        }
        let ashore = self.ashore(self.space.contain(point));
        if self.rough { self.clear_of_rocks(ashore) } else { ashore }
    }

    /// The same for one that has ways of its own, and may swim.
    #[inline]
    pub fn foothold_of(&self, ways: Option<&Ways>, point: Vec2) -> (Vec2, f32) {
        ways.map_or_else(|| self.foothold(point), |ways| ways.foothold(point))
    }

    /// A place to stand at an offset from a point, and not across a fence or a river from it.
    pub fn footing_near(&self, point: Vec2, offset: Vec2) -> Vec2 {
        let Some(country) = &self.country else { return self.footing(point + offset) };
        let from = self.footing(point);
        let free =
            country.on_foot.ray(from, offset).map_or(offset, |free| offset.clamp_length_max(0.6 * free));
        self.footing(from + free)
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

    /// What one that drinks at a spot faces.
    pub fn water_beside(&self, spot: Vec2) -> Option<Vec2> {
        match &self.country {
            Some(country) => Some(spot + country.toward_water(spot).unwrap_or(Vec2::X)),
            None => self.pond_at(spot).map(|pond| pond.centre),
        }
    }

    /// A place to drink at the water nearest a point. By a pond it is on the side of one who comes `from` somewhere.
    pub fn bank_near(&self, point: Vec2, from: Vec2) -> Option<Vec2> {
        let point = self.space.contain(point);
        if let Some(country) = &self.country {
            return country.on_foot.nearest_bank(point);
        }
        let (pond, _) = self.nearest_pond(point, self.space.size)?;
        Some(self.footing(pond.bank(self.space.offset(pond.centre, from), 0.0)))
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

    /// The pond of a tile's chunk, and the tile's ground.
    #[inline]
    pub fn fetch(&self, tile: Tile) {
        if let Some(chunk) = self.chunks[tile.chunk].get() {
            cache::fetch(std::slice::from_ref(&chunk.pond), 0);
            cache::fetch(&chunk.ground, tile.within);
        }
    }

    #[inline]
    fn chunk(&self, index: usize) -> &Chunk {
        self.chunks[index].get_or_init(|| self.make_chunk(index as u32 % self.side, index as u32 / self.side))
    }
}

/// No pond or ridge of another chunk is nearer than this.
#[inline]
fn to_other_chunks_obstacles(point: Vec2) -> f32 {
    let inside = point.map(|along| along - (along as u32 / CHUNK * CHUNK) as f32);
    inside.min(CHUNK as f32 - inside).min_element() + MARGIN
}
