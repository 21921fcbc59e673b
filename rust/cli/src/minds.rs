//! `--controller` and `--brain`.

use crate::source::{in_file, read};
use anyhow::Result;
use std::path::{Path, PathBuf};
use weald_lab::Minds;
use weald_sim::Settings;
use weald_sim::brain::Brain;

/// Far more than a brain, so that some other network is refused by its tensors' names.
const LARGEST_BRAIN: u64 = 1 << 26;

#[derive(clap::Args, Default)]
pub struct MindOptions {
    /// What drives the animals: rules, neural, or the baselines still and random [default: rules]
    #[arg(long, value_name = "NAME")]
    pub controller: Option<String>,
    /// A brain file, or bred or ungated, in place of the built-in one; if no species is neural, it makes them so
    #[arg(long, value_name = "FILE")]
    pub brain: Option<PathBuf>,
}

impl MindOptions {
    pub fn read(&self) -> Result<Minds> {
        Ok(Minds {
            controller: self.controller.clone(),
            brain: self.brain.as_deref().map(brain_from).transpose()?,
        })
    }

    /// The file that it reads, with its flag.
    pub fn file(&self) -> Option<(&'static str, &Path)> {
        Some(("--brain", self.brain.as_deref()?))
    }
}

/// A brain that comes with Weald is meant only where no file has its name.
pub fn brain_from(path: &Path) -> Result<Brain> {
    let named = |name: &str| {
        let mut settings = Settings::built_in("forest").ok()?;
        settings.set("brain", name).ok()?;
        settings.brain.brain()
    };
    if let Some(brain) = path.to_str().filter(|_| !path.exists()).and_then(named) {
        return Ok(brain);
    }
    Brain::from_bytes(&read(path, LARGEST_BRAIN, "brain file")?).map_err(|cause| in_file(path, cause))
}
