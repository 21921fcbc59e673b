//! One world, many windows.
//!
//! A [`Session`] is a viewer's side of the conversation, with no socket and no clock of its own. The
//! `server` feature adds the other side, and `client` a socket to carry a session.
//! `docs/reference/wire-format.md` describes the bytes.

mod address;
#[cfg(feature = "client")]
pub mod client;
#[cfg(feature = "server")]
pub mod server;
mod session;
// A viewer uses one half of each codec.
#[cfg_attr(not(feature = "server"), allow(dead_code))]
mod wire;

pub use address::socket_address;
pub use session::{Fallback, Mode, News, Order, Session, State, Status};
pub use wire::{DensityMap, Details, Frame, LARGEST_MESSAGE, Land, Region, Sheet};
