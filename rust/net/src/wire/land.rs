//! The ground, for a viewer whose own rules might make another.

use super::layers::{self, Area, Layers};
use super::region::{CELL, Cell};
use super::{Decoded, Description, Malformed, require};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::collections::VecDeque;
use weald_sim::{Cover, Ground, Settings, Vec2, World};

/// Tiles along each side of a sheet, and samples along each side of the overview.
pub(super) const SIDE: u32 = 128;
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
/// The first byte of a message of layers says what they lie over.
const OF_A_SHEET: u8 = 0;
const OF_THE_MAP: u8 = 1;
pub(super) const DEFLATE_LEVEL: u8 = 6;

/// A square of the map in full detail, or all of it roughly.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    /// `None` for the whole map, which has no distances.
    place: Option<[u8; 2]>,
    ground: Vec<u8>,
    shore: Vec<u8>,
    rock: Vec<u8>,
    layers: Layers,
}

impl Sheet {
    /// The column and row of the sheet that holds a cell.
    pub(crate) fn holding((column, row): Cell) -> [u8; 2] {
        [column, row].map(|line| (u32::from(line) * CELL / SIDE) as u8)
    }

    pub(crate) fn encode(world: &World, place: [u8; 2]) -> Vec<u8> {
        [&place[..], &compress_to_vec(&Self::grids(world, place).concat(), DEFLATE_LEVEL)].concat()
    }

    /// `None` if the plain form tells all that there is.
    pub(crate) fn encode_layered(world: &World, place: [u8; 2]) -> Option<Vec<u8>> {
        let mut named = world.has_relief().then(|| Layers::of(world, area_of(place)))?;
        named.extend(["ground", "shore", "rock"].into_iter().zip(Self::grids(world, place)));
        Some([&[OF_A_SHEET], &place[..], &layers::pack(&named)].concat())
    }

    fn grids(world: &World, place: [u8; 2]) -> [Vec<u8>; 3] {
        let [left, top] = place.map(|line| u32::from(line) * SIDE);
        let edge = Vec2::splat(world.settings().map.size as f32 - 0.01);
        let distances = |distance: fn(&World, Vec2) -> f32| {
            let samples = square(SIDE * SAMPLES).map(|(x, y)| {
                let point = area_of(place).corner + (Vec2::new(x as f32, y as f32) + 0.5) / SAMPLES as f32;
                (distance(world, point.min(edge)) * STEPS).round() as i8 as u8
            });
            samples.collect()
        };
        let ground = square(SIDE).map(|(x, y)| code(world.ground(left + x, top + y))).collect();
        [ground, distances(World::shore_distance), distances(World::rock_distance)]
    }

    pub(crate) fn decode(bytes: &[u8], size: u32) -> Decoded<Self> {
        let (place, packed) = split_place(bytes, size)?;
        let plain = unpack(packed, TILES + 2 * FIELD)?;
        let (ground, distances) = plain.split_at(TILES);
        let (shore, rock) = distances.split_at(FIELD);
        let (ground, shore, rock) = (ground.into(), shore.into(), rock.into());
        Ok(Self { place: Some(place), ground, shore, rock, layers: Layers::default() })
    }

    pub(crate) fn decode_layered(bytes: &[u8], size: u32) -> Decoded<Self> {
        let (place, packed) = match bytes {
            [OF_THE_MAP, packed @ ..] => (None, packed),
            [OF_A_SHEET, rest @ ..] => {
                split_place(rest, size).map(|(place, packed)| (Some(place), packed))?
            }
            _ => return Err(Malformed("layers lie over no part of the map")),
        };
        layers::unpack(packed, |named| {
            let grid = |name: &str, length: usize| {
                let bytes = named.get(name.as_bytes()).copied().unwrap_or_default();
                require(bytes.len() == length, "a layer of the land is not of its size")
                    .map(|()| bytes.to_vec())
            };
            let field = if place.is_some() { FIELD } else { 0 };
            let (ground, shore, rock) = (grid("ground", TILES)?, grid("shore", field)?, grid("rock", field)?);
            Ok(Self { place, ground, shore, rock, layers: Layers::from_named(named) })
        })
    }
}

fn split_place(bytes: &[u8], size: u32) -> Decoded<([u8; 2], &[u8])> {
    let (&place, packed) = bytes.split_first_chunk().ok_or(Malformed("a sheet is cut short"))?;
    require(place.iter().all(|&line| u32::from(line) * SIDE < size), "a sheet is off the map")?;
    Ok((place, packed))
}

fn area_of(place: [u8; 2]) -> Area {
    Area { corner: Vec2::from(place.map(f32::from)) * SIDE as f32, side: SIDE as f32 }
}

fn whole_area(settings: &Settings) -> Area {
    Area { corner: Vec2::ZERO, side: settings.map.size as f32 }
}

/// What a frames viewer knows of the land: the whole map roughly, and sheets near the view exactly.
#[derive(Clone, Debug)]
pub struct Land {
    pub seed: u64,
    /// Only what is needed to draw the world is the server's: see `docs/reference/wire-format.md`.
    pub settings: Settings,
    land_seed: u64,
    extent: (u32, u32),
    overview: Sheet,
    /// Oldest first.
    sheets: VecDeque<Sheet>,
}

impl Land {
    pub(crate) fn encode_overview(world: &World) -> Vec<u8> {
        compress_to_vec(&Self::rough_ground(world), DEFLATE_LEVEL)
    }

    /// `None` if the plain form tells all that there is.
    pub(crate) fn encode_layered_overview(world: &World) -> Option<Vec<u8>> {
        let mut named = world.has_relief().then(|| Layers::of(world, whole_area(world.settings())))?;
        named.push(("ground", Self::rough_ground(world)));
        Some([&[OF_THE_MAP], &layers::pack(&named)[..]].concat())
    }

