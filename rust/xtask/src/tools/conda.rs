//! Programs from conda-forge, each set in a folder of its own in the cache.

use std::ffi::OsStr;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::paths;
use crate::process::{Run, in_root};

pub struct Environment {
    micromamba: PathBuf,
    pub prefix: PathBuf,
}

impl Environment {
    /// Installs `packages`, such as `binaryen=121`, unless the environment `name` already holds them.
    pub fn ensure(name: &str, packages: &[&str]) -> Result<Self> {
        let list = packages.join(" ");
        let micromamba = paths::which("micromamba").with_context(|| {
            format!("micromamba is needed to install {list}: see https://mamba.readthedocs.io/")
        })?;
        let folder = paths::cached(name, &list, |folder| {
            Command::new(&micromamba)
                .args([
                    "create",
                    "--yes",
                    "--quiet",
                    "--override-channels",
                    "--channel",
                    "conda-forge",
                    "--prefix",
                ])
                .arg(folder.join("env"))
                .args(packages)
                .run_aside()
        })?;
        Ok(Self { micromamba, prefix: folder.join("env") })
    }

    /// A command that runs in the checkout's top folder, with this environment active.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = in_root(&self.micromamba);
        command.args(["run", "--prefix"]).arg(&self.prefix).arg(program);
        // `cargo run` sets these, and they would lead the environment's Rust back to rustup's.
        command
            .env_remove("LD_LIBRARY_PATH")
            .env_remove("DYLD_FALLBACK_LIBRARY_PATH")
            .env_remove("RUSTUP_TOOLCHAIN");
        command
    }
}
