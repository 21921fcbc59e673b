//! The example game, put together from the two zips as a user would do it.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::engine::Exporter;
use super::{Export, Job, VERSION, WEB_LIBRARY, addon, web};
use crate::{archive, files, library, paths};

/// The game for the web.
pub fn export(job: &Job, folder: &Path) -> Result<PathBuf> {
    let (exporter, project) = (Exporter::new(&web::WEB)?, paths::scratch("export-example"));
    // The editor needs a library for this machine too, to compile the scripts.
    assemble(&project, vec![job.library(WEB_LIBRARY, web::build)?, library::build_for_development()?])?;
    exporter.export_project(&project, folder)?;
    archive::zip_contents(folder)
}

/// Replaces the folder `project` with the game and both zips, of which the addon has these libraries.
pub fn assemble(project: &Path, libraries: Vec<PathBuf>) -> Result<()> {
    files::empty_folder(project)?;
    files::copy_folder(&paths::root().join("examples/homestead"), project, &[".godot", "addons"])?;
    let zips = tempfile::tempdir()?;
    for (target, export) in [("addon", addon::export as Export), ("sprites", addon::export_sprites)] {
        Job { target: target.to_owned(), out: zips.path().to_owned(), libraries: libraries.clone() }
            .run(export)?;
        archive::unzip(&zips.path().join(format!("weald-{VERSION}-{target}.zip")), project)?;
    }
    Ok(())
}
