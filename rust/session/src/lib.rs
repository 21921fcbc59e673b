//! Plays a [`World`](weald_sim::World) against a clock and remembers its past, with no engine.
//!
//! A [`Session`] is all that a viewer or a binding needs. It is made of parts that also work alone:
//! [`Playback`] owns the world and decides which moment is shown, [`History`] remembers its past and finds the
//! way back to any tick, and [`library`] keeps both on disk. [`remote`] plays a server's world, and [`wilds`]
//! places the animals that a tiered world does not simulate in full. [`what_if`] previews a change, and compares
//! the branches that changes make. [`lesson`] leads a student through a world.
//!
//! ```
//! use weald_session::{Recipe, Session};
//!
//! let recipe = Recipe { size: 24, ..Recipe::default() };
//! let mut session = Session::default();
//! session.start(recipe.found(&|path, _| std::fs::read(path).map_err(|error| error.to_string()))?, 0);
//! session.step(30);
//! assert_eq!(session.world().map(|world| world.tick()), Some(30));
//! # Ok::<(), weald_session::Refusal>(())
//! ```

mod ambience;
mod clock;
mod conduct;
mod dice;
pub mod food_web;
pub mod history;
pub mod lesson;
pub mod library;
mod overture;
mod packing;
mod playback;
mod recent_ticks;
mod recipe;
pub mod remote;
pub mod room;
mod scene;
mod session;
pub mod what_if;
pub mod wilds;

pub use ambience::Ambience;
pub use clock::{Clock, LONGEST_FRAME};
pub use conduct::{Conduct, Den};
pub use history::History;
pub use overture::Overture;
pub use playback::{Playback, Showing};
pub use recent_ticks::Actor;
pub use recipe::{ReadFile, Recipe, assignments};
pub use scene::{Scene, Steps};
pub use session::{Abreast, Life, Notice, Pauses, Refusal, Session};

/// What `weald-render` shares with this crate. It is no part of the public interface.
#[doc(hidden)]
pub mod for_render {
    pub use crate::conduct::is_pressing_prey;
    pub use crate::dice::Dice;
    pub use crate::recent_ticks::{order, shortest};
    pub use crate::wilds::routine::pastime;
    pub use crate::wilds::stand_in::StandIns;
}
