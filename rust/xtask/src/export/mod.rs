//! Packaging Weald for people who have neither Rust nor a checkout.

pub mod addon;
pub mod desktop;
mod engine;
pub mod example;
mod licences;
pub mod linux;
mod site_size;
mod sprites;
pub mod web;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::{BadInput, files};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// The library's file name on each platform, as `weald.gdextension` has it.
const LINUX_LIBRARY: &str = "libweald_godot.so";
const WINDOWS_LIBRARY: &str = "weald_godot.dll";
const MACOS_LIBRARY: &str = "libweald_godot.dylib";
const WEB_LIBRARY: &str = "weald_godot.wasm";

/// Fills the folder that it is given, and returns the archive that it made beside it.
pub type Export = fn(&Job, &Path) -> Result<PathBuf>;

pub struct Job {
    pub target: String,
    pub out: PathBuf,
    /// Libraries built elsewhere.
    pub libraries: Vec<PathBuf>,
}

impl Job {
    pub fn add_library(&mut self, file: PathBuf) -> Result<()> {
        let names = [LINUX_LIBRARY, WINDOWS_LIBRARY, MACOS_LIBRARY, WEB_LIBRARY];
        if !file.is_file() {
            bail!(BadInput(format!("--library: there is no file {}", file.display())));
        }
        if !names.iter().any(|name| file.ends_with(name)) {
            bail!(BadInput(format!("--library: the file must be named one of {}", names.join(", "))));
        }
        self.libraries.push(file);
        Ok(())
    }

    /// Leaves `<out>/<target>/` and its archive. The last export stays as it was unless this one succeeds.
    pub fn run(&self, export: Export) -> Result<()> {
        let work = self.out.join(format!(".{}.partial", self.target));
        // The folder's name is the one that people see when they unpack the archive.
        let made = work.join(format!("weald-{VERSION}-{}", self.target));
        files::empty_folder(&work)?;
        fs::create_dir(&made)?;
        let done = export(self, &made).and_then(|archive| self.publish(&made, &archive));
        fs::remove_dir_all(work)?;
        done
    }

    fn publish(&self, made: &Path, archive: &Path) -> Result<()> {
        let folder = self.out.join(&self.target);
        if folder.exists() {
            if !folder.join(licences::FILE).exists()
                && ![addon::ADDON, addon::SPRITES].iter().any(|ours| folder.join(ours).exists())
            {
                bail!(BadInput(format!(
                    "{} is not an earlier export, so it was left alone",
                    folder.display()
                )));
            }
            fs::remove_dir_all(&folder)?;
        }
        let published = self.out.join(archive.file_name().unwrap_or_default());
        fs::rename(made, &folder)?;
        fs::rename(archive, &published)?;
        println!("{}\n{}", folder.display(), published.display());
        Ok(())
    }

    /// The library called `name` if the user gave libraries, and otherwise the one that `build` makes.
    /// A built one is also kept in `<out>/libraries/`, for an addon that holds every platform's.
    fn library(&self, name: &str, build: fn() -> Result<PathBuf>) -> Result<PathBuf> {
        if self.libraries.is_empty() {
            let kept = self.out.join("libraries").join(name);
            files::copy(&build()?, &kept)?;
            return Ok(kept);
        }
        let given = self.libraries.iter().find(|file| file.ends_with(name)).cloned();
        Ok(given.ok_or_else(|| BadInput(format!("--library: export {} needs {name}", self.target)))?)
    }
}

/// Tells a user whose system cannot load the library what it would take.
fn write_requirements(folder: &Path, needs: &str) -> Result<()> {
    let graphics = "a graphics driver with OpenGL 3.3";
    let text =
        format!("Weald {VERSION} needs {needs}, and {graphics}.\nKeep the files of this folder together.\n");
    files::write(&folder.join("REQUIREMENTS.txt"), text)
}
