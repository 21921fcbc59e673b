//! Which settings can change once a world is alive.

use super::tree::{Node, nodes};
use super::{Settings, SettingsError};
use std::collections::BTreeMap;

/// The land, the grass and the first animals were made from these, and a viewer has loaded the looks.
/// A table stands for all that it holds, and `*` for any species.
pub(super) const FIXED: &[&str] = &[
    "name",
    "map",
    "land",
    "climate.month_seconds",
    "tiers.reach",
    "tiers.speed",
    "grass.capacity",
    "grass.forest_share",
    "species.*.founders",
    "species.*.founding_group",
    "species.*.look",
];

/// Animals, packs and land were made to fit these tables, so they cannot come or go. Any other optional table can.
const PERMANENT: &[&str] = &[
    "land",
    "trees",
    "tiers",
    "species.*",
    "species.*.wayfinding",
    "species.*.sleeping",
    "species.*.drinking",
    "species.*.grazing",
    "species.*.hunting",
    "species.*.fleeing",
    "species.*.herd",
    "species.*.pack",
];

impl Settings {
    /// These settings after some changes, unless one of them is to something fixed.
    pub(crate) fn changed_mid_life(&self, changes: &[(String, String)]) -> Result<Self, SettingsError> {
        let mut changed = self.clone();
        for (key, value) in changes {
            changed.set(key, value)?;
        }
        self.check_can_become(&changed)?;
        changed.check().map(|()| changed)
    }

    pub(crate) fn check_can_become(&self, later: &Self) -> Result<(), SettingsError> {
        let refuse =
            |key: &str, what| Err(SettingsError(format!("`{key}` cannot {what} once a world is founded")));
        let (before, after) = (self.tree(), later.tree());
        let (before, after) = (nodes(&before), nodes(&after));
        for (settings, these, those, what) in
            [(self, &before, &after, "be removed"), (later, &after, &before, "be added")]
        {
            let has =
                |nodes: &[Node], key: &str| nodes.iter().any(|node| node.key == key && node.value.is_some());
            if let Some(table) = settings.spelt_out(PERMANENT).find(|key| has(these, key) && !has(those, key))
            {
                return refuse(&table, what);
            }
        }
        let later: BTreeMap<_, _> = after.iter().map(|node| (&node.key, node.value)).collect();
        let differs = |old: &&Node| !old.field.is_table() && later.get(&old.key) != Some(&old.value);
        match before.iter().filter(differs).find(|old| self.is_fixed(&old.key)) {
            Some(old) => refuse(&old.key, "change"),
            None => Ok(()),
        }
    }

    pub(super) fn is_fixed(&self, key: &str) -> bool {
        self.spelt_out(FIXED).any(|fixed| {
            key.strip_prefix(&fixed).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    pub(super) fn is_permanent(&self, table: &str) -> bool {
        self.spelt_out(PERMANENT).any(|permanent| permanent == table)
    }

    /// Some patterns of keys, with each species in place of `*`.
    fn spelt_out(&self, patterns: &'static [&str]) -> impl Iterator<Item = String> {
        self.species.keys().flat_map(|name| {
            let name = super::tree::join("", name);
            patterns.iter().map(move |pattern| pattern.replace('*', &name))
        })
    }
}
