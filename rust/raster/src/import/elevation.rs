//! The height of each tile, from a raster that may have another grid and another projection.

use crate::Result;
use crate::read::{Raster, Values};

/// Anything lower or higher is a mark for no data that the file did not declare.
const ON_EARTH: std::ops::Range<f64> = -9998.0..1e5;
/// A tile's height is the mean of this many samples along each side.
const SAMPLES: u32 = 3;
const MOST_BLOCKS: f64 = 4096.0;

/// `centres` gives each tile's centre in the raster's cells, by rows of `columns`. A tile with no data is `None`.
pub(super) fn sample(
    raster: Raster,
    centres: &[Option<[f64; 2]>],
    columns: usize,
) -> Result<Vec<Option<f64>>> {
    let footprint = footprint(centres, columns);
    let blocks = Blocks::read(raster, centres, footprint)?;
    let offset =
        |nth: u32, axis: usize| footprint[axis] * ((f64::from(nth) + 0.5) / f64::from(SAMPLES) - 0.5);
    let height = |[x, y]: [f64; 2]| {
        let points =
            (0..SAMPLES * SAMPLES).map(|nth| [x + offset(nth % SAMPLES, 0), y + offset(nth / SAMPLES, 1)]);
        weighted_mean(points.filter_map(|point| Some((blocks.at(point)?, 1.0))))
    };
    Ok(centres.iter().map(|centre| height((*centre)?)).collect())
}

/// About how many cells a tile spans along each of the raster's axes.
fn footprint(centres: &[Option<[f64; 2]>], columns: usize) -> [f64; 2] {
    [0, 1].map(|axis| {
        let mean_step =
            |apart: usize| {
                let pairs = (0..centres.len() - apart).filter(|tile| apart > 1 || (tile + 1) % columns != 0);
                weighted_mean(pairs.filter_map(|tile| {
                    Some(((centres[tile + apart]?[axis] - centres[tile]?[axis]).abs(), 1.0))
                }))
            };
        mean_step(1).unwrap_or(0.0).hypot(mean_step(columns).unwrap_or(0.0))
    })
}

/// The part of a raster that lies under the land, averaged over blocks of cells that are smaller than a tile.
struct Blocks {
    /// The first cell of that part, and the one after its last.
    start: [u32; 2],
    end: [u32; 2],
    cells_each: [u32; 2],
    columns: usize,
    sums: Vec<(f64, u32)>,
}

impl Blocks {
    fn read(raster: Raster, centres: &[Option<[f64; 2]>], footprint: [f64; 2]) -> Result<Self> {
        let (limits, values) = ([raster.header.width, raster.header.height], raster.header.values.clone());
        let along = |axis: usize| centres.iter().flatten().map(move |centre| centre[axis]);
        let margin = footprint.map(|cells| cells + 2.0);
        let start = [0, 1]
            .map(|axis| ((along(axis).fold(f64::MAX, f64::min) - margin[axis]) as u32).min(limits[axis]));
        let end = [0, 1].map(|axis| {
            ((along(axis).fold(0.0, f64::max) + margin[axis]) as u32).clamp(start[axis], limits[axis])
        });
        let cells_each = [0, 1].map(|axis| {
            let fewest = (f64::from(end[axis] - start[axis]) / MOST_BLOCKS).ceil().max(1.0);
            (footprint[axis] / f64::from(SAMPLES)).max(fewest) as u32
        });
        let [columns, rows] =
            [0, 1].map(|axis| (end[axis] - start[axis]).div_ceil(cells_each[axis]) as usize);
        let mut sums = vec![(0.0, 0); columns * rows];
        raster.scan(|left, y, cells| {
            if !(start[1]..end[1]).contains(&y) {
                return Ok(());
            }
            let row = &mut sums[((y - start[1]) / cells_each[1]) as usize * columns..];
            for (x, &cell) in (left..).zip(cells).filter(|(x, _)| (start[0]..end[0]).contains(x)) {
                let height = match values {
                    Values::Colours => values
                        .colour(cell)
                        .map_or(f64::NAN, |colour| colour.map(f64::from).iter().sum::<f64>() / 3.0),
                    _ => cell,
                };
                if ON_EARTH.contains(&height) {
                    let (sum, count) = &mut row[((x - start[0]) / cells_each[0]) as usize];
                    (*sum, *count) = (*sum + height, *count + 1);
                }
            }
            Ok(())
        })?;
        Ok(Self { start, end, cells_each, columns, sums })
    }

    /// Between the centres of the four nearest blocks, of which any with no data is left out.
    fn at(&self, point: [f64; 2]) -> Option<f64> {
        if !(0..2).all(|axis| (f64::from(self.start[axis])..f64::from(self.end[axis])).contains(&point[axis]))
        {
            return None;
        }
        let [x, y] = [0, 1]
            .map(|axis| (point[axis] - f64::from(self.start[axis])) / f64::from(self.cells_each[axis]) - 0.5);
        weighted_mean([(0.0, 0.0), (1.0, 0.0), (0.0, 1.0), (1.0, 1.0)].into_iter().filter_map(
            |(right, down)| {
                let (column, row) = (x.floor() + right, y.floor() + down);
                let is_inside = row >= 0.0 && (0.0..self.columns as f64).contains(&column);
                let &(sum, count) = self
                    .sums
                    .get(row as usize * self.columns + column as usize)
                    .filter(|block| is_inside && block.1 > 0)?;
                Some((sum / f64::from(count), (1.0 - (x - column).abs()) * (1.0 - (y - row).abs())))
            },
        ))
    }
}

pub(super) fn weighted_mean(values: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (sum, weights) =
        values.fold((0.0, 0.0), |(sum, weights), (value, weight)| (sum + value * weight, weights + weight));
    (weights > 0.0).then(|| sum / weights)
}
