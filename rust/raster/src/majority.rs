//! Gives each tile the class that covers most of it. Classes are never blended, and cells may come in any order.

use crate::{Result, refused};
use weald_sim::Land;

const SMALLEST: u32 = 8;
const NARROWEST: u32 = 2;

/// The columns and rows of a land with `size` tiles along its longer side.
pub(crate) fn extent(size: u32, width_over_height: f64) -> Result<(u32, u32)> {
    if !(SMALLEST..=Land::LARGEST).contains(&size) {
        return Err(refused(format!(
            "the size of a land is from {SMALLEST} to {} tiles, not {size}",
            Land::LARGEST
        )));
    }
    let side = |share: f64| ((f64::from(size) * share.min(1.0)).round() as u32).max(NARROWEST);
    Ok((side(width_over_height), side(1.0 / width_over_height)))
}

pub(crate) struct Votes<const CLASSES: usize> {
    /// For each column and each row of cells, the tiles that it overlaps and by how much.
    across: Vec<Vec<(u32, u32)>>,
    down: Vec<Vec<(u32, u32)>>,
    columns: usize,
    /// The area of each class in each tile. A whole tile has the raster's width times its height.
    areas: Vec<[u32; CLASSES]>,
}

impl<const CLASSES: usize> Votes<CLASSES> {
    pub fn new((width, height): (u32, u32), (columns, rows): (u32, u32)) -> Self {
        Self {
            across: overlaps(width, columns),
            down: overlaps(height, rows),
            columns: columns as usize,
            areas: vec![[0; CLASSES]; (columns * rows) as usize],
        }
    }

    #[inline]
    pub fn add(&mut self, x: u32, y: u32, class: usize) {
        for &(row, tall) in &self.down[y as usize] {
            for &(column, wide) in &self.across[x as usize] {
                self.areas[row as usize * self.columns + column as usize][class] += wide * tall;
            }
        }
    }

    /// By rows. Each tile's class, the first in a tie, with the areas of them all.
    pub fn winners(&self) -> impl Iterator<Item = (usize, &[u32; CLASSES])> {
        self.areas
            .iter()
            .map(|areas| ((0..CLASSES).rev().max_by_key(|&class| areas[class]).unwrap_or(0), areas))
    }
}

/// Lengths are in units of which a cell has `tiles` and a tile has `cells`, so that all are whole.
fn overlaps(cells: u32, tiles: u32) -> Vec<Vec<(u32, u32)>> {
    let of_cell = |cell: u32| {
        let (start, end) = (cell * tiles, (cell + 1) * tiles);
        let touched = start / cells..end.div_ceil(cells);
        touched.map(|tile| (tile, end.min((tile + 1) * cells) - start.max(tile * cells))).collect()
    };
    (0..cells).map(of_cell).collect()
}
