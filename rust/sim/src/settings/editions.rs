//! The built-in worlds. World files and codes build on them, so a released one never changes:
//! it gets a later edition instead.

use super::overlay::Source;
use super::tree::{differences, excerpt};
use super::{Settings, SettingsError, Species};
use std::sync::LazyLock;

/// A new world, or a later edition of one, is a row at the end: a world code names a row by its place.
/// The first row states every setting. Each other is a file over an earlier row, like any user's.
pub(super) const FILES: &[(&str, &str)] = &[
    ("forest", include_str!("../../worlds/forest.toml")),
    ("planet", include_str!("../../worlds/planet.toml")),
    ("wilderness", include_str!("../../worlds/wilderness.toml")),
    ("valley", include_str!("../../worlds/valley.toml")),
    ("st-matthew", include_str!("../../worlds/st-matthew.toml")),
    ("isle-royale", include_str!("../../worlds/isle-royale.toml")),
    ("yellowstone", include_str!("../../worlds/yellowstone.toml")),
    ("boreal", include_str!("../../worlds/boreal.toml")),
    ("planet", include_str!("../../worlds/planet@2.toml")),
];

const _: () = assert!(FILES.len() <= 32, "a world code has one symbol of base 32 for the row");

pub(crate) struct Edition {
    pub world: &'static str,
    /// A world's first is 1.
    pub number: usize,
    pub settings: Settings,
}

impl Edition {
    pub fn name(&self) -> String {
        format!("{}@{}", self.world, self.number)
    }
}

pub(crate) struct Editions(Vec<Edition>);

impl Editions {
    pub fn shipped() -> &'static Self {
        static SHIPPED: LazyLock<Editions> = LazyLock::new(|| Editions::of(FILES));
        &SHIPPED
    }

    pub(super) fn of(files: &[(&'static str, &str)]) -> Self {
        let mut editions = Self(Vec::new());
        for &(world, text) in files {
            let source = Source::file(text, &editions);
            let read =
                if editions.0.is_empty() { source.read_over(toml::Table::new()) } else { source.read() };
            let settings = read.unwrap_or_else(|fault| panic!("the built-in {world} is faulty: {fault}"));
            editions.0.push(Edition { world, number: 1 + editions.of_world(world).count(), settings });
        }
        editions
    }

    pub fn all(&self) -> &[Edition] {
        &self.0
    }

    pub(super) fn worlds(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter(|edition| edition.number == 1).map(|edition| edition.world)
    }

    fn of_world(&self, world: &str) -> impl Iterator<Item = &Edition> {
        self.0.iter().filter(move |edition| edition.world == world)
    }

    /// What a file builds on when it names no base.
    pub(super) fn default_base(&self) -> &Edition {
        &self.0[0]
    }

    /// For what is stored: `forest` is the first edition, so that it means the same for ever.
    pub(super) fn first(&self, name: &str) -> Result<&Edition, SettingsError> {
        self.of_world(name).next().map_or_else(|| self.numbered(name), Ok)
    }

    /// For what is founded now: `forest` is the newest edition.
    pub(super) fn newest(&self, name: &str) -> Result<&Edition, SettingsError> {
        self.of_world(name).last().map_or_else(|| self.numbered(name), Ok)
    }

    fn numbered(&self, name: &str) -> Result<&Edition, SettingsError> {
        let world = name.split_once('@').map_or(name, |(world, _)| world);
        self.of_world(world).find(|edition| edition.name() == name).ok_or_else(|| {
            let known: Vec<String> = self.of_world(world).map(Edition::name).collect();
            SettingsError(if known.is_empty() {
                let worlds = self.worlds().collect::<Vec<_>>().join(", ");
                format!("there is no built-in world {:?}; the choices are: {worlds}", excerpt(name))
            } else {
                format!("this Weald has no edition {:?}; it has: {}", excerpt(name), known.join(", "))
            })
        })
    }

    /// The shortest name for which [`Self::newest`] gives this row.
    pub fn shortest_name(&self, row: usize) -> String {
        let edition = &self.0[row];
        let is_newest = edition.number == self.of_world(edition.world).count();
        if is_newest { edition.world.to_owned() } else { edition.name() }
    }

    /// The edition with the fewest differences, of the world with the same name if there is one.
    pub(super) fn most_like(&self, settings: &Settings) -> &Edition {
        let (tree, is_named) = (settings.tree(), self.worlds().any(|world| world == settings.name));
        let candidates = self.0.iter().rev().filter(|edition| !is_named || edition.world == settings.name);
        let distance = |edition: &&Edition| differences("", &tree, &edition.settings.tree()).len();
        candidates.min_by_key(distance).unwrap_or(self.default_base())
    }

    /// From the first row that has one of this name, which later rows cannot change.
    pub(super) fn species(&self, name: &str) -> Option<&Species> {
        self.0.iter().find_map(|edition| edition.settings.species.get(name))
    }

    pub(super) fn species_names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|edition| edition.settings.species.keys().map(String::as_str))
    }
}

#[cfg(test)]
impl Editions {
    /// The shipped ones, then a second forest and a new world that builds on it.
    pub fn of_a_later_weald() -> Self {
        let later = [
            ("forest", "map.ponds = 0.5\ngrass.growth = 20\nspecies.lynx = { like = 'wolf', pack = false }"),
            ("heath", "base = 'forest@2'\nname = 'heath'\nmap.forest = 0"),
        ];
        Self::of(&[&FILES[..3], &later].concat())
    }
}
