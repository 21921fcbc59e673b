//! Short world files.

use super::knob::shortest;
use toml::{Table, Value};
use weald_sim::Settings;

/// States only how the settings differ from the built-in world that is most like them.
pub(super) fn short(settings: &Settings) -> String {
    let over = |name: &str| {
        let base = Table::try_from(Settings::built_in(name).ok()?).ok()?;
        let changes = difference(&base, &Table::try_from(settings).ok()?);
        let text =
            format!("base = \"{name}\"\n{}", toml::to_string(&changes).ok()?).replacen("\"\n[", "\"\n\n[", 1);
        (Settings::from_toml(&text).ok()? == *settings).then_some(text)
    };
    Settings::built_in_names().filter_map(over).min_by_key(String::len).unwrap_or_else(|| settings.to_toml())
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
