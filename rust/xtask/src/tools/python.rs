//! Tools from PyPI, each set in an environment of its own in the cache.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use super::{apt, conda};
use crate::process::{Run, in_root};
use crate::{files, paths};

const PROGRAMS: &str = if cfg!(windows) { "Scripts" } else { "bin" };

/// What Blender's module links against, even with no window.
const BLENDER_LIBRARIES: &[&str] =
    &["libgl1", "libegl1", "libsm6", "libxfixes3", "libxi6", "libxkbcommon0", "libxrender1", "libxxf86vm1"];

/// `gdformat`, `gdlint`, `ruff` or `mypy`, to run in the checkout's top folder.
pub fn linter(name: &str) -> Result<Command> {
    let requirements = files::read(&paths::root().join("requirements-lint.txt"))?;
    Ok(in_root(environment("linters", &any()?, &requirements)?.join(name)))
}

pub fn any() -> Result<PathBuf> {
    find("sys.version_info >= (3, 10)").context("this needs Python 3.10 or later on the path")
}

/// The only Python that Blender's module is published for.
pub fn for_blender() -> Option<PathBuf> {
    find("sys.version_info[:2] == (3, 11)")
}

/// A Python that can import `bpy` and the rest of `blender/requirements.txt`.
pub fn with_blender() -> Result<PathBuf> {
    let python = for_blender().context("Blender's module needs Python 3.11: put python3.11 on the path")?;
    apt::ensure(BLENDER_LIBRARIES)?;
    let requirements = files::read(&paths::root().join("blender/requirements.txt"))?;
    Ok(environment("blender", &python, &requirements)?.join("python"))
}

/// A Python that can run the scripts in `sound/`.
pub fn for_sounds() -> Result<PathBuf> {
    let requirements = files::read(&paths::root().join("sound/requirements.txt"))?;
    Ok(environment("sounds", &any()?, &requirements)?.join("python"))
}

/// The programs of an environment with `rust/python/requirements-test.txt`. PyPI's PyTorch for Linux would bring
/// gigabytes of CUDA, so that and its Python come from conda-forge.
pub fn with_torch() -> Result<PathBuf> {
    let torch = conda::Environment::ensure("torch", &["python=3.11", "pytorch=2.13=cpu_generic*"])?;
    let requirements = files::read(&paths::root().join("rust/python/requirements-test.txt"))?;
    install("wheel-tests", &torch.prefix.join("bin/python"), &["--system-site-packages"], &requirements)
}

/// Installs the text of a requirements file, and returns the environment's folder of programs.
pub fn environment(name: &str, python: &Path, requirements: &str) -> Result<PathBuf> {
    install(name, python, &[], requirements)
}

/// One with nothing but `pip`, outside the cache.
pub fn fresh_environment(python: &Path, folder: &Path) -> Result<PathBuf> {
    create(python, &[], folder).map(|()| folder.join(PROGRAMS))
}

fn install(name: &str, python: &Path, options: &[&str], requirements: &str) -> Result<PathBuf> {
    let version = format!("{}\n{requirements}", python.display());
    let folder = paths::cached(name, &version, |folder| {
        create(python, options, folder)?;
        let list = folder.join("requirements.txt");
        files::write(&list, requirements)?;
        Command::new(folder.join(PROGRAMS).join("python"))
            .args(["-m", "pip", "install", "--quiet", "--no-compile", "--requirement"])
            .arg(list)
            .run_aside()
    })?;
    Ok(folder.join(PROGRAMS))
}

fn create(python: &Path, options: &[&str], folder: &Path) -> Result<()> {
    if !succeeds(python, "import ensurepip") {
        apt::ensure(&["python3-venv"])?;
    }
    Command::new(python).args(["-m", "venv"]).args(options).arg(folder).run_aside()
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
