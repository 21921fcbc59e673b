//! TIFF, in strips or tiles, with the place that GeoTIFF's tags give it. Only its first band is read, unless it is in colour.

use super::{Cells, Grid, Header, LARGEST_BLOCK, Pixel, Raster, Values, Visit};
use super::{blank_out, cut_short, damaged, unpack_bits, unreadable};
use crate::crs::geo_keys::GeoKeys;
use crate::{LARGEST, RasterError, Result, refused};
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use tiff::decoder::{ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{TiffError, TiffResult, TiffUnsupportedError};

const BLACK_IS_ZERO: u16 = 1;
const RGB: u16 = 2;
const PALETTE: u16 = 3;
const MOST_BANDS: usize = 64;
const REWRITE: &str =
    "`gdal_translate -co COMPRESS=DEFLATE -co TILED=YES -co INTERLEAVE=PIXEL IN OUT` rewrites it";

struct Tiff {
    decoder: Decoder<AsGrey>,
    width: u32,
    height: u32,
    bits: u8,
    pixel: Pixel,
    no_data: Option<f64>,
    /// Of each strip or tile. GDAL stores none for one that has no data.
    stored_bytes: Vec<u64>,
}

pub(super) fn open(mut file: BufReader<File>) -> Result<Raster> {
    let length = file.get_ref().metadata().map_err(unreadable)?.len();
    let (interpretation, its_byte) = find_interpretation(&mut file).map_err(|cause| fault(cause.into()))?;
    file.rewind().map_err(unreadable)?;
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (LARGEST_BLOCK, 2 * LARGEST_BLOCK);
    if interpretation > PALETTE {
        return Err(refused("its colours are neither RGB nor a palette; save it as one of those"));
    }
    let file = AsGrey { file, position: 0, replaced: (interpretation != RGB).then_some(its_byte) };
    let mut decoder = Decoder::new(file).map_err(fault)?.with_limits(limits);
    let (width, height) = decoder.dimensions().map_err(fault)?;
    let values = match interpretation {
        RGB => Values::Colours,
        PALETTE => Values::Palette(palette(&decoder.get_tag_u16_vec(Tag::ColorMap).map_err(fault)?)),
        _ => Values::Numbers,
    };
    let mut header = Header::new(width, height, values)?;
    locate(&mut decoder, &mut header)?;
    let (bits, pixel) = pixel(&mut decoder, interpretation == RGB)?;
    let (offsets, stored_bytes) = blocks(&mut decoder).map_err(fault)?;
    if offsets.iter().zip(&stored_bytes).any(|(offset, bytes)| offset.saturating_add(*bytes) > length) {
        return Err(cut_short());
    }
    let no_data =
        decoder.get_tag_ascii_string(Tag::GdalNodata).ok().and_then(|text| text.trim().parse().ok());
    let no_data = no_data.filter(|_| !pixel.is_a_colour);
    Ok(Raster {
        header,
        cells: Box::new(Tiff { decoder, width, height, bits, pixel, no_data, stored_bytes }),
    })
}

/// All the reds come first, then the greens and then the blues.
fn palette(map: &[u16]) -> Vec<[u8; 3]> {
    let entries = map.len() / 3;
    (0..entries).map(|entry| [0, 1, 2].map(|channel| (map[channel * entries + entry] >> 8) as u8)).collect()
}

fn locate(decoder: &mut Decoder<AsGrey>, header: &mut Header) -> Result<()> {
    let directory = decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let mut numbers = |tag| {
        decoder
            .get_tag_f64_vec(tag)
            .or_else(|_| decoder.get_tag_f64(tag).map(|only| vec![only]))
            .unwrap_or_default()
    };
    let keys = GeoKeys::from_tags(&directory, &numbers(Tag::GeoDoubleParamsTag));
    let tags = [Tag::ModelTransformationTag, Tag::ModelPixelScaleTag, Tag::ModelTiepointTag].map(numbers);
    let grid = match tags.each_ref().map(Vec::as_slice) {
        [&[east, east_by_row, _, x, north_by_column, north, _, y, ..], _, _] => {
            Some(Grid::unless_rotated([east, east_by_row, x], [north_by_column, north, y])?)
        }
        [_, &[east, south, ..], &[column, row, _, x, y, ..]] => {
            Some(Grid { corner: [x - column * east, y + row * south], cell: [east, -south] })
        }
        _ => None,
    };
    header.grid = grid.map(|grid| if keys.locates_centres() { grid.moved_to_corner() } else { grid });
    header.crs = keys.crs();
    Ok(())
}

fn pixel(decoder: &mut Decoder<AsGrey>, is_a_colour: bool) -> Result<(u8, Pixel)> {
    let layout = decoder.colortype().map_err(fault)?;
    let (bits, (block_width, block_height)) = (layout.bit_depth(), decoder.chunk_dimensions());
    let has_planes = decoder.get_tag_u32(Tag::PlanarConfiguration).is_ok_and(|layout| layout == 2);
    let samples = if has_planes { 1 } else { usize::from(layout.num_samples()) };
    let is_tiled = decoder.get_chunk_type() == ChunkType::Tile;
    if !bits.is_power_of_two()
        || samples > MOST_BANDS
        || (is_a_colour && samples < 3)
        || (is_tiled && block_width.max(block_height) > 2 * LARGEST)
    {
        return Err(refused(format!("Weald cannot read the way that its cells are stored; {REWRITE}")));
    }
    let extra = decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples).map_err(fault)?.unwrap_or_default();
    let has_alpha = matches!(extra[..], [1 | 2]) && samples > 1;
    Ok((
        bits,
        Pixel {
            samples,
            is_a_colour,
            has_alpha,
            to_byte: if bits == 16 && is_a_colour { 257.0 } else { 1.0 },
        },
    ))
}

