//! Guesses which key was meant by one that does not exist.

use super::Settings;
use super::schema::{Field, Section, Shape};
use super::tree::{excerpt, join};
use strsim::{damerau_levenshtein, jaro_winkler, normalized_damerau_levenshtein};

/// The neighbour that is spelt most like `name`, unless none is close and another table has that very name.
pub(super) fn nearest_key<'a>(path: &str, name: &str, neighbours: impl Iterator<Item = &'a str>) -> String {
    let name = excerpt(name).to_lowercase();
    let likeness = |known: &str| jaro_winkler(&name, known) + normalized_damerau_levenshtein(&name, known);
    let nearest = neighbours.max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
    let namesake = || {
        let species = path.strip_prefix("species.").and_then(|rest| rest.split('.').next());
        find("", Settings::FIELDS, &name, species.unwrap_or("NAME"))
    };
    (damerau_levenshtein(&name, nearest) > 1).then(namesake).flatten().unwrap_or_else(|| join(path, nearest))
}

fn find(path: &str, fields: &[Field], name: &str, species: &str) -> Option<String> {
    fields.iter().find_map(|field| {
        let key = join(path, field.name);
        match field.shape {
            _ if field.name == name => Some(key),
            Shape::Table(fields) => find(&key, fields, name, species),
            Shape::NamedTables(fields) => find(&format!("{key}.{species}"), fields, name, species),
            _ => None,
        }
    })
}
