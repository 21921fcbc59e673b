//! Land as bytes: a header with the version and the size, and then the layers and the place, in bincode and deflated.

use super::{Cover, Land, Place};
use bincode::config::standard;

const VERSION: u16 = 1;
const DEFLATE_LEVEL: u8 = 6;
/// More than the largest land takes, at one byte of cover and up to three of height for each tile.
const MOST_BYTES: usize = 5 * (Land::LARGEST * Land::LARGEST) as usize;

/// Each height is stored as its rise from the one before, which deflates far better.
type Layers = (Vec<Cover>, Vec<i16>, Option<Place>);

impl Land {
    pub(crate) const HEADER_BYTES: usize = 6;

    pub(crate) fn pack(&self) -> Vec<u8> {
        let mut last = 0;
        let rise = |&height: &u16| height.wrapping_sub(std::mem::replace(&mut last, height)) as i16;
        let layers: Layers =
            (self.cover.clone(), self.heights.iter().map(rise).collect(), self.place.clone());
        let layers = bincode::serde::encode_to_vec(layers, standard()).expect("land is plain data");
        let header = [VERSION, self.columns as u16, self.rows as u16].map(u16::to_le_bytes);
        [header.as_flattened(), &miniz_oxide::deflate::compress_to_vec_zlib(&layers, DEFLATE_LEVEL)].concat()
    }

    /// The columns and rows, from the header alone.
    pub(crate) fn packed_extent(bytes: &[u8]) -> Option<(u32, u32)> {
        let [version, columns, rows] = bytes.as_chunks().0.first_chunk()?.map(u16::from_le_bytes);
        (version == VERSION).then_some((columns.into(), rows.into()))
    }

    pub(crate) fn unpack(bytes: &[u8]) -> Option<Self> {
        let ((columns, rows), layers) = (Self::packed_extent(bytes)?, &bytes[Self::HEADER_BYTES..]);
        let layers = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(layers, MOST_BYTES).ok()?;
        let config = standard().with_limit::<{ 4 * MOST_BYTES }>();
        let (cover, rises, place): Layers = bincode::serde::decode_from_slice(&layers, config).ok()?.0;
        let climb = |height: &mut u16, rise: i16| {
            *height = height.wrapping_add_signed(rise);
            Some(*height)
        };
        Self { columns, rows, cover, heights: rises.into_iter().scan(0, climb).collect(), place }
            .checked()
            .ok()
    }
}
