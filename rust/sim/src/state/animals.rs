//! One species' animals. It is a list to its users, with what is read of many in a beat packed apart.

use super::{Animal, Focus};
use crate::units::{Activity, Id};
use serde::{Serialize, Serializer};
use std::ops::{Deref, Index, IndexMut};

const NOBODY: usize = usize::MAX;

#[derive(Clone)]
pub(crate) struct Animals {
    list: Vec<Animal>,
    pub(super) summaries: Vec<Summary>,
    /// The animal last lent out for changing. Only its summary can be out of date.
    lent: usize,
    /// No summary has a greater wariness.
    wariest: f32,
}

/// A copy of the fields of an [`Animal`] that are read of many in a beat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    pub group: Id,
    pub wariness: f32,
    pub activity: Activity,
    pub is_in_a_chase: bool,
    pub has_a_meal: bool,
    /// The prey or the carcass of those two.
    pub target: Id,
}

impl Summary {
    #[inline]
    pub fn of(animal: &Animal) -> Self {
        let &Animal { group, traits, activity, focus, .. } = animal;
        let (is_in_a_chase, has_a_meal, target) = match focus {
            Focus::Quarry(_, prey) => (true, false, prey),
            Focus::Meal(meal) => (false, true, meal.carcass),
            _ => (false, false, 0),
        };
        Self { group, wariness: traits.wariness, activity, is_in_a_chase, has_a_meal, target }
    }
}

impl Animals {
    pub fn push(&mut self, animal: Animal) {
        self.wariest = self.wariest.max(animal.traits.wariness);
        self.summaries.push(Summary::of(&animal));
        self.list.push(animal);
    }

    #[inline]
    pub fn summary(&self, index: usize) -> Summary {
        if index == self.lent { Summary::of(&self.list[index]) } else { self.summaries[index] }
    }

    /// No animal is warier, though none may be as wary.
    pub fn wariest(&self) -> f32 {
        self.list.get(self.lent).map_or(self.wariest, |lent| self.wariest.max(lent.traits.wariness))
    }

    pub(super) fn swap_remove(&mut self, index: usize) {
        self.take_back();
        self.list.swap_remove(index);
        self.summaries.swap_remove(index);
    }

    /// Whoever changes an animal must renew its summary.
    pub(super) fn with_summaries(&mut self) -> (&mut [Animal], &mut [Summary]) {
        self.take_back();
        (&mut self.list, &mut self.summaries)
    }

    /// Lowers the bound on wariness, which the dead may have left too high.
    pub(super) fn find_the_wariest(&mut self) {
        self.take_back();
        self.wariest = self.summaries.iter().fold(0.0, |most, animal| most.max(animal.wariness));
    }

    /// Changes the animals as a plain list.
    #[cfg(test)]
    pub fn edit(&mut self, change: impl FnOnce(&mut Vec<Animal>)) {
        change(&mut self.list);
        *self = std::mem::take(&mut self.list).into();
    }

    #[inline(never)]
    fn take_back(&mut self) {
        let index = std::mem::replace(&mut self.lent, NOBODY);
        if let Some(animal) = self.list.get(index) {
            self.summaries[index] = Summary::of(animal);
            self.wariest = self.wariest.max(animal.traits.wariness);
        }
    }
}

impl From<Vec<Animal>> for Animals {
    fn from(list: Vec<Animal>) -> Self {
        let summaries = list.iter().map(Summary::of).collect();
        let mut animals = Self { list, summaries, lent: NOBODY, wariest: 0.0 };
        animals.find_the_wariest();
        animals
    }
}

impl Deref for Animals {
    type Target = [Animal];

    #[inline]
    fn deref(&self) -> &[Animal] {
        &self.list
    }
}

impl Index<usize> for Animals {
    type Output = Animal;

    #[inline]
    fn index(&self, index: usize) -> &Animal {
        &self.list[index]
    }
}

impl IndexMut<usize> for Animals {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut Animal {
        if index != self.lent {
            self.take_back();
            self.lent = index;
        }
        &mut self.list[index]
    }
}

impl std::fmt::Debug for Animals {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.list.fmt(out)
    }
}

impl Serialize for Animals {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.list.serialize(serializer)
    }
}
