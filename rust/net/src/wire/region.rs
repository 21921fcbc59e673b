//! The part of the map that a viewer gets frames of.

use weald_sim::Vec2;

/// Tiles along each side of a cell.
pub const CELL: u32 = 16;

/// A column and a row of cells.
pub type Cell = (u16, u16);

/// A rectangle of cells. Past the map's far edge it goes on from the near one, as a torus does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Region {
    columns: Span,
    rows: Span,
    /// Cells along each side of the map.
    side: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Span {
    first: u16,
    count: u16,
}

impl Span {
    fn place(self, line: u16, side: u16) -> Option<usize> {
        let place = if line >= self.first { line - self.first } else { line + side - self.first };
        (line < side && place < self.count).then_some(place.into())
    }
}

impl Region {
    /// The most cells along each side.
    const WIDEST: u16 = 16;
    pub(crate) const WIDEST_TILES: u32 = Self::WIDEST as u32 * CELL;

    /// The cells under the tiles from `min` to `max`, or those at their middle if they are too many.
    pub(crate) fn covering(min: Vec2, max: Vec2, size: u32, torus: bool) -> Self {
        let side = size.div_ceil(CELL) as u16;
        let span = |low: f32, high: f32| {
            let (size, cell) = (size as f32, CELL as f32);
            let (low, high) = if torus { (low, high) } else { (low.clamp(0.0, size), high.clamp(0.0, size)) };
            let spare =
                if side > Self::WIDEST { high - low - f32::from(Self::WIDEST - 2) * cell } else { 0.0 };
            let (low, high) = (low + spare.max(0.0) / 2.0, high - spare.max(0.0) / 2.0);
            let line = |tile: f32| {
                (((if torus { tile.rem_euclid(size) } else { tile }) / cell) as u16).min(side - 1)
            };
            if side <= Self::WIDEST && torus && high - low >= size - cell {
                return Span { first: 0, count: side };
            }
            Span { first: line(low), count: ((line(high) + side - line(low)) % side + 1).min(Self::WIDEST) }
        };
        Self { columns: span(min.x, max.x), rows: span(min.y, max.y), side }
    }

    /// `None` unless the numbers name a region of a map of this size.
    pub(crate) fn from_numbers([column, row, columns, rows]: [u16; 4], size: u32) -> Option<Self> {
        let side = size.div_ceil(CELL) as u16;
        let span = |first, count| {
            (first < side && (1..=side.min(Self::WIDEST)).contains(&count)).then_some(Span { first, count })
        };
        Some(Self { columns: span(column, columns)?, rows: span(row, rows)?, side })
    }

    pub(crate) fn numbers(self) -> [u16; 4] {
        [self.columns.first, self.rows.first, self.columns.count, self.rows.count]
    }

    /// Row by row.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let lines = move |span: Span| (0..span.count).map(move |step| (span.first + step) % self.side);
        lines(self.rows).flat_map(move |row| lines(self.columns).map(move |column| (column, row)))
    }

    /// Where a cell comes in [`Self::cells`].
    pub(crate) fn place(self, (column, row): Cell) -> Option<usize> {
        let across = self.columns.place(column, self.side)?;
        Some(self.rows.place(row, self.side)? * usize::from(self.columns.count) + across)
    }

    pub(crate) fn cell_of(position: Vec2) -> Cell {
        ((position.x / CELL as f32) as u16, (position.y / CELL as f32) as u16)
    }

    /// Whether its viewer is so far up that it may soon want the density map.
    pub(crate) fn is_wide(self) -> bool {
        self.numbers()[2..].iter().any(|&cells| cells >= Self::WIDEST / 2)
    }

    pub fn contains(self, position: Vec2) -> bool {
        self.place(Self::cell_of(position)).is_some()
    }
}
