//! The web export: static files that need no threads and no special headers.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};
use flate2::Compression;
use flate2::read::GzEncoder;

use super::engine::{Exporter, Platform};
use super::{Job, WEB_LIBRARY, sprites};
use crate::tools::conda::Environment;
use crate::{archive, files, library, paths};

const DOWNLOAD_LIMIT_MB: f64 = 20.0;

/// An extension is a side module of the engine. It cannot unwind, because the engine is built without
/// exceptions, and so the standard library is rebuilt too.
const RUSTFLAGS: &str =
    "-Cpanic=abort -Clink-arg=-sSIDE_MODULE=2 -Zdefault-visibility=hidden -Zlink-native-libraries=no";

const WEB: Platform = Platform {
    preset: "Web",
    template_variable: "GODOT_WEB_TEMPLATE",
    template: "web_dlink_nothreads_release.zip",
    program: "index.html",
};

pub fn export(job: &Job, folder: &Path) -> Result<PathBuf> {
    Exporter::new(&WEB)?.export_edited(&job.library(WEB_LIBRARY, build)?, folder, |project| {
        sprites::set_aside(project, &default_world()?, folder)
    })?;
    let megabytes = gzipped_size(folder)? as f64 / 1e6;
    eprintln!("The site is {megabytes:.1} MB gzipped, before any other world's animals.");
    ensure!(megabytes <= DOWNLOAD_LIMIT_MB, "the site must stay within {DOWNLOAD_LIMIT_MB} MB gzipped");
    archive::zip_contents(folder)
}

pub(super) fn default_world() -> Result<String> {
    files::read(&paths::root().join("rust/sim/worlds/forest.toml"))
}

/// A Cargo that has Emscripten at hand, and may rebuild the standard library.
pub fn cargo() -> Result<Command> {
    let toolchain =
        Environment::ensure("web-toolchain", &["rust=1.95", "rust-src=1.95", "emscripten=4.0.9"])?;
    // The Binaryen that comes with that Emscripten is too old for its optimised links.
    let binaryen = Environment::ensure("web-binaryen", &["binaryen=121"])?;
    let mut cargo = toolchain.command("cargo");
    cargo.env_remove("RUSTFLAGS").env("RUSTC_BOOTSTRAP", "1").env("EM_BINARYEN_ROOT", &binaryen.prefix);
    Ok(cargo)
}

pub fn build() -> Result<PathBuf> {
    library::build(
        cargo()?
            .args([
                "build",
                "--locked",
                "--release",
                "-Zbuild-std=std,panic_abort",
                "--target=wasm32-unknown-emscripten",
            ])
            // Another compiler's files would evict those of native builds.
            .env("CARGO_TARGET_DIR", paths::scratch("wasm"))
            .env("CARGO_TARGET_WASM32_UNKNOWN_EMSCRIPTEN_RUSTFLAGS", RUSTFLAGS),
    )
}

/// Of what every visitor downloads.
fn gzipped_size(folder: &Path) -> Result<u64> {
    let size = |file| {
        Ok(std::io::copy(
            &mut GzEncoder::new(File::open(file)?, Compression::default()),
            &mut std::io::sink(),
        )?)
    };
    files::under(folder, &[sprites::FOLDER])?.into_iter().map(size).sum()
}
