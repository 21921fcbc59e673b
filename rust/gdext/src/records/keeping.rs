//! Worlds as codes, and in a library.

use super::record;
use crate::convert::int;
use godot::prelude::*;
use weald_session::library::Card;
use weald_sim::WorldCode;

record! {
    /// What a world code names, from [method WealdWorld.parse_code]. A text that is no code has only a [member problem].
    WealdCode {
        /// The code in its tidy form.
        code: GString,
        /// The value for [member WealdWorld.world].
        world: GString,
        /// The value for [member WealdWorld.seed].
        seed: GString,
        /// The value for [member WealdWorld.size].
        size: i64,
        /// What its user should be told if it was made under other rules, or `""`.
        notice: GString,
        /// Why the text is no code, or `""`.
        problem: GString,
    }
}

impl WealdCode {
    pub fn parse(text: &str) -> Self {
        match text.parse::<WorldCode>().and_then(|code| Ok((code, code.settings()?))) {
            Ok((code, settings)) => Self::default()
                .code(&code.to_string())
                .world(&code.world_name())
                .seed(&code.seed().to_string())
                .size(settings.map.size)
                .notice(&*code.notice().unwrap_or_default()),
            Err(error) => Self::default().problem(&error.to_string()),
        }
    }
}

record! {
    /// A stored world as of its last autosave, from [method WealdLibrary.read_worlds].
    WealdCard {
        /// Its number in the library.
        id: i64,
        /// What its watcher calls it.
        name: GString,
        /// Whether it catches up on the time for which it was closed.
        keeps_time: bool,
        /// When it was saved, in Unix time.
        saved_at: f64,
        /// The tick that it had reached.
        tick: i64,
        /// The year of that tick, from 1.
        year: i64,
        /// Its code, or `""` if it has none.
        code: GString,
        /// The map's side, in tiles.
        size: i64,
        /// From the name of each species to the number alive.
        population: VarDictionary,
        /// What [method WealdLibrary.set_notes] was last given for it.
        notes: GString,
    }
}

impl WealdCard {
    pub fn of(id: u32, card: &Card) -> Self {
        let mut population = VarDictionary::new();
        card.population.iter().for_each(|(species, &count)| population.set(species.as_str(), count));
        let noted = if card.notes.is_empty() { Self::default() } else { Self::default().notes(&card.notes) };
        noted
            .id(id)
            .name(card.name())
            .keeps_time(card.keeps_time)
            .saved_at(card.saved_at)
            .tick(int(card.tick))
            .year(int(card.year()))
            .code(card.code.as_deref().unwrap_or_default())
            .size(card.size)
            .population(population)
    }
}

record! {
    /// How [method WealdLibrary.open_world] went.
    WealdOpening {
        /// Why the world did not open, or `""`.
        problem: GString,
        /// What its watcher should be told, such as that the last autosave was damaged and the one before it was used.
        notices: PackedStringArray,
    }
}
