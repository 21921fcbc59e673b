//! Plays a [`World`](weald_sim::World) against a wall clock, with no engine.
//!
//! [`Playback`] owns the world and decides which moment is shown. [`paint::Painter`] turns that moment
//! into buffers for an isometric picture. [`History`] remembers its past and finds the way back to any
//! tick, and [`library`] keeps both on disk. [`remote`] plays a server's world. [`wilds`] shows the
//! animals that a tiered world does not simulate in full.

mod ambience;
mod clock;
pub mod food_web;
pub mod history;
pub mod library;
pub mod minimap;
pub mod paint;
mod playback;
mod reel;
pub mod remote;
pub mod room;
mod scene;
pub mod wilds;

pub use ambience::Ambience;
pub use clock::{Clock, LONGEST_FRAME};
pub use history::History;
pub use playback::{Playback, Showing};
pub use reel::Actor;
pub use scene::{Scene, Steps};
