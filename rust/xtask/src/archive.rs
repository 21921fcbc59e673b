//! Packing and unpacking. An archive is made beside its folder, and named after it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::files;
use crate::process::Run;

pub fn unzip(archive: &Path, into: &Path) -> Result<()> {
    ZipArchive::new(File::open(archive)?)
        .and_then(|mut zip| zip.extract(into))
        .with_context(|| format!("cannot unpack {}", archive.display()))
}

/// A `.tar.gz` that unpacks to the folder.
pub fn tar(folder: &Path) -> Result<PathBuf> {
    let archive = folder.with_added_extension("tar.gz");
    Command::new("tar")
        .current_dir(folder.join(".."))
        .args(["--create", "--gzip", "--numeric-owner", "--file"])
        .args([archive.file_name(), folder.file_name()].into_iter().flatten())
        .run_aside()?;
    Ok(archive)
}

/// A `.zip` that unpacks to the folder.
pub fn zip(folder: &Path) -> Result<PathBuf> {
    zip_from(folder.parent().unwrap_or(folder), folder)
}

/// A `.zip` that unpacks to what is in the folder.
pub fn zip_contents(folder: &Path) -> Result<PathBuf> {
    zip_from(folder, folder)
}

fn zip_from(top: &Path, folder: &Path) -> Result<PathBuf> {
    let archive = folder.with_added_extension("zip");
    let mut zip = ZipWriter::new(File::create(&archive)?);
    for file in files::under(folder, &[])? {
        let options = SimpleFileOptions::default();
        #[cfg(unix)]
        let options = options.unix_permissions(std::os::unix::fs::MetadataExt::mode(&file.metadata()?));
        zip.start_file_from_path(file.strip_prefix(top)?, options)?;
        std::io::copy(&mut File::open(&file)?, &mut zip)?;
    }
    zip.finish()?;
    Ok(archive)
}
