//! The web export: static files that need no threads and no special headers.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::engine::{Exporter, Platform};
use super::{Job, WEB_LIBRARY, licences, site_size, sprites};
use crate::tools::conda::Environment;
use crate::{archive, files, library, paths};

/// Where `fetched_fonts.gd` looks for the fonts of other scripts.
const FONTS: &str = "fonts";

/// An extension is a side module of the engine. It cannot unwind, because the engine is built without
/// exceptions, and so the standard library is rebuilt too.
const RUSTFLAGS: &str =
    "-Cpanic=abort -Clink-arg=-sSIDE_MODULE=2 -Zdefault-visibility=hidden -Zlink-native-libraries=no";

pub(super) const WEB: Platform = Platform {
    preset: "Web",
    template_variable: "GODOT_WEB_TEMPLATE",
    template: "web_dlink_nothreads_release.zip",
    program: "index.html",
};

pub fn export(job: &Job, folder: &Path) -> Result<PathBuf> {
    Exporter::new(&WEB)?.export_edited(&job.library(WEB_LIBRARY, build)?, folder, |project| {
        sprites::set_aside(project, &default_world()?, folder)
    })?;
    files::copy_folder(&paths::root().join("fonts/fallback"), &folder.join(FONTS), &[])?;
    licences::append(folder, &folder.join(FONTS))?;
    site_size::report(folder, &[sprites::FOLDER, FONTS])?;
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
