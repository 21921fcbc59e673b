//! Makes a chunk's ground, pond and ridge from the seed.

use super::noise::Noise;
use super::{CHUNK, Chunk, Ground, MARGIN, POND_RADII, Pond, Rock, Terrain, rock};
use crate::settings::Map;
use crate::units::chance::hashed;
use glam::Vec2;

/// No grass grows this close to water or rock, so every bite can be reached.
const MUD: f32 = 0.7;

/// The shares of some land that are meadow and forest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub meadow: f32,
    pub forest: f32,
}

impl Terrain {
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

    #[cold]
    pub(super) fn make_chunk(&self, column: u32, row: u32) -> Box<Chunk> {
        let spot =
            |within: usize| (column * CHUNK + within as u32 % CHUNK, row * CHUNK + within as u32 / CHUNK);
        if let Some(country) = &self.country {
            let ground = std::array::from_fn(spot).map(|(x, y)| country.land.cover(x, y).ground());
            return Box::new(Chunk { pond: None, ridge: None, ground });
        }
        let pond = self.make_pond(column, row);
        let ridge = self.make_ridge(column, row, pond.as_ref());
        let noise =
            |layer, feature_size| Noise { seed: self.seed, layer, map_size: self.space.size, feature_size };
        let (woods, clearings) = (noise(0, 13.0), noise(1, 8.0));
        let (forest, bare) = self.shares_round((Vec2::new(column as f32, row as f32) + 0.5) * CHUNK as f32);
        let ground = std::array::from_fn(|within| {
            let (x, y) = spot(within);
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
