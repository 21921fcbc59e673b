//! A world as bytes: a header that can be read alone, then the journal and the state, deflated.

mod bounds;
mod format_1;
mod format_2;
mod header;
mod parts;
mod sanity;
#[cfg(test)]
mod tests;

pub use header::SaveInfo;

use crate::world::{RULES_VERSION, World};
use header::Sealed;

/// Rises, once per release, when a save changes in a way that new parts with defaults cannot express.
pub const FORMAT_VERSION: u32 = 2;

/// The most that a save may hold once unpacked.
const LARGEST: usize = i32::MAX as usize;
/// The quickest, since timelines and autosaves write while the world is on screen.
const DEFLATE_LEVEL: u8 = 1;

type Attached = Vec<Vec<u8>>;

/// Why bytes did not load.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    #[error("the save is empty")]
    Empty,
    #[error("this is not a Weald save")]
    Foreign,
    #[error("the save is cut short")]
    Truncated,
    #[error("the save is damaged: its checksum does not match")]
    Damaged,
    #[error(
        "the save is from a newer Weald: its {what} version is {found}, and this one reads up to {known}"
    )]
    Newer { what: &'static str, found: u32, known: u32 },
    #[error("the save holds an impossible world: {0}")]
    Impossible(String),
    #[error("the save has {what} {found}, not {asked}")]
    Mismatch { what: &'static str, found: u64, asked: u64 },
}

/// What the caller takes a save to hold. `None` accepts anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Expected {
    pub seed: Option<u64>,
    pub size: Option<u32>,
}

impl World {
    /// The whole world, with its settings and its log. Loading it gives the same future, bit for bit.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// The same, with some bytes of the host's own. They are no part of the world, and [`Self::load`] drops them.
    pub fn save_with(&self, attached: &[Vec<u8>]) -> Vec<u8> {
        let mut contents = self.encode();
        contents.extend(format_2::write_attached(attached));
        pack(SaveInfo::of(self), &contents)
    }

    /// A world, and whatever [`Self::save_with`] attached to it.
    pub fn load_with(bytes: &[u8]) -> Result<(Self, Vec<Vec<u8>>), LoadError> {
        Self::unpack(&Sealed::open(bytes)?).map_err(LoadError::Impossible)
    }

    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        Self::load_expecting(bytes, Expected::default())
    }

    /// Loads a save only if its seed and size are the ones asked for.
    pub fn load_expecting(bytes: &[u8], expected: Expected) -> Result<Self, LoadError> {
        let sealed = Sealed::open(bytes)?;
        let info = sealed.info;
        let wishes =
            [("seed", info.seed, expected.seed), ("size", info.size.into(), expected.size.map(u64::from))];
        for (what, found, asked) in wishes {
            if let Some(asked) = asked.filter(|&asked| asked != found) {
                return Err(LoadError::Mismatch { what, found, asked });
            }
        }
        Self::unpack(&sealed).map(|(world, _)| world).map_err(LoadError::Impossible)
    }

    fn encode(&self) -> Vec<u8> {
        format_2::write(&self.journal, &self.state)
    }

    fn unpack(sealed: &Sealed) -> Result<(Self, Attached), String> {
        let limit = usize::try_from(sealed.unpacked_length).unwrap_or(LARGEST).min(LARGEST);
        let contents = miniz_oxide::inflate::decompress_to_vec_with_limit(sealed.body, limit)
            .ok()
            .filter(|contents| contents.len() as u64 == sealed.unpacked_length)
            .ok_or("it does not unpack to its stated length")?;
        let contents = if sealed.info.format == 1 { format_1::convert(&contents)? } else { contents };
        let (mut journal, state, attached) = format_2::read(&contents)?;
        state.settings.check().map_err(|error| error.to_string())?;
        if sealed.info.rules < RULES_VERSION {
            journal.exact_since = sealed.info.tick;
        }
        let world = Self::from_parts(journal, state).map_err(|error| error.to_string())?;
        sanity::check(&world, sealed.info).map(|()| (world, attached))
    }
}

fn pack(info: SaveInfo, contents: &[u8]) -> Vec<u8> {
    let body = &miniz_oxide::deflate::compress_to_vec(contents, DEFLATE_LEVEL);
    Sealed { info, unpacked_length: contents.len() as u64, body }.to_bytes()
}
