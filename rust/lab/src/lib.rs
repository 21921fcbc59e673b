//! Experiments on [`weald_sim`]'s worlds: measures, post-mortems, scenarios, sweeps, contests, tuning, training and plots.
//! Only `learning` and `contest` change a world's course, and only they and `chronicle` need more memory for a longer run.

#[cfg(feature = "sweep")]
pub mod chronicle;
#[cfg(feature = "sweep")]
pub mod contest;
#[cfg(feature = "files")]
pub mod counts;
mod date;
#[cfg(feature = "sweep")]
mod error;
mod estimate;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "sweep")]
pub mod learning;
pub mod measures;
mod minds;
#[cfg(feature = "sweep")]
mod out_folder;
#[cfg(feature = "plots")]
pub mod plot;
pub mod scenarios;
mod shell;
mod space;
#[cfg(feature = "sweep")]
pub mod sweep;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "tune")]
pub mod tune;
#[cfg(feature = "sweep")]
pub mod validate;
pub mod why;

pub use date::Date;
#[cfg(feature = "sweep")]
pub use error::LabError;
pub use estimate::Estimate;
pub use minds::{Minds, UnusedBrain};
pub use shell::command_line;
