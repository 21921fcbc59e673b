//! From an id to a place in a list. A library's hash map could not be asked to fetch an entry ahead.

use crate::units::{Id, cache};

/// No id is 0.
const EMPTY: (Id, u32) = (0, 0);

/// Open addressing with linear probing, at most half full.
#[derive(Clone)]
pub(super) struct Places {
    slots: Vec<(Id, u32)>,
    len: usize,
}

impl Default for Places {
    fn default() -> Self {
        Self { slots: vec![EMPTY; 8], len: 0 }
    }
}

impl Places {
    #[inline]
    pub fn get(&self, id: Id) -> Option<usize> {
        let (found, place) = self.slots[self.slot_of(id)];
        (found != 0).then_some(place as usize)
    }

    pub fn insert(&mut self, id: Id, place: u32) {
        let slot = self.slot_of(id);
        self.len += usize::from(self.slots[slot].0 == 0);
        self.slots[slot] = (id, place);
        if 2 * self.len > self.slots.len() {
            let larger = Self { slots: vec![EMPTY; 2 * self.slots.len()], len: 0 };
            let entries = std::mem::replace(self, larger).slots.into_iter();
            entries.filter(|entry| entry.0 != 0).for_each(|(id, place)| self.insert(id, place));
        }
    }

    /// The id must be there.
    pub fn remove(&mut self, id: Id) {
        let mut slot = self.slot_of(id);
        self.slots[slot] = EMPTY;
        self.len -= 1;
        // Those after it may have been pushed past it, so each is put in again.
        loop {
            slot = (slot + 1) & (self.slots.len() - 1);
            let entry @ (1.., _) = std::mem::replace(&mut self.slots[slot], EMPTY) else { return };
            let nearer = self.slot_of(entry.0);
            self.slots[nearer] = entry;
        }
    }

    #[inline]
    pub fn fetch(&self, id: Id) {
        cache::fetch(&self.slots, self.first_slot(id));
    }

    pub fn fetch_all(&self) {
        cache::fetch_all(&self.slots);
    }

    /// The golden ratio spreads ids that rise in steps almost evenly.
    #[inline]
    fn first_slot(&self, id: Id) -> usize {
        ((u64::from(id.wrapping_mul(0x9E37_79B9)) * self.slots.len() as u64) >> 32) as usize
    }

    /// Where it is, or the empty slot where it would go.
    #[inline]
    fn slot_of(&self, id: Id) -> usize {
        let mut slot = self.first_slot(id);
        while (self.slots[slot].0 != id) & (self.slots[slot].0 != 0) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }
}
