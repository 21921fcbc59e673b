//! All the animals of one species.

use super::{
    Animal, Animals, Bodies, Body, Countdowns, Counters, Course, Food, Genome, Now, Packs, Pedigree, Roll,
    Tally, Toll, Wound,
};
use crate::units::energy::{Energy, share};
use crate::units::{Event, EventKind, Id, SpeciesId};
use glam::Vec2;
use serde::Serialize;
use std::ops::{Index, IndexMut};

/// The first five lists run side by side, roughly in the map's order.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Population {
    pub ids: Roll,
    pub animals: Animals,
    pub bodies: Bodies,
    pub think_in: Countdowns,
    /// Until the steps of life next look at it.
    pub check_in: Countdowns,
    pub species: SpeciesId,
    pub packs: Packs,
    pub pedigree: Pedigree,
    pub tally: Tally,
    pub toll: Toll,
    /// The energy that it has eaten, at each [`Food::index`].
    pub intake: Vec<u64>,
    /// The energy that its individuals have burnt, or failed to digest.
    pub lost: i128,
}

/// One animal. An index holds from a beat's survey until the dead are removed, at its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Who {
    pub species: usize,
    pub index: usize,
}

impl Population {
    pub fn new(species: SpeciesId, foods: usize) -> Self {
        Self {
            ids: Roll::default(),
            animals: Vec::new().into(),
            bodies: Bodies::default(),
            think_in: Countdowns::default(),
            check_in: Countdowns::default(),
            species,
            packs: Packs::default(),
            pedigree: Pedigree::default(),
            tally: Tally::default(),
            toll: Toll::default(),
            intake: vec![0; foods],
            lost: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    #[inline]
    pub fn find(&self, id: Id) -> Option<usize> {
        self.ids.find(id)
    }

    #[inline]
    pub fn who(&self, index: usize) -> Who {
        Who { species: self.species.into(), index }
    }

    /// Whether one is the other's parent, or they share a parent.
    pub fn are_kin(&self, first: usize, second: usize) -> bool {
        let (a, b) = (&self.animals[first], &self.animals[second]);
        let is_parent =
            |index: usize, child: &Animal| [child.mother, child.father].contains(&Some(self.ids[index]));
        (a.mother.is_some() && a.mother == b.mother)
            || (a.father.is_some() && a.father == b.father)
            || is_parent(first, b)
            || is_parent(second, a)
    }

    pub fn genome(&self, index: usize) -> Genome {
        self.animals[index].genome.as_deref().copied().unwrap_or_else(|| Genome::of_founder(self.ids[index]))
    }

    /// Something that happens to an animal now, where it stands.
    pub fn event(&self, index: usize, now: &Now, kind: EventKind) -> Event {
        let (id, position) = (self.ids[index], self.bodies.position(index));
        Event { tick: now.tick as u64, id, species: self.species, position, kind }
    }

    /// Gives an animal its id and its place in the world and in its pack. Gives its index.
    pub fn admit(&mut self, counters: &mut Counters, animal: Animal, position: Vec2, heading: Vec2) -> usize {
        let id = counters.new_animal();
        self.ids.push(id);
        self.bodies.push(Body { position, heading, young: animal.is_young(), ..Body::default() });
        self.think_in.push(0);
        self.check_in.push(0);
        if let Some(pack) = self.packs.get_mut(animal.group) {
            pack.members.push(id);
        }
        self.animals.push(animal);
        self.len() - 1
    }

    /// The last animal takes its index. It must be off its pack's roll already.
    pub fn swap_remove(&mut self, index: usize) {
        self.ids.swap_remove(index);
        self.animals.swap_remove(index);
        self.bodies.swap_remove(index);
        self.think_in.swap_remove(index);
        self.check_in.swap_remove(index);
    }

    /// Overrules an animal's course, and keeps it from thinking for some beats.
    pub fn force(&mut self, index: usize, course: Course, beats: u8) {
        self.bodies.steer(index, course);
        self.think_in[index] = beats;
    }

    pub fn pay_upkeep(&mut self, index: usize, now: &Now) {
        let kind = now.kind_of(self);
        self.lost += i128::from(self.animals[index].pay_upkeep(kind, now));
    }

    /// Adds food to an animal's reserve. What is not digested, or does not fit, is lost.
    pub fn digest(&mut self, index: usize, now: &Now, food: Food, amount: Energy) {
        let digested = share(amount, now.kind_of(self).body.digestion);
        let animal = &mut self.animals[index];
        let kept = digested.min(animal.capacity - animal.reserve).max(0);
        animal.reserve += kept;
        self.lost += i128::from(amount - kept);
        self.count_meal(food, amount);
    }

    pub fn count_meal(&mut self, food: Food, amount: Energy) {
        for eaten in [&mut self.tally.eaten, &mut self.intake[food.index()]] {
            *eaten = eaten.saturating_add(amount as u64);
        }
    }

    pub fn wound(&mut self, index: usize, wound: Wound) {
        self.animals[index].suffer(wound);
        self.check_in[index] = 0;
    }
}

impl Index<Who> for [Population] {
    type Output = Animal;

    #[inline]
    fn index(&self, who: Who) -> &Animal {
        &self[who.species].animals[who.index]
    }
}

impl IndexMut<Who> for [Population] {
    #[inline]
    fn index_mut(&mut self, who: Who) -> &mut Animal {
        &mut self[who.species].animals[who.index]
    }
}
