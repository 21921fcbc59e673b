//! Experiments on [`weald_sim`]'s worlds. Everything here only looks at a world, and nothing
//! needs more memory for a longer run.

#[cfg(feature = "files")]
pub mod files;
pub mod measures;
pub mod why;
