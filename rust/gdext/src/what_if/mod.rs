//! The classes with which scripts change a world and weigh the result.

mod change;
mod reruns;

pub use change::WealdChange;
