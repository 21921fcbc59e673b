//! Plays a [`World`](weald_sim::World) against a wall clock, with no engine.
//!
//! [`Playback`] owns the world and decides which moment is shown. [`paint::Painter`] turns that moment
//! into buffers for an isometric picture.

mod ambience;
mod clock;
pub mod paint;
mod playback;
mod reel;

pub use ambience::Ambience;
pub use clock::{Clock, LONGEST_FRAME};
pub use playback::Playback;
pub use reel::Actor;
