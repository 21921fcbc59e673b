//! The part of the map whose ground is in hand.

use weald_sim::Vec2;
use weald_sim::settings::Map;

pub(super) const CHUNK: u32 = 16;
/// The side of the largest region. A view wider than this shows no land at its edges.
const WIDEST: u32 = 768;

/// A rectangle of whole chunks, in tiles. It may overhang a bounded map's far edges. On a torus it carries on
/// from the near ones, and holds no tile twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    /// The side of the map, if it is a torus.
    lap: Option<u32>,
}

impl Region {
    /// The chunks between two positions, or the nearest one if they are off the map.
    pub(super) fn between([low, high]: [Vec2; 2], map: &Map, (columns, rows): (u32, u32)) -> Self {
        let span = if map.torus { wrapped_span } else { bounded_span };
        let ((x, width), (y, height)) = (span(low.x, high.x, columns), span(low.y, high.y, rows));
        Self { x, y, width, height, lap: map.torus.then_some(map.size) }
    }

    pub fn area(self) -> usize {
        (self.width * self.height) as usize
    }

    pub(super) fn covers(self, other: Self) -> bool {
        let (x, y) = self.offset(other.x, other.y);
        let fits = |offset: u32, length: u32, room: u32| {
            Some(room) == self.lap || offset.saturating_add(length) <= room
        };
        fits(x, other.width, self.width) && fits(y, other.height, self.height)
    }

    /// How far a tile is from the region's corner.
    pub(super) fn offset(self, x: u32, y: u32) -> (u32, u32) {
        let along = |tile: u32, first: u32| match self.lap {
            Some(lap) => (tile + lap - first) % lap,
            None => tile.wrapping_sub(first),
        };
        (along(x, self.x), along(y, self.y))
    }

    /// Where a tile is in a row-by-row array of the region.
    pub fn index(self, x: u32, y: u32) -> Option<usize> {
        let (x, y) = self.offset(x, y);
        (x < self.width && y < self.height).then(|| (y * self.width + x) as usize)
    }

    pub fn tiles(self) -> impl Iterator<Item = (u32, u32)> {
        self.line(self.y, self.height).flat_map(move |y| self.line(self.x, self.width).map(move |x| (x, y)))
    }

    pub(super) fn chunk_corners(self) -> impl Iterator<Item = (u32, u32)> {
        let corners = move |first, length| self.line(first, length).filter(|tile| tile % CHUNK == 0);
        corners(self.y, self.height).flat_map(move |y| corners(self.x, self.width).map(move |x| (x, y)))
    }

    /// How many tiles of the chunk that starts at `corner` it holds, along one axis.
    pub(super) fn chunk_length(self, corner: u32) -> u32 {
        self.lap.map_or(CHUNK, |lap| CHUNK.min(lap - corner))
    }

    fn line(self, first: u32, length: u32) -> impl Iterator<Item = u32> {
        let lap = self.lap.unwrap_or(u32::MAX);
        (first..first + length).map(move |tile| if tile < lap { tile } else { tile - lap })
    }
}

fn bounded_span(low: f32, high: f32, size: u32) -> (u32, u32) {
    let [first, last] = [low, high].map(|tile| (tile as u32).min(size - 1) / CHUNK);
    let count = last.saturating_sub(first) + 1;
    let excess = count.saturating_sub(WIDEST / CHUNK);
    ((first + excess / 2) * CHUNK, (count - excess) * CHUNK)
}

fn wrapped_span(low: f32, high: f32, size: u32) -> (u32, u32) {
    let start = (low.rem_euclid(size as f32) as u32).min(size - 1);
    let first = start / CHUNK * CHUNK;
    let last = start + ((high - low) as u32).min(WIDEST) + 1;
    // The last chunk of each lap may be a narrow one.
    let end = last / size * size + (last % size + 1).next_multiple_of(CHUNK).min(size);
    if end - first >= size { (0, size) } else { (first, end - first) }
}
