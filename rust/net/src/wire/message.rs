//! Every message is one binary WebSocket message: a byte for its kind, then little-endian fields.

use super::{Decoded, LARGEST_MESSAGE, LAST_TICK, Malformed, require};
use weald_sim::Id;

/// From the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Message<'a> {
    /// Its first three bytes are the same in every version.
    Greeting {
        version: u16,
        description: &'a [u8],
    },
    /// The greeting will come when the world has caught up with the clock.
    Wait {
        ticks_behind: u64,
    },
    Pong(u8),
    /// A piece of a save.
    Snapshot {
        bytes_to_come: u32,
        piece: &'a [u8],
    },
    /// Only the tick's lowest bits are sent.
    Hash {
        tick: u32,
        hash: u64,
    },
    Overview(&'a [u8]),
    Sheet(&'a [u8]),
    Frame(&'a [u8]),
    Density(&'a [u8]),
    /// A sheet or the overview with all its layers, for a viewer that has asked for them.
    Layers(&'a [u8]),
}

impl<'a> Message<'a> {
    pub fn encode(self) -> Vec<u8> {
        let parts: [&[u8]; 3] = match self {
            Self::Greeting { version, description } => [&[0], &version.to_le_bytes(), description],
            Self::Wait { ticks_behind } => [&[1], &ticks_behind.to_le_bytes(), &[]],
            Self::Pong(number) => [&[2], &[number], &[]],
            Self::Snapshot { bytes_to_come, piece } => [&[3], &bytes_to_come.to_le_bytes(), piece],
            Self::Hash { tick, hash } => [&[4], &tick.to_le_bytes(), &hash.to_le_bytes()],
            Self::Overview(body) => [&[5], body, &[]],
            Self::Sheet(body) => [&[6], body, &[]],
            Self::Frame(body) => [&[7], body, &[]],
            Self::Density(body) => [&[8], body, &[]],
            Self::Layers(body) => [&[9], body, &[]],
        };
        parts.concat()
    }

    pub fn decode(bytes: &'a [u8]) -> Decoded<Self> {
        require(bytes.len() <= LARGEST_MESSAGE, "a message is too large")?;
        let mut rest = Fields(bytes);
        let message = match rest.take()? {
            [0] => Self::Greeting { version: u16::from_le_bytes(rest.take()?), description: rest.all() },
            [1] => Self::Wait { ticks_behind: u64::from_le_bytes(rest.take()?).min(LAST_TICK) },
            [2] => Self::Pong(u8::from_le_bytes(rest.take()?)),
            [3] => Self::Snapshot { bytes_to_come: u32::from_le_bytes(rest.take()?), piece: rest.all() },
            [4] => {
                Self::Hash { tick: u32::from_le_bytes(rest.take()?), hash: u64::from_le_bytes(rest.take()?) }
            }
            [5] => Self::Overview(rest.all()),
            [6] => Self::Sheet(rest.all()),
            [7] => Self::Frame(rest.all()),
            [8] => Self::Density(rest.all()),
            [9] => Self::Layers(rest.all()),
            _ => return Err(UNKNOWN),
        };
        rest.end(message)
    }
}

/// From a viewer. None reaches the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Asks for a snapshot, and hashes from there on.
    Follow,
    /// Asks for frames of a region, with the details of one animal unless that is 0.
    Look {
        region: [u16; 4],
        inspected: Id,
    },
    /// One more frame has been read.
    Drained,
    Ping(u8),
    /// Says, before the first `Look`, that this viewer reads layers. Only a server that offers them knows it.
    Layers,
}

impl Request {
    pub fn encode(self) -> Vec<u8> {
        match self {
            Self::Follow => vec![0],
            Self::Look { region, inspected } => {
                [&[1], region.map(u16::to_le_bytes).as_flattened(), &inspected.to_le_bytes()].concat()
            }
            Self::Drained => vec![2],
            Self::Ping(number) => vec![3, number],
            Self::Layers => vec![4],
        }
    }

    pub fn decode(bytes: &[u8]) -> Decoded<Self> {
        let mut rest = Fields(bytes);
        let request = match rest.take()? {
            [0] => Self::Follow,
            [1] => Self::Look {
                region: [rest.take()?, rest.take()?, rest.take()?, rest.take()?].map(u16::from_le_bytes),
                inspected: Id::from_le_bytes(rest.take()?),
            },
            [2] => Self::Drained,
            [3] => Self::Ping(u8::from_le_bytes(rest.take()?)),
            [4] => Self::Layers,
            _ => return Err(UNKNOWN),
        };
        rest.end(request)
    }
}

const UNKNOWN: Malformed = Malformed("a message is of an unknown kind");

struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn take<const N: usize>(&mut self) -> Decoded<[u8; N]> {
        let (first, rest) = self.0.split_first_chunk().ok_or(Malformed("a message is cut short"))?;
        self.0 = rest;
        Ok(*first)
    }

    fn all(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }

    fn end<T>(self, read: T) -> Decoded<T> {
        require(self.0.is_empty(), "a message goes on past its end").map(|()| read)
    }
}
