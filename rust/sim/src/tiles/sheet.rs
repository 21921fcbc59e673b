//! Which tile lies beside which, on a bounded map or a torus.

use super::Land;
use glam::{IVec2, Vec2};

/// The tile that a spread never reached has this for its source.
pub(crate) const NOWHERE: u32 = u32::MAX;

/// A straight step and a diagonal one, in fifths of a tile.
const STEP_COSTS: [usize; 2] = [5, 7];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub columns: u32,
    pub rows: u32,
    pub torus: bool,
}

/// For each tile, the nearest of some sources, and the length of the way from there.
pub(crate) struct Spread {
    pub source: Vec<u32>,
    fifths: Vec<u32>,
}

impl Spread {
    /// In tiles. It is huge where no source was reached.
    pub fn distance(&self, tile: usize) -> f32 {
        self.fifths[tile] as f32 / STEP_COSTS[0] as f32
    }
}

impl Sheet {
    /// The four straight steps, and then the diagonal one after each of them.
    pub const STEPS: [IVec2; 8] = [
        IVec2::new(1, 0),
        IVec2::new(0, 1),
        IVec2::new(-1, 0),
        IVec2::new(0, -1),
        IVec2::new(1, 1),
        IVec2::new(-1, 1),
        IVec2::new(-1, -1),
        IVec2::new(1, -1),
    ];

    pub fn of(land: &Land, torus: bool) -> Self {
        Self { columns: land.columns, rows: land.rows, torus }
    }

    pub fn len(self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline]
    pub fn extent(self) -> IVec2 {
        IVec2::new(self.columns as i32, self.rows as i32)
    }

    #[inline]
    pub fn spot(self, tile: usize) -> IVec2 {
        IVec2::new((tile as u32 % self.columns) as i32, (tile as u32 / self.columns) as i32)
    }

    #[inline]
    pub fn centre(self, tile: usize) -> Vec2 {
        self.spot(tile).as_vec2() + 0.5
    }

    /// `None` beyond an edge.
    #[inline]
    pub fn tile(self, spot: IVec2) -> Option<usize> {
        let is_inside = (spot.x as u32) < self.columns && (spot.y as u32) < self.rows;
        let spot = if is_inside { spot } else { self.torus.then(|| spot.rem_euclid(self.extent()))? };
        Some(spot.y as usize * self.columns as usize + spot.x as usize)
    }

    /// Beyond an edge, the tile on that edge.
    #[inline]
    pub fn nearest_tile(self, spot: IVec2) -> usize {
        self.tile(spot).unwrap_or_else(|| self.tile_at(spot.as_vec2()))
    }

    /// For a point on the map.
    #[inline]
    pub fn tile_at(self, point: Vec2) -> usize {
        ((point.y as u32).min(self.rows - 1) * self.columns + (point.x as u32).min(self.columns - 1)) as usize
    }

    /// In the order of [`Self::STEPS`].
    #[inline]
    pub fn neighbours(self, tile: usize) -> [Option<usize>; 8] {
        let spot = self.spot(tile);
        Self::STEPS.map(|step| self.tile(spot + step))
    }

    pub fn is_on_an_edge(self, tile: usize) -> bool {
        self.neighbours(tile).contains(&None)
    }

    pub fn each<T>(self, of_tile: impl FnMut(usize) -> T) -> Vec<T> {
        (0..self.len()).map(of_tile).collect()
    }

    /// How steeply some values rise along x and along y.
    pub fn slope(self, values: &[f32], tile: usize) -> Vec2 {
        let spot = self.spot(tile);
        let rise = |step| values[self.nearest_tile(spot + step)] - values[self.nearest_tile(spot - step)];
        Vec2::new(rise(IVec2::X), rise(IVec2::Y)) / 2.0
    }

    /// Each value mixed with those of its eight neighbours.
    pub fn blurred(self, values: &[f32]) -> Vec<f32> {
        let pass = |values: &[f32], step: IVec2| {
            self.each(|tile| {
                let beside = |step| values[self.nearest_tile(self.spot(tile) + step)];
                0.5 * values[tile] + 0.25 * (beside(step) + beside(-step))
            })
        };
        pass(&pass(values, IVec2::X), IVec2::Y)
    }

    /// Spreads from the sources through the open tiles, and cuts no corner of the others.
    pub fn spread(self, is_a_source: impl Fn(usize) -> bool, is_open: impl Fn(usize) -> bool) -> Spread {
        const BUCKETS: usize = STEP_COSTS[1] + 1;
        let source = self.each(|tile| if is_a_source(tile) { tile as u32 } else { NOWHERE });
        let fifths = source.iter().map(|&source| if source == NOWHERE { u32::MAX } else { 0 }).collect();
        let mut spread = Spread { source, fifths };
        let mut waiting: [Vec<u32>; BUCKETS] = Default::default();
        waiting[0].extend(spread.source.iter().filter(|&&source| source != NOWHERE));
        let mut gone = 0;
        while waiting.iter().any(|tiles| !tiles.is_empty()) {
            for tile in std::mem::take(&mut waiting[gone % BUCKETS]).into_iter().map(|tile| tile as usize) {
                if spread.fifths[tile] as usize != gone {
                    continue;
                }
                let open = self.neighbours(tile).map(|next| next.filter(|&next| is_open(next)));
                for (nth, next) in open.into_iter().enumerate() {
                    let is_free = nth < 4 || open[nth - 4].and(open[(nth + 1) % 4]).is_some();
                    let cost = gone + STEP_COSTS[nth / 4];
                    if let Some(next) = next.filter(|&next| is_free && (cost as u32) < spread.fifths[next]) {
                        (spread.fifths[next], spread.source[next]) = (cost as u32, spread.source[tile]);
                        waiting[cost % BUCKETS].push(next as u32);
                    }
                }
            }
            gone += 1;
        }
        spread
    }
}
