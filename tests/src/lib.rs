//! What Weald promises across machines and versions: golden hashes, and saves that keep opening.

pub mod golden;
pub mod old_saves;
pub mod versions;

use std::path::{Path, PathBuf};

/// A committed file, by its path under `tests/`.
pub fn committed(path: &str) -> PathBuf {
    // Cargo also names the folder at run time, which stays right when a checkout is moved.
    let folder = std::env::var_os("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    Path::new(&folder).join(path)
}
