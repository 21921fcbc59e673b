//! Writes files so that a crash or a full disk loses nothing that was already saved.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};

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
    let draft = Draft::write(path, bytes)?;
    if let Some(old) = old {
        // Some file systems have no permissions to copy.
        let _ = fs::set_permissions(&draft.0, old.permissions());
        if let Some(kept) = keep_as {
            fs::rename(path, kept)?;
        }
    }
    fs::rename(&draft.0, path)?;
    // This makes the rename outlast a power cut, on the systems that can open a folder.
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// The new bytes, beside the file that they will replace. Dropping it removes what is left of it.
struct Draft(PathBuf);

impl Draft {
    fn write(beside: &Path, bytes: &[u8]) -> io::Result<Self> {
        static DRAFTS: AtomicU32 = AtomicU32::new(0);
        let number = DRAFTS.fetch_add(1, Ordering::Relaxed);
        let draft = Self(with_suffix(beside, &format!(".{}-{number}.tmp", std::process::id())));
        let mut file = File::create(&draft.0)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(draft)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.0);
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
