//! Short world files.

use super::range::shortest;
use toml::{Table, Value};
use weald_sim::Settings;

/// States only how the settings differ from the built-in world that is most like them.
pub fn short_world_file(settings: &Settings) -> String {
    let over = |name: &str| {
        let base = Settings::built_in(name).ok()?;
        let (edition, base) = (base.edition(), Table::try_from(base).ok()?);
        // In a file, a world's bare name is its first edition.
        let name = edition.trim_end_matches("@1");
        let mut changes = difference(&base, &Table::try_from(settings).ok()?);
        let known = base["species"].as_table()?;
        let species = changes.get_mut("species").and_then(Value::as_table_mut).into_iter().flatten();
        for (_, new) in species.filter(|(name, _)| !known.contains_key(*name)) {
            *new = like_the_nearest(known, new.as_table()?)?.into();
        }
        let text =
            format!("base = \"{name}\"\n{}", toml::to_string(&changes).ok()?).replacen("\"\n[", "\"\n\n[", 1);
        (Settings::from_toml(&text).ok()? == *settings).then_some(text)
    };
    Settings::built_in_names().filter_map(over).min_by_key(String::len).unwrap_or_else(|| settings.to_toml())
}

/// A new species, as changes to the known one that is most like it.
fn like_the_nearest(known: &Table, new: &Table) -> Option<Table> {
    let like = |(name, model): (&String, &Value)| {
        let mut changes = difference(readable(model).as_table()?, new);
        changes.insert("like".to_owned(), name.as_str().into());
        Some(changes)
    };
    known.iter().filter_map(like).min_by_key(|changes| changes.to_string().len())
}

fn difference(base: &Table, ours: &Table) -> Table {
    let changed = ours.iter().filter(|&(name, value)| base.get(name) != Some(value)).map(|(name, value)| {
        let change = match (base.get(name), value) {
            (Some(Value::Table(base)), Value::Table(ours)) => difference(base, ours).into(),
            _ => readable(value),
        };
        (name.clone(), change)
    });
    let removed =
        base.keys().filter(|name| !ours.contains_key(*name)).map(|name| (name.clone(), false.into()));
    changed.chain(removed).collect()
}

fn readable(value: &Value) -> Value {
    match value {
        Value::Float(number) => shortest(*number).into(),
        Value::Array(items) => Value::Array(items.iter().map(readable).collect()),
        Value::Table(table) => difference(&Table::new(), table).into(),
        other => other.clone(),
    }
}
