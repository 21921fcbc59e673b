//! PNG. A picture with a palette gives its class numbers, and not its colours.

use super::{Cells, Header, LARGEST_BLOCK, Pixel, Raster, Values, Visit, cut_short, damaged, unpack_bits};
use crate::painting::is_opaque;
use crate::{RasterError, Result, check_dimensions, refused};
use png::{ColorType, DecodingError};
use std::fs::File;
use std::io::{BufReader, ErrorKind};

struct Picture {
    reader: png::Reader<BufReader<File>>,
    row: Row,
}

struct Row {
    width: u32,
    bits: u8,
    pixel: Pixel,
    /// For each grey or each entry of the palette, whether it is clear.
    is_clear: Vec<bool>,
    cells: Vec<f64>,
}

pub(super) fn open(file: BufReader<File>) -> Result<Raster> {
    let mut decoder = png::Decoder::new(file);
    let (width, height) = decoder.read_header_info().map_err(fault)?.size();
    check_dimensions(width, height)?;
    let reader = decoder.read_info().map_err(fault)?;
    let info = reader.info();
    let (bits, clear) = (info.bit_depth as u8, info.trns.as_deref().unwrap_or_default());
    let (values, is_clear) = match info.color_type {
        ColorType::Indexed => {
            let colours = info.palette.as_deref().unwrap_or_default().as_chunks().0.to_vec();
            (Values::Palette(colours), clear.iter().map(|&alpha| !is_opaque(alpha)).collect())
        }
        ColorType::Grayscale if !clear.is_empty() => {
            let grey = clear.iter().take(2).fold(0, |grey, &byte| grey << 8 | usize::from(byte));
            (Values::Numbers, (0..=grey).map(|other| other == grey).collect())
        }
        ColorType::Grayscale | ColorType::GrayscaleAlpha => (Values::Numbers, Vec::new()),
        ColorType::Rgb | ColorType::Rgba => (Values::Colours, Vec::new()),
    };
    let pixel = Pixel {
        samples: info.color_type.samples(),
        is_a_colour: matches!(values, Values::Colours),
        has_alpha: matches!(info.color_type, ColorType::GrayscaleAlpha | ColorType::Rgba),
        to_byte: if bits == 16 { 257.0 } else { 1.0 },
    };
    let row = Row { width, bits, pixel, is_clear, cells: Vec::new() };
    Ok(Raster { header: Header::new(width, height, values)?, cells: Box::new(Picture { reader, row }) })
}

impl Cells for Picture {
    fn scan(&mut self, visit: Visit) -> Result<()> {
        if self.reader.info().interlaced {
            let size = self.reader.output_buffer_size().filter(|&size| size <= LARGEST_BLOCK);
            let mut whole = vec![
                0;
                size.ok_or_else(|| refused(
                    "it is too large for an interlaced PNG; save it without interlacing"
                ))?
            ];
            let line_size = self.reader.next_frame(&mut whole).map_err(fault)?.line_size;
            return (0..)
                .zip(whole.chunks(line_size))
                .try_for_each(|(y, bytes)| visit(0, y, self.row.read(bytes)));
        }
        for y in 0..self.reader.info().height {
            let bytes = self.reader.next_row().map_err(fault)?.ok_or_else(cut_short)?;
            visit(0, y, self.row.read(bytes.data()))?;
        }
        self.reader.finish().map_err(fault)
    }
}

impl Row {
    fn read(&mut self, bytes: &[u8]) -> &mut [f64] {
        self.cells.clear();
        match self.bits {
            16 => {
                self.cells.extend(bytes.as_chunks().0.iter().map(|&pair| f64::from(u16::from_be_bytes(pair))))
            }
            8 => self.cells.extend(bytes.iter().map(|&byte| f64::from(byte))),
            bits => self.cells.extend(unpack_bits(bytes, bits)),
        }
        self.pixel.gather(&mut self.cells, self.width);
        let clear = self.cells.iter_mut().filter(|cell| self.is_clear.get(**cell as usize) == Some(&true));
        clear.for_each(|cell| *cell = f64::NAN);
        &mut self.cells
    }
}

fn fault(cause: DecodingError) -> RasterError {
    match cause {
        DecodingError::IoError(cause) if cause.kind() == ErrorKind::UnexpectedEof => cut_short(),
        other => damaged(other),
    }
}
