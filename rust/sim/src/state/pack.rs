//! Packs and their territories.

use crate::Id;
use crate::time::{LONG_AGO, Tick};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// A lone animal of a pack species is a pack of one, with no territory.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pack {
    pub id: Id,
    /// In order of id, so the first is the oldest and leads.
    pub members: Vec<Id>,
    /// The centre of its territory or, until it has `settled`, the place where it means to try.
    pub home: Vec2,
    pub settled: bool,
    /// The oldest female with a fit mate in the pack, and that mate.
    pub pair: Option<(Id, Id)>,
    pub truce_until: Tick,
}

impl Pack {
    pub fn homeless(id: Id, home: Vec2) -> Self {
        Self { id, members: Vec::new(), home, settled: false, pair: None, truce_until: LONG_AGO }
    }

    pub fn is_led_by(&self, id: Id) -> bool {
        self.members.first() == Some(&id)
    }

    pub fn is_in_pair(&self, id: Id) -> bool {
        self.pair.is_some_and(|(female, male)| id == female || id == male)
    }
}

/// In order of id. A pack that has lost its last member is removed at the end of the beat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Packs(pub Vec<Pack>);

impl Packs {
    fn index(&self, id: Id) -> Option<usize> {
        self.0.binary_search_by_key(&id, |pack| pack.id).ok()
    }

    pub fn get(&self, id: Id) -> Option<&Pack> {
        self.index(id).map(|index| &self.0[index])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Pack> {
        self.index(id).map(|index| &mut self.0[index])
    }

    pub fn settled(&self) -> impl Iterator<Item = &Pack> {
        self.0.iter().filter(|pack| pack.settled)
    }
}
