//! A map as a GeoTIFF, with a band for each layer.

use super::{Kind, Layer, Map, colour_of};
use crate::crs::geo_keys::GeoKeys;
use crate::{Crs, Result, refused};
use std::io::Cursor;
use tiff::TiffResult;
use tiff::encoder::{DirectoryEncoder, TiffEncoder, TiffKindStandard};
use tiff::tags::Tag;
use weald_sim::{Cover, Place};

const GDAL_METADATA: Tag = Tag::Unknown(42112);
const NO_GROUND: u8 = 255;
const NO_NUMBER: f32 = -9999.0;

type Directory<'a, 'b> = DirectoryEncoder<'a, &'b mut Cursor<Vec<u8>>, TiffKindStandard>;

impl Map {
    /// An imported land lies over its source. `ground` is numbered in the order of [`Cover::ALL`], and has a palette
    /// if it is the only layer.
    pub fn to_geotiff(&self) -> Result<Vec<u8>> {
        let mut file = Cursor::new(Vec::new());
        let mut encoder = TiffEncoder::new(&mut file).map_err(refused)?;
        let mut directory = encoder.image_directory().map_err(refused)?;
        self.write_bands(&mut directory).map_err(refused)?;
        self.place.as_ref().map(|place| write_place(place, &mut directory)).transpose().map_err(refused)?;
        directory.finish().map_err(refused)?;
        Ok(file.into_inner())
    }

    fn write_bands(&self, directory: &mut Directory) -> TiffResult<()> {
        let (bands, has_palette) =
            (self.layers.len(), matches!(self.layers[..], [Layer { kind: Kind::Ground, .. }]));
        let mut offsets = Vec::new();
        for layer in &self.layers {
            let cells = layer
                .values
                .iter()
                .zip(&self.cover)
                .map(|(&value, &cover)| (cover != Cover::Outside).then_some(value));
            offsets.push(match has_palette {
                true => directory.write_data(
                    &cells.map(|value| value.map_or(NO_GROUND, |value| value as u8)).collect::<Vec<_>>()[..],
                )?,
                false => directory
                    .write_data(&cells.map(|value| value.unwrap_or(NO_NUMBER)).collect::<Vec<_>>()[..])?,
            } as u32);
        }
        // Unsigned bytes with a palette, or else floats in grey.
        let (bits, format, interpretation): (u16, u16, u16) =
            if has_palette { (8, 1, 3) } else { (32, 3, 1) };
        let no_data = if has_palette { NO_GROUND.to_string() } else { NO_NUMBER.to_string() };
        directory.write_tag(Tag::ImageWidth, self.cells.columns)?;
        directory.write_tag(Tag::ImageLength, self.cells.rows)?;
        directory.write_tag(Tag::BitsPerSample, &vec![bits; bands][..])?;
        directory.write_tag(Tag::SampleFormat, &vec![format; bands][..])?;
        directory.write_tag(Tag::SamplesPerPixel, bands as u16)?;
        directory.write_tag(Tag::PhotometricInterpretation, interpretation)?;
        directory.write_tag(Tag::Compression, 1_u16)?;
        directory.write_tag(Tag::PlanarConfiguration, if bands > 1 { 2_u16 } else { 1 })?;
        directory.write_tag(Tag::RowsPerStrip, self.cells.rows)?;
        directory.write_tag(Tag::StripOffsets, &offsets[..])?;
        directory.write_tag(
            Tag::StripByteCounts,
            &vec![self.cells.len() as u32 * u32::from(bits / 8); bands][..],
        )?;
        directory.write_tag(Tag::GdalNodata, no_data.as_str())?;
        directory.write_tag(GDAL_METADATA, self.band_names().as_str())?;
        if bands > 1 {
            directory.write_tag(Tag::ExtraSamples, &vec![0_u16; bands - 1][..])?;
        }
        if has_palette {
            let level = |channel: usize, entry: usize| {
                257 * Cover::ALL.get(entry).map_or(255, |&cover| u16::from(colour_of(cover)[channel]))
            };
            directory.write_tag(
                Tag::ColorMap,
                &(0..3 * 256).map(|nth| level(nth / 256, nth % 256)).collect::<Vec<_>>()[..],
            )?;
        }
        Ok(())
    }

    fn band_names(&self) -> String {
        // A TIFF's text is ASCII. GDAL unescapes each value twice.
        let escape = |letter: char| match letter.is_ascii_alphanumeric() || "_- ".contains(letter) {
            true => letter.to_string(),
            false => format!("&amp;#{};", u32::from(letter)),
        };
        let item = |(band, name): (usize, &str)| {
            let name: String = name.chars().map(escape).collect();
            format!("<Item name=\"DESCRIPTION\" sample=\"{band}\" role=\"description\">{name}</Item>")
        };
        format!(
            "<GDALMetadata>{}</GDALMetadata>",
            self.layer_names().enumerate().map(item).collect::<String>()
        )
    }
}

fn write_place(place: &Place, directory: &mut Directory) -> TiffResult<()> {
    directory.write_tag(Tag::ModelPixelScaleTag, &[place.tile[0], -place.tile[1], 0.0][..])?;
    directory
        .write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, place.corner[0], place.corner[1], 0.0][..])?;
    let Some((keys, numbers)) = Crs::of(place).and_then(|crs| GeoKeys::of(&crs)).map(|keys| keys.to_tags())
    else {
        return Ok(());
    };
    directory.write_tag(Tag::GeoKeyDirectoryTag, &keys[..])?;
    if numbers.is_empty() { Ok(()) } else { directory.write_tag(Tag::GeoDoubleParamsTag, &numbers[..]) }
}
