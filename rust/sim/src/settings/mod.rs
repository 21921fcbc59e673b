//! World files: everything about a world but its seed.

mod check;
mod mid_life;
mod overlay;
mod print;
pub(crate) mod schema;
mod species;
mod suggest;
#[cfg(test)]
mod tests;
mod tree;
mod world;

pub use species::*;
pub use world::*;

use overlay::Source;

/// A world code names a world by its place here, so new ones go at the end. The first is the default
/// and states every setting; the others are files over it like any user's.
const BUILT_IN: &[(&str, &str)] = &[("forest", include_str!("../../worlds/forest.toml"))];

/// What is wrong with some settings, in one line that names the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl Settings {
    /// The worlds that come with Weald. The first is the default.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    pub fn built_in(name: &str) -> Result<Self, SettingsError> {
        match BUILT_IN.iter().position(|(known, _)| *known == name) {
            Some(0) => Source::file(BUILT_IN[0].1).read_over(toml::Table::new()),
            Some(index) => Self::from_toml(BUILT_IN[index].1),
            None => {
                let names = Self::built_in_names().collect::<Vec<_>>().join(", ");
                Err(SettingsError(format!("there is no built-in world {name:?}; the choices are: {names}")))
            }
        }
    }

    /// Reads a world file. It needs only the keys that differ from its `base` world.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let settings = Source::file(text).read_over_its_base()?;
        settings.check().map(|()| settings)
    }

    /// A complete world file with every setting explained, which reads back as exactly these settings.
    pub fn to_toml(&self) -> String {
        print::world_file(&self.tree())
    }

    /// Changes one setting, named by its dotted path, to a value written as in a world file; text needs
    /// no quotes. Settings may disagree with each other between calls: [`Self::check`] judges the whole.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        *self = overlay::assign(self, key.trim(), value.trim())?;
        Ok(())
    }
}
