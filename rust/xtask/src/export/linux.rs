//! The Linux export, whose library must load on every system that Godot itself runs on.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::engine::{Exporter, Platform};
use super::{Job, LINUX_LIBRARY, write_requirements};
use crate::godot::debian;
use crate::process::cargo;
use crate::tools::python;
use crate::{archive, files, library, paths};

/// The glibc that Godot's official builds ask for is 2.28.
const GLIBC_FLOOR: u32 = 28;
const TARGET: &str = "x86_64-unknown-linux-gnu";

const LINUX: Platform = Platform {
    preset: "Linux",
    template_variable: "GODOT_LINUX_TEMPLATE",
    template: debian::RELEASE_TEMPLATE,
    program: "weald.x86_64",
};

pub fn export(job: &Job, folder: &Path) -> Result<PathBuf> {
    let exporter = Exporter::new(&LINUX)?;
    let built = job.library(LINUX_LIBRARY, build)?;
    exporter.export(&built, folder)?;
    files::copy(&paths::project().join("icon.svg"), &folder.join("weald.svg"))?;

    let needed = glibc_needed(&built)?.max(glibc_needed(&exporter.template)?);
    write_requirements(folder, &format!("x86-64 Linux with glibc 2.{needed} or later"))?;
    if debian::is_template(&exporter.template) {
        eprintln!(
            "note: Debian's template needs this machine's libraries. For a release, set GODOT to an official Godot."
        );
    }
    archive::tar(folder)
}

/// Links with Zig, which can aim at an older glibc than this machine's.
pub fn build() -> Result<PathBuf> {
    let tools = python::environment("zig", &python::any()?, "cargo-zigbuild==0.24.1\nziglang==0.15.2\n")?;
    let mut zigbuild =
        cargo(&["zigbuild", "--locked", "--release", &format!("--target={TARGET}.2.{GLIBC_FLOOR}")]);
    zigbuild.env("PATH", paths::path_starting_with(&tools)?).env("CARGO_PROFILE_RELEASE_STRIP", "symbols");
    let built = library::build(&mut zigbuild)?;
    let needed = glibc_needed(&built)?;
    ensure!(
        needed <= GLIBC_FLOOR,
        "the library needs glibc 2.{needed}, and releases promise 2.{GLIBC_FLOOR}"
    );
    Ok(built)
}

/// The `N` of the newest `GLIBC_2.N` among the symbol versions that a program or library names.
pub fn glibc_needed(file: &Path) -> Result<u32> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    newest_glibc(&bytes).with_context(|| format!("{} is not a Linux program or library", file.display()))
}

fn newest_glibc(binary: &[u8]) -> Option<u32> {
    memchr::memmem::find_iter(binary, b"\0GLIBC_2.")
        .filter_map(|at| binary[at..].split(|byte| b".\0".contains(byte)).nth(2))
        .filter_map(|digits| str::from_utf8(digits).ok()?.parse().ok())
        .max()
}

#[cfg(test)]
mod tests {
    use super::newest_glibc;

    #[test]
    fn glibc_versions_compare_as_numbers() {
        assert_eq!(newest_glibc(b"\0GLIBC_2.9\0GLIBC_2.34\0GLIBC_2.3.4\0GLIBCXX_3.4.40\0"), Some(34));
        assert_eq!(newest_glibc(b"\0GLIBC_2.2.5\0"), Some(2));
        assert_eq!(newest_glibc(b"not a library"), None);
    }
}