    fn rough_ground(world: &World) -> Vec<u8> {
        let tile = |sample: u32| (2 * sample + 1) * world.settings().map.size / (2 * SIDE);
        square(SIDE).map(|(x, y)| code(world.ground(tile(x), tile(y)))).collect()
    }

    pub(crate) fn new(world: &Description, overview: &[u8]) -> Decoded<Self> {
        let (ground, layers) = (unpack(overview, TILES)?, Layers::default());
        Ok(Self {
            seed: world.seed.parse().unwrap_or_default(),
            settings: world.settings()?,
            land_seed: world.land_seed.as_ref().unwrap_or(&world.seed).parse().unwrap_or_default(),
            extent: world.extent.unwrap_or((world.size, world.size)),
            overview: Sheet { place: None, ground, shore: Vec::new(), rock: Vec::new(), layers },
            sheets: VecDeque::new(),
        })
    }

    /// Says whether that was news.
    pub fn add(&mut self, sheet: Sheet) -> bool {
        if sheet.place.is_none() {
            return std::mem::replace(&mut self.overview, sheet) != self.overview;
        }
        let is_new = !self.sheets.contains(&sheet);
        self.sheets.retain(|held| held.place != sheet.place);
        if self.sheets.len() == SHEETS_KEPT {
            self.sheets.pop_front();
        }
        self.sheets.push_back(sheet);
        is_new
    }

    /// Whether adding it would replace what is known of that part of the map.
    pub fn holds(&self, sheet: &Sheet) -> bool {
        sheet.place.is_none() || self.sheets.iter().any(|held| held.place == sheet.place)
    }

    /// Whether both are of one world, as far as a viewer can tell.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.seed, &self.settings, &self.overview.ground)
            == (other.seed, &other.settings, &other.overview.ground)
    }

    /// Beyond the map, that of the nearest tile.
    pub fn ground(&self, x: u32, y: u32) -> Ground {
        let size = self.settings.map.size;
        let (x, y) = (x.min(size - 1), y.min(size - 1));
        let code = match self.sheet_at(x, y) {
            Some(sheet) => sheet.ground[(y % SIDE * SIDE + x % SIDE) as usize],
            None => self.overview.ground[(y * SIDE / size * SIDE + x * SIDE / size) as usize],
        };
        GROUNDS.get(usize::from(code)).copied().unwrap_or(Ground::Dirt)
    }

    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.distance(point, |sheet| &sheet.shore)
    }

    pub fn rock_distance(&self, point: Vec2) -> f32 {
        self.distance(point, |sheet| &sheet.rock)
    }

    pub fn land_seed(&self) -> u64 {
        self.land_seed
    }

    pub fn extent(&self) -> (u32, u32) {
        self.extent
    }

    pub fn has_relief(&self) -> bool {
        self.overview.layers.has_heights()
    }

    pub fn cover(&self, x: u32, y: u32) -> Cover {
        self.read(middle_of(x, y), Layers::cover).unwrap_or_else(|| self.ground(x, y).into())
    }

    pub fn current(&self, x: u32, y: u32) -> Vec2 {
        self.read(middle_of(x, y), Layers::current)
    }

    pub fn height(&self, point: Vec2) -> f32 {
        self.read(point, Layers::height)
    }

    pub fn water_depth(&self, point: Vec2) -> f32 {
        self.read(point, Layers::depth)
    }

    /// From the finest layers that lie over a point.
    fn read<T>(&self, point: Vec2, value: fn(&Layers, Area, Vec2) -> T) -> T {
        let point = point.min(Vec2::splat(self.settings.map.size as f32 - 0.01));
        let sheet = self.sheet_at(point.x as u32, point.y as u32).unwrap_or(&self.overview);
        value(&sheet.layers, sheet.place.map_or(whole_area(&self.settings), area_of), point)
    }

    fn sheet_at(&self, x: u32, y: u32) -> Option<&Sheet> {
        let wanted = Some([x / SIDE, y / SIDE]);
        self.sheets.iter().rev().find(|sheet| sheet.place.map(|place| place.map(u32::from)) == wanted)
    }

    /// Between the four nearest samples.
    fn distance(&self, point: Vec2, field: fn(&Sheet) -> &[u8]) -> f32 {
        const ROW: u32 = SIDE * SAMPLES;
        let Some(sheet) = self.sheet_at(point.x as u32, point.y as u32) else { return FAR };
        let corner = sheet.place.map_or(Vec2::ZERO, |place| area_of(place).corner);
        let at = ((point - corner) * SAMPLES as f32 - 0.5).clamp(Vec2::ZERO, Vec2::splat(ROW as f32 - 1.001));
        let sample = |right: u32, down: u32| {
            f32::from(field(sheet)[((at.y as u32 + down) * ROW + at.x as u32 + right) as usize] as i8)
        };
        let across = |down| sample(0, down) + (sample(1, down) - sample(0, down)) * at.x.fract();
        (across(0) + (across(1) - across(0)) * at.y.fract()) / STEPS
    }
}

fn middle_of(x: u32, y: u32) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

/// Row by row.
pub(super) fn square(side: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..side * side).map(move |index| (index % side, index / side))
}

fn code(ground: Ground) -> u8 {
    GROUNDS.iter().position(|&known| known == ground).unwrap_or_default() as u8
}

pub(super) fn unpack(packed: &[u8], length: usize) -> Decoded<Vec<u8>> {
    let plain = decompress_to_vec_with_limit(packed, length).ok().filter(|plain| plain.len() == length);
    plain.ok_or(Malformed("the land does not unpack to its size"))
}
