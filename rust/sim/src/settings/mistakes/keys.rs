//! Keys that do not exist: misspelt, or in the wrong table.

use super::names::{closest, field_at, misspelt, namesakes, tidy};
use super::{Typed, dotted, names_of_key, shown, split_unquoted};
use crate::settings::overlay::{BASE, Given, Key, LIKE, ONLY_LISTED};
use crate::settings::schema::Field;
use crate::settings::tree::{excerpt, join};
use crate::settings::{Editions, SettingsError};
use toml::Table;
use toml::de::DeTable;

/// Stands for a species in a path, where the text names none.
const ANY_SPECIES: &str = "NAME";

/// `name` is not among the `fields` of the table at `path`, which so far `holds` these values.
pub(in crate::settings) fn explain(
    typed: Typed,
    path: &str,
    fields: &[Field],
    (name, value): (&Key, &Given),
    holds: &Table,
) -> SettingsError {
    let key = Unknown { typed, table: names_of_key(path), name, value };
    let hint = key.hint(fields, holds);
    typed.fault(name.span().start, format!("unknown key `{}`; {hint}", excerpt(&join(path, name.get_ref()))))
}

/// `name` is no species of the `base`, and has too few keys to be a new one.
pub(in crate::settings) fn explain_species(
    typed: Typed,
    name: &Key,
    is_table: bool,
    base: &Table,
    editions: &Editions,
) -> SettingsError {
    let (given, known) = (name.get_ref().as_ref(), base.keys().map(String::as_str).collect::<Vec<_>>());
    let hint = if is_table && editions.species(given).is_some() {
        format!("To add the built-in one, begin with `{}.{LIKE} = \"{given}\"`", join("species", given))
    } else if let Some(meant) = misspelt(given, &known) {
        format!("Did you mean `{meant}`? Write {}", typed.rewritten(name.span(), &join("", meant)))
    } else if !is_table && !namesakes(given, ANY_SPECIES).is_empty() {
        format!("A species' keys go under its name, as in `[{}]`", join("species", known[0]))
    } else {
        format!("A new one needs every key, or `{LIKE}` and one of those")
    };
    let message =
        format!("there is no species `{}`; the choices are: {}. {hint}", excerpt(given), known.join(", "));
    typed.fault(name.span().start, message)
}

struct Unknown<'a> {
    typed: Typed<'a>,
    table: Vec<String>,
    name: &'a Key<'a>,
    value: &'a Given<'a>,
}

