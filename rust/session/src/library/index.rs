//! What an autosave or an exported file says of a history: its branches, and the parts that hold their pasts.

use crate::History;
use crate::history::{BranchId, Place};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use weald_sim::LoggedCommand;

#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    /// The branch that the save is of. The first release knew no other, and wrote its keys at the top.
    #[serde(flatten)]
    pub shown: Entry,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Entry>,
    /// The rules under which the others last lived.
    #[serde(default)]
    pub rules: u32,
    /// The name and length of each part that is in the file itself, between the index and the save.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub attached: Vec<(String, usize)>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Entry {
    pub end: u64,
    pub exact_since: u64,
    /// Each with its tick.
    pub checkpoints: Vec<(u64, String)>,
    pub volumes: Vec<String>,
    /// The pages of its chronicle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lives: Vec<String>,
    #[serde(default)]
    pub branch: Place,
    /// The shown branch's is in the save.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub log: Vec<LoggedCommand>,
}

impl Index {
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        std::iter::once(&self.shown).chain(&self.others)
    }

    pub fn checkpoints(&self) -> impl Iterator<Item = &str> {
        self.entries().flat_map(|entry| &entry.checkpoints).map(|(_, name)| name.as_str())
    }

    /// Those of censuses, and the pages of chronicles.
    pub fn volumes(&self) -> impl Iterator<Item = &str> {
        self.entries().flat_map(|entry| entry.volumes.iter().chain(&entry.lives)).map(String::as_str)
    }

    /// Whether every branch has an id of its own, and leads back to the trunk.
    pub fn is_a_tree(&self) -> bool {
        let parents: BTreeMap<_, _> =
            self.entries().map(|entry| (entry.branch.id, entry.branch.parent)).collect();
        let is_rooted = |(id, parent): (&BranchId, &Option<BranchId>)| match parent {
            Some(parent) => parent < id && parents.contains_key(parent),
            None => *id == BranchId::TRUNK,
        };
        parents.len() == self.others.len() + 1
            && self.others.len() <= History::MOST_BRANCHES
            && parents.iter().all(is_rooted)
    }
}
