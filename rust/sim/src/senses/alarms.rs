//! Which hunter alarms each animal. Hunters are few, so each looks for the prey that it frightens.

use super::grid::Grid;
use super::presences::is_noticed;
use super::survey::Sparse;
use crate::state::{BATCH, Kind, Now, Population, Presences, Response, Summary};
use crate::units::{Activity, Id};
use glam::Vec2;
use std::ops::Range;

/// The fright of one species.
#[derive(Clone, Debug, Default)]
pub(crate) struct Alarms {
    threats: Sparse<Threat>,
    /// For each batch of hunters, the index of each animal that sees one of them.
    sightings: Vec<Vec<(usize, Threat)>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threat {
    /// The way to the hunter.
    pub offset: Vec2,
    hunter: Id,
    /// Whether the animal was in flight already.
    pub is_fleeing: bool,
}

impl Alarms {
    /// The nearest hunter that alarms an animal.
    #[inline]
    pub fn threat(&self, index: usize) -> Option<Threat> {
        self.threats.get(index)
    }

    pub(super) fn fetch(&self, among: &Range<usize>) {
        self.threats.fetch(among);
    }

    pub fn threats(&self) -> impl Iterator<Item = (usize, Threat)> {
        self.threats.iter()
    }

    pub(super) fn raise(&mut self, now: &Now, grid: &Grid, prey: &Population, populations: &[Population]) {
        let Some(fleeing) = &now.kind_of(prey).fleeing else { return };
        self.threats.clear(prey.len());
        for hunters in populations.iter().filter(|hunters| now.kind_of(hunters).prey.contains(&prey.species))
        {
            let watch = Watch { now, grid, prey, hunters, bolt_distance: fleeing.bolt_distance };
            self.sightings.resize_with(self.sightings.len().max(hunters.len().div_ceil(BATCH)), Vec::new);
            now.workers.each(hunters.batch_ranges().zip(&mut self.sightings), |(among, seen)| {
                // Neighbouring lists share a cache line, which two threads must not write to at every push.
                *seen = watch.look(among, std::mem::take(seen));
            });
            for (index, threat) in self.sightings.iter_mut().flat_map(|batch| batch.drain(..)) {
                keep_the_nearer(&mut self.threats, index, threat);
            }
        }
    }

    /// Adds a host's presences to what [`Self::raise`] found.
    pub(super) fn raise_at_presences(&mut self, now: &Now, grid: &Grid, prey: &Population, all: &Presences) {
        let kind = now.kind_of(prey);
        let Some(fleeing) = &kind.fleeing else { return };
        for presence in all.met_with(prey.species, Response::Flee) {
            let reach = presence.noise.max(fleeing.bolt_distance * presence.visibility);
            grid.for_each_near(now.space, presence.at, reach * prey.animals.wariest() * 1.001, |near| {
                let (animal, position) = (prey.animals.summary(near.index), prey.bodies.position(near.index));
                let alertness = watchfulness(kind, animal);
                if animal.activity != Activity::Distant
                    && is_noticed(now, presence, position, fleeing.bolt_distance * alertness, alertness)
                {
                    let is_fleeing = animal.activity == Activity::Flee;
                    let threat = Threat { offset: -near.offset, hunter: 0, is_fleeing };
                    keep_the_nearer(&mut self.threats, near.index, threat);
                }
            });
        }
    }
}

#[inline]
fn keep_the_nearer(threats: &mut Sparse<Threat>, index: usize, threat: Threat) {
    let rank = |threat: Threat| (threat.offset.length_squared(), threat.hunter);
    if threats.get(index).is_none_or(|other| rank(threat) < rank(other)) {
        threats.set(index, threat);
    }
}

/// One species looking out for another.
struct Watch<'a> {
    now: &'a Now<'a>,
    grid: &'a Grid,
    prey: &'a Population,
    hunters: &'a Population,
    bolt_distance: f32,
}

impl Watch<'_> {
    fn look(&self, among: Range<usize>, mut sightings: Vec<(usize, Threat)>) -> Vec<(usize, Threat)> {
        let &Self { now, grid, prey, hunters, bolt_distance } = self;
        let (kind, only_young) = (now.kind_of(prey), now.kind_of(hunters).young_prey.contains(&prey.species));
        // A hair wider, so that rounding cannot make a result depend on this bound.
        let widest = bolt_distance * prey.animals.wariest() * 1.001;
        prey.fetch_neighbours(&among, hunters);
        if let Some(band) = hunters.band_of(&among) {
            grid.fetch_band(&band);
        }
        for index in among {
            if matches!(hunters.animals.summary(index).activity, Activity::Sleep | Activity::Distant)
                || hunters.animals[index].is_denned(now.kind_of(hunters), now.tick)
            {
                continue;
            }
            let (position, hunter) = (hunters.bodies.position(index), hunters.ids[index]);
            grid.for_each_near(now.space, position, widest, |near| {
                let animal = prey.animals.summary(near.index);
                let limit = bolt_distance * watchfulness(kind, animal);
                if near.offset.length_squared() <= limit * limit
                    && animal.activity != Activity::Distant
                    && (!only_young || prey.animals[near.index].is_young())
                    && !now.terrain.hides(position, near.offset)
                {
                    sightings.push((
                        near.index,
                        Threat {
                            offset: -near.offset,
                            hunter,
                            is_fleeing: animal.activity == Activity::Flee,
                        },
                    ));
                }
            });
        }
        sightings
    }
}

#[inline]
fn watchfulness(kind: &Kind, animal: Summary) -> f32 {
    match &kind.sleeping {
        Some(sleeping) if animal.activity == Activity::Sleep => animal.wariness * sleeping.alertness,
        _ => animal.wariness,
    }
}
