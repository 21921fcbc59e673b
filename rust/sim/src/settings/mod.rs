//! World files: everything about a world but its seed.

mod brain;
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

pub use brain::BrainText;
pub use species::*;
pub use world::*;

use overlay::Source;

/// A world code names a world by its place here, so new ones go at the end. The first is the default
/// and states every setting; the others are files over it like any user's.
const BUILT_IN: &[(&str, &str)] = &[
    ("forest", include_str!("../../worlds/forest.toml")),
    ("planet", include_str!("../../worlds/planet.toml")),
    ("wilderness", include_str!("../../worlds/wilderness.toml")),
];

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

    /// The same from a file's bytes: UTF-8, or UTF-16 as Windows PowerShell redirects it.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, SettingsError> {
        let utf16 = |unit: fn([u8; 2]) -> u16| {
            let (pairs, odd) = bytes.as_chunks();
            let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
            let text = String::from_utf16(&units).ok().filter(|_| odd.is_empty());
            text.ok_or_else(|| SettingsError("the file begins as UTF-16, and is damaged".to_owned()))
        };
        match bytes {
            [0xff, 0xfe, ..] => Self::from_toml(&utf16(u16::from_le_bytes)?),
            [0xfe, 0xff, ..] => Self::from_toml(&utf16(u16::from_be_bytes)?),
            _ if bytes.starts_with(crate::save::MAGIC) => {
                Err(SettingsError("this is a save, not a world file".to_owned()))
            }
            _ => Self::from_toml(str::from_utf8(bytes).map_err(|error| {
                let line = 1 + bytes[..error.valid_up_to()].iter().filter(|&&byte| byte == b'\n').count();
                SettingsError(format!("line {line}: this is not UTF-8 text; save the file as UTF-8"))
            })?),
        }
    }

    /// A complete world file with every setting explained, which reads back as exactly these settings.
    pub fn to_toml(&self) -> String {
        print::world_file(&self.tree())
    }

    /// The dotted path of one of a species' keys, with its name in quotes if it needs them.
    pub fn species_key(species: &str, key: &str) -> String {
        format!("{}.{key}", tree::join("species", species))
    }

    /// Changes one setting, named by its dotted path, to a value written as in a world file; text needs
    /// no quotes. Settings may disagree with each other between calls: [`Self::check`] judges the whole.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingsError> {
        *self = overlay::assign(self, key.trim(), value.trim())?;
        Ok(())
    }
}
