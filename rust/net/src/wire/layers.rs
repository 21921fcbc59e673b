//! The land's covers, heights and waters, for viewers that ask for them. Each layer has a name, so that a
//! viewer can pass over any that it does not know.

use super::land::{DEFLATE_LEVEL, SIDE, square};
use super::{Decoded, Malformed};
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use std::collections::BTreeMap;
use weald_sim::{Cover, Vec2, World};

const LONGEST: usize = 2 << 20;
/// Heights and depths are sent in this many steps of a tile, and currents in this many of their unit.
const HEIGHT_STEPS: f32 = 256.0;
const DEPTH_STEPS: f32 = 32.0;
const CURRENT_STEPS: f32 = 64.0;
/// No height that a server names is taken to be further from 0, in tiles.
const HIGHEST: f32 = 4096.0;
/// In the order of their codes. A new cover goes at the end.
const COVERS: [Cover; 11] = [
    Cover::Grass,
    Cover::Forest,
    Cover::Dirt,
    Cover::Water,
    Cover::Rock,
    Cover::Shallows,
    Cover::Marsh,
    Cover::Sea,
    Cover::Road,
    Cover::Fence,
    Cover::Outside,
];

/// The square of the map that a message's layers lie over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Area {
    pub corner: Vec2,
    /// In tiles.
    pub side: f32,
}

/// Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Layers {
    /// At the middles of `SIDE` squares a side.
    cover: Vec<u8>,
    current: Vec<u8>,
    /// At the corners of twice as many.
    height: Vec<f32>,
    depth: Vec<f32>,
}

const CORNERS: u32 = 2 * SIDE + 1;

impl Layers {
    /// Each with its name.
    pub fn of(world: &World, area: Area) -> Vec<(&'static str, Vec<u8>)> {
        let (columns, rows) = world.extent();
        let last = Vec2::new(columns as f32, rows as f32) - 0.001;
        let point = |at: Vec2| (area.corner + at * area.side / SIDE as f32).min(last);
        let tiles = || square(SIDE).map(|(x, y)| point(Vec2::new(x as f32, y as f32) + 0.5).as_uvec2());
        let corners = || square(CORNERS).map(|(x, y)| point(Vec2::new(x as f32, y as f32) / 2.0));
        let code = |cover| COVERS.iter().position(|&known| known == cover).unwrap_or(usize::from(u8::MAX));
        let flows = tiles().flat_map(|tile| world.current(tile.x, tile.y).to_array());
        let mut before = 0;
        let heights = corners().map(|at| (world.height(at) * HEIGHT_STEPS).round() as i32);
        let rises = heights.map(|height| height - std::mem::replace(&mut before, height));
        vec![
            ("cover", tiles().map(|tile| code(world.cover(tile.x, tile.y)) as u8).collect()),
            ("current", flows.map(|flow| (flow * CURRENT_STEPS).round() as i8 as u8).collect()),
            ("depth", corners().map(|at| (world.water_depth(at) * DEPTH_STEPS).round() as u8).collect()),
            ("height", rises.flat_map(i32::to_le_bytes).collect()),
        ]
    }

    /// A layer of the wrong length counts as missing.
    pub fn from_named(named: &BTreeMap<&[u8], &[u8]>) -> Self {
        let layer = |name: &str, length: u32| {
            named
                .get(name.as_bytes())
                .copied()
                .filter(|bytes| bytes.len() == length as usize)
                .unwrap_or_default()
        };
        let (rises, _) = layer("height", 4 * CORNERS * CORNERS).as_chunks();
        let heights = rises.iter().scan(0, |height: &mut i32, &rise| {
            *height = height.wrapping_add(i32::from_le_bytes(rise));
            Some((*height as f32 / HEIGHT_STEPS).clamp(-HIGHEST, HIGHEST))
        });
        Self {
            cover: layer("cover", SIDE * SIDE).into(),
            current: layer("current", 2 * SIDE * SIDE).into(),
            height: heights.collect(),
            depth: layer("depth", CORNERS * CORNERS)
                .iter()
                .map(|&depth| f32::from(depth) / DEPTH_STEPS)
                .collect(),
        }
    }

    pub fn has_heights(&self) -> bool {
        !self.height.is_empty()
    }

    /// `None` for a cover that this version does not know.
    pub fn cover(&self, area: Area, point: Vec2) -> Option<Cover> {
        COVERS.get(usize::from(*self.cover.get(square_at(area, point))?)).copied()
    }

    pub fn current(&self, area: Area, point: Vec2) -> Vec2 {
        let flow = self.current.as_chunks::<2>().0.get(square_at(area, point));
        flow.map_or(Vec2::ZERO, |flow| Vec2::from(flow.map(|along| f32::from(along as i8))) / CURRENT_STEPS)
    }

    pub fn height(&self, area: Area, point: Vec2) -> f32 {
        between_corners(&self.height, area, point)
    }

    pub fn depth(&self, area: Area, point: Vec2) -> f32 {
        between_corners(&self.depth, area, point)
    }
}

fn square_at(area: Area, point: Vec2) -> usize {
    let at = ((point - area.corner) * SIDE as f32 / area.side).as_uvec2();
    (at.y.min(SIDE - 1) * SIDE + at.x.min(SIDE - 1)) as usize
}

fn between_corners(values: &[f32], area: Area, point: Vec2) -> f32 {
    let at = (point - area.corner) * (CORNERS - 1) as f32 / area.side;
    let at = at.clamp(Vec2::ZERO, Vec2::splat(CORNERS as f32 - 1.001));
    let value = |right: u32, down: u32| {
        values.get(((at.y as u32 + down) * CORNERS + at.x as u32 + right) as usize).copied().unwrap_or(0.0)
    };
    let across = |down| value(0, down) + (value(1, down) - value(0, down)) * at.x.fract();
    across(0) + (across(1) - across(0)) * at.y.fract()
}

pub(super) fn pack(layers: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let entry = |(name, bytes): &(&str, Vec<u8>)| {
        [&[name.len() as u8], name.as_bytes(), &(bytes.len() as u32).to_le_bytes(), bytes].concat()
    };
    compress_to_vec(&layers.iter().map(entry).collect::<Vec<_>>().concat(), DEFLATE_LEVEL)
}

pub(super) fn unpack<T>(
    packed: &[u8],
    read: impl FnOnce(&BTreeMap<&[u8], &[u8]>) -> Decoded<T>,
) -> Decoded<T> {
    fn next<'a>(rest: &mut &'a [u8]) -> Option<(&'a [u8], &'a [u8])> {
        let letters = *rest.split_off_first()?;
        let name = rest.split_off(..usize::from(letters))?;
        let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
        Some((name, rest.split_off(..length as usize)?))
    }
    let plain =
        decompress_to_vec_with_limit(packed, LONGEST).map_err(|_| Malformed("the layers do not unpack"))?;
    let (mut rest, mut named) = (&plain[..], BTreeMap::new());
    while !rest.is_empty() {
        let (name, bytes) = next(&mut rest).ok_or(Malformed("a layer is cut short"))?;
        named.insert(name, bytes);
    }
    read(&named)
}
