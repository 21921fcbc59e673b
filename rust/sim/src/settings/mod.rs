//! World files: everything about a world but its seed.

mod mid_life;
pub(crate) mod schema;
mod species;
mod world;

pub use species::*;
pub use world::*;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl Settings {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        ["forest"].into_iter()
    }

    pub fn built_in(name: &str) -> Result<Self, SettingsError> {
        match name {
            "forest" => Self::from_toml(include_str!("../../worlds/forest.toml")),
            _ => Err(SettingsError(format!("there is no built-in world `{name}`"))),
        }
    }

    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        toml::from_str(text).map_err(|error| SettingsError(error.to_string()))
    }

    pub fn to_toml(&self) -> String {
        toml::to_string(self).unwrap_or_default()
    }

    /// Changes one setting, named by its dotted path.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        let error = |cause: &dyn std::fmt::Display| SettingsError(format!("{key}: {cause}"));
        let mut root = toml::Value::try_from(&*self).map_err(|cause| error(&cause))?;
        let slot = key.split('.').try_fold(&mut root, |table, name| table.get_mut(name));
        *slot.ok_or_else(|| error(&"no such setting"))? = value.parse().unwrap_or_else(|_| value.into());
        *self = root.try_into().map_err(|cause| error(&cause))?;
        Ok(())
    }

    pub fn check(&self) -> Result<(), SettingsError> {
        Ok(())
    }
}
