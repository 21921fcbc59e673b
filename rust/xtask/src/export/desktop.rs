//! The Windows and macOS exports. Each library is built on its own system; given one, any system can
//! do the packaging.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::engine::{Exporter, Platform};
use super::{Job, MACOS_LIBRARY, WINDOWS_LIBRARY, write_requirements};
use crate::process::{Run, cargo, in_root};
use crate::{BadInput, archive, files, library, paths};

const OLDEST_MACOS: &str = "11.0";

const WINDOWS: Platform = Platform {
    preset: "Windows",
    template_variable: "GODOT_WINDOWS_TEMPLATE",
    template: "windows_release_x86_64.exe",
    program: "weald.exe",
};

const MACOS: Platform = Platform {
    preset: "macOS",
    template_variable: "GODOT_MACOS_TEMPLATE",
    template: "macos.zip",
    program: "Weald.app",
};

pub fn windows(job: &Job, folder: &Path) -> Result<PathBuf> {
    require_host(job, "windows", WINDOWS_LIBRARY)?;
    Exporter::new(&WINDOWS)?.export(&job.library(WINDOWS_LIBRARY, build_windows)?, folder)?;
    write_requirements(folder, "64-bit Windows 10 or later")?;
    archive::zip(folder)
}

pub fn macos(job: &Job, folder: &Path) -> Result<PathBuf> {
    require_host(job, "macos", MACOS_LIBRARY)?;
    Exporter::new(&MACOS)?.export(&job.library(MACOS_LIBRARY, build_macos)?, folder)?;
    write_requirements(folder, &format!("macOS {OLDEST_MACOS} or later"))?;
    archive::zip(folder)
}

fn require_host(job: &Job, system: &str, name: &str) -> Result<()> {
    if OS != system && job.libraries.is_empty() {
        bail!(BadInput(format!(
            "{name} can only be built on {system}: export there, or pass it with --library"
        )));
    }
    Ok(())
}

pub fn build_windows() -> Result<PathBuf> {
    let mut build = cargo(&["build", "--locked", "--release", "--target=x86_64-pc-windows-msvc"]);
    // Otherwise players would need the Visual C++ runtime.
    library::build(build.env("CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS", "-Ctarget-feature=+crt-static"))
}

/// One library for both Apple silicon and Intel, as Godot's template is.
pub fn build_macos() -> Result<PathBuf> {
    let universal = paths::scratch("universal").join(MACOS_LIBRARY);
    files::empty_folder(&paths::scratch("universal"))?;
    let mut lipo = in_root("lipo");
    for target in ["aarch64-apple-darwin", "x86_64-apple-darwin"] {
        in_root("rustup").args(["target", "add", target]).run_aside()?;
        let mut build = cargo(&["build", "--locked", "--release", "--target", target]);
        lipo.arg(library::build(build.env("MACOSX_DEPLOYMENT_TARGET", OLDEST_MACOS))?);
    }
    lipo.args(["-create", "-output"]).arg(&universal).run_aside()?;
    Ok(universal)
}
