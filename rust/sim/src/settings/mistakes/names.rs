//! Which name was meant, and what the schema has under it.

use crate::settings::Settings;
use crate::settings::overlay::{BASE, LIKE, ONLY_LISTED};
use crate::settings::schema::{Field, Section, Shape};
use crate::settings::tree::{excerpt, quoted};
use strsim::normalized_damerau_levenshtein;

/// At most one letter in three may be wrong.
const CLOSE: f64 = 0.66;

/// The known name that is nearly this one, or the only one that has it as a word.
pub(in crate::settings) fn closest<'k>(
    name: &str,
    known: impl IntoIterator<Item = &'k str>,
) -> Option<&'k str> {
    let known: Vec<&str> = known.into_iter().collect();
    misspelt(name, &known).or_else(|| {
        let name = tidy(name);
        let mut longer = known.iter().filter(|known| known.split('_').any(|word| word == name));
        longer.next().filter(|_| longer.next().is_none()).copied()
    })
}

pub(super) fn misspelt<'k>(name: &str, known: &[&'k str]) -> Option<&'k str> {
    let name = tidy(name);
    let scored = known.iter().map(|known| (normalized_damerau_levenshtein(&name, &tidy(known)), *known));
    scored
        .filter(|(likeness, _)| *likeness >= CLOSE)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, known)| known)
}

/// As the schema spells names.
pub(super) fn tidy(name: &str) -> String {
    excerpt(name).trim().to_lowercase().replace([' ', '-'], "_")
}

/// The end of a message about a name in a list that is not `known`. It may be empty.
pub(in crate::settings) fn hint_for_list(name: &str, known: &[&str]) -> String {
    let parts = name.split([',', ';']).map(|part| closest(part, known.iter().copied()));
    match parts.collect::<Option<Vec<_>>>().as_deref() {
        None => String::new(),
        Some([meant]) => format!(". Did you mean `{meant}`?"),
        Some(several) => {
            let list: Vec<String> = several.iter().map(|name| quoted(name)).collect();
            format!(". Several names go in a list: `[{}]`", list.join(", "))
        }
    }
}

/// What a key takes, whether it is a setting or steers the reading.
pub(super) fn field_at(path: &[String]) -> Option<Field> {
    match path {
        [name] if name == BASE => Some(Field::plain(Shape::Text)),
        [name] if name == ONLY_LISTED => Some(Field::plain(Shape::Switch)),
        [species, _, name] if species == "species" && name == LIKE => Some(Field::plain(Shape::Text)),
        _ => path.iter().try_fold(Field::plain(Shape::Table(Settings::FIELDS)), |table, name| {
            match table.shape {
                Shape::Table(fields) => fields.iter().find(|field| field.name == name).copied(),
                Shape::NamedTables(fields) => Some(Field::named_table(fields)),
                _ => None,
            }
        }),
    }
}

/// The path of every key and table called `name`, taking `species` where a species' name belongs.
pub(super) fn namesakes(name: &str, species: &str) -> Vec<Vec<String>> {
    let mut paths: Vec<Vec<&str>> = vec![vec![BASE], vec![ONLY_LISTED], vec!["species", species, LIKE]];
    collect(&[], Settings::FIELDS, species, &mut paths);
    paths.retain(|path| path.last() == Some(&name) && path[..] != ["species", species]);
    paths.into_iter().map(|path| path.into_iter().map(str::to_owned).collect()).collect()
}

fn collect<'a>(table: &[&'a str], fields: &[Field], species: &'a str, paths: &mut Vec<Vec<&'a str>>) {
    for field in fields {
        let path = [table, &[field.name]].concat();
        paths.push(path.clone());
        match field.shape {
            Shape::Table(fields) => collect(&path, fields, species, paths),
            Shape::NamedTables(fields) => collect(&[&path[..], &[species]].concat(), fields, species, paths),
            _ => {}
        }
    }
}
