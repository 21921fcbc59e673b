//! `addons/weald/` alone, and the sprites that go with it, for other people's games.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Job, LINUX_LIBRARY, MACOS_LIBRARY, VERSION, WINDOWS_LIBRARY, desktop, licences, linux, sprites};
use crate::{archive, files, library, paths};

pub(super) const ADDON: &str = "addons/weald";
pub(super) const SPRITES: &str = "addons/weald_sprites";

pub fn export(job: &Job, folder: &Path) -> Result<PathBuf> {
    let libraries = match OS {
        _ if !job.libraries.is_empty() => job.libraries.clone(),
        "windows" => vec![job.library(WINDOWS_LIBRARY, desktop::build_windows)?],
        "macos" => vec![job.library(MACOS_LIBRARY, desktop::build_macos)?],
        _ => vec![job.library(LINUX_LIBRARY, linux::build)?],
    };
    let addon = folder.join(ADDON);
    files::copy_folder(&paths::project().join(ADDON), &addon, &["bin"])?;
    let mut contents = format!("Weald {VERSION}, with these libraries:\n");
    for built in &libraries {
        library::install(built, folder)?;
        contents += &built.file_name().unwrap_or_default().to_string_lossy();
        if built.ends_with(LINUX_LIBRARY) {
            contents += &format!(" (needs glibc 2.{} or later)", linux::glibc_needed(built)?);
        }
        contents.push('\n');
    }
    files::write(&addon.join("VERSION.txt"), contents)?;
    licences::write(&addon, "")?;
    archive::zip_contents(folder)
}

/// The sheets of every animal, where `WealdAnimals` looks for them.
pub fn export_sprites(_: &Job, folder: &Path) -> Result<PathBuf> {
    let (from, to) = (paths::project().join(sprites::FOLDER), folder.join(SPRITES));
    for sprites::Animal { model, pages, .. } in sprites::animals(&from)? {
        // Godot must keep the pages as they are, in an export too.
        for page in &pages {
            files::write(&to.join(format!("{page}.import")), "[remap]\n\nimporter=\"keep\"\n")?;
        }
        for name in pages.into_iter().chain([format!("{model}.json")]) {
            files::copy(&from.join(&name), &to.join(&name))?;
        }
    }
    licences::write_own(&to)?;
    archive::zip_contents(folder)
}
