//! The node's properties as a recipe, and Godot's files for it to read.

use super::WealdWorld;
use crate::convert;
use godot::classes::FileAccess;
use weald_session::Recipe;

impl WealdWorld {
    pub(crate) fn recipe(&self) -> Recipe {
        Recipe {
            world: self.world.to_string(),
            seed: self.seed.to_string(),
            size: self.size,
            overrides: convert::strings(&self.overrides),
            controller: self.controller.to_string(),
            brain: self.brain.to_string(),
        }
    }
}

pub(crate) fn read_file(path: &str, kind: &str) -> Result<Vec<u8>, String> {
    if !FileAccess::file_exists(path) {
        return Err(format!("there is no {kind} `{path}`"));
    }
    let bytes = FileAccess::get_file_as_bytes(path);
    match FileAccess::get_open_error() {
        godot::global::Error::OK => Ok(bytes.to_vec()),
        _ => Err(format!("the {kind} `{path}` cannot be read")),
    }
}
