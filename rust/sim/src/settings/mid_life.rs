//! Which settings can change once a world is alive.

use super::tree::{Node, nodes};
use super::{Settings, SettingsError};

/// The land, the grass and the first animals were made from these, and a viewer has loaded the looks.
/// A table stands for all that it holds, and `*` for any species.
pub(super) const FIXED: &[&str] = &[
    "name",
    "map",
    "tiers.reach",
    "tiers.speed",
    "grass.capacity",
    "grass.forest_share",
    "species.*.founders",
    "species.*.founding_group",
    "species.*.look",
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
        for (these, those, what) in [(&before, &after, "be removed"), (&after, &before, "be added")] {
            let has = |key: &str| those.iter().any(|node| node.key == key && node.value.is_some());
            let mut tables = these.iter().filter(|node| node.field.is_table() && node.value.is_some());
            if let Some(table) = tables.find(|table| !has(&table.key)) {
                return refuse(&table.key, what);
            }
        }
        let differs = |(old, new): &(&Node, &Node)| !old.field.is_table() && old.value != new.value;
        match before.iter().zip(&after).filter(differs).find(|(old, _)| self.is_fixed(&old.key)) {
            Some((old, _)) => refuse(&old.key, "change"),
            None => Ok(()),
        }
    }

    pub(super) fn is_fixed(&self, key: &str) -> bool {
        let covers = |fixed: String| {
            key.strip_prefix(&fixed).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        };
        let spelt_out = |name: &String| {
            let name = super::tree::join("", name);
            FIXED.iter().map(move |pattern| pattern.replace('*', &name))
        };
        self.species.keys().flat_map(spelt_out).any(covers)
    }
}
