//! The file `autosave`: a world's save, and an index of the parts that hold its past.

use super::index::Index;
use super::{FORMAT_VERSION, LibraryError, Part};
use std::collections::BTreeMap;
use std::path::Path;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"\x89WEALH\r\n";

pub(super) struct Head {
    pub index: Index,
    /// By name. In a library they are files of their own instead.
    pub attached: BTreeMap<String, Part>,
    pub save: Vec<u8>,
}

impl Head {
    /// The magic number, a checksum of the rest, the format, the index's length, the index as JSON, the
    /// attached parts, the save.
    pub fn encode(&mut self) -> Vec<u8> {
        self.index.attached = self.attached.iter().map(|(name, part)| (name.clone(), part.len())).collect();
        let index = serde_json::to_vec(&self.index).unwrap_or_default();
        let length = (index.len() as u32).to_le_bytes();
        let parts = self.attached.values().map(Part::bytes).collect::<Vec<_>>().concat();
        let checked = [&FORMAT_VERSION.to_le_bytes()[..], &length, &index, &parts, &self.save].concat();
        [MAGIC, &xxh3_64(&checked).to_le_bytes(), &checked[..]].concat()
    }

    pub fn begins(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    pub fn read(path: &Path) -> Result<Self, LibraryError> {
        Self::from_bytes(&std::fs::read(path).map_err(LibraryError::Read)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        let (format, rest) = checked(bytes).and_then(take_u32).ok_or(LibraryError::Damaged)?;
        if format > FORMAT_VERSION {
            return Err(LibraryError::Newer);
        }
        Self::from_contents(rest).ok_or(LibraryError::Damaged)
    }

    fn from_contents(contents: &[u8]) -> Option<Self> {
        let (length, rest) = take_u32(contents)?;
        let (index, mut rest) = rest.split_at_checked(length as usize)?;
        let index = serde_json::from_slice(index).ok().filter(Index::is_a_tree)?;
        let mut attached = BTreeMap::new();
        for (name, length) in &index.attached {
            attached.insert(name.clone(), Part::from(rest.split_off(..*length)?.to_vec()));
        }
        Some(Self { index, attached, save: rest.to_vec() })
    }
}

fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (checksum, rest) = bytes.strip_prefix(MAGIC)?.split_first_chunk()?;
    (u64::from_le_bytes(*checksum) == xxh3_64(rest)).then_some(rest)
}

fn take_u32(bytes: &[u8]) -> Option<(u32, &[u8])> {
    bytes.split_first_chunk().map(|(first, rest)| (u32::from_le_bytes(*first), rest))
}
