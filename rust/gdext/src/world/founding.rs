//! From the node's properties to a new world.

use super::WealdWorld;
use godot::classes::FileAccess;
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
        for (key, value) in crate::convert::assignments(&self.overrides)? {
            settings.set(&key, &value).map_err(|error| error.to_string())?;
        }
        weald_playback::room::found(settings, seed)
    }

    fn base_settings(&self) -> Result<Settings, String> {
        let name = self.world.to_string();
        if !name.ends_with(".toml") && !name.contains(['/', '\\']) {
            return Settings::built_in(&name).map_err(|error| error.to_string());
        }
        if !FileAccess::file_exists(&self.world) {
            return Err(format!("there is no world file `{name}`"));
        }
        let bytes = FileAccess::get_file_as_bytes(&self.world);
        if FileAccess::get_open_error() != godot::global::Error::OK {
            return Err(format!("the world file `{name}` cannot be read"));
        }
        Settings::from_file_bytes(bytes.as_slice()).map_err(|error| format!("{name}: {error}"))
    }
}
