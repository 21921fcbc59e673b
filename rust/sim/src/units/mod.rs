//! What every other layer is written in: time, energy, space, chance, events and threads.

pub(crate) mod cache;
pub(crate) mod chance;
pub(crate) mod energy;
mod event;
pub(crate) mod space;
pub(crate) mod time;
mod workers;

pub use event::{Activity, Cause, Event, EventKind, HuntOutcome, Motive, Sex};
pub(crate) use workers::Workers;

/// Names an animal or a group. Ids start at 1, rise as animals enter the world and are never reused.
pub type Id = u32;

/// An index into [`Settings::species`](crate::Settings::species).
pub type SpeciesId = u8;

/// How every save begins. The first byte and the line ending give away a transfer that treated it as text.
pub(crate) const SAVE_MAGIC: &[u8; 8] = b"\x89WEALD\r\n";
