//! Everything that survives from one tick to the next. It is saved and hashed whole.

mod animal;
mod animals;
mod bodies;
mod far;
mod pack;
mod pasture;
mod recall;
mod woods;

pub use animal::Traits;
pub(crate) use animal::{Animal, Focus, Meal, Pregnancy, Wound};
pub(crate) use animals::{Animals, Glance};
pub(crate) use bodies::{Block, Bodies, Course, LANES};
pub(crate) use far::{Far, Line, PATCH, Patch, Record};
pub(crate) use pack::{Pack, Packs};
pub(crate) use pasture::Pasture;
pub(crate) use recall::LazyRecall;
pub(crate) use woods::{SITE, Tree, Woods};

use crate::brain::Brain;
use crate::energy::Energy;
use crate::random::Dice;
use crate::time::Tick;
use crate::{Cause, Id, Settings, Sex, SpeciesId, Tally};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct State {
    pub settings: Settings,
    pub seed: u64,
    pub tick: Tick,
    pub last_animal: Id,
    pub last_group: Id,
    pub weather: Weather,
    pub pasture: Pasture,
    pub woods: Woods,
    /// Indexed by [`SpeciesId`].
    pub populations: Vec<Population>,
    /// The dice of each species' controller.
    pub whims: Vec<Dice>,
    /// Kept whole, so that a save does not depend on which brain is built in. `None` unless a species is neural.
    pub brain: Option<Brain>,
    /// In order of id.
    pub carcasses: Vec<Carcass>,
    /// In order of the prey's id.
    pub chases: Vec<Chase>,
    pub far: Far,
    pub ledger: Ledger,
}

/// One species. `ids`, `animals` and `bodies` run side by side in order of id, so oldest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Population {
    pub ids: Vec<Id>,
    pub animals: Animals,
    pub bodies: Bodies,
    pub packs: Packs,
    pub tally: Tally,
    /// The energy that it has eaten, at each [`Food::index`].
    pub intake: Vec<u64>,
    pub life_dice: Dice,
    pub combat_dice: Dice,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Food {
    Grass,
    Leaves,
    Flesh(SpeciesId),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Weather {
    /// This year's plant growth as a multiple of the mean.
    pub growth: f32,
    /// What it is moving toward.
    pub spell: f32,
    pub dice: Dice,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Carcass {
    pub id: Id,
    pub species: SpeciesId,
    pub sex: Sex,
    pub position: Vec2,
    pub heading: Vec2,
    pub growth: f32,
    pub cause: Cause,
    pub died: Tick,
    /// The group of the hunter that killed it.
    pub claimed_by: Option<Id>,
    pub meat: Energy,
    pub whole: Energy,
}

/// The pursuit of one animal, by however many hunters.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Chase {
    pub prey: Id,
    pub prey_position: Vec2,
    pub begun_by: Id,
    pub hunter_species: SpeciesId,
    pub lunges: u32,
    pub next_lunge: Tick,
    /// The nearest that a hunter has come since the last lunge.
    pub closest: f32,
    pub last_progress: Tick,
}

/// The energy that entered and left the animals. Plants keep their own books.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub founded: i128,
    pub lost: i128,
}

impl Food {
    /// How many kinds there are in a world with this many species.
    pub fn kinds(species: usize) -> usize {
        2 + species
    }

    pub fn index(self) -> usize {
        match self {
            Self::Grass => 0,
            Self::Leaves => 1,
            Self::Flesh(species) => 2 + usize::from(species),
        }
    }
}

impl Carcass {
    pub fn find(carcasses: &[Self], id: Id) -> Option<usize> {
        carcasses.binary_search_by_key(&id, |carcass| carcass.id).ok()
    }
}

impl Ledger {
    pub fn lose(&mut self, amount: Energy) {
        self.lost += i128::from(amount);
    }
}

impl State {
    /// Where the chase of this prey is in `chases`, or where it would go.
    pub fn chase_index(&self, prey: Id) -> Result<usize, usize> {
        self.chases.binary_search_by_key(&prey, |chase| chase.prey)
    }

    /// The species and the index of a living individual.
    pub fn locate(&self, id: Id) -> Option<(usize, usize)> {
        self.populations.iter().enumerate().find_map(|(species, all)| Some((species, all.find(id)?)))
    }

    /// Individuals and far records together.
    pub fn head_count(&self, species: usize) -> u64 {
        self.populations[species].len() as u64 + self.far.heads[species]
    }

    pub fn new_group(&mut self) -> Id {
        self.last_group += 1;
        self.last_group
    }

    /// Gives an animal its id and its place in the world and in its pack.
    pub fn admit(&mut self, species: usize, animal: Animal, position: Vec2, heading: Vec2) -> Id {
        self.last_animal += 1;
        let population = &mut self.populations[species];
        population.ids.push(self.last_animal);
        population.bodies.push(position, heading, animal.is_young());
        if let Some(pack) = population.packs.get_mut(animal.group) {
            pack.members.push(self.last_animal);
        }
        population.animals.push(animal);
        self.last_animal
    }
}

impl Population {
    pub fn new(seed: u64, name: &str, foods: usize) -> Self {
        let dice = |system: &str| Dice::new(seed, &format!("{name}/{system}"));
        Self {
            ids: Vec::new(),
            animals: Vec::new().into(),
            bodies: Bodies::default(),
            packs: Packs::default(),
            tally: Tally::default(),
            intake: vec![0; foods],
            life_dice: dice("life"),
            combat_dice: dice("combat"),
        }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn count_meal(&mut self, food: Food, amount: Energy) {
        for eaten in [&mut self.tally.eaten, &mut self.intake[food.index()]] {
            *eaten = eaten.saturating_add(amount as u64);
        }
    }

    /// Where the living animal with this id is.
    pub fn find(&self, id: Id) -> Option<usize> {
        self.ids.binary_search(&id).ok().filter(|&index| !self.animals.glance(index).dead)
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

    pub fn remove_dead(&mut self) {
        let everyone = self.animals.glances().enumerate();
        let dead: Vec<usize> = everyone.filter(|(_, animal)| animal.dead).map(|(index, _)| index).collect();
        self.bodies.remove(&dead);
        self.animals.remove(&dead);
        remove_all(&mut self.ids, &dead);
    }
}

/// The runs of a list that follow each of some rising indices, and how far each moves when those are removed.
fn runs_after(removed: &[usize], len: usize) -> impl Iterator<Item = (Range<usize>, usize)> {
    let ends = removed.iter().skip(1).copied().chain([len]);
    removed.iter().zip(ends).map(|(gap, end)| gap + 1..end).zip(1..)
}

fn remove_all<T: Copy>(items: &mut Vec<T>, removed: &[usize]) {
    for (run, back) in runs_after(removed, items.len()) {
        items.copy_within(run.clone(), run.start - back);
    }
    items.truncate(items.len() - removed.len());
}
