//! The file `autosave`: a world's save, and an index of the parts that hold its past.

use super::{FORMAT_VERSION, LibraryError};
use serde::{Deserialize, Serialize};
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"\x89WEALH\r\n";

#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    pub end: u64,
    pub exact_since: u64,
    /// Each with its tick.
    pub checkpoints: Vec<(u64, String)>,
    pub volumes: Vec<String>,
}

pub(super) struct Head {
    pub index: Index,
    pub save: Vec<u8>,
}

impl Head {
    /// The magic number, a checksum of the rest, the format, the index's length, the index as JSON, the save.
    pub fn to_bytes(&self) -> Vec<u8> {
        let index = serde_json::to_vec(&self.index).unwrap_or_default();
        let length = (index.len() as u32).to_le_bytes();
        let checked = [&FORMAT_VERSION.to_le_bytes()[..], &length, &index, &self.save].concat();
        [MAGIC, &xxh3_64(&checked).to_le_bytes(), &checked[..]].concat()
    }

    pub fn read(path: &Path) -> Result<Self, LibraryError> {
        let bytes = std::fs::read(path).map_err(LibraryError::Read)?;
        let (format, rest) = checked(&bytes).and_then(take_u32).ok_or(LibraryError::Damaged)?;
        if format > FORMAT_VERSION {
            return Err(LibraryError::Newer);
        }
        let parts = take_u32(rest).and_then(|(length, rest)| rest.split_at_checked(length as usize));
        let (index, save) = parts.ok_or(LibraryError::Damaged)?;
        let index = serde_json::from_slice(index).map_err(|_| LibraryError::Damaged)?;
        Ok(Self { index, save: save.to_vec() })
    }
}

fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (checksum, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    (u64::from_le_bytes(*checksum) == xxh3_64(rest)).then_some(rest)
}

fn take_u32(bytes: &[u8]) -> Option<(u32, &[u8])> {
    bytes.split_first_chunk().map(|(first, rest)| (u32::from_le_bytes(*first), rest))
}
