//! Experiments on [`weald_sim`]'s worlds: measures, post-mortems, sweeps and plots. Nothing here
//! changes a world's course, and nothing needs more memory for a longer run.

#[cfg(feature = "files")]
pub mod files;
pub mod measures;
#[cfg(feature = "plots")]
pub mod plot;
mod shell;
#[cfg(feature = "sweep")]
pub mod sweep;
pub mod why;

pub use shell::command_line;
