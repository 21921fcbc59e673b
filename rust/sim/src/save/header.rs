//! The envelope of a save. Every format begins with the magic number, the checksum and its version.

use super::{FORMAT_VERSION, LoadError};
use crate::units::SAVE_MAGIC as MAGIC;
use crate::world::{RULES_VERSION, World};
use xxhash_rust::xxh3::xxh3_64;

/// What a save says of itself, without unpacking it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SaveInfo {
    pub format: u32,
    /// The rules version of the Weald that wrote it.
    pub rules: u32,
    pub seed: u64,
    pub size: u32,
    pub tick: u64,
}

impl SaveInfo {
    /// It also verifies the checksum of the whole save.
    pub fn read(bytes: &[u8]) -> Result<Self, LoadError> {
        Sealed::open(bytes).map(|sealed| sealed.info)
    }

    /// How many bytes a save unpacks to, for a reader that must limit its memory. Loading holds it to this.
    pub fn unpacked_bytes(bytes: &[u8]) -> Result<u64, LoadError> {
        Sealed::open(bytes).map(|sealed| sealed.unpacked_length)
    }

    pub(super) fn of(world: &World) -> Self {
        let (seed, size, tick) = (world.seed(), world.settings().map.size, world.tick());
        Self { format: FORMAT_VERSION, rules: RULES_VERSION, seed, size, tick }
    }
}

pub(super) struct Sealed<'a> {
    pub info: SaveInfo,
    pub unpacked_length: u64,
    pub body: &'a [u8],
}

impl<'a> Sealed<'a> {
    pub fn to_bytes(&self) -> Vec<u8> {
        let SaveInfo { format, rules, seed, size, tick } = self.info;
        let checked = [
            &format.to_le_bytes()[..],
            &rules.to_le_bytes(),
            &(self.body.len() as u64).to_le_bytes(),
            &self.unpacked_length.to_le_bytes(),
            &seed.to_le_bytes(),
            &tick.to_le_bytes(),
            &size.to_le_bytes(),
            self.body,
        ]
        .concat();
        [MAGIC, &xxh3_64(&checked).to_le_bytes(), &checked[..]].concat()
    }

    pub fn open(bytes: &'a [u8]) -> Result<Self, LoadError> {
        let rest = &mut match bytes.strip_prefix(MAGIC) {
            Some(rest) => rest,
            None if bytes.is_empty() => return Err(LoadError::Empty),
            None if MAGIC.starts_with(bytes) => return Err(LoadError::Truncated),
            None => return Err(LoadError::Foreign),
        };
        let intact = u64::from_le_bytes(take(rest)?) == xxh3_64(rest);
        let (format, rules) = (u32::from_le_bytes(take(rest)?), u32::from_le_bytes(take(rest)?));
        for (what, found, known) in [("format", format, FORMAT_VERSION), ("rules", rules, RULES_VERSION)] {
            if intact && found > known {
                return Err(LoadError::Newer { what, found, known });
            }
        }
        let mut wide = || take(rest).map(u64::from_le_bytes);
        let (length, unpacked_length, seed, tick) = (wide()?, wide()?, wide()?, wide()?);
        let size = u32::from_le_bytes(take(rest)?);
        if !intact {
            return Err(if (rest.len() as u64) < length { LoadError::Truncated } else { LoadError::Damaged });
        }
        Ok(Self { info: SaveInfo { format, rules, seed, size, tick }, unpacked_length, body: rest })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], LoadError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(LoadError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}
