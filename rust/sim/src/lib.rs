//! A deterministic ecosystem. A [`World`] is a pure function of its settings, its seed and its tick,
//! bit for bit on every platform.
//!
//! ```
//! use weald_sim::{Settings, World};
//!
//! let mut world = World::new(Settings::built_in("forest")?, 7)?;
//! for _ in 0..150 {
//!     world.step();
//! }
//! assert!(world.animals().count() > 0);
//! # Ok::<(), weald_sim::SettingsError>(())
//! ```

pub mod brain;
mod cache;
mod code;
mod command;
mod directory;
mod energy;
mod event;
#[cfg(test)]
mod fixtures;
mod founding;
mod grid;
mod journal;
mod limits;
mod mind;
mod random;
mod read;
mod read_tiers;
mod rulebook;
mod rules;
mod save;
mod scratch;
pub mod settings;
mod space;
mod state;
mod terrain;
#[cfg(test)]
mod tests;
mod time;
mod view;
mod wanderer;
mod world;

pub use code::{CodeError, WorldCode};
pub use command::{Command, CommandError, LoggedCommand, Placement};
pub use energy::{EnergyAudit, UNIT as ENERGY_UNIT};
pub use event::{Activity, Cause, Event, EventKind, HuntOutcome, Motive, Sex};
pub use glam::Vec2;
pub use limits::LimitPassed;
pub use read_tiers::{PatchView, RecordView, TierCounts};
pub use save::{Expected, FORMAT_VERSION, LoadError, RULES_VERSION, SaveInfo};
pub use settings::{Settings, SettingsError};
pub use state::Traits;
pub use terrain::Ground;
pub use time::{Calendar, Season, TICKS_PER_MONTH, TICKS_PER_SECOND, TICKS_PER_YEAR};
pub use view::{
    AnimalDetails, AnimalView, CarcassView, Census, EnergyFlow, Intake, RockView, SpeciesCensus, Tally,
    TerritoryView, TreeView,
};
pub use world::World;

/// Names an animal or a group. Ids start at 1, rise as animals enter the world and are never reused.
pub type Id = u32;

/// An index into [`Settings::species`].
pub type SpeciesId = u8;
