//! What a world in full detail looked like as each month began, and what then happened in it.

use crate::coarse::model::{Range, Scene};
use crate::coarse::stocktaking;
use crate::state::{Rates, Record, Rulebook, State, Tally};
use crate::units::energy::EnergyAudit;
use crate::units::time::Tick;
use crate::units::{Cause, Event, EventKind, Id};
use glam::Vec2;

#[derive(Default)]
pub(crate) struct Diary {
    entries: Vec<Entry>,
    /// For each species, where its animals were as this year began.
    places: Vec<Vec<(Id, Vec2)>>,
    /// For each species, the squares of the distances that animals ended a year from where they began it.
    pub(super) travels: Vec<Vec<f32>>,
}

pub(super) struct Entry {
    pub tick: Tick,
    pub weather: f32,
    pub range: Range,
    pub records: Vec<Record>,
    pub sunlight: EnergyAudit,
    pub species: Vec<Notes>,
}

pub(super) struct Notes {
    /// These two are since the founding.
    pub tally: Tally,
    pub intake: Vec<u64>,
    pub variance_of_hunger: f32,
    pub territories: usize,
    /// In the month that follows: its dead by cause, and its kills by species. Each is the growing and the grown.
    pub deaths: [[f32; 2]; Cause::ALL.len()],
    pub kills: Vec<[f32; 2]>,
}

impl Entry {
    pub fn scene<'a>(&'a self, book: &'a Rulebook, rates: &'a Rates) -> Scene<'a> {
        let &Self { tick, weather, range, .. } = self;
        Scene {
            settings: &book.settings,
            kinds: &book.kinds,
            rates,
            tick,
            weather,
            range,
            records: &self.records,
        }
    }
}

impl Diary {
    /// Each whole month, with the beginning of the next.
    pub(super) fn months(&self) -> impl Iterator<Item = (&Entry, &Entry)> + Clone {
        self.entries.iter().zip(self.entries.iter().skip(1))
    }

    pub fn begin_month(&mut self, state: &State, book: &Rulebook) {
        let (terrain, tick) = (&book.terrain, state.tick);
        let (mut records, mut species) = (Vec::new(), Vec::new());
        for (all, kind) in state.populations.iter().zip(&book.kinds) {
            let mean = |of: &dyn Fn(f32) -> f32| {
                all.animals.iter().map(|animal| of(animal.hunger(tick))).sum::<f32>()
                    / all.len().max(1) as f32
            };
            let usual = mean(&|hunger| hunger);
            records.push(stocktaking::record(all.animals.iter(), kind, tick));
            species.push(Notes {
                tally: all.tally,
                intake: all.intake.clone(),
                variance_of_hunger: mean(&|hunger| (hunger - usual) * (hunger - usual)),
                territories: all.packs.settled().count(),
                deaths: Default::default(),
                kills: vec![[0.0; 2]; book.kinds.len()],
            });
        }
        let range =
            stocktaking::range(terrain, &state.pasture, terrain.tiles_in(Vec2::ZERO, terrain.space.extent));
        let (weather, sunlight) = (state.weather.growth, state.pasture.audit(terrain));
        self.entries.push(Entry { tick, weather, range, records, sunlight, species });
        if tick % book.settings.tempo().year() == 0 {
            self.note_travels(state, book);
        }
    }

    fn note_travels(&mut self, state: &State, book: &Rulebook) {
        self.places.resize(book.kinds.len(), Vec::new());
        self.travels.resize(book.kinds.len(), Vec::new());
        for ((all, places), travels) in state.populations.iter().zip(&mut self.places).zip(&mut self.travels)
        {
            let travelled =
                |(id, from)| Some(book.terrain.space.offset(from, all.bodies.position(all.find(id)?)));
            travels.extend(places.drain(..).filter_map(travelled).map(Vec2::length_squared));
            places.extend((0..all.len()).map(|index| (all.ids[index], all.bodies.position(index))));
        }
    }

    /// The events of one step, and the state after it.
    pub fn note(&mut self, events: &[Event], state: &State, book: &Rulebook) {
        let Some(entry) = self.entries.last_mut() else { return };
        for event in events {
            let EventKind::Death { cause, killer, age_months, .. } = event.kind else { continue };
            let (species, life) = (usize::from(event.species), &book.kinds[usize::from(event.species)].life);
            let age = usize::from(age_months >= life.grown_months.min(life.mature_months));
            entry.species[species].deaths[cause as usize][age] += 1.0;
            if let Some((hunter, _)) =
                killer.filter(|_| cause == Cause::Predation).and_then(|id| state.locate(id))
            {
                entry.species[hunter].kills[species][age] += 1.0;
            }
        }
    }
}
