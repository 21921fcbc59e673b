//! The GDExtension: building it, and putting it where Godot loads it from.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::NamedTempFile;

use crate::process::{Run, cargo};
use crate::{files, paths};

pub const PACKAGE: &str = "weald-godot";
const CRATE: &str = "weald_godot";

/// Builds the library for this machine and installs it in the Godot project.
pub fn refresh() -> Result<PathBuf> {
    install(&build_for_development()?, &paths::project())
}

pub fn build_for_development() -> Result<PathBuf> {
    build(&mut cargo(&["build"]))
}

/// Finishes and runs a `cargo build` command, and returns the library that it made.
pub fn build(cargo_build: &mut Command) -> Result<PathBuf> {
    let messages =
        cargo_build.args(["--package", PACKAGE, "--message-format=json-render-diagnostics"]).read()?;
    messages
        .lines()
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .filter(|message| message["reason"] == "compiler-artifact" && message["target"]["name"] == CRATE)
        .flat_map(|message| message["filenames"].as_array().cloned().unwrap_or_default())
        .filter_map(|file| file.as_str().map(PathBuf::from))
        .find(|file| {
            ["so", "dll", "dylib", "wasm"].iter().any(|kind| file.extension() == Some(kind.as_ref()))
        })
        .context("Cargo built no library")
}

/// Puts a library in a project's addon. Writing over a loaded library crashes the program that loaded
/// it, so the new file is renamed into place and a running editor keeps the old one.
pub fn install(built: &Path, project: &Path) -> Result<PathBuf> {
    let folder = project.join("addons/weald/bin");
    let installed = folder.join(built.file_name().context("a library has a name")?);
    fs::create_dir_all(&folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let incoming = NamedTempFile::new_in(&folder)?.into_temp_path();
    files::copy(built, &incoming)?;
    // The editor compares this time with the sources', and some systems copy the old time.
    File::options().write(true).open(&incoming)?.set_modified(SystemTime::now())?;
    let refusal = || format!("cannot replace {}: close Godot first", installed.display());
    incoming.persist(&installed).with_context(refusal)?;
    Ok(installed)
}
