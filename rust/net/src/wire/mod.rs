//! The bytes between a server and a viewer. Each side treats the other's as untrusted.

mod bits;
mod density;
mod description;
mod frame;
mod land;
mod layers;
mod message;
mod notes;
mod region;
mod rows;
mod table;
#[cfg(all(test, feature = "server"))]
pub(crate) mod tests;

pub use density::DensityMap;
pub(crate) use description::Description;
pub(crate) use frame::Decoder;
pub use frame::Frame;
pub use land::{Land, Sheet};
pub(crate) use message::{Message, Request};
pub use notes::Details;
pub use region::Region;
#[cfg(feature = "server")]
pub(crate) use {
    frame::{Encoder, Picture},
    notes::{Conditions, Month, Notes},
    region::Cell,
    rows::{Patch, Tables, grass_patch},
};

/// Rises when a viewer of the last release could not read these messages.
pub(crate) const VERSION: u16 = 1;

/// The most bytes in a message from the server.
pub const LARGEST_MESSAGE: usize = 4 << 20;
/// The most bytes in a snapshot, packed or not.
pub(crate) const LARGEST_SNAPSHOT: usize = 64 << 20;
/// Followers get a hash at each multiple of this many ticks.
pub(crate) const HASH_TICKS: u64 = weald_sim::TICKS_PER_SECOND;
/// No tick is later, so that sums of ticks cannot overflow and a float holds any of them.
pub(crate) const LAST_TICK: u64 = 1 << 48;

/// What is wrong with a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Malformed(pub &'static str);

pub(crate) type Decoded<T> = Result<T, Malformed>;

fn require(condition: bool, fault: &'static str) -> Decoded<()> {
    if condition { Ok(()) } else { Err(Malformed(fault)) }
}
