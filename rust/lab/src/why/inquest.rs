//! Finds extinctions and crashes as censuses arrive.

use super::period::Records;
use super::reach::Starvation;
use super::{Collapse, Report};
use std::collections::VecDeque;
use weald_sim::{Ailment, Census, Ecology, Event, EventKind, Settings, World};

/// A crash is the loss of half a species within this many years.
const CRASH_YEARS: u64 = 5;
/// Fewer animals than this can halve by chance.
const LEAST_TO_CRASH: u32 = 20;
/// A crash is over when it has reached no new low for this many years.
const RECOVERY_YEARS: u64 = 3;
/// The longest decline that a report covers.
const LONGEST_DECLINE_YEARS: u64 = 15;
/// Enough for the longest decline, as long again before it, and the wait for a recovery.
const YEARS_KEPT: u64 = 2 * LONGEST_DECLINE_YEARS + RECOVERY_YEARS + 1;
const CRASHES_KEPT: usize = 20;

/// Watches a world's censuses, keeping only the last few decades of them.
#[derive(Clone, Debug)]
pub struct Inquest {
    settings: Settings,
    /// In ticks.
    year: u64,
    recent: VecDeque<Census>,
    species: Vec<SpeciesState>,
    verdict: Verdict,
}

/// What an [`Inquest`] found.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// Every extinction and the twenty deepest crashes, earliest first.
    pub reports: Vec<Report>,
    /// How many shallower crashes were left out.
    pub crashes_omitted: u64,
}

#[derive(Clone, Debug, Default)]
struct SpeciesState {
    crash: Option<Crash>,
    /// When the last crash reached its low. No later crash starts before that.
    last_low: u64,
    /// When its present population began: the founding, or a release after it had none. Nothing earlier
    /// is part of that population's story.
    began: u64,
    starvations: VecDeque<Starvation>,
    /// The tick of each death from an ailment, and the running totals that they were last worked out from.
    ailments: VecDeque<(u64, Ailment)>,
    toll: Option<[u64; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Crash {
    peak: Reading,
    low: Reading,
}

#[derive(Clone, Copy, Debug)]
struct Reading {
    tick: u64,
    count: u32,
}

impl Inquest {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            year: settings.tempo().ticks_per_year(),
            recent: VecDeque::new(),
            species: vec![SpeciesState::default(); settings.species.len()],
            verdict: Verdict::default(),
        }
    }

    /// Takes a step's events, with the world as that step left it, and before that step's census. This is
    /// optional. It lets a report say what food the starved could reach, and tell an ailment from a wound.
    pub fn witness(&mut self, world: &World, events: &[Event]) {
        for event in events {
            let own = self.species.get(usize::from(event.species));
            if let Some(death) =
                own.and_then(|own| Starvation::examine(world, event, own.starvations.iter().rev()))
            {
                self.recall(death);
            }
            if let (EventKind::Death { .. }, Some(ailment)) = (event.kind, world.ailment(event.id))
                && let Some(own) = self.species.get_mut(usize::from(event.species))
            {
                own.ailments.push_back((event.tick, ailment));
            }
        }
    }

    /// Takes a death that was examined when it happened, in place of witnessing it.
    pub fn recall(&mut self, death: Starvation) {
        let Some(SpeciesState { starvations, .. }) = self.species.get_mut(usize::from(death.species)) else {
            return;
        };
        starvations.push_back(death);
        while starvations
            .front()
            .is_some_and(|first| death.tick.saturating_sub(first.tick) > YEARS_KEPT * self.year)
        {
            starvations.pop_front();
        }
    }

    /// Takes the deaths from ailments that were counted with the next census, in place of witnessing them.
    pub fn recall_ailments(&mut self, ecology: &Ecology) {
        for (own, now) in self.species.iter_mut().zip(&ecology.species) {
            let toll = [now.deaths_disease, now.deaths_inbreeding];
            let before = own.toll.replace(toll).unwrap_or(toll);
            for (nth, ailment) in [Ailment::Disease, Ailment::Inbreeding].into_iter().enumerate() {
                let deaths = toll[nth].saturating_sub(before[nth]).min(self.settings.limits.animals.into());
                own.ailments.extend((0..deaths).map(|_| (ecology.tick, ailment)));
            }
        }
    }

    /// Takes the next census. Give one a month, and one at each extinction and release to date it to the tick.
    /// A census that is no later than the last, or has other species, is ignored.
    pub fn note(&mut self, census: Census) {
        let now = census.tick;
        if census.species.len() != self.species.len()
            || self.recent.back().is_some_and(|last| last.tick >= now)
        {
            return;
        }
        while self.recent.front().is_some_and(|first| now - first.tick > YEARS_KEPT * self.year) {
            self.recent.pop_front();
        }
        self.recent.push_back(census);
        let oldest = now.saturating_sub(YEARS_KEPT * self.year);
        for species in 0..self.species.len() {
            let ailments = &mut self.species[species].ailments;
            ailments.drain(..ailments.partition_point(|&(tick, _)| tick < oldest));
            self.examine(species);
        }
    }

