//! Godot's own releases, each checked against its published SHA-512.

use std::env::{self, consts};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};
use sha2::{Digest, Sha512};

use crate::process::Run;
use crate::tools::apt;
use crate::{archive, paths};

pub const VERSION: &str = "4.6.3";
const RELEASES: &str = "https://github.com/godotengine/godot-builds/releases/download";
const MIRROR: &str = "GODOT_MIRROR";

pub fn mirror_is_set() -> bool {
    env::var(MIRROR).is_ok_and(|address| !address.is_empty())
}

/// Installs the editor for this system, and returns its program.
pub fn install() -> Result<PathBuf> {
    let (download, program) = editor_names()?;
    let folder =
        paths::cached(&format!("godot-{VERSION}"), &download, |folder| unpack(VERSION, &download, folder))?;
    Ok(folder.join(program))
}

/// Installs the export templates of a version, and returns their folder.
pub fn templates(version: &str) -> Result<PathBuf> {
    let download = format!("Godot_v{version}-stable_export_templates.tpz");
    let folder = paths::cached(&format!("godot-templates-{version}"), &download, |folder| {
        unpack(version, &download, folder)
    })?;
    Ok(folder.join("templates"))
}

/// The name of this system's download, and of the program inside it.
pub fn editor_names() -> Result<(String, String)> {
    let stem = format!("Godot_v{VERSION}-stable");
    Ok(match (consts::OS, consts::ARCH) {
        ("linux", "x86_64") => (format!("{stem}_linux.x86_64.zip"), format!("{stem}_linux.x86_64")),
        ("linux", "aarch64") => (format!("{stem}_linux.arm64.zip"), format!("{stem}_linux.arm64")),
        ("windows", "x86_64") => (format!("{stem}_win64.exe.zip"), format!("{stem}_win64_console.exe")),
        ("macos", _) => (format!("{stem}_macos.universal.zip"), "Godot.app/Contents/MacOS/Godot".into()),
        (os, arch) => {
            bail!("no Godot download is known for {os} on {arch}: install Godot {VERSION} and set GODOT")
        }
    })
}

fn unpack(version: &str, name: &str, folder: &Path) -> Result<()> {
    let releases = if mirror_is_set() { env::var(MIRROR)? } else { RELEASES.to_owned() };
    let release = format!("{}/{version}-stable", releases.trim_end_matches('/'));

    let address = format!("{release}/SHA512-SUMS.txt");
    let sums =
        curl(&address)?.arg("--silent").read().with_context(|| format!("cannot download {address}"))?;
    let published = sums
        .lines()
        .filter_map(|line| line.split_once(' '))
        .find_map(|(sum, file)| (file.trim_matches([' ', '*']) == name).then_some(sum))
        .with_context(|| format!("{address} has no checksum for {name}"))?;

    let (address, download) = (format!("{release}/{name}"), folder.join(name));
    curl(&address)?
        .arg("--output")
        .arg(&download)
        .run_aside()
        .with_context(|| format!("cannot download {address}"))?;
    let unpacked = verify(&download, published).and_then(|()| archive::unzip(&download, folder));
    fs::remove_file(&download)?;
    unpacked
}

fn verify(file: &Path, published: &str) -> Result<()> {
    let mut hasher = Sha512::new();
    std::io::copy(&mut File::open(file)?, &mut hasher)?;
    let matches = format!("{:x}", hasher.finalize()).eq_ignore_ascii_case(published);
    ensure!(matches, "the download does not match its published checksum, and was discarded: try again");
    Ok(())
}

/// Windows and macOS come with curl, and it spares every first build a TLS stack.
fn curl(address: &str) -> Result<Command> {
    let mut curl = Command::new(apt::ensure_program("curl", "curl")?);
    curl.args(["--fail", "--location", "--show-error", "--progress-bar", "--retry", "2", "--url", address]);
    Ok(curl)
}
