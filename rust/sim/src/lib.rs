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

// The layers, lowest first. Each uses only those above it in this list, and a test holds them to that.
mod units;

mod network;

mod tiles;

pub mod settings;

mod land;

mod state;

mod senses;

mod mind;

mod systems;

mod coarse;

mod world;

mod save;

mod code;

#[cfg(test)]
mod fixtures;
#[cfg(test)]
mod tests;

pub use code::{CodeError, WorldCode};
pub use glam::Vec2;
pub use mind::Percept;
pub use save::{Expected, FORMAT_VERSION, LoadError, SaveInfo};
pub use settings::calendar::{Calendar, Season};
pub use settings::{Schedule, Settings, SettingsError};
pub use state::{Ailment, Bite, Order, Pace, Presence, Response, Tally, Traits};
pub use tiles::{Cover, Ground, Land, LandError, Place, Shape};
pub use units::energy::{EnergyAudit, UNIT as ENERGY_UNIT};
#[allow(deprecated)]
pub use units::time::{TICKS_PER_MONTH, TICKS_PER_YEAR};
pub use units::time::{TICKS_PER_SECOND, Tempo};
pub use units::{Activity, Cause, Event, EventKind, HuntOutcome, Id, Motive, Sex, SpeciesId};
pub use world::{AgeClass, Amount, Area, Selection};
pub use world::{
    AnimalDetails, AnimalView, CarcassView, Census, Command, CommandError, EnergyFlow, HuntReport, Intake,
    LimitPassed, LoggedCommand, PatchView, Placement, RULES_VERSION, RecordView, RockView, SpeciesCensus,
    TerritoryView, TierCounts, TreeView, Vitals, World,
};
pub use world::{Ecology, SaplingView, SpeciesEcology};

/// The neural controller's network, its files, and what training needs of a world.
pub mod brain {
    pub use crate::mind::{Coach, Lesson, Thought};
    pub use crate::network::{
        Brain, BrainError, GENES, Genes, HIDDEN, INPUTS, OUTPUTS, PARAMETERS, POINTERS, TENSORS, VALUES,
    };
    pub use crate::world::Lineage;
}