    /// A crash that is still under way is reported as far as it has gone.
    pub fn finish(mut self) -> Verdict {
        for species in 0..self.species.len() {
            self.close_crash(species);
        }
        self.verdict.reports.sort_by_key(|report| report.tick);
        self.verdict
    }

    /// Of its present population, latest first.
    fn readings(&self, species: usize) -> impl Iterator<Item = Reading> + Clone {
        let began = self.species[species].began;
        let readings = self.recent.iter().rev().take_while(move |census| census.tick >= began);
        readings.map(move |census| Reading { tick: census.tick, count: census.species[species].count })
    }

    fn examine(&mut self, species: usize) {
        let mut latest = self.recent.iter().rev().map(|census| (census.tick, census.species[species]));
        let (Some((tick, own)), Some((previous_tick, previous))) = (latest.next(), latest.next()) else {
            return;
        };
        let now = Reading { tick, count: own.count };
        let some_died = own.tally.deaths != previous.tally.deaths;
        if previous.count == 0 {
            // If some of the newcomers have died already, their story starts at the last empty census.
            self.species[species].began = if some_died { previous_tick } else { tick };
        }
        if now.count == 0 {
            if previous.count > 0 || some_died {
                self.species[species].crash = None;
                self.report(species, Collapse::Extinction, self.start_of_decline(species, now), now.tick);
            }
            return;
        }
        match &mut self.species[species].crash {
            Some(crash) if now.count < crash.low.count => crash.low = now,
            Some(crash) if now.tick - crash.low.tick < RECOVERY_YEARS * self.year => {}
            Some(_) => self.close_crash(species),
            None => self.species[species].crash = self.new_crash(species, now),
        }
    }

    /// Compares with the same month of earlier years, since a winter's losses after a spring's births are no crash.
    fn new_crash(&self, species: usize, now: Reading) -> Option<Crash> {
        let years_ago = |years| {
            let then = now.tick.checked_sub(years * self.year)?;
            self.readings(species).find(|reading| reading.tick <= then)
        };
        let peak = (1..=CRASH_YEARS)
            .rev()
            .filter_map(years_ago)
            .filter(|reading| reading.tick >= self.species[species].last_low)
            .max_by_key(|reading| reading.count)?;
        (peak.count >= LEAST_TO_CRASH && now.count <= peak.count / 2).then_some(Crash { peak, low: now })
    }

    fn close_crash(&mut self, species: usize) {
        let Some(Crash { peak, low }) = self.species[species].crash.take() else { return };
        self.species[species].last_low = low.tick;
        let start = peak.tick.max(low.tick.saturating_sub(LONGEST_DECLINE_YEARS * self.year));
        self.report(species, Collapse::Crash, start, low.tick);

        let crashes =
            self.verdict.reports.iter().enumerate().filter(|(_, report)| report.collapse == Collapse::Crash);
        let shallowest = crashes.clone().min_by(|(_, a), (_, b)| a.share_lost().total_cmp(&b.share_lost()));
        if let Some((index, _)) = shallowest.filter(|_| crashes.count() > CRASHES_KEPT) {
            self.verdict.reports.remove(index);
            self.verdict.crashes_omitted += 1;
        }
    }

    /// The last peak from which the species never recovered.
    fn start_of_decline(&self, species: usize, end: Reading) -> u64 {
        let readings = self
            .readings(species)
            .take_while(|reading| end.tick - reading.tick <= LONGEST_DECLINE_YEARS * self.year);
        let most = readings.clone().map(|reading| reading.count).max().unwrap_or(0);
        let last_high = readings.clone().find(|reading| reading.count >= most - most / 3).unwrap_or(end);
        let year_before = readings
            .filter(|reading| reading.tick <= last_high.tick && last_high.tick - reading.tick <= self.year);
        year_before.max_by_key(|reading| (reading.count, reading.tick)).map_or(end.tick, |peak| peak.tick)
    }

    fn report(&mut self, species: usize, collapse: Collapse, start: u64, end: u64) {
        let SpeciesState { began, starvations, ailments, .. } = &mut self.species[species];
        let censuses = self.recent.make_contiguous();
        let records = Records {
            settings: &self.settings,
            species,
            censuses: &censuses[censuses.partition_point(|census| census.tick < *began)..],
            starvations: starvations.make_contiguous(),
            ailments: ailments.make_contiguous(),
        };
        self.verdict.reports.extend(Report::new(records, collapse, start..=end));
    }
}
