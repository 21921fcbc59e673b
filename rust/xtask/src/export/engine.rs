//! Godot's part in an export. It works on a copy of the project, so that the checkout keeps its
//! development library and its presets name no path on this machine.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::licences;
use crate::godot::{Godot, debian, log, official};
use crate::{BadInput, files, library, paths};

pub struct Platform {
    /// Its name in `export_presets.cfg`.
    pub preset: &'static str,
    /// The environment variable that names another template.
    pub template_variable: &'static str,
    /// Its file among the official templates.
    pub template: &'static str,
    /// The file that Godot is asked to make.
    pub program: &'static str,
}

pub struct Exporter {
    platform: &'static Platform,
    godot: Godot,
    pub template: PathBuf,
}

impl Exporter {
    /// Finds Godot and the template, so that the lack of either shows before a long build.
    pub fn new(platform: &'static Platform) -> Result<Self> {
        let godot = Godot::find()?;
        let template = match paths::from_env(platform.template_variable) {
            Some(named) if named.is_file() => named,
            Some(named) => {
                bail!(BadInput(format!(
                    "{}: there is no file {}",
                    platform.template_variable,
                    named.display()
                )))
            }
            None => match debian::template_beside(&godot.program, platform.template) {
                Some(template) => template,
                None => official::templates(&godot.version)?.join(platform.template),
            },
        };
        Ok(Self { platform, godot, template })
    }

    /// Puts the program, with this library and every licence, in `folder`.
    pub fn export(&self, built: &Path, folder: &Path) -> Result<()> {
        self.export_edited(built, folder, |_| Ok(()))
    }

    /// As [`Self::export`], after `edit` has changed the copy of the project.
    pub fn export_edited(
        &self,
        built: &Path,
        folder: &Path,
        edit: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        let project = paths::scratch(&format!("export-{}", self.platform.preset));
        files::empty_folder(&project)?;
        files::copy_folder(&paths::project(), &project, &[".godot", "bin"])?;
        edit(&project)?;
        library::install(built, &project)?;
        // The editor needs a library for this machine too, to compile the scripts.
        if built.extension() != Some(std::env::consts::DLL_EXTENSION.as_ref()) {
            library::install(&library::build_for_development()?, &project)?;
        }
        self.export_project(&project, folder)
    }

    /// Exports a project that has its libraries, and that may be changed.
    pub fn export_project(&self, project: &Path, folder: &Path) -> Result<()> {
        self.name_template(&project.join("export_presets.cfg"))?;
        self.godot.import(project)?;

        eprintln!("Exporting for {}", self.platform.preset);
        let program = folder.join(self.platform.program);
        log::run_quietly(
            self.godot.headless(project).args(["--export-release", self.platform.preset]).arg(&program),
        )?;
        ensure!(program.exists(), "Godot made no {}", self.platform.program);
        licences::write(folder, &licences::of_engine(&self.godot, project)?)
    }

    fn name_template(&self, presets: &Path) -> Result<()> {
        let (text, unset) = (files::read(presets)?, "custom_template/release=\"\"");
        ensure!(
            text.contains(unset),
            "export_presets.cfg names its own templates: use {}",
            self.platform.template_variable
        );
        let path = serde_json::to_string(&self.template)?;
        files::write(presets, text.replace(unset, &format!("custom_template/release={path}")))
    }
}
