//! World files: everything about a world but its seed.

mod brain;
pub(crate) mod calendar;
mod character;
mod check;
mod ecology;
mod editions;
mod layers;
mod live;
mod mid_life;
mod mistakes;
mod notes;
mod overlay;
mod pack_hunts;
mod print;
pub(crate) mod schedule;
pub(crate) mod schema;
mod seed;
mod species;
#[cfg(test)]
mod tests;
mod tree;
mod world;

pub use brain::BrainText;
pub(crate) use character::{Character, Controller, Need};
pub use ecology::*;
pub use layers::LayersText;
pub use live::LiveSetting;
pub use pack_hunts::*;
pub use schedule::Schedule;
pub use species::*;
pub(crate) use tree::quoted;
pub use world::*;

pub(crate) use editions::Editions;
use overlay::Source;
use std::borrow::Cow;

/// What is wrong with some settings, in one line that names the key.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingsError(String);

impl SettingsError {
    pub(crate) fn new(message: String) -> Self {
        Self(message)
    }
}

impl Settings {
    /// The worlds that come with Weald. The first is the default.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        Editions::shipped().worlds()
    }

    /// The newest edition of a built-in world such as `forest`, or one edition such as `forest@1`.
    pub fn built_in(name: &str) -> Result<Self, SettingsError> {
        Ok(Editions::shipped().newest(name)?.settings.clone())
    }

    /// The edition of a built-in world that these settings are, or are most like, such as `forest@1`.
    pub fn edition(&self) -> String {
        Editions::shipped().most_like(self).name()
    }

    /// The dotted keys whose values differ between two settings, and the tables that only one has.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        tree::differences("", &self.tree(), &other.tree())
    }

    /// Reads a world file. It needs only the keys that differ from its `base` world.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        Source::file(text, Editions::shipped()).read()
    }

    /// The same from a file's bytes: UTF-8, or UTF-16 as Windows PowerShell redirects it.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, SettingsError> {
        if bytes.starts_with(crate::units::SAVE_MAGIC) {
            return Err(SettingsError("this is a save, not a world file".to_owned()));
        }
        Self::from_toml(&decode_text(bytes)?)
    }

    /// A complete world file with every setting explained, which reads back as exactly these settings.
    pub fn to_toml(&self) -> String {
        print::world_file(&self.tree(), Editions::shipped().most_like(self))
    }

    /// The dotted path of one of a species' keys, with its name in quotes if it needs them.
    pub fn species_key(species: &str, key: &str) -> String {
        format!("{}.{key}", tree::join("species", species))
    }

    /// Changes one setting, named by its dotted path, to a value written as in a world file; text needs
    /// no quotes. Settings may disagree with each other between calls: [`Self::check`] judges the whole.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        let changed = overlay::assign(self, key.trim(), value.trim())?;
        // A copy by way of the tree would lose the numbers of its lines.
        *self = Self { schedule: std::mem::take(&mut self.schedule), ..changed };
        Ok(())
    }
}

/// The text of a file that someone wrote: UTF-8, or UTF-16 with a byte order mark.
pub fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, SettingsError> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if !is_damaged {
        return Ok(text);
    }
    let line = 1 + text.lines().take_while(|line| !line.contains(char::REPLACEMENT_CHARACTER)).count();
    Err(SettingsError(format!("line {line}: this is not {} text; save the file as UTF-8", encoding.name())))
}
