//! The folders that tasks work in.

use std::env;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The checkout. Cargo names it at run time, which stays right when a checkout is moved or copied.
pub fn root() -> PathBuf {
    let manifest = from_env("CARGO_MANIFEST_DIR").unwrap_or_else(|| env!("CARGO_MANIFEST_DIR").into());
    manifest.ancestors().nth(2).unwrap_or(Path::new(".")).to_owned()
}

/// The Godot project.
pub fn project() -> PathBuf {
    root().join("godot")
}

/// A place for a task's working files, which `cargo clean` removes.
pub fn scratch(name: &str) -> PathBuf {
    root().join("target/xtask").join(name)
}

/// Weald's folder in the user's cache, shared by all checkouts.
pub fn cache() -> Result<PathBuf> {
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let base = from_env("XDG_CACHE_HOME")
        .or_else(|| from_env("LOCALAPPDATA").filter(|_| cfg!(windows)))
        .or_else(|| Some(env::home_dir()?.join(usual)))
        .context("there is no home folder to keep tools in: set XDG_CACHE_HOME")?;
    Ok(base.join("weald"))
}

/// The folder `name` in the cache, filled by `install` unless that was already done for this `version`.
/// An interrupted install starts again, and two at once take turns.
pub fn cached(name: &str, version: &str, install: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
    let cache = cache()?;
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    let turn = File::create(cache.join(format!("{name}.lock")))?;
    turn.lock()?;

    let folder = cache.join(name);
    let stamp = folder.join(".installed");
    if fs::read_to_string(&stamp).ok().as_deref() != Some(version) {
        eprintln!("Installing {name} in {}", cache.display());
        crate::files::empty_folder(&folder)?;
        install(&folder).with_context(|| format!("cannot install {name}"))?;
        fs::write(stamp, version)?;
    }
    Ok(folder)
}

/// The path in an environment variable, made absolute. An empty variable counts as unset.
pub fn from_env(variable: &str) -> Option<PathBuf> {
    std::path::absolute(env::var_os(variable)?).ok()
}

/// Finds a program on `PATH`.
pub fn which(program: &str) -> Option<PathBuf> {
    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(&file)).find(|path| path.is_file())
}

/// A value for `PATH` under which the programs in `folder` come first.
pub fn path_starting_with(folder: &Path) -> Result<std::ffi::OsString> {
    let path = env::var_os("PATH").unwrap_or_default();
    Ok(env::join_paths([folder.to_owned()].into_iter().chain(env::split_paths(&path)))?)
}
