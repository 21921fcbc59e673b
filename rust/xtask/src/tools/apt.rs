//! System packages, on Debian and its relatives.

use std::process::Command;

use anyhow::{Context, Result};

use crate::paths;
use crate::process::Run;

/// Installs whichever of these packages are missing, through `sudo` unless run as root. Does nothing on
/// a system without apt, where the program that needs them will say what it lacks.
pub fn ensure(packages: &[&str]) -> Result<()> {
    if paths::which("apt-get").is_none() || paths::which("dpkg-query").is_none() {
        return Ok(());
    }
    let missing: Vec<&str> = packages.iter().copied().filter(|package| !is_installed(package)).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let list = missing.join(" ");
    eprintln!("Installing system packages: {list}");
    // One unreachable source fails the update, though the others may hold all that is needed.
    if let Err(error) = apt_get()?.arg("update").run_aside() {
        eprintln!("warning: {error:#}");
    }
    apt_get()?
        .args(["install", "--no-install-recommends"])
        .args(&missing)
        .run_aside()
        .with_context(|| format!("install these as root and try again: apt-get install {list}"))
}

/// Installs `package` unless `program` is already on the path.
pub fn ensure_program(program: &str, package: &str) -> Result<std::path::PathBuf> {
    if paths::which(program).is_none() {
        ensure(&[package])?;
    }
    paths::which(program).with_context(|| format!("{program} is not on the path: install {package}"))
}

fn is_installed(package: &str) -> bool {
    let query =
        Command::new("dpkg-query").args(["--show", "--showformat=${db:Status-Status}", package]).output();
    query.is_ok_and(|output| output.stdout.starts_with(b"installed"))
}

fn apt_get() -> Result<Command> {
    let is_root = Command::new("id").arg("-u").read()? == "0";
    let mut command = Command::new(if is_root { "env" } else { "sudo" });
    command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-y", "-o", "DPkg::Lock::Timeout=120"]);
    Ok(command)
}