/// Where each strip or tile is, and how long.
fn blocks(decoder: &mut Decoder<AsGrey>) -> TiffResult<(Vec<u64>, Vec<u64>)> {
    let (offsets, lengths) = match decoder.get_chunk_type() {
        ChunkType::Strip => (Tag::StripOffsets, Tag::StripByteCounts),
        ChunkType::Tile => (Tag::TileOffsets, Tag::TileByteCounts),
    };
    Ok((decoder.get_tag_u64_vec(offsets)?, decoder.get_tag_u64_vec(lengths)?))
}

impl Cells for Tiff {
    fn scan(&mut self, visit: Visit) -> Result<()> {
        let (block_width, block_height) = self.decoder.chunk_dimensions();
        let (across, mut row) = (self.width.div_ceil(block_width), Vec::new());
        for block in 0..across * self.height.div_ceil(block_height) {
            let (left, top) = (block % across * block_width, block / across * block_height);
            let (width, height) = (block_width.min(self.width - left), block_height.min(self.height - top));
            let is_stored = self.stored_bytes.get(block as usize) != Some(&0);
            let samples = is_stored.then(|| self.decoder.read_chunk(block)).transpose().map_err(fault)?;
            for y in 0..height {
                row.clear();
                match &samples {
                    Some(samples) => {
                        self.read_row(samples, y as usize, width as usize * self.pixel.samples, &mut row)?;
                        self.pixel.gather(&mut row, width);
                    }
                    None => row.resize(width as usize, self.no_data.unwrap_or(0.0)),
                }
                blank_out(&mut row, self.no_data);
                visit(left, top + y, &mut row)?;
            }
        }
        Ok(())
    }
}

impl Tiff {
    fn read_row(&self, block: &DecodingResult, y: usize, samples: usize, row: &mut Vec<f64>) -> Result<()> {
        fn nth<T>(all: &[T], y: usize, length: usize) -> Result<&[T]> {
            all.chunks_exact(length).nth(y).ok_or_else(cut_short)
        }
        macro_rules! widen {
            ($($kind:ident)*) => {
                match block {
                    DecodingResult::U8(bytes) if self.bits < 8 => {
                        row.extend(unpack_bits(nth(bytes, y, (samples * usize::from(self.bits)).div_ceil(8))?, self.bits));
                    }
                    DecodingResult::F16(all) => row.extend(nth(all, y, samples)?.iter().map(|sample| sample.to_f64())),
                    DecodingResult::F64(all) => row.extend(nth(all, y, samples)?),
                    $(DecodingResult::$kind(all) => row.extend(nth(all, y, samples)?.iter().map(|&sample| sample as f64)),)*
                }
            };
        }
        widen!(U8 U16 U32 U64 I8 I16 I32 I64 F32);
        Ok(())
    }
}

/// The `tiff` crate refuses a palette, and inverts a band in which white is zero. Land cover needs the numbers as
/// they are stored, so the one byte that says what they mean is read as "plain grey".
struct AsGrey {
    file: BufReader<File>,
    position: u64,
    replaced: Option<u64>,
}

impl Read for AsGrey {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.file.read(buffer)?;
        let place =
            self.replaced.and_then(|replaced| usize::try_from(replaced.checked_sub(self.position)?).ok());
        if let Some(byte) = place.and_then(|place| buffer[..length].get_mut(place)) {
            *byte = BLACK_IS_ZERO as u8;
        }
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for AsGrey {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.position = self.file.seek(to)?;
        Ok(self.position)
    }
}

/// The photometric interpretation of the first image, and where its low byte is in the file.
fn find_interpretation(file: &mut BufReader<File>) -> io::Result<(u16, u64)> {
    let mut start = [0; 4];
    file.read_exact(&mut start)?;
    let (is_big_endian, is_big_tiff) = (start[0] == b'M', start.contains(&43));
    let mut number = |at: u64, length: u64| {
        let bytes = &mut [0; 8][..length as usize];
        file.seek(SeekFrom::Start(at)).and_then(|_| file.read_exact(bytes))?;
        if !is_big_endian {
            bytes.reverse();
        }
        Ok::<_, io::Error>(bytes.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    };
    let (offset_length, count_length) = if is_big_tiff { (8, 8) } else { (4, 2) };
    let directory = number(offset_length, offset_length)?;
    for entry in 0..number(directory, count_length)?.min(u16::MAX.into()) {
        let entry = directory + count_length + entry * (4 + 2 * offset_length);
        if number(entry, 2)? == u64::from(Tag::PhotometricInterpretation.to_u16()) {
            let value = entry + 4 + offset_length;
            return Ok((number(value, 2)? as u16, value + u64::from(is_big_endian)));
        }
    }
    Err(io::Error::other("it does not say what its numbers stand for"))
}

fn fault(cause: TiffError) -> RasterError {
    match cause {
        TiffError::IoError(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => cut_short(),
        TiffError::UnsupportedError(TiffUnsupportedError::UnsupportedCompressionMethod(method)) => {
            refused(format!(
                "its compression is {method:?}, and Weald reads LZW, Deflate, PackBits or none; {REWRITE}"
            ))
        }
        TiffError::UnsupportedError(cause) => {
            refused(format!("Weald cannot read this kind of TIFF ({cause}); {REWRITE}"))
        }
        TiffError::LimitsExceeded => {
            refused(format!("it is damaged, or stored in blocks that are too large; {REWRITE}"))
        }
        other => damaged(other),
    }
}
