//! Compiles for the systems that the checks cannot run on.

use std::process::Command;

use anyhow::Result;

use crate::process::Run;
use crate::tools::conda::Environment;
use crate::{library, paths};

const ARM_LINUX: &str = "aarch64-unknown-linux-gnu";
const TARGETS: [&str; 3] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin", ARM_LINUX];

/// The `links` name of `ring`, whose build script would want each system's C compiler.
const RING: &str = "ring_core_0_17_14_";

/// Type-checks the crates with their tests. The two extensions and the trainer are left out, because they have
/// no code for one system alone and their libraries take longer than all the rest.
pub fn check(_: &[String]) -> Result<()> {
    let mut check = cargo("check")?;
    check.args(["--workspace", "--exclude", library::PACKAGE, "--exclude", super::wheel::PACKAGE]);
    check.args(["--no-default-features", "--all-targets", "--keep-going"]);
    for target in TARGETS {
        // A table by this name stands in for the build script. Nothing is linked, so it can be empty.
        check.args(["--target", target, &format!("--config=target.{target}.{RING}.rustc-cfg=[]")]);
    }
    // This makes SQLite's build script look for the system's library, in place of compiling its own.
    check.env("LIBSQLITE3_SYS_USE_PKG_CONFIG", "1").run()
}

/// `cargo check` does not assemble, and the trainer's matrix library holds assembly for ARM that
/// compiles only when it is optimised.
pub fn assemble_for_arm(_: &[String]) -> Result<()> {
    cargo("build")?.args(["--target", ARM_LINUX, "--package", "gemm-f16"]).run()
}

/// It builds the standard library from source, so one toolchain serves every target.
fn cargo(action: &str) -> Result<Command> {
    let mut cargo =
        Environment::ensure("rust-with-sources", &["rust=1.95", "rust-src=1.95"])?.command("cargo");
    cargo.args([action, "--locked", "-Zbuild-std"]).env_remove("RUSTFLAGS").env("RUSTC_BOOTSTRAP", "1");
    // Another compiler's files would evict those of native builds.
    cargo.env("CARGO_TARGET_DIR", paths::scratch("platforms"));
    Ok(cargo)
}
