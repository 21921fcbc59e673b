//! How long jobs fail, and the writes that they share.

use serde::Serialize;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use weald_sim::{LimitPassed, Settings, SpeciesId};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LabError {
    /// A fault in what was asked for, found before any run began.
    #[error("{0}")]
    Refused(String),
    #[error("cannot {action} {}", path.display())]
    File { action: &'static str, path: PathBuf, source: io::Error },
    #[error("cannot start the threads")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("training failed: {0}")]
    Training(String),
    /// The job was told to stop. What it had finished is kept in its folder.
    #[error("stopped before the end")]
    Stopped,
    #[error(transparent)]
    LimitPassed(#[from] LimitPassed),
}

#[cfg(feature = "train")]
impl From<candle_core::Error> for LabError {
    fn from(cause: candle_core::Error) -> Self {
        Self::Training(cause.to_string())
    }
}

pub(crate) fn refused(cause: impl std::fmt::Display) -> LabError {
    LabError::Refused(cause.to_string())
}

pub(crate) fn species_named(world: &Settings, name: &str) -> Result<SpeciesId, LabError> {
    let known: Vec<&str> = world.species.keys().map(String::as_str).collect();
    let place = known.iter().position(|&known| known == name).map(|place| place as SpeciesId);
    place.ok_or_else(|| {
        refused(format!("there is no species `{name}`; the choices are: {}", known.join(", ")))
    })
}

pub(crate) fn unless_stopped(stop: &AtomicBool) -> Result<(), LabError> {
    if stop.load(Ordering::Relaxed) { Err(LabError::Stopped) } else { Ok(()) }
}

pub(crate) fn cannot(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> LabError {
    move |source| LabError::File { action, path: path.to_owned(), source }
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<(), LabError> {
    weald_files::write_atomically(path, bytes).map_err(cannot("write", path))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), LabError> {
    let text = serde_json::to_string_pretty(value).map_err(|cause| cannot("write", path)(cause.into()))?;
    write(path, (text + "\n").as_bytes())
}
