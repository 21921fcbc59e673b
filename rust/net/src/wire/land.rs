//! The ground, for a viewer whose own rules might make another.

use super::region::{CELL, Cell};
use super::{Decoded, Description, Malformed, require};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::collections::VecDeque;
use weald_sim::{Ground, Settings, Vec2, World};

/// Tiles along each side of a sheet, and samples along each side of the overview.
const SIDE: u32 = 128;
const TILES: usize = (SIDE * SIDE) as usize;
/// Distances are sampled this often along a tile, and in this many steps of one.
const SAMPLES: u32 = 2;
const STEPS: f32 = 32.0;
const FIELD: usize = TILES * (SAMPLES * SAMPLES) as usize;
/// What stands for a distance where there is no sheet.
const FAR: f32 = 2.0;
/// More than can have been in view while any one sheet stayed there.
const SHEETS_KEPT: usize = 32;
const GROUNDS: [Ground; 5] = [Ground::Grass, Ground::Forest, Ground::Dirt, Ground::Water, Ground::Rock];
pub(super) const DEFLATE_LEVEL: u8 = 6;

/// A square of the map in full detail.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    place: [u8; 2],
    ground: Vec<u8>,
    shore: Vec<u8>,
    rock: Vec<u8>,
}

impl Sheet {
    /// The column and row of the sheet that holds a cell.
    pub(crate) fn holding((column, row): Cell) -> [u8; 2] {
        [column, row].map(|line| (u32::from(line) * CELL / SIDE) as u8)
    }

    pub(crate) fn encode(world: &World, place: [u8; 2]) -> Vec<u8> {
        let [left, top] = place.map(|line| u32::from(line) * SIDE);
        let corner = Vec2::new(left as f32, top as f32);
        let edge = Vec2::splat(world.settings().map.size as f32 - 0.01);
        let mut plain: Vec<u8> = square(SIDE).map(|(x, y)| code(world.ground(left + x, top + y))).collect();
        for distance in [World::shore_distance, World::rock_distance] {
            plain.extend(square(SIDE * SAMPLES).map(|(x, y)| {
                let point = corner + (Vec2::new(x as f32, y as f32) + 0.5) / SAMPLES as f32;
                (distance(world, point.min(edge)) * STEPS).round() as i8 as u8
            }));
        }
        [&place[..], &compress_to_vec(&plain, DEFLATE_LEVEL)].concat()
    }

    pub(crate) fn decode(bytes: &[u8], size: u32) -> Decoded<Self> {
        let (&place, packed) = bytes.split_first_chunk().ok_or(Malformed("a sheet is cut short"))?;
        require(place.iter().all(|&line| u32::from(line) * SIDE < size), "a sheet is off the map")?;
        let plain = unpack(packed, TILES + 2 * FIELD)?;
        let (ground, distances) = plain.split_at(TILES);
        let (shore, rock) = distances.split_at(FIELD);
        Ok(Self { place, ground: ground.into(), shore: shore.into(), rock: rock.into() })
    }
}

/// What a frames viewer knows that never changes: the whole map roughly, and sheets near the view exactly.
#[derive(Clone, Debug)]
pub struct Land {
    pub seed: u64,
    /// Only what is needed to draw the world is the server's: see `docs/reference/wire-format.md`.
    pub settings: Settings,
    overview: Vec<u8>,
    /// Oldest first.
    sheets: VecDeque<Sheet>,
}

impl Land {
    pub(crate) fn encode_overview(world: &World) -> Vec<u8> {
        let tile = |sample: u32| (2 * sample + 1) * world.settings().map.size / (2 * SIDE);
        let plain: Vec<u8> = square(SIDE).map(|(x, y)| code(world.ground(tile(x), tile(y)))).collect();
        compress_to_vec(&plain, DEFLATE_LEVEL)
    }

    pub(crate) fn new(world: &Description, overview: &[u8]) -> Decoded<Self> {
        Ok(Self {
            seed: world.seed.parse().unwrap_or_default(),
            settings: world.settings()?,
            overview: unpack(overview, TILES)?,
            sheets: VecDeque::new(),
        })
    }

    /// Says whether that was news.
    pub fn add(&mut self, sheet: Sheet) -> bool {
        let is_new = !self.sheets.contains(&sheet);
        self.sheets.retain(|held| held.place != sheet.place);
        if self.sheets.len() == SHEETS_KEPT {
            self.sheets.pop_front();
        }
        self.sheets.push_back(sheet);
        is_new
    }

    /// Whether both are of one world, as far as a viewer can tell.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.seed, &self.settings, &self.overview) == (other.seed, &other.settings, &other.overview)
    }

    /// Beyond the map, that of the nearest tile.
    pub fn ground(&self, x: u32, y: u32) -> Ground {
        let size = self.settings.map.size;
        let (x, y) = (x.min(size - 1), y.min(size - 1));
        let code = match self.sheet_at(x, y) {
            Some(sheet) => sheet.ground[(y % SIDE * SIDE + x % SIDE) as usize],
            None => self.overview[(y * SIDE / size * SIDE + x * SIDE / size) as usize],
        };
        GROUNDS.get(usize::from(code)).copied().unwrap_or(Ground::Dirt)
    }

    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.distance(point, |sheet| &sheet.shore)
    }

    pub fn rock_distance(&self, point: Vec2) -> f32 {
        self.distance(point, |sheet| &sheet.rock)
    }

    fn sheet_at(&self, x: u32, y: u32) -> Option<&Sheet> {
        self.sheets.iter().rev().find(|sheet| sheet.place.map(u32::from) == [x / SIDE, y / SIDE])
    }

    /// Between the four nearest samples.
    fn distance(&self, point: Vec2, field: fn(&Sheet) -> &[u8]) -> f32 {
        const ROW: u32 = SIDE * SAMPLES;
        let Some(sheet) = self.sheet_at(point.x as u32, point.y as u32) else { return FAR };
        let corner = Vec2::from(sheet.place.map(f32::from)) * SIDE as f32;
        let at = ((point - corner) * SAMPLES as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat(ROW as f32 - 1.001));
        let sample = |right: u32, down: u32| {
            f32::from(field(sheet)[((at.y as u32 + down) * ROW + at.x as u32 + right) as usize] as i8)
        };
        let across = |down| sample(0, down) + (sample(1, down) - sample(0, down)) * at.x.fract();
        (across(0) + (across(1) - across(0)) * at.y.fract()) / STEPS
    }
}

/// Row by row.
fn square(side: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..side * side).map(move |index| (index % side, index / side))
}

fn code(ground: Ground) -> u8 {
    GROUNDS.iter().position(|&known| known == ground).unwrap_or_default() as u8
}

pub(super) fn unpack(packed: &[u8], length: usize) -> Decoded<Vec<u8>> {
    let plain = decompress_to_vec_with_limit(packed, length).ok().filter(|plain| plain.len() == length);
    plain.ok_or(Malformed("the land does not unpack to its size"))
}
