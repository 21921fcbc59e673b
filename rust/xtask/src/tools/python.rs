//! Python environments in the cache: one for the linters, one for Blender.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::apt;
use crate::process::{Run, in_root};
use crate::{files, paths};

/// What Blender's module links against, even with no window.
const BLENDER_LIBRARIES: &[&str] =
    &["libgl1", "libegl1", "libsm6", "libxfixes3", "libxi6", "libxkbcommon0", "libxrender1", "libxxf86vm1"];

/// `gdformat`, `gdlint`, `ruff` or `mypy`, to run in the checkout's top folder.
pub fn linter(name: &str) -> Result<Command> {
    let python =
        find("sys.version_info >= (3, 10)").context("the linters need Python 3.10 or later on the path")?;
    Ok(in_root(environment("linters", &python, "requirements-lint.txt")?.join(name)))
}

/// The only Python that Blender's module is published for.
pub fn for_blender() -> Option<PathBuf> {
    find("sys.version_info[:2] == (3, 11)")
}

/// A Python that can import `bpy` and the rest of `blender/requirements.txt`.
pub fn with_blender() -> Result<PathBuf> {
    let python = for_blender().context("Blender's module needs Python 3.11: put python3.11 on the path")?;
    apt::ensure(BLENDER_LIBRARIES)?;
    Ok(environment("blender", &python, "blender/requirements.txt")?.join("python"))
}

/// Returns the environment's folder of programs.
fn environment(name: &str, python: &Path, requirements: &str) -> Result<PathBuf> {
    let requirements = paths::root().join(requirements);
    let programs = if cfg!(windows) { "Scripts" } else { "bin" };
    let version = format!("{}\n{}", python.display(), files::read(&requirements)?);
    let folder = paths::cached(name, &version, |folder| {
        if !succeeds(python, "import ensurepip") {
            apt::ensure(&["python3-venv"])?;
        }
        Command::new(python).args(["-m", "venv"]).arg(folder).run_aside()?;
        Command::new(folder.join(programs).join("python"))
            .args(["-m", "pip", "install", "--quiet", "--requirement"])
            .arg(&requirements)
            .run_aside()
    })?;
    Ok(folder.join(programs))
}

fn find(condition: &str) -> Option<PathBuf> {
    let test = format!("import sys; sys.exit(not {condition})");
    ["python3.11", "python3", "python"]
        .into_iter()
        .filter_map(paths::which)
        .find(|python| succeeds(python, &test))
}

fn succeeds(python: &Path, code: &str) -> bool {
    Command::new(python).args(["-c", code]).output().is_ok_and(|output| output.status.success())
}
