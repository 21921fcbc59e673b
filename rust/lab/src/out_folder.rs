//! What sweeps, searches and training runs all ask of the folder that they write to.

use crate::error::{LabError, refused};
use std::fs::{self, File};
use std::io;
use std::path::Path;
use weald_sim::RULES_VERSION;

/// Makes the folder if it is missing. It is refused now if these results could not be written later.
pub(crate) fn make_writable(folder: &Path, results: &[impl AsRef<Path>]) -> Result<(), LabError> {
    fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map_err(unusable(folder))?;
    for path in results.iter().map(|name| folder.join(name)) {
        let fault = match fs::metadata(&path) {
            Ok(found) if found.is_dir() => "it is a folder",
            Ok(found) if found.permissions().readonly() => "the file is read-only",
            _ => continue,
        };
        return Err(refused(format!("cannot write {}: {fault}", path.display())));
    }
    Ok(())
}

pub(crate) fn unusable(folder: &Path) -> impl Fn(io::Error) -> LabError {
    move |cause| refused(format!("cannot write to the folder {}: {cause}", folder.display()))
}

/// Opens a file in order to lock it, and leaves its contents alone.
pub(crate) fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}

/// Keeps other jobs out of the folder until the file that it gives is dropped.
#[cfg(any(feature = "tune", feature = "train"))]
pub(crate) fn lock_alone(folder: &Path, job: &str) -> Result<File, LabError> {
    let file = open_to_lock(&folder.join("lock")).map_err(unusable(folder))?;
    match file.try_lock() {
        Err(fs::TryLockError::WouldBlock) => {
            Err(refused(format!("another {job} is using {}", folder.display())))
        }
        // Some file systems have no locks, and the job goes ahead there.
        _ => Ok(file),
    }
}

/// Runs under two versions of the rules are not comparable, so they never share a folder.
pub(crate) fn other_rules(folder: &Path, job: &str, rules: u32, advice: &str) -> LabError {
    refused(format!(
        "{} holds a {job} made under another rules version ({rules}, and this Weald has {RULES_VERSION}), \
         so it cannot be carried on; {advice}",
        folder.display()
    ))
}
