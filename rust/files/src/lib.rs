//! Writes files so that a crash or a full disk loses nothing that was already saved, and reads them within a limit.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

/// Reads a file that a user named, which may be the wrong one and huge. `kind` is what it should be, such as "save".
/// The error is a message for that user.
pub fn read_within(path: &Path, limit: u64, kind: &str) -> Result<Vec<u8>, String> {
    let unreadable = |cause| format!("cannot read {}: {cause}", path.display());
    let (file, mut bytes) = (File::open(path).map_err(unreadable)?, Vec::new());
    if file.metadata().map_err(unreadable)?.len() > limit
        || file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limit
    {
        return Err(format!("{}: it is too large to be a {kind}", path.display()));
    }
    Ok(bytes)
}

/// Replaces a file. At every moment `path` holds either all of its old bytes or all of the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, None)
}

/// The same, and the file that it replaces becomes [`previous`]. A crash between those two steps
/// leaves only that one, so a reader must fall back on it when `path` is missing or damaged.
///
/// After such a fallback use [`write_atomically`] once, or the damaged file displaces the good one.
pub fn write_keeping_previous(path: &Path, bytes: &[u8]) -> io::Result<()> {
    replace(path, bytes, Some(&previous(path)))
}

/// Where [`write_keeping_previous`] keeps the file that it replaced.
pub fn previous(path: &Path) -> PathBuf {
    with_suffix(path, ".previous")
}

fn replace(path: &Path, bytes: &[u8], keep_as: Option<&Path>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must not be renamed over, and a folder gives the right error.
        return fs::write(path, bytes);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // A link keeps pointing at the file.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new()
        .prefix(&with_suffix(path.file_name().unwrap_or_default().as_ref(), "."))
        .suffix(".tmp")
        // With the permissions of any new file, where a temporary one would be private.
        .make_in(folder, |draft| File::create_new(draft))?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    let draft = draft.into_temp_path();
    if let Some(old) = old {
        // Some file systems have no permissions to copy.
        let _ = fs::set_permissions(&draft, old.permissions());
        if let Some(kept) = keep_as {
            fs::rename(path, kept)?;
        }
    }
    draft.persist(path)?;
    // This makes the rename outlast a power cut, on the systems that can open a folder.
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
