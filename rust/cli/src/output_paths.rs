//! Whether a command's outputs can all be written, with none spoiling an input or another output.

use crate::failure::bad_input;
use anyhow::Result;
use file_id::{FileId, get_file_id};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A file that a command is to write.
pub struct Output<'a> {
    pub flag: &'static str,
    pub path: &'a Path,
    /// It is written beside its place and then renamed, so its folder must be writable too.
    pub is_replaced_whole: bool,
}

/// The same for every name of a file, hard links included.
#[derive(PartialEq)]
enum Identity {
    StandardOutput,
    File(FileId),
    /// A device that the system gives no id.
    Path(PathBuf),
}

impl Identity {
    fn of(path: &Path) -> Self {
        match is_standard_output(path) {
            true => Self::StandardOutput,
            false => get_file_id(path).map_or_else(|_| Self::Path(path.to_owned()), Self::File),
        }
    }
}

/// `-`, or another name for the place that standard output goes to.
pub fn is_standard_output(path: &Path) -> bool {
    path == Path::new("-") || (is_same_file(path, "/dev/stdout") && !discards(path))
}

fn discards(path: &Path) -> bool {
    if cfg!(windows) { path.as_os_str().eq_ignore_ascii_case("nul") } else { is_same_file(path, "/dev/null") }
}

fn is_same_file(path: &Path, other: &str) -> bool {
    get_file_id(path).is_ok_and(|id| get_file_id(other).is_ok_and(|other| id == other))
}

/// Leaves every file as it was, or absent. With `json`, the result takes standard output.
pub fn check(outputs: &[Output], inputs: &[(&'static str, &Path)], json: bool) -> Result<()> {
    let mut taken: Vec<_> = inputs.iter().map(|&(flag, path)| (flag, Identity::of(path))).collect();
    taken.extend(json.then_some(("--json", Identity::StandardOutput)));
    // Only a file that exists has an identity, so the new ones are made until the check is over.
    let mut trials = TrialFiles::default();
    for output @ &Output { flag, path, .. } in outputs.iter().filter(|output| !discards(output.path)) {
        let writable = trials.try_writing(output);
        let identity = Identity::of(path);
        let clash = taken.iter().find(|(other, file)| *file == identity && !may_share(flag, other));
        match clash {
            Some((other, Identity::StandardOutput)) => {
                return Err(bad_input(format!(
                    "{flag} and {other} would both write to standard output; give {flag} a file of its own"
                )));
            }
            Some((other, _)) => {
                return Err(bad_input(format!("{flag} and {other} name the same file, {}", path.display())));
            }
            None => taken.push((flag, identity)),
        }
        writable.map_err(|cause| bad_input(format!("{flag}: cannot write {}: {cause}", path.display())))?;
    }
    Ok(())
}

/// A save may replace the one that it was loaded from, since it is written whole or not at all. The result may
/// follow records that are lines of text, since a reader can take it off as the last line.
fn may_share(flag: &str, other: &str) -> bool {
    matches!(
        (flag, other),
        ("--save", "--load") | ("--census" | "--events" | "--trace" | "--individuals", "--json")
    )
}

/// Empty files that are removed again.
#[derive(Default)]
struct TrialFiles(Vec<PathBuf>);

impl TrialFiles {
    fn try_writing(&mut self, &Output { path, is_replaced_whole, .. }: &Output) -> io::Result<()> {
        let found = fs::metadata(path).ok();
        // Opening a pipe and closing it again would end its reader's input.
        let is_device = found.as_ref().is_some_and(|found| !found.is_file() && !found.is_dir());
        if is_device || is_standard_output(path) {
            return Ok(());
        }
        if found.as_ref().is_some_and(|found| found.is_file() && found.permissions().readonly()) {
            return Err(io::Error::other("the file is read-only"));
        }
        File::options().append(true).create(true).open(path)?;
        let file = path.canonicalize()?;
        if found.is_none() {
            self.0.push(file);
        } else if let Some(folder) = file.parent().filter(|_| is_replaced_whole) {
            tempfile::tempfile_in(folder).map_err(|cause| {
                io::Error::other(format!("its folder takes no new file ({})", cause.kind()))
            })?;
        }
        Ok(())
    }
}

impl Drop for TrialFiles {
    fn drop(&mut self) {
        self.0.iter().for_each(|file| _ = fs::remove_file(file));
    }
}
