//! From the node's properties to a new world.

use super::WealdWorld;
use godot::classes::FileAccess;
use godot::prelude::GString;
use weald_lab::Minds;
use weald_sim::brain::Brain;
use weald_sim::{Settings, World};

impl WealdWorld {
    pub(super) fn found(&self) -> Result<World, String> {
        let seed = self.seed.to_string();
        let seed = seed
            .trim()
            .parse()
            .map_err(|_| format!("the seed must be a whole number from 0 to {}, not `{seed}`", u64::MAX))?;
        let mut settings = self.base_settings()?;
        if self.size != 0 {
            settings.set("map.size", &self.size.to_string()).map_err(|error| error.to_string())?;
        }
        for (key, value) in self.changes_to(&settings)? {
            settings.set(&key, &value).map_err(|error| error.to_string())?;
        }
        weald_playback::room::found(settings, seed)
    }

    /// What the controller, the brain and the overrides ask of some settings.
    pub(super) fn changes_to(&self, settings: &Settings) -> Result<Vec<(String, String)>, String> {
        let overrides = crate::convert::assignments(&self.overrides)?;
        self.minds()?.changes(settings, &overrides).map_err(|error| error.to_string())
    }

    pub(crate) fn minds(&self) -> Result<Minds, String> {
        let brain = || {
            Brain::from_bytes(&read(&self.brain, "brain file")?)
                .map_err(|error| format!("{}: {error}", self.brain))
        };
        Ok(Minds {
            controller: (!self.controller.is_empty()).then(|| self.controller.to_string()),
            brain: (!self.brain.is_empty()).then(brain).transpose()?,
        })
    }

    fn base_settings(&self) -> Result<Settings, String> {
        let name = self.world.to_string();
        if !name.ends_with(".toml") && !name.contains(['/', '\\']) {
            return Settings::built_in(&name).map_err(|error| error.to_string());
        }
        let bytes = read(&self.world, "world file")?;
        Settings::from_file_bytes(&bytes).map_err(|error| format!("{name}: {error}"))
    }
}

fn read(path: &GString, kind: &str) -> Result<Vec<u8>, String> {
    if !FileAccess::file_exists(path) {
        return Err(format!("there is no {kind} `{path}`"));
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        godot::global::Error::OK => Ok(bytes.to_vec()),
        _ => Err(format!("the {kind} `{path}` cannot be read")),
    }
}
