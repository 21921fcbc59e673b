//! Writes the test's place as a GeoTIFF with a palette, in tiles that overhang its edges.

use crate::class;
use std::io::Cursor;
use tiff::encoder::TiffEncoder;
use tiff::encoder::compression::{CompressionAlgorithm, Deflate, Lzw, Packbits};
use tiff::tags::{CompressionMethod, Tag};

const TILE: u32 = 16;

#[derive(Clone)]
pub struct Tiff {
    pub compression: CompressionMethod,
    pub is_south_up: bool,
    /// The size that it claims.
    pub width: u32,
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub corner: [f64; 2],
    pub cell: f64,
}

impl Tiff {
    pub fn in_utm() -> Self {
        let keys = vec![1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 26912];
        Self {
            compression: CompressionMethod::LZW,
            is_south_up: false,
            width: 40,
            keys,
            doubles: Vec::new(),
            corner: [320_000.0, 4_130_000.0],
            cell: 30.0,
        }
    }

    fn tile(&self, tile: u32) -> Vec<u8> {
        let cell = |nth: u32| {
            let (x, y) = (tile % 3 * TILE + nth % TILE, tile / 3 * TILE + nth / TILE);
            class(x, if self.is_south_up { 19_u32.saturating_sub(y) } else { y })
        };
        let (cells, mut packed) = ((0..TILE * TILE).map(cell).collect::<Vec<_>>(), Vec::new());
        match self.compression {
            CompressionMethod::LZW => Lzw.write_to(&mut packed, &cells),
            CompressionMethod::Deflate => Deflate::default().write_to(&mut packed, &cells),
            CompressionMethod::PackBits => Packbits.write_to(&mut packed, &cells),
            _ => return cells,
        }
        .unwrap();
        packed
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).unwrap();
        let mut tags = encoder.image_directory().unwrap();
        let tiles: Vec<_> = (0..6).map(|tile| self.tile(tile)).collect();
        let offsets: Vec<u32> = tiles.iter().map(|tile| tags.write_data(&tile[..]).unwrap() as u32).collect();
        tags.write_tag(Tag::TileOffsets, &offsets[..]).unwrap();
        tags.write_tag(
            Tag::TileByteCounts,
            &tiles.iter().map(|tile| tile.len() as u32).collect::<Vec<_>>()[..],
        )
        .unwrap();
        for (tag, value) in [
            (Tag::ImageWidth, self.width),
            (Tag::ImageLength, 20),
            (Tag::TileWidth, TILE),
            (Tag::TileLength, TILE),
        ] {
            tags.write_tag(tag, value).unwrap();
        }
        for (tag, value) in [
            (Tag::BitsPerSample, 8),
            (Tag::PhotometricInterpretation, 3),
            (Tag::Compression, self.compression.to_u16()),
        ] {
            tags.write_tag(tag, value).unwrap();
        }
        tags.write_tag(Tag::ColorMap, &[40_000_u16; 768][..]).unwrap();
        tags.write_tag(Tag::GdalNodata, "3").unwrap();
        tags.write_tag(Tag::GeoKeyDirectoryTag, &self.keys[..]).unwrap();
        if !self.doubles.is_empty() {
            tags.write_tag(Tag::GeoDoubleParamsTag, &self.doubles[..]).unwrap();
        }
        let ([x, y], cell) = (self.corner, self.cell);
        if self.is_south_up {
            let matrix =
                [[cell, 0.0, 0.0, x], [0.0, cell, 0.0, y - 20.0 * cell], [0.0; 4], [0.0, 0.0, 0.0, 1.0]];
            tags.write_tag(Tag::ModelTransformationTag, matrix.as_flattened()).unwrap();
        } else {
            tags.write_tag(Tag::ModelPixelScaleTag, &[cell, cell, 0.0][..]).unwrap();
            tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, x, y, 0.0][..]).unwrap();
        }
        tags.finish().unwrap();
        file.into_inner()
    }
}
