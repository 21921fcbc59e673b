//! How a stored world meets the world that its server is asked for.
//!
//! The stored one wins, so an upgrade that changes a built-in world changes no store. Only what the
//! operator has chosen can disagree with it. The limits on animals are theirs to change at any start.

use crate::server::Config;
use serde_json::Value;
use std::collections::BTreeMap;
use weald_sim::{Command, LoggedCommand, Settings, World};

/// Gives the stored world any limits that are asked for, or says how it disagrees, as "seed 7, not 8".
pub fn reconcile(stored: &mut World, asked: &World, config: &Config) -> Result<(), String> {
    let (own, wanted) = (stored.founding_settings(), asked.founding_settings());
    let chosen = chosen_keys(asked.settings(), config);
    if stored.seed() != asked.seed() && config.chosen.iter().any(|key| key == "seed") {
        return Err(format!("this store was made for seed {}, not {}", stored.seed(), asked.seed()));
    }
    let mut differences = own.differences(wanted);
    differences.retain(|key| !is_limit(key));
    // The first of these explains the most.
    differences.sort_by_key(|key| (key != "name", key != "map.size"));
    let chosen_at_founding = chosen_keys(wanted, config);
    if let Some(key) = differences.iter().find(|key| chosen_at_founding.contains(key)) {
        let (own, wanted) = (value_of(own, key), value_of(wanted, key));
        return Err(match key.as_str() {
            "name" => format!("this store was made for the world {own}, not {wanted}"),
            "map.size" => format!("this store was made for size {own}, not {wanted}"),
            _ => format!("this store was made for other settings: `{key}` is {own}, not {wanted}"),
        });
    }
    let given = apart_from_limits(stored.log());
    if !apart_from_limits(asked.log()).iter().all(|command| given.contains(command)) {
        return Err("this store was made for a world that was given other commands".to_owned());
    }
    if let Some(key) = differences.first() {
        let (name, seed, value) = (&own.name, stored.seed(), value_of(own, key));
        (config.log)(&format!(
            "note: the store keeps its own world: {name} with seed {seed}, where `{key}` is {value}"
        ));
    }

    let mut limits: BTreeMap<_, _> = chosen
        .into_iter()
        .filter(|key| is_limit(key))
        .map(|key| (key.clone(), value_of(asked.settings(), &key)))
        .collect();
    limits.extend(coming_limits(asked));
    limits.retain(|key, value| *value != value_of(stored.settings(), key));
    if limits.is_empty() {
        return Ok(());
    }
    stored.command(Command::Set(limits.into_iter().collect())).map_err(|error| error.to_string())
}

/// A world that is past a limit may take one more step only if that step changes the limits.
pub fn check_limits(world: &World) -> Result<(), String> {
    match world.limit_passed() {
        Some(limit) if coming_limits(world).next().is_none() => Err(limit.to_string()),
        _ => Ok(()),
    }
}

/// Those that were named, and those that are not as in the built-in world.
fn chosen_keys(settings: &Settings, config: &Config) -> Vec<String> {
    let changed = Settings::built_in(&settings.edition()).map(|built_in| built_in.differences(settings));
    [changed.unwrap_or_default(), config.chosen.clone()].concat()
}

fn is_limit(key: &str) -> bool {
    key.starts_with("limits.")
}

/// The changes to limits that the next step will carry out.
fn coming_limits(world: &World) -> impl Iterator<Item = (String, String)> {
    let next = world.log().iter().filter(|entry| entry.tick == world.tick() + 1);
    let changes = next.filter_map(|entry| match &entry.command {
        Command::Set(changes) => Some(changes),
        _ => None,
    });
    changes.flatten().filter(|(key, _)| is_limit(key)).cloned()
}

fn apart_from_limits(log: &[LoggedCommand]) -> Vec<LoggedCommand> {
    let mut log = log.to_vec();
    log.retain_mut(|entry| match &mut entry.command {
        Command::Set(changes) => {
            changes.retain(|(key, _)| !is_limit(key));
            !changes.is_empty()
        }
        _ => true,
    });
    log
}

fn value_of(settings: &Settings, key: &str) -> String {
    // By way of text, which keeps a number as short as it was written.
    let text = serde_json::to_string(settings).unwrap_or_default();
    let tree: Value = serde_json::from_str(&text).unwrap_or_default();
    match key.split('.').fold(&tree, |table, name| &table[name.trim_matches('"')]) {
        Value::Null => "absent".to_owned(),
        Value::Object(_) => "present".to_owned(),
        Value::String(text) if text.len() > 256 => format!("text of {} characters", text.len()),
        Value::String(text) => text.clone(),
        plain => plain.to_string(),
    }
}
