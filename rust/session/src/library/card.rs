//! The file `card.json`: what a list of worlds shows, and what their watcher has chosen.

use super::{FORMAT_VERSION, LibraryError};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::path::Path;
use weald_sim::{Tempo, World};

const FILE: &str = "card.json";
const LONGEST_NAME: usize = 40;
const NO_NAME: &str = "Unnamed world";

/// A lost card loses only the name, `keeps_time` and the notes: the next autosave writes the rest again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    format: u32,
    name: String,
    /// Whether it catches up on the time for which it was closed.
    pub keeps_time: bool,
    /// When it was last saved, in seconds since 1970.
    pub saved_at: f64,
    pub tick: u64,
    /// The year at that tick. Cards of the first release have none.
    year: Option<u64>,
    pub code: Option<String>,
    pub size: u32,
    pub population: BTreeMap<String, u32>,
    /// Whatever its viewer wants to find again, such as where the camera was.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
}

impl Card {
    pub fn name(&self) -> &str {
        if self.name.is_empty() { NO_NAME } else { &self.name }
    }

    /// The year that it had reached, from 1.
    pub fn year(&self) -> u64 {
        /// Worlds begin in April.
        const MONTHS_BEFORE_FOUNDING: u64 = 3;
        self.year.unwrap_or((self.tick / Tempo::USUAL.ticks_per_month() + MONTHS_BEFORE_FOUNDING) / 12 + 1)
    }

    /// Keeps it to one short line.
    pub fn rename(&mut self, name: &str) {
        self.name = tidy_name(name);
    }

    pub(super) fn describe(&mut self, world: &World, now: f64) {
        self.saved_at = if now.is_finite() { now } else { 0.0 };
        self.tick = world.tick();
        self.year = Some(world.calendar().year);
        self.code = world.code().ok().map(|code| code.to_string());
        self.size = world.settings().map.size;
        let species = world.species_names().zip(0..=u8::MAX);
        self.population = species.map(|(name, id)| (name.to_owned(), world.head_count(id))).collect();
    }

    pub(super) fn read(folder: &Path) -> Self {
        let bytes = std::fs::read(folder.join(FILE)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    pub(super) fn edit(folder: &Path, change: impl FnOnce(&mut Self)) -> Result<(), LibraryError> {
        let mut card = Self::read(folder);
        if card.format > FORMAT_VERSION {
            return Err(LibraryError::Newer);
        }
        card.format = FORMAT_VERSION;
        change(&mut card);
        let text = serde_json::to_vec_pretty(&card).unwrap_or_default();
        weald_files::write_atomically(&folder.join(FILE), &text).map_err(LibraryError::Write)
    }
}

/// One short line.
pub(crate) fn tidy_name(name: &str) -> String {
    let words: Vec<&str> = name.split_whitespace().collect();
    words.join(" ").chars().filter(|letter| !letter.is_control()).take(LONGEST_NAME).collect()
}
