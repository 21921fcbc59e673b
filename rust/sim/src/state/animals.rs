//! One species' animals, in order. It is a list to its users and in a save, laid out for a crowd:
//! a death moves no other animal, and what neighbours read of each is packed apart from the rest.

use super::{Animal, Focus, remove_all};
use crate::{Activity, Id, Sex, cache};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::fmt;
use std::ops::{Index, IndexMut};

/// The store is closed up when it has one gap for this many animals.
const ANIMALS_PER_GAP: usize = 8;
const NOBODY: usize = usize::MAX;

#[derive(Clone)]
pub(crate) struct Animals {
    entries: Vec<Entry>,
    /// In the same order, with gaps where animals were removed.
    store: Vec<Animal>,
    /// The animal last lent out for changing, and its slot. Only its glance can be out of date.
    lent: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    slot: u32,
    glance: Glance,
}

/// The fields of an [`Animal`] that are read of many in a beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glance {
    pub group: Id,
    pub wariness: f32,
    pub activity: Activity,
    pub sex: Sex,
    pub has_a_meal: bool,
    pub dead: bool,
}

impl Glance {
    #[inline]
    fn of(animal: &Animal) -> Self {
        let &Animal { group, traits, activity, sex, dead, .. } = animal;
        let has_a_meal = matches!(animal.focus, Focus::Meal(_));
        Self { group, wariness: traits.wariness, activity, sex, has_a_meal, dead }
    }
}

impl Animals {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn iter(&self) -> Iter<'_> {
        Iter { animals: self, indices: 0..self.len() }
    }

    pub fn push(&mut self, animal: Animal) {
        self.entries.push(Entry { slot: self.store.len() as u32, glance: Glance::of(&animal) });
        self.store.push(animal);
    }

    #[inline]
    pub fn glance(&self, index: usize) -> Glance {
        if index == self.lent.0 { Glance::of(&self.store[self.lent.1]) } else { self.entries[index].glance }
    }

    #[inline]
    pub fn glances(&mut self) -> impl Iterator<Item = Glance> {
        self.take_back();
        self.entries.iter().map(|entry| entry.glance)
    }

    #[inline]
    pub fn fetch_glance(&self, index: usize) {
        cache::fetch_item(&self.entries, index);
    }

    /// `indices` must rise.
    pub fn remove(&mut self, indices: &[usize]) {
        self.take_back();
        remove_all(&mut self.entries, indices);
        if (self.store.len() - self.len()) * ANIMALS_PER_GAP > self.len() {
            for (slot, entry) in self.entries.iter_mut().enumerate() {
                self.store.swap(slot, entry.slot as usize);
                entry.slot = slot as u32;
            }
            self.store.truncate(self.entries.len());
        }
    }

    /// Changes the animals as a plain list.
    #[cfg(test)]
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Animal>)) {
        let mut list = self.iter().cloned().collect();
        change(&mut list);
        *self = list.into();
    }

    #[inline]
    fn take_back(&mut self) {
        let (index, slot) = std::mem::replace(&mut self.lent, (NOBODY, 0));
        if let Some(entry) = self.entries.get_mut(index) {
            entry.glance = Glance::of(&self.store[slot]);
        }
    }

    #[inline(never)]
    fn lend(&mut self, index: usize) {
        self.take_back();
        self.lent = (index, self.entries[index].slot as usize);
    }
}

impl From<Vec<Animal>> for Animals {
    fn from(store: Vec<Animal>) -> Self {
        let entries = (0..).zip(&store).map(|(slot, animal)| Entry { slot, glance: Glance::of(animal) });
        Self { entries: entries.collect(), store, lent: (NOBODY, 0) }
    }
}

impl Index<usize> for Animals {
    type Output = Animal;

    #[inline]
    fn index(&self, index: usize) -> &Animal {
        &self.store[self.entries[index].slot as usize]
    }
}

impl IndexMut<usize> for Animals {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Animal {
        if index != self.lent.0 {
            self.lend(index);
        }
        &mut self.store[self.lent.1]
    }
}

#[derive(Clone)]
pub(crate) struct Iter<'a> {
    animals: &'a Animals,
    indices: std::ops::Range<usize>,
}

impl<'a> Iterator for Iter<'a> {
    type Item = &'a Animal;

    fn next(&mut self) -> Option<&'a Animal> {
        self.indices.next().map(|index| &self.animals[index])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<'a> IntoIterator for &'a Animals {
    type Item = &'a Animal;
    type IntoIter = Iter<'a>;

    fn into_iter(self) -> Iter<'a> {
        self.iter()
    }
}

impl fmt::Debug for Animals {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_list().entries(self).finish()
    }
}

impl Serialize for Animals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self)
    }
}

impl<'de> Deserialize<'de> for Animals {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
