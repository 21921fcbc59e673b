//! The rules, and the order in which they run.

pub(crate) mod breeding;
pub(crate) mod commands;
mod feeding;
mod fertility;
mod foraging;
mod foresight;
mod herds;
mod hunting;
mod life;
mod movement;
pub(crate) mod packs;
mod remembering;
mod separation;
mod steering;
mod sunlight;
mod survey;
mod thinking;
pub(crate) mod tiers;
pub(crate) mod trees;

use crate::mind::Coach;
use crate::rulebook::Rulebook;
use crate::scratch::Scratch;
use crate::state::{Animal, Population, State};
use crate::time::{BEAT, Tick};
use crate::{Event, EventKind, SpeciesId};
use glam::Vec2;

/// One tick in progress.
pub(crate) struct Turn<'a> {
    pub now: Tick,
    pub state: &'a mut State,
    pub book: &'a Rulebook,
    pub scratch: &'a mut Scratch,
    pub events: &'a mut Vec<Event>,
    pub coach: Option<&'a mut Coach>,
}

/// One animal. Indices hold for a whole beat, since births and deaths take effect at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Who {
    pub species: usize,
    pub index: usize,
}

impl Turn<'_> {
    pub fn play(&mut self) {
        if self.now % BEAT == 1 {
            let sun = sunlight::shine(self);
            trees::grow(self, sun);
            tiers::pass(self);
            survey::map_everyone(self);
            survey::raise_alarms(self);
            feeding::seat_guests(self);
            thinking::think_and_act(self);
            separation::keep_apart(self);
            hunting::end_stalled_chases(self);
            feeding::rot_carcasses(self);
            life::remove_the_dead(self);
            breeding::admit_the_newborn(self);
        }
        for population in &mut self.state.populations {
            movement::advance(&mut population.bodies, &self.book.terrain);
        }
    }

    fn population(&mut self, who: Who) -> &mut Population {
        &mut self.state.populations[who.species]
    }

    fn animal(&mut self, who: Who) -> &mut Animal {
        &mut self.state.populations[who.species].animals[who.index]
    }

    fn id(&self, who: Who) -> crate::Id {
        self.state.populations[who.species].ids[who.index]
    }

    fn position(&self, who: Who) -> Vec2 {
        self.state.populations[who.species].bodies.position(who.index)
    }

    /// The one way to change an animal's group, since the beat's survey keeps a copy.
    fn set_group(&mut self, who: Who, group: crate::Id) {
        self.animal(who).group = group;
        let Some(survey) = self.scratch.surveys.get_mut(who.species) else { return };
        if let Some(copy) = survey.animals.slot(who.index).and_then(|slot| survey.herds.get_mut(slot)) {
            *copy = group;
        }
    }

    /// How many of its kind are near an animal, itself included.
    fn crowd_round(&self, who: Who) -> f32 {
        let (grid, range) =
            (&self.scratch.surveys[who.species].animals, self.book.kinds[who.species].breeding.crowd_sense);
        let mut count = 0.0;
        grid.for_each_near(self.book.terrain.space, self.position(who), range, |_| count += 1.0);
        count
    }

    fn report(&mut self, who: Who, kind: EventKind) {
        let (id, position) = (self.id(who), self.position(who));
        self.events.push(Event {
            tick: self.now as u64,
            id,
            species: who.species as SpeciesId,
            position,
            kind,
        });
    }
}
