//! Keeps other worlds' animals out of the web export's first download. `sprite_pages.gd` fetches them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::files;

/// The sheets' folder, both in the project and on the site.
pub const FOLDER: &str = "sprites";

/// What the manifest of an animal's model says.
pub struct Animal {
    pub model: String,
    source: String,
    pub pages: Vec<String>,
}

/// Those in a folder of sheets. The other models are scenery.
pub fn animals(sheets: &Path) -> Result<Vec<Animal>> {
    let mut animals = Vec::new();
    for file in files::under(sheets, &[])?.iter().filter(|file| file.extension() == Some("json".as_ref())) {
        let invalid = || format!("{} is not a sprite manifest", file.display());
        let manifest: Value = serde_json::from_str(&files::read(file)?).with_context(invalid)?;
        if !manifest["clips"]["idle"].is_null() {
            animals.push(Animal {
                model: file.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
                source: manifest["source"].as_str().unwrap_or_default().to_owned(),
                pages: serde_json::from_value(manifest["pages"].clone()).with_context(invalid)?,
            });
        }
    }
    Ok(animals)
}

/// Moves to `site` the pages of every animal that the text of `world` does not name. Manifests stay.
pub fn set_aside(project: &Path, world: &str, site: &Path) -> Result<()> {
    let sheets = project.join(FOLDER);
    for Animal { model, source, pages } in animals(&sheets)? {
        for page in pages.iter().filter(|_| !world.contains(&format!("\"{model}\""))) {
            files::copy(&sheets.join(page), &site.join(FOLDER).join(format!("{source}-{page}")))?;
            fs::remove_file(sheets.join(page))?;
            // A sheet that was made by hand may have no import settings.
            fs::remove_file(sheets.join(format!("{page}.import"))).ok();
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paths;

    #[test]
    fn only_other_worlds_animals_leave_the_pack() -> Result<()> {
        let (project, site) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let sheets = project.path().join(FOLDER);
        files::copy_folder(&paths::project().join(FOLDER), &sheets, &[])?;
        set_aside(project.path(), &super::super::web::default_world()?, site.path())?;

        for kept in ["doe_0.webp", "pup_0.webp", "oak_0.webp", "hare.json"] {
            assert!(sheets.join(kept).exists(), "{kept}");
        }
        assert!(!sheets.join("hare_0.webp").exists() && !sheets.join("hare_0.webp.import").exists());
        let hare: Value = serde_json::from_str(&files::read(&sheets.join("hare.json"))?)?;
        let moved = format!("{FOLDER}/{}-hare_0.webp", hare["source"].as_str().context("no source")?);
        assert_eq!(
            fs::read(site.path().join(moved))?,
            fs::read(paths::project().join("sprites/hare_0.webp"))?
        );
        Ok(())
    }
}
