//! Raster files, read a stretch of a row at a time, so that memory does not grow with their size.

mod ascii;
mod geotiff;
mod picture;
mod sidecars;

use crate::{Crs, RasterError, Result, check_dimensions, refused};
use std::fmt::Display;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

/// The most that is unpacked at once, for a file that cannot be read by rows.
const LARGEST_BLOCK: usize = 1 << 30;

pub(crate) struct Raster {
    pub header: Header,
    cells: Box<dyn Cells>,
}

#[derive(Clone)]
pub(crate) struct Header {
    pub width: u32,
    pub height: u32,
    pub values: Values,
    pub grid: Option<Grid>,
    pub crs: Option<Crs>,
}

/// What a raster's numbers stand for. A cell with no data is NaN in all of them.
#[derive(Clone)]
pub(crate) enum Values {
    Numbers,
    /// Numbers that have these colours.
    Palette(Vec<[u8; 3]>),
    /// Each is 0xRRGGBB.
    Colours,
}

/// The coordinates of a raster's first corner, and what one cell along each axis adds to them.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub corner: [f64; 2],
    pub cell: [f64; 2],
}

/// It is given the column and the row at which a stretch of cells begins.
type Visit<'a> = &'a mut dyn FnMut(u32, u32, &mut [f64]) -> Result<()>;

trait Cells {
    fn scan(&mut self, visit: Visit) -> Result<()>;
}

impl Raster {
    /// Reads only the header. The format is known by the file's first bytes.
    pub fn open(path: &Path) -> Result<Self> {
        let mut file = BufReader::new(File::open(path).map_err(unreadable)?);
        let mut raster = match file.fill_buf().map_err(unreadable)? {
            [] => Err(refused("the file is empty")),
            [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => geotiff::open(file),
            [0x89, b'P', b'N', b'G', ..] => picture::open(file),
            start if ascii::begins(start) => ascii::open(file),
            _ => Err(refused("this is not a GeoTIFF, a PNG or an ESRI ASCII grid; save it as one of those")),
        }?;
        sidecars::consult(path, &mut raster.header)?;
        let is_sound = |Grid { corner, cell }| {
            corner.iter().all(|at| at.abs() < 1e15)
                && cell.iter().all(|size| (1e-15..1e15).contains(&size.abs()))
        };
        if !raster.header.grid.is_none_or(is_sound) {
            return Err(damaged("its corner or the size of its cells is not a usable number"));
        }
        Ok(raster)
    }

    /// Visits every cell once, with columns from the west and rows from the north, however the file stores them.
    pub fn scan(mut self, mut visit: impl FnMut(u32, u32, &[f64]) -> Result<()>) -> Result<()> {
        let Header { width, height, grid, .. } = self.header;
        let [east, north] = grid.map_or([1.0, -1.0], |grid| grid.cell);
        self.cells.scan(&mut |mut x, y, cells| {
            if east < 0.0 {
                cells.reverse();
                x = width - x - cells.len() as u32;
            }
            visit(x, if north > 0.0 { height - 1 - y } else { y }, cells)
        })
    }
}

impl Header {
    fn new(width: u32, height: u32, values: Values) -> Result<Self> {
        check_dimensions(width, height).map(|()| Self { width, height, values, grid: None, crs: None })
    }

    /// In the order in which [`Raster::scan`] gives the cells.
    pub fn grid_from_north_west(&self) -> Option<Grid> {
        let Grid { corner: [x, y], cell: [east, north] } = self.grid?;
        let (far_x, far_y) = (x + east * f64::from(self.width), y + north * f64::from(self.height));
        Some(Grid { corner: [x.min(far_x), y.max(far_y)], cell: [east.abs(), -north.abs()] })
    }
}

impl Values {
    pub fn colour(&self, value: f64) -> Option<[u8; 3]> {
        match self {
            Self::Palette(colours) if value >= 0.0 => colours.get(value as usize).copied(),
            Self::Colours if value >= 0.0 => (value as u32).to_be_bytes().last_chunk().copied(),
            _ => None,
        }
    }
}

impl Grid {
    /// From the six numbers of an affine transform: for x and then for y, what a column adds, what a row adds, and the corner.
    fn unless_rotated(
        [east, east_by_row, x]: [f64; 3],
        [north_by_column, north, y]: [f64; 3],
    ) -> Result<Self> {
        if east_by_row.abs() > 1e-9 * east.abs() || north_by_column.abs() > 1e-9 * north.abs() {
            return Err(refused(
                "its grid is rotated; turn it so that north is up, as `gdalwarp IN OUT` does",
            ));
        }
        Ok(Self { corner: [x, y], cell: [east, north] })
    }

    /// For a corner that is really the centre of the first cell.
    fn moved_to_corner(self) -> Self {
        Self { corner: [0, 1].map(|axis| self.corner[axis] - self.cell[axis] / 2.0), ..self }
    }
}

/// Samples of 1, 2 or 4 bits, each byte's highest first.
fn unpack_bits(bytes: &[u8], bits: u8) -> impl Iterator<Item = f64> {
    bytes.iter().flat_map(move |byte| {
        (0..8 / bits).rev().map(move |place| f64::from(byte >> (place * bits) & ((1 << bits) - 1)))
    })
}

/// How the samples of one pixel make a cell.
#[derive(Clone, Copy)]
struct Pixel {
    samples: usize,
    is_a_colour: bool,
    /// Whether its last sample says how opaque it is.
    has_alpha: bool,
    /// What a sample is divided by to fit in a byte.
    to_byte: f64,
}

impl Pixel {
    fn cell(&self, samples: &[f64]) -> f64 {
        let byte = |sample: usize| (samples[sample] / self.to_byte) as u8;
        let alpha = self.samples - 1;
        // A faint stroke of paint is no paint, but a number is missing only where it is wholly clear.
        let is_clear =
            if self.is_a_colour { !crate::painting::is_opaque(byte(alpha)) } else { samples[alpha] == 0.0 };
        if self.has_alpha && is_clear {
            f64::NAN
        } else if self.is_a_colour {
            u32::from_be_bytes([0, byte(0), byte(1), byte(2)]).into()
        } else {
            samples[0]
        }
    }

    /// Turns a row's samples into its cells, in place.
    fn gather(&self, row: &mut Vec<f64>, width: u32) {
        if self.samples > 1 {
            for x in 0..row.len() / self.samples {
                row[x] = self.cell(&row[x * self.samples..][..self.samples]);
            }
        }
        row.truncate(width as usize);
    }
}

/// Files often give the mark with fewer digits than their cells have, or with more.
fn blank_out(row: &mut [f64], no_data: Option<f64>) {
    if let Some(mark) = no_data {
        row.iter_mut().filter(|cell| **cell as f32 == mark as f32).for_each(|cell| *cell = f64::NAN);
    }
}

fn unreadable(cause: std::io::Error) -> RasterError {
    refused(format!("cannot read it: {cause}"))
}

fn damaged(cause: impl Display) -> RasterError {
    refused(format!("the file is damaged: {cause}"))
}

fn cut_short() -> RasterError {
    damaged("it is cut short")
}
