//! Zip files.

use std::fs::File;
use std::path::Path;

use anyhow::{Context, Result};
use zip::ZipArchive;

pub fn unzip(archive: &Path, into: &Path) -> Result<()> {
    ZipArchive::new(File::open(archive)?)
        .and_then(|mut zip| zip.extract(into))
        .with_context(|| format!("cannot unpack {}", archive.display()))
}
