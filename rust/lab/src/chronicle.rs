//! A world's past, kept in memory for a program that asks about it afterwards.

use crate::files::{CensusWriter, EventWriter};
use crate::plot::{self, Track};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::io;
use weald_sim::{Cause, Census, Ecology, EventKind, Id, Sex, SpeciesId, World};

/// Each method that takes a world must be given the one that this began with, as far as it has stepped it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chronicle {
    /// At the start, and at each month's end.
    censuses: Vec<(Census, Ecology)>,
    /// As JSON Lines.
    events: String,
    lives: BTreeMap<Id, Life>,
}

/// One animal of a pedigree.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Life {
    pub species: SpeciesId,
    /// Unknown for one that was first seen as it died.
    pub sex: Option<Sex>,
    pub mother: Option<Id>,
    pub father: Option<Id>,
    /// A founder was born before tick 0.
    pub born: i64,
    pub death: Option<(u64, Cause)>,
}

impl Life {
    fn of(world: &World, id: Id, species: SpeciesId, age_months: f32) -> Self {
        let vitals = world.vitals(id);
        let age = f64::from(vitals.map_or(age_months, |vitals| vitals.age_months));
        Self {
            species,
            sex: vitals.map(|vitals| vitals.sex),
            mother: vitals.and_then(|vitals| vitals.mother),
            father: vitals.and_then(|vitals| vitals.father),
            born: world.tick() as i64 - (age * world.tempo().ticks_per_month() as f64).round() as i64,
            death: None,
        }
    }
}

impl Chronicle {
    pub fn begin(world: &World) -> Self {
        let mut lives = BTreeMap::new();
        add_the_living(&mut lives, world);
        Self { censuses: vec![(world.census(), world.ecology())], events: String::new(), lives }
    }

    /// Advances the world one tick.
    pub fn step(&mut self, world: &mut World) -> io::Result<()> {
        let events = world.step().to_vec();
        if world.tick().is_multiple_of(world.tempo().ticks_per_month()) {
            self.censuses.push((world.census(), world.ecology()));
        }
        if events.is_empty() {
            return Ok(());
        }
        for event in &events {
            let life = |age_months| Life::of(world, event.id, event.species, age_months);
            match event.kind {
                EventKind::Birth { mother } => {
                    self.lives.insert(event.id, Life { mother: Some(mother), ..life(0.0) });
                }
                EventKind::Released => _ = self.lives.insert(event.id, life(0.0)),
                EventKind::Death { cause, age_months, .. } => {
                    let life = self.lives.entry(event.id).or_insert_with(|| life(age_months));
                    life.death = Some((event.tick, cause));
                }
                _ => {}
            }
        }
        let mut lines = Vec::new();
        let mut writer = EventWriter::new(&mut lines, world.settings());
        events.iter().try_for_each(|event| writer.write_with(event, world))?;
        drop(writer);
        self.events += &String::from_utf8_lossy(&lines);
        Ok(())
    }

    /// As `weald run --events` writes them.
    pub fn events(&self) -> &str {
        &self.events
    }

    /// As `weald run --census` writes it.
    pub fn census(&self, world: &World) -> io::Result<Vec<u8>> {
        let mut csv = Vec::new();
        let mut writer = CensusWriter::new(&mut csv, world.settings());
        self.up_to_date(world).try_for_each(|(census, ecology)| writer.write_with(&census, &ecology))?;
        drop(writer);
        Ok(csv)
    }

    /// As `weald run --plot` draws it.
    pub fn plot(&self, world: &World) -> String {
        let first_tick = self.censuses.first().map_or(0, |(census, _)| census.tick);
        let mut track = Track::with_tempo(world.tick().saturating_sub(first_tick), world.tempo());
        self.up_to_date(world).for_each(|(census, _)| track.note(&census));
        plot::run(world, &track)
    }

    /// Every individual that has lived since it began.
    pub fn pedigree(&self, world: &World) -> BTreeMap<Id, Life> {
        let mut lives = self.lives.clone();
        // With tiers, animals also appear without a birth.
        add_the_living(&mut lives, world);
        lives
    }

    fn up_to_date(&self, world: &World) -> impl Iterator<Item = (Census, Ecology)> {
        let is_behind = self.censuses.last().is_none_or(|(census, _)| census.tick < world.tick());
        self.censuses.iter().cloned().chain(is_behind.then(|| (world.census(), world.ecology())))
    }
}

fn add_the_living(lives: &mut BTreeMap<Id, Life>, world: &World) {
    for animal in world.animals() {
        lives.entry(animal.id).or_insert_with(|| Life::of(world, animal.id, animal.species, 0.0));
    }
}
