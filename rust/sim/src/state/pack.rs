//! Packs and their territories.

use super::Roll;
use crate::units::Id;
use crate::units::time::{LONG_AGO, Tick};
use glam::Vec2;
use serde::Serialize;

/// A lone animal of a pack species is a pack of one, with no territory.
#[derive(Clone, Debug, Serialize)]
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

/// None is empty, and their order means nothing.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Packs {
    pub(super) ids: Roll,
    list: Vec<Pack>,
}

impl Packs {
    #[inline]
    pub fn get(&self, id: Id) -> Option<&Pack> {
        self.ids.find(id).map(|index| &self.list[index])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut Pack> {
        self.ids.find(id).map(|index| &mut self.list[index])
    }

    /// Its id must be the newest, and it must get a member in this tick.
    pub fn push(&mut self, pack: Pack) {
        self.ids.push(pack.id);
        self.list.push(pack);
    }

    pub fn remove(&mut self, id: Id) -> Option<Pack> {
        let index = self.ids.find(id)?;
        self.ids.swap_remove(index);
        Some(self.list.swap_remove(index))
    }

    pub fn oldest_first(&self) -> impl Iterator<Item = &Pack> {
        self.ids.oldest_first().map(|index| &self.list[index])
    }

    pub fn settled(&self) -> impl Iterator<Item = &Pack> {
        self.list.iter().filter(|pack| pack.settled)
    }
}

impl From<Vec<Pack>> for Packs {
    fn from(list: Vec<Pack>) -> Self {
        Self { ids: list.iter().map(|pack| pack.id).collect::<Vec<_>>().into(), list }
    }
}

impl std::ops::Deref for Packs {
    type Target = [Pack];

    fn deref(&self) -> &[Pack] {
        &self.list
    }
}
