//! Builds the golden runs in other ways and for other processors, and compares their hashes.

use std::fs;
use std::process::Command;

use anyhow::{Result, bail, ensure};

use super::{Task, golden};
use crate::export::web;
use crate::process::{Run, cargo};
use crate::tools::apt;
use crate::{BadInput, paths};

pub const TASK: Task = Task {
    name: "cross",
    arguments: "[BUILD…]",
    summary: "Checks the golden hashes in every build, or those named: debug release avx2 wasm32 aarch64.",
    run,
};

/// Gives a `cargo run` that lacks only the program's name.
type Build = fn() -> Result<Command>;

const BUILDS: &[(&str, Build)] =
    &[("debug", debug), ("release", release), ("avx2", avx2), ("wasm32", wasm32), ("aarch64", aarch64)];

fn run(chosen: &[String]) -> Result<()> {
    let names: Vec<&str> = BUILDS.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        bail!(BadInput(format!("there is no build `{unknown}`; the builds are {}", names.join(", "))));
    }
    let expected = fs::read_to_string(paths::root().join("tests/golden/current.txt"))?;
    let mut failed = Vec::new();
    for (name, build) in
        BUILDS.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|one| one == name))
    {
        eprintln!("Building and running {name}");
        // Flags from the environment would override each build's own.
        let report = build().and_then(|mut cargo| cargo.env_remove("RUSTFLAGS").args(golden::PROGRAM).read());
        match report.and_then(|report| compare(&report, &expected)) {
            Ok(hashes) => println!("{name:<8} all {hashes} hashes agree"),
            Err(error) => {
                println!("{name:<8} FAILED: {error:#}");
                failed.push(*name);
            }
        }
    }
    ensure!(failed.is_empty(), "to repeat what failed: cargo xtask cross {}", failed.join(" "));
    Ok(())
}

/// Gives the number of hashes compared.
fn compare(report: &str, expected: &str) -> Result<usize> {
    if let Some((found, wanted)) =
        report.lines().zip(expected.lines()).find(|(found, wanted)| found != wanted)
    {
        bail!("it gave `{found}` for `{wanted}`");
    }
    ensure!(report.lines().count() == expected.trim().lines().count(), "its report has another length");
    Ok(report.lines().filter(|line| line.contains(" year ")).count())
}

/// The dev profile optimises the simulation and its libraries, so this takes that back.
fn debug() -> Result<Command> {
    let mut cargo = native("debug");
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Copt-level=0");
    Ok(cargo)
}

fn release() -> Result<Command> {
    let mut cargo = native("release");
    cargo.arg("--release");
    Ok(cargo)
}

/// This level also has fused multiply-add, which nothing may use.
fn avx2() -> Result<Command> {
    ensure!(cfg!(target_arch = "x86_64"), "it needs an x86-64 machine");
    let mut cargo = native("avx2");
    cargo.arg("--release").env("CARGO_ENCODED_RUSTFLAGS", "-Ctarget-cpu=x86-64-v3");
    Ok(cargo)
}

/// The target of the web export, under the toolchain's own Node.
fn wasm32() -> Result<Command> {
    foreign(
        "wasm32-unknown-emscripten",
        "node",
        "-Clink-arg=-sALLOW_MEMORY_GROWTH -Clink-arg=-sSTACK_SIZE=1MB",
    )
}

fn aarch64() -> Result<Command> {
    apt::ensure(&["qemu-user", "gcc-aarch64-linux-gnu", "libc6-dev-arm64-cross"])?;
    foreign(
        "aarch64-unknown-linux-gnu",
        "qemu-aarch64 -L /usr/aarch64-linux-gnu",
        "-Clinker=aarch64-linux-gnu-gcc",
    )
}

fn native(name: &str) -> Command {
    let mut cargo = cargo(&["run", "--locked", "--quiet"]);
    cargo.env("CARGO_TARGET_DIR", paths::scratch("cross").join(name));
    cargo
}

/// The web toolchain builds its own standard library, so it serves any target.
fn foreign(target: &str, runner: &str, flags: &str) -> Result<Command> {
    let variable = |name: &str| format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"));
    let mut cargo = web::cargo()?;
    cargo
        .args(["run", "--locked", "--quiet", "--release", "-Zbuild-std=std,panic_abort", "--target", target])
        // The web has no threads.
        .args(target.starts_with("wasm").then_some("--no-default-features"))
        .env("CARGO_TARGET_DIR", paths::scratch("cross").join("foreign"))
        .env(variable("RUNNER"), runner)
        .env(variable("RUSTFLAGS"), format!("-Cpanic=abort {flags}"));
    Ok(cargo)
}

#[cfg(test)]
mod tests {
    use super::compare;

    #[test]
    fn a_changed_or_missing_hash_fails() {
        let expected = "rules 1\n\nforest year 0 aa\nforest year 1 bb\n";
        assert_eq!(compare(expected.trim(), expected).unwrap(), 2);
        assert!(compare(&expected.replace("bb", "bc"), expected).is_err());
        assert!(compare("rules 1", expected).is_err());
    }
}
