//! Finds extinctions and crashes as censuses arrive.

use super::{Collapse, Report};
use std::collections::VecDeque;
use weald_sim::{Census, Settings, TICKS_PER_YEAR as YEAR};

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
    recent: VecDeque<Census>,
    watches: Vec<Watch>,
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

#[derive(Clone, Copy, Debug, Default)]
struct Watch {
    crash: Option<Crash>,
    /// When the last crash reached its low. No later crash starts before that.
    last_low: u64,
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
            recent: VecDeque::new(),
            watches: vec![Watch::default(); settings.species.len()],
            verdict: Verdict::default(),
        }
    }

    /// Takes the next census. Give one a month, and one at each extinction to date it to the tick.
    /// A census that is no later than the last, or has other species, is ignored.
    pub fn note(&mut self, census: Census) {
        let now = census.tick;
        if census.species.len() != self.watches.len()
            || self.recent.back().is_some_and(|last| last.tick >= now)
        {
            return;
        }
        while self.recent.front().is_some_and(|first| now - first.tick > YEARS_KEPT * YEAR) {
            self.recent.pop_front();
        }
        self.recent.push_back(census);
        for species in 0..self.watches.len() {
            self.examine(species);
        }
    }

    /// A crash that is still under way is reported as far as it has gone.
    pub fn finish(mut self) -> Verdict {
        for species in 0..self.watches.len() {
            self.close_crash(species);
        }
        self.verdict.reports.sort_by_key(|report| report.tick);
        self.verdict
    }

    /// Latest first.
    fn readings(&self, species: usize) -> impl Iterator<Item = Reading> + Clone {
        let readings = self.recent.iter().rev();
        readings.map(move |census| Reading { tick: census.tick, count: census.species[species].count })
    }

    fn examine(&mut self, species: usize) {
        let (Some(now), Some(previous)) = (self.readings(species).next(), self.readings(species).nth(1))
        else {
            return;
        };
        if now.count == 0 {
            if previous.count > 0 {
                self.watches[species].crash = None;
                self.report(species, Collapse::Extinction, self.start_of_decline(species, now), now.tick);
            }
            return;
        }
        match &mut self.watches[species].crash {
            Some(crash) if now.count < crash.low.count => crash.low = now,
            Some(crash) if now.tick - crash.low.tick < RECOVERY_YEARS * YEAR => {}
            Some(_) => self.close_crash(species),
            None => self.watches[species].crash = self.new_crash(species, now),
        }
    }

    /// Compares with the same month of earlier years, since a winter's losses after a spring's births are no crash.
    fn new_crash(&self, species: usize, now: Reading) -> Option<Crash> {
        let years_ago = |years| {
            let then = now.tick.checked_sub(years * YEAR)?;
            self.readings(species).find(|reading| reading.tick <= then)
        };
        let peak = (1..=CRASH_YEARS)
            .rev()
            .filter_map(years_ago)
            .filter(|reading| reading.tick >= self.watches[species].last_low)
            .max_by_key(|reading| reading.count)?;
        (peak.count >= LEAST_TO_CRASH && now.count <= peak.count / 2).then_some(Crash { peak, low: now })
    }

    fn close_crash(&mut self, species: usize) {
        let Some(Crash { peak, low }) = self.watches[species].crash.take() else { return };
        self.watches[species].last_low = low.tick;
        let start = peak.tick.max(low.tick.saturating_sub(LONGEST_DECLINE_YEARS * YEAR));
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
            .take_while(|reading| end.tick - reading.tick <= LONGEST_DECLINE_YEARS * YEAR);
        let most = readings.clone().map(|reading| reading.count).max().unwrap_or(0);
        let last_high = readings.clone().find(|reading| reading.count >= most - most / 3).unwrap_or(end);
        let year_before = readings
            .filter(|reading| reading.tick <= last_high.tick && last_high.tick - reading.tick <= YEAR);
        year_before.max_by_key(|reading| (reading.count, reading.tick)).map_or(end.tick, |peak| peak.tick)
    }

    fn report(&mut self, species: usize, collapse: Collapse, start: u64, end: u64) {
        let censuses = self.recent.make_contiguous();
        self.verdict.reports.extend(Report::new(&self.settings, censuses, species, collapse, start..=end));
    }
}
