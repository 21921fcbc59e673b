//! The node's properties as a recipe, and Godot's files for it to read.

use super::WealdWorld;
use crate::convert;
use godot::classes::FileAccess;
use weald_session::{Recipe, Refusal};
use weald_sim::{Land, Settings, World};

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

    /// A land brings its own size.
    pub(super) fn found_on(&self, land: Option<&Land>) -> Result<World, Refusal> {
        let (recipe, settings) = self.plan(land)?;
        recipe.found_from(settings, &read_file)
    }

    /// What [`Self::found_on`] would find wrong with the node's own land and properties.
    pub(super) fn check_recipe(&self) -> Result<(), Refusal> {
        let (recipe, settings) = self.plan(self.land.as_ref())?;
        recipe.check(settings, &read_file)
    }

    fn plan(&self, land: Option<&Land>) -> Result<(Recipe, Settings), Refusal> {
        let mut recipe = self.recipe();
        let mut settings = match &self.settings {
            Some(resource) => resource.bind().to_settings()?,
            None => recipe.base_settings(&read_file)?,
        };
        if let Some(land) = land {
            settings.set_land(land);
            recipe.size = 0;
        }
        Ok((recipe, settings))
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
