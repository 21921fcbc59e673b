//! The ids of a list whose order changes, with the way from an id to its place.

use super::places::Places;
use crate::units::Id;
use serde::{Serialize, Serializer};

/// It reads as the ids in the list's order. The rest follows from those, so only they are saved and hashed.
#[derive(Clone, Default)]
pub(crate) struct Roll {
    ids: Vec<Id>,
    pub(super) places: Places,
    /// In rising order, with some that have left.
    rising: Vec<Id>,
}

impl Roll {
    /// The id must be higher than all before it.
    pub fn push(&mut self, id: Id) {
        self.places.insert(id, self.ids.len() as u32);
        self.ids.push(id);
        self.rising.push(id);
    }

    #[inline]
    pub fn find(&self, id: Id) -> Option<usize> {
        self.places.get(id)
    }

    /// The places, in order of id.
    pub fn oldest_first(&self) -> impl Iterator<Item = usize> {
        self.rising.iter().filter_map(|&id| self.find(id))
    }

    /// The last takes its place.
    pub fn swap_remove(&mut self, place: usize) {
        self.places.remove(self.ids.swap_remove(place));
        if let Some(&moved) = self.ids.get(place) {
            self.places.insert(moved, place as u32);
        }
        if self.rising.len() > self.ids.len() + self.ids.len() / 4 {
            self.rising.retain(|&id| self.places.get(id).is_some());
        }
    }

    /// `order` gives the old place of each new one.
    pub fn reorder(&mut self, order: &[u32]) {
        self.ids = order.iter().map(|&old| self.ids[old as usize]).collect();
        self.ids.iter().zip(0..).for_each(|(&id, place)| self.places.insert(id, place));
    }
}

impl From<Vec<Id>> for Roll {
    fn from(ids: Vec<Id>) -> Self {
        let mut rising = ids.clone();
        rising.sort_unstable();
        let mut places = Places::default();
        ids.iter().zip(0..).for_each(|(&id, place)| places.insert(id, place));
        Self { places, rising, ids }
    }
}

impl std::ops::Deref for Roll {
    type Target = [Id];

    #[inline]
    fn deref(&self) -> &[Id] {
        &self.ids
    }
}

impl std::fmt::Debug for Roll {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.ids.fmt(out)
    }
}

impl Serialize for Roll {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ids.serialize(serializer)
    }
}
