//! `cargo-semver-checks`, between the last release's libraries and today's.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::process::{Run, cargo};
use crate::{files, paths, released};

/// It must read the JSON of the installed `rustdoc`, so a much newer Rust needs a newer one.
const TOOL: &str = "cargo-semver-checks@0.51.0";
/// The tool takes a re-exported item for a removed one, so `tests/released/playback.rs` checks `weald-playback`.
const LIBRARIES: [&str; 4] = ["weald-files", "weald-sim", "weald-lab", "weald-net"];

pub fn check(_: &[String]) -> Result<()> {
    let (tool, release, current) = (install()?, describe_release()?, paths::scratch("semver-current"));
    describe(&paths::root(), &current)?;
    let mut broken = Vec::new();
    for library in LIBRARIES {
        let mut compare = Command::new(&tool);
        // Whatever the version numbers say, nothing may break.
        compare.args(["semver-checks", "--release-type=minor"]);
        compare.arg("--baseline-rustdoc").arg(release.join(description(library)));
        compare.arg("--current-rustdoc").arg(current.join(description(library)));
        broken.extend(compare.run().err().map(|_| library.to_owned()));
    }
    let today = files::read(&current.join("features"))?;
    let then = files::read(&release.join("features"))?;
    broken.extend(then.lines().filter(|line| !today.lines().any(|now| now == *line)).map(str::to_owned));
    ensure!(
        broken.is_empty(),
        "a program written for the release may no longer compile: {}",
        broken.join(", ")
    );
    Ok(())
}

/// Unoptimised, since compiling it takes far longer than running it.
fn install() -> Result<PathBuf> {
    let folder = paths::cached("cargo-semver-checks", TOOL, |folder| {
        let mut install = cargo(&["install", "--locked", "--debug", "--no-default-features", TOOL, "--root"]);
        // Away from the checkout, whose settings are not meant for it.
        install.arg(folder).current_dir(folder).env("CARGO_INCREMENTAL", "0");
        for setting in ["DEBUG", "DEBUG_ASSERTIONS", "OVERFLOW_CHECKS"] {
            install.env(format!("CARGO_PROFILE_DEV_{setting}"), "false");
        }
        install.env("CARGO_PROFILE_DEV_STRIP", "true").run_aside()
    })?;
    Ok(folder.join("bin/cargo-semver-checks"))
}

fn describe_release() -> Result<PathBuf> {
    let version = format!("{} {}", released::COMMIT, cargo(&["--version"]).read()?);
    paths::cached("released-libraries", &version, |folder| {
        let source = folder.join("source");
        released::unpack(&source)?;
        describe(&source, folder)?;
        Ok(std::fs::remove_dir_all(source)?)
    })
}

/// Writes each library's items as `rustdoc`'s JSON, and a list of their features. Left to do this itself, the
/// tool would compile the dependencies anew for each library and each side.
fn describe(workspace: &Path, into: &Path) -> Result<()> {
    let target = paths::scratch("semver");
    let for_libraries = |arguments: &[&str]| {
        let mut command = cargo(arguments);
        command.current_dir(workspace).env("CARGO_TARGET_DIR", &target);
        command.args(LIBRARIES.iter().flat_map(|library| ["--package", library]));
        command
    };
    // Both sides share the dependencies, but Cargo must not take one side's libraries for the other's.
    for_libraries(&["clean", "--quiet"]).run()?;
    files::empty_folder(&target.join("doc"))?;
    let flags = "-Zunstable-options --output-format=json --document-private-items --document-hidden-items";
    for_libraries(&["doc", "--locked", "--no-deps", "--lib", "--all-features"])
        .env("RUSTC_BOOTSTRAP", "1")
        .env("RUSTDOCFLAGS", format!("{flags} --cap-lints=allow"))
        .run_aside()?;
    for name in LIBRARIES.map(description) {
        files::copy(&target.join("doc").join(&name), &into.join(name))?;
    }
    files::write(&into.join("features"), features(workspace)?)
}

fn description(library: &str) -> String {
    format!("{}.json", library.replace('-', "_"))
}

/// A line for each feature of each package, and another if it is on by default.
fn features(workspace: &Path) -> Result<String> {
    let metadata = cargo(&["metadata", "--no-deps", "--format-version=1"]).current_dir(workspace).read()?;
    let (metadata, mut lines): (Value, _) = (serde_json::from_str(&metadata)?, String::new());
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let (name, features) = (&package["name"], &package["features"]);
        for feature in features.as_object().into_iter().flat_map(|features| features.keys()) {
            lines += &format!("the feature \"{feature}\" of {name}\n");
        }
        for feature in features["default"].as_array().into_iter().flatten() {
            lines += &format!("the default feature {feature} of {name}\n");
        }
    }
    Ok(lines)
}