impl Unknown<'_> {
    fn hint(&self, fields: &[Field], holds: &Table) -> String {
        let (name, is_file) = (self.name.get_ref().as_ref(), self.typed.assigned.is_none());
        let steering: &[&str] = match &self.table[..] {
            [] if is_file => &[BASE, ONLY_LISTED],
            [species, _] if species == "species" => &[LIKE],
            _ => &[],
        };
        let neighbours: Vec<&str> =
            fields.iter().map(|field| field.name).chain(steering.iter().copied()).collect();
        let beside = |meant: &str| self.suggest(&[&self.table[..], &[meant.to_owned()]].concat());
        match name {
            "seed" => {
                "the seed is not a setting, and is given apart from them; `map.seed` is the land's".to_owned()
            }
            "edition" => format!("an edition follows its world's name, as in `{BASE} = \"forest@1\"`"),
            BASE | ONLY_LISTED if !is_file => "it belongs in a world file, and is not a setting".to_owned(),
            _ if self.table.is_empty() && self.is_a_species(holds) => {
                format!(
                    "a species goes under `species`. {}",
                    self.cure(&["species".to_owned(), name.to_owned()])
                )
            }
            _ if name.contains('.') && field_at(&self.with(&names_of_key(name))).is_some() => {
                format!("quotes make it one name. Write {}", self.typed.rewritten(self.name.span(), name))
            }
            _ => (misspelt(name, &neighbours)
                .filter(|meant| strsim::damerau_levenshtein(&tidy(name), meant) <= 1))
            .map(beside)
            .or_else(|| self.elsewhere())
            .or_else(|| closest(name, neighbours.iter().copied()).map(beside))
            .unwrap_or_else(|| format!("the choices there are: {}", neighbours.join(", "))),
        }
    }

    fn with(&self, names: &[String]) -> Vec<String> {
        [&self.table, names].concat()
    }

    /// Whether the world has a species of this name, or its table holds what only a species has.
    fn is_a_species(&self, world: &Table) -> bool {
        let name = self.name.get_ref().as_ref();
        let of_a_species =
            |key: &Key| field_at(&["species", name, key.get_ref()].map(str::to_owned)).is_some();
        world.get("species").is_some_and(|species| species.get(name).is_some())
            || self.value.get_ref().as_table().is_some_and(|keys| keys.keys().any(of_a_species))
    }

    /// The key of this very name in another table. Those inside the present table come first.
    fn elsewhere(&self) -> Option<String> {
        let species = self.table.get(1).filter(|_| self.table[0] == "species");
        let mut paths = namesakes(&tidy(self.name.get_ref()), species.map_or(ANY_SPECIES, String::as_str));
        let is_table = self.value.get_ref().is_table();
        let fits = |path: &Vec<String>| field_at(path).is_some_and(|field| field.is_table() == is_table);
        let rank = |path: &Vec<String>| {
            (fits(path), path.starts_with(&self.table), species.is_some() == (path[0] == "species"))
        };
        let best = paths.iter().map(rank).max()?;
        paths.retain(|path| rank(path) == best);
        Some(match &paths[..] {
            [meant] => self.suggest(meant),
            _ => {
                let keys: Vec<String> = paths.iter().map(|path| format!("`{}`", dotted(path))).collect();
                format!("did you mean one of {}?", keys.join(", "))
            }
        })
    }

    fn suggest(&self, meant: &[String]) -> String {
        let key = dotted(meant);
        match self.typed.line_of(meant).filter(|_| !self.value.get_ref().is_table()) {
            Some(line) => format!("line {line} already gives `{key}`, so keep that line and delete this one"),
            None if meant.len() == 1 && !self.table.is_empty() && self.is_under_header() => {
                format!("a key belongs to the `[table]` above it. {}", self.cure(meant))
            }
            None => format!("did you mean `{key}`? {}", self.cure(meant)),
        }
    }

    /// The line from its start to the name.
    fn before(&self) -> &str {
        let start = self.name.span().start;
        &self.typed.text[self.typed.line_start(start)..start]
    }

    fn is_in_header(&self) -> bool {
        self.before().trim_start().starts_with('[')
    }

    fn is_under_header(&self) -> bool {
        !self.is_in_header() && !self.typed.table_above(self.name.span().start).is_empty()
    }

    /// What to write, and where, so that the name becomes the path `meant`.
    fn cure(&self, meant: &[String]) -> String {
        let (text, span) = (self.typed.text, self.name.span());
        let after = text[span.end..].lines().next().unwrap_or_default();
        if self.is_in_header() {
            return format!("Write {}", shown(&format!("[{}{after}", dotted(meant))));
        }
        if let Some(rest) = meant.strip_prefix(&self.table[..]).map(dotted)
            // TOML refuses a dotted key whose table also has a header.
            && DeTable::parse(&format!("{}{rest}{}", &text[..span.start], &text[span.end..])).is_ok()
        {
            return format!("Write {}", self.typed.rewritten(span, &rest));
        }
        if self.typed.assigned.is_some() {
            return format!("Write {}", shown(&format!("{}{after}", dotted(meant))));
        }
        // The line's key may go on after the name.
        let (more, _) = split_unquoted(after, '=').unwrap_or_default();
        let whole = names_of_key(&format!("{}{more}", dotted(meant)));
        let (last, table) = whole.split_last().unwrap_or((&meant[0], &[]));
        let value = if more.trim().is_empty() { text.get(self.value.span()) } else { None };
        let value = value.map_or(after[more.len()..].to_owned(), |value| format!("= {value}"));
        let line = shown(&format!("{} {value}", join("", last)));
        match table {
            [] => format!("Move {line} above the first table"),
            _ if table == self.typed.table_above(span.start) => format!("Write {line}"),
            _ => format!("Write {line} under `[{}]`", dotted(table)),
        }
    }
}
