//! One run, and what is counted in it.

use super::{Pair, Request};
use crate::LabError;
use crate::error::{refused, unless_stopped};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::AtomicBool;
use weald_sim::{
    Amount, Cause, Command, Event, EventKind, HuntOutcome, Id, Selection, Settings, SpeciesId,
    TICKS_PER_SECOND, World,
};

const HARVEST: f32 = 0.2;
/// Worlds begin in April, and the harvest is in November.
const MONTHS_TO_HARVEST: u64 = 7;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Treatment {
    #[default]
    Untouched,
    NoHunters,
    NoWeather,
    Harvest,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Share {
    pub part: u64,
    pub whole: u64,
}

/// All but `last_counts` are of the time after the settling.
#[derive(Clone, Debug, Default)]
pub(super) struct Sample {
    pub treatment: Treatment,
    /// The head counts of the prey and the hunter, at each month's end and on each anniversary of the founding.
    pub monthly: Vec<[u32; 2]>,
    pub yearly: Vec<[u32; 2]>,
    pub last_counts: [u32; 2],
    pub browse: Vec<f32>,
    /// The hunts that killed, by the most hunters that ran at once.
    pub kills_by_hunters: BTreeMap<u32, Share>,
    /// How many hunts that killed lasted each number of ticks.
    pub kill_lengths: BTreeMap<u64, u64>,
    pub vulnerable_kills: Share,
    /// Of the hunter's young that were born at least a year before the end.
    pub first_year_deaths: Share,
}

/// What a run remembers in order to count.
struct Counter {
    pair: Pair,
    sample: Sample,
    /// The prey that the hunter has killed in this tick.
    killed: BTreeSet<Id>,
    young: BTreeSet<Id>,
    last_birth_counted: u64,
}

impl Treatment {
    pub const ALL: [Self; 4] = [Self::Untouched, Self::NoHunters, Self::NoWeather, Self::Harvest];

    pub fn needs_a_hunter(self) -> bool {
        matches!(self, Self::NoHunters | Self::Harvest)
    }

    fn found(self, mut settings: Settings, seed: u64, pair: Pair, settled: u64) -> Result<World, LabError> {
        let hunter = pair.hunter.and_then(|hunter| settings.species.values_mut().nth(hunter.into()));
        if let (Self::NoHunters, Some(hunter)) = (self, hunter) {
            hunter.founders = 0.0;
        }
        if self == Self::NoWeather {
            super::calm(&mut settings);
        }
        let mut world = World::new(settings, seed).map_err(refused)?;
        if let (Self::Harvest, Some(hunter)) = (self, pair.hunter) {
            let (every, month) = (world.tempo().ticks_per_year(), world.tempo().ticks_per_month());
            let first = settled / every * every + MONTHS_TO_HARVEST * month + 1;
            let harvest = Command::Repeat { every, times: None, command: Box::new(cull(hunter, HARVEST)) };
            world.command_at(first, harvest).map_err(refused)?;
        }
        Ok(world)
    }
}

fn cull(species: SpeciesId, share: f32) -> Command {
    Command::Cull(Selection::new(species, Amount::Share(share)))
}

impl Share {
    pub fn note(&mut self, counts: bool) {
        self.part += u64::from(counts);
        self.whole += 1;
    }
}

impl Sample {
    pub fn take(
        settings: &Settings,
        seed: u64,
        treatment: Treatment,
        pair: Pair,
        request: &Request,
        stop: &AtomicBool,
    ) -> Result<Self, LabError> {
        let mut world = treatment.found(settings.clone(), seed, pair, request.settling_ticks)?;
        let mut counter = Counter {
            pair,
            sample: Self { treatment, ..Self::default() },
            killed: BTreeSet::new(),
            young: BTreeSet::new(),
            last_birth_counted: request.ticks.saturating_sub(world.tempo().ticks_per_year()),
        };
        let end =
            request.ticks.max(if treatment == Treatment::Untouched { request.lasting_ticks } else { 0 });
        let mut events = Vec::new();
        while world.tick() < end {
            unless_stopped(stop)?;
            world.step().clone_into(&mut events);
            if let Some(limit) = world.limit_passed() {
                return Err(limit.into());
            }
            // The world's own schedule may have released some.
            let intruders =
                pair.hunter.filter(|&it| treatment == Treatment::NoHunters && world.head_count(it) > 0);
            intruders.map(|hunter| world.command(cull(hunter, 1.0))).transpose().map_err(refused)?;
            if (request.settling_ticks + 1..=request.ticks).contains(&world.tick()) {
                counter.note(&world, &events);
            }
        }
        Ok(Self { last_counts: counter.head_counts(&world), ..counter.sample })
    }
}

impl Counter {
    fn head_counts(&self, world: &World) -> [u32; 2] {
        [world.head_count(self.pair.prey), self.pair.hunter.map_or(0, |hunter| world.head_count(hunter))]
    }

    fn note(&mut self, world: &World, events: &[Event]) {
        self.killed.clear();
        for event in events {
            if Some(event.species) == self.pair.hunter {
                self.note_hunter(world, event);
            } else if let EventKind::Death { cause: Cause::Predation, vulnerable, .. } = event.kind
                && event.species == self.pair.prey
                && self.killed.contains(&event.id)
            {
                self.sample.vulnerable_kills.note(vulnerable);
            }
        }
        if world.tick().is_multiple_of(world.tempo().ticks_per_month()) {
            self.sample.monthly.push(self.head_counts(world));
        }
        if world.tick().is_multiple_of(world.tempo().ticks_per_year()) {
            self.sample.yearly.push(self.head_counts(world));
            self.sample.browse.extend(world.ecology().browse);
        }
    }

    fn note_hunter(&mut self, world: &World, event: &Event) {
        let sample = &mut self.sample;
        match event.kind {
            EventKind::Birth { .. } if event.tick <= self.last_birth_counted => {
                self.young.insert(event.id);
                sample.first_year_deaths.whole += 1;
            }
            EventKind::Death { age_months, .. } if self.young.remove(&event.id) => {
                sample.first_year_deaths.part += u64::from(age_months < 12.0);
            }
            EventKind::HuntEnded { prey, outcome, .. } => {
                let Some(hunt) = world.hunt_report(event) else { return };
                let is_a_kill = outcome == HuntOutcome::Kill;
                sample.kills_by_hunters.entry(hunt.hunters).or_default().note(is_a_kill);
                if is_a_kill {
                    let ticks = (hunt.seconds * TICKS_PER_SECOND as f32).round() as u64;
                    *sample.kill_lengths.entry(ticks).or_default() += 1;
                    self.killed.insert(prey);
                }
            }
            _ => {}
        }
    }
}
