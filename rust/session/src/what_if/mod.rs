//! What a change would do, what it has done, and whether that was more than luck.
//!
//! [`Session::intervene`](crate::Session::intervene) makes the branches that these compare. Wherever two
//! things come as a pair, the first is of the branch that serves as the control.

mod comparison;
mod evidence;
mod link;
mod preview;
mod replay;
mod trial;
mod trials;

pub use comparison::{Comparison, Difference};
pub use link::Link;
pub use preview::Preview;
pub use replay::Replay;
pub use trials::{Effect, Trials};
