//! Settings as the inspector's properties. A resource stores only its changes, each as `KEY=VALUE`.

use crate::convert::strings;
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use std::collections::BTreeMap;
use weald_session::{Refusal, assignments};
use weald_sim::Settings;
use weald_sim::settings::LiveSetting;

/// The section of the keys that are in no table, and the property that switches an optional table on.
const GENERAL: &str = "general";
const ENABLED: &str = "enabled";

/// Where a form's keys lie in a world's settings.
pub enum Scope {
    /// Everywhere but in the species.
    World,
    Species(String),
}

#[derive(Default)]
pub struct Form {
    rows: Vec<Row>,
    changes: BTreeMap<String, String>,
}

struct Row {
    property: String,
    /// Within its scope.
    key: String,
    now: LiveSetting,
    /// `None` if it is in a table that a change has added.
    unchanged: Option<LiveSetting>,
}

impl Scope {
    fn prefix(&self) -> String {
        match self {
            Self::World => String::new(),
            Self::Species(name) => Settings::species_key(name, ""),
        }
    }

    /// Makes every change that it can, and gives the fault of the first that it cannot.
    pub fn apply(&self, settings: &mut Settings, changes: &PackedStringArray) -> Result<(), Refusal> {
        let make = |(key, value): (String, String)| settings.set(&(self.prefix() + &key), &value);
        let outcomes: Vec<_> = assignments(&strings(changes))?.into_iter().map(make).collect();
        outcomes.into_iter().collect::<Result<(), _>>().map_err(Refusal::new)
    }
}

/// Every property of a form is in a section, so no other property is worth making a form for.
pub fn could_have(property: &StringName) -> bool {
    property.to_string().contains('/')
}

impl Form {
    pub fn new(mut settings: Settings, scope: &Scope, changes: &PackedStringArray) -> Self {
        let (unchanged, prefix) = (settings.listed(), scope.prefix());
        // The world's node reports a change that is wrong.
        _ = scope.apply(&mut settings, changes);
        let row = |now: LiveSetting| {
            let key = now.key.strip_prefix(&prefix).filter(|key| !key.starts_with("species."))?.to_owned();
            let is_a_table = now.opposite.iter().chain([&now.value]).any(|value| value.starts_with('{'));
            let property = match key.replace('.', "/") {
                path if is_a_table => format!("{path}/{ENABLED}"),
                path if path.contains('/') => path,
                name => format!("{GENERAL}/{name}"),
            };
            let unchanged = unchanged.iter().find(|other| other.key == now.key).cloned();
            Some(Row { property, key, now, unchanged })
        };
        let changes = assignments(&strings(changes)).unwrap_or_default().into_iter().collect();
        Self { rows: settings.listed().into_iter().filter_map(row).collect(), changes }
    }

    pub fn properties(&self) -> Vec<PropertyInfo> {
        let describe = |row: &Row| {
            let step = if row.now.is_whole { 1.0 } else { 0.0001 };
            let range = row.now.range.map(|(low, high)| PropertyHintInfo {
                hint: PropertyHint::RANGE,
                hint_string: GString::from(&format!("{low},{high},{step}")),
            });
            PropertyInfo {
                variant_type: value_of(&row.now).get_type(),
                class_name: StringName::default(),
                property_name: StringName::from(&row.property),
                hint_info: range.unwrap_or_else(PropertyHintInfo::none),
                usage: PropertyUsageFlags::EDITOR,
            }
        };
        self.rows.iter().map(describe).collect()
    }

    pub fn get(&self, property: &StringName) -> Option<Variant> {
        let row = self.row(property)?;
        let value = value_of(&row.now);
        // Text that is wrong stays in view, to be mended.
        let typed = self.changes.get(&row.key).filter(|_| value.get_type() == VariantType::STRING);
        Some(typed.map_or(value, ToGodot::to_variant))
    }

    pub fn unchanged(&self, property: &StringName) -> Option<Variant> {
        self.row(property)?.unchanged.as_ref().map(value_of)
    }

    /// The changes once a property has a value, and whether that adds or removes other properties.
    pub fn with(&self, property: &StringName, value: &Variant) -> Option<(PackedStringArray, bool)> {
        let (row, mut changes) = (self.row(property)?, self.changes.clone());
        let is_unchanged = self.unchanged(property).is_some_and(|old| text_of(&old) == text_of(value));
        let is_switched = row.now.opposite.is_some() && value_of(&row.now).booleanize() != value.booleanize();
        if is_switched {
            changes.retain(|key, _| !key.starts_with(&format!("{}.", row.key)));
        }
        match &row.now.opposite {
            _ if is_unchanged => _ = changes.remove(&row.key),
            Some(opposite) if is_switched => _ = changes.insert(row.key.clone(), opposite.clone()),
            Some(_) => {}
            None => _ = changes.insert(row.key.clone(), text_of(value)),
        }
        Some((
            changes.iter().map(|(key, value)| GString::from(&format!("{key}={value}"))).collect(),
            is_switched,
        ))
    }

    fn row(&self, property: &StringName) -> Option<&Row> {
        let property = property.to_string();
        self.rows.iter().find(|row| row.property == property)
    }
}

fn value_of(setting: &LiveSetting) -> Variant {
    let number = || setting.value.parse::<f64>().unwrap_or_default();
    match setting.range {
        Some(_) if setting.is_whole => (number() as i64).to_variant(),
        Some(_) => number().to_variant(),
        None if setting.opposite.is_some() => (setting.value != "false").to_variant(),
        None => setting.value.trim_matches('"').to_variant(),
    }
}

/// A setting holds an `f32`, so the digits beyond that are a slider's rounding.
fn text_of(value: &Variant) -> String {
    value.try_to::<f64>().map_or_else(|_| value.to_string(), |number| (number as f32).to_string())
}
