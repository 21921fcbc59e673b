//! Working memory of one beat. Nothing in it outlives the beat, so it is neither saved nor hashed.

use crate::Id;
use crate::directory::Directory;
use crate::grid::{Batch, Grid, set_bits};
use crate::space::Space;
use crate::state::{Animal, Carcass, Pack, Population};
use glam::Vec2;
use wide::{CmpEq, u32x8};

#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    /// Indexed by species.
    pub surveys: Vec<Survey>,
    pub carcasses: Grid,
    pub carcass_ids: Directory,
    pub night: bool,
    /// Pairs of a carcass's index and the index of a hunter beside it.
    pub guests: Vec<(usize, usize)>,
    /// Indices of animals, for whichever rule needs a list.
    pub list: Vec<usize>,
    /// A number for each animal, likewise.
    pub values: Vec<f32>,
    /// Those of a crowd that have yet to think, the next one last.
    pub thinkers: Vec<u32>,
    pub awake: Vec<bool>,
    pub movers: Vec<u32>,
    pub sightings: Vec<(usize, Threat, Vec2)>,
    pub fallen: Vec<Carcass>,
    pub newborn: Vec<Newborn>,
}

impl Scratch {
    #[inline]
    pub fn find_carcass(&self, carcasses: &[Carcass], id: Id) -> Option<usize> {
        self.carcass_ids.find(carcasses, |carcass| carcass.id, id)
    }

    /// For rules that run outside a beat's order, and expect every animal to have a seat or none.
    pub fn clear_seats(&mut self, populations: &[Population]) {
        self.surveys.resize_with(populations.len(), Default::default);
        for (survey, population) in self.surveys.iter_mut().zip(populations) {
            survey.seats.clear();
            survey.seats.resize(population.len(), None);
        }
    }
}

/// What one species' senses draw on.
#[derive(Clone, Debug, Default)]
pub(crate) struct Survey {
    pub animals: Grid,
    /// For a species that herds, each animal's group, as the grid arranges them.
    pub herds: Vec<Id>,
    pub ids: Directory,
    pub pack_ids: Directory,
    /// The homes of its packs.
    pub homes: Grid,
    /// For each animal, the nearest hunter that alarms it.
    pub threats: Vec<Option<Threat>>,
    /// For each hunter, its place at the carcass that it has reached.
    pub seats: Vec<Option<Seat>>,
}

impl Survey {
    /// Visits each member of a herd within `radius`, as a lane of a batch.
    #[inline]
    pub fn for_each_of_herd(
        &self,
        space: Space,
        centre: Vec2,
        radius: f32,
        herd: Id,
        mut visit: impl FnMut(&Batch, usize),
    ) {
        self.animals.fetch_rows(centre, radius, &self.herds);
        self.animals.for_each_batch(space, centre, radius, |batch| {
            let members = batch.of::<_, u32x8>(&self.herds).simd_eq(u32x8::splat(herd));
            set_bits(batch.near.to_bitmask() & members.to_bitmask()).for_each(|lane| visit(&batch, lane));
        });
    }

    /// As [`Population::find`], and quicker in a crowd.
    #[inline]
    pub fn find(&self, population: &Population, id: Id) -> Option<usize> {
        self.ids.find(&population.ids, |&id| id, id).filter(|&index| !population.animals.glance(index).dead)
    }

    #[inline]
    pub fn pack<'a>(&self, population: &'a Population, id: Id) -> Option<&'a Pack> {
        let packs = &population.packs.0;
        self.pack_ids.find(packs, |pack| pack.id, id).map(|index| &packs[index])
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    /// The way to the hunter.
    pub offset: Vec2,
    /// Its place among all hunters, by species and then by id.
    pub order: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub place: Vec2,
    pub in_ring: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Newborn {
    pub species: usize,
    pub mother: Id,
    pub animal: Animal,
    pub position: Vec2,
    pub heading: Vec2,
}
