//! The account of one collapse.

use super::diagnosis::percent;
use super::period::Records;
use super::{Finding, Period, diagnosis, duration};
use crate::Date;
use std::ops::RangeInclusive;
use weald_sim::{Cause, Census, SpeciesId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Collapse {
    Extinction,
    /// The loss of half a species, or more, within five years.
    Crash,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    pub collapse: Collapse,
    pub species: String,
    pub species_id: SpeciesId,
    /// When the last one died, or when the crash reached its low.
    pub tick: u64,
    /// The count then.
    pub low: u32,
    /// The highest count during the decline.
    pub peak: u32,
    /// The decline, in whole years where the records reach, so that seasons cancel out.
    pub during: Period,
    /// As long again before it, if there are records of at least a year.
    pub before: Option<Period>,
    pub finding: Finding,
    /// One sentence: who, when and how many.
    pub headline: String,
    /// A short paragraph: why.
    pub diagnosis: String,
    /// Where to start watching: a month before the last death, or a crash's deadliest month.
    pub replay_tick: u64,
    /// The censuses of both periods, and of any recovery, for a chart.
    pub history: Vec<Census>,
}

/// A line of the table that compares the two periods.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    pub label: String,
    pub before: String,
    pub during: String,
}

impl Report {
    /// The records must be those of one population, with no earlier extinction in them.
    pub(super) fn new(records: Records, collapse: Collapse, decline: RangeInclusive<u64>) -> Option<Self> {
        let Records { settings, species, censuses, .. } = records;
        let ((start, tick), tempo) = (decline.into_inner(), settings.tempo());
        let length = (tick - start).max(1).next_multiple_of(tempo.ticks_per_year());
        let nearest =
            |target: u64| (0..censuses.len()).min_by_key(|&index| censuses[index].tick.abs_diff(target));
        let last = nearest(tick)?;
        let middle = nearest(tick.saturating_sub(length))?.min(last.checked_sub(1)?);
        let whole_years_on_record =
            (censuses[middle].tick - censuses[0].tick) / tempo.ticks_per_year() * tempo.ticks_per_year();
        let first = nearest(censuses[middle].tick - length.min(whole_years_on_record))?;

        let decline = &censuses[middle..=last];
        let during = Period::of(Records { censuses: decline, ..records })?;
        let before = Period::of(Records { censuses: &censuses[first..=middle], ..records });
        let count = |census: &Census| census.species[species].count;
        let summit = decline.iter().max_by_key(|census| count(census))?;
        // Those released since an empty census were never all counted.
        let released = |census: &Census| census.species[species].tally.released;
        let newcomers = if count(&decline[0]) == 0 {
            released(&decline[1]).saturating_sub(released(&decline[0]))
        } else {
            0
        };
        let peak = count(summit).max(newcomers.try_into().unwrap_or(u32::MAX));
        let (low, name) = (count(&censuses[last]), settings.species.keys().nth(species)?);

        let date = format!("{} of year {}", Date::at(tick, tempo).month_name(), Date::at(tick, tempo).year());
        let fall = duration(tick - summit.tick, tempo);
        let (headline, replay_tick) = match collapse {
            Collapse::Extinction => (
                format!("The {name} population died out in {date}, down from {peak} in {fall}."),
                tick.saturating_sub(tempo.ticks_per_month()).max(censuses[0].tick),
            ),
            Collapse::Crash => (
                format!("The {name} population crashed to {low} by {date}, down from {peak} in {fall}."),
                decline.windows(2).max_by_key(|pair| count(&pair[0]).saturating_sub(count(&pair[1])))?[0]
                    .tick,
            ),
        };
        let (finding, mut diagnosis) = diagnosis::diagnose(&during, before.as_ref());
        if collapse == Collapse::Extinction {
            diagnosis.extend(diagnosis::last_death(&decline[decline.len() - 2..], species, &during));
        }
        Some(Self {
            collapse,
            species: name.clone(),
            species_id: species as SpeciesId,
            tick,
            low,
            peak,
            during,
            before,
            finding,
            headline,
            diagnosis,
            replay_tick,
            history: censuses[first..].to_vec(),
        })
    }

    /// The two periods side by side, in words and rounded figures.
    pub fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut row = |label: &str, cell: &dyn Fn(&Period) -> Option<String>| {
            let (before, during) = (self.before.as_ref().and_then(cell), cell(&self.during));
            if before.is_some() || during.is_some() {
                let or_dash = |cell: Option<String>| cell.unwrap_or_else(|| "–".to_owned());
                rows.push(Row { label: label.to_owned(), before: or_dash(before), during: or_dash(during) });
            }
        };
        let counted = |period: &Period, total: u64| Some(format!("{total} ({:.2})", period.rate(total)));
        let hunts = self.during.mean_prey.is_some();

        row("Length", &|period| Some(duration(period.ticks(), period.tempo)));
        row("Mean head count", &|period| Some(format!("{:.0}", period.mean_count)));
        row("Births (per animal a year)", &|period| counted(period, period.births));
        if self.before.iter().chain([&self.during]).any(|period| period.released > 0) {
            row("Released", &|period| Some(period.released.to_string()));
        }
        row("Deaths (per animal a year)", &|period| counted(period, period.total_deaths()));
        for cause in Cause::ALL {
            if self.before.iter().chain([&self.during]).any(|period| period.deaths_by(cause) > 0) {
                let label = format!("  {}", cause.name().replace('_', " "));
                row(&label, &|period| counted(period, period.deaths_by(cause)));
            }
            for &ailment in self.during.ailments.keys().filter(|ailment| ailment.cause() == cause) {
                row(&format!("    of which {}", ailment.name()), &|period| {
                    counted(period, period.deaths_from(ailment))
                });
            }
        }
        row("Hunger (1 is full)", &|period| {
            period.were_counted.then(|| format!("{:.2}", period.mean_hunger))
        });
        row("Food eaten per animal a year", &|period| {
            Some(format!("{:.0}", period.eaten / period.animal_years()))
        });
        row("Prey alive", &|period| Some(format!("{:.0}", period.mean_prey?)));
        row("  in reach of the starved", &|period| {
            Some(format!("{:.1}", period.prey_in_reach.filter(|_| hunts)?))
        });
        row("Kills (per animal a year)", &|period| counted(period, period.kills).filter(|_| hunts));
        row("Hunts that killed", &|period| {
            (period.hunts > 0).then(|| percent(period.kills as f64 / period.hunts as f64))
        });
        row("Hunters alive", &|period| Some(format!("{:.0}", period.mean_hunters?)));
        row("Grass standing", &|period| Some(percent(period.mean_grass)));
        row("  when they starved", &|period| {
            period.grass_when_starving.filter(|_| period.grazes).map(percent)
        });
        row("  in reach of the starved", &|period| period.grass_in_reach.map(percent));
        row("Plant growth (100% is average)", &|period| Some(percent(period.mean_weather)));
        row("Mean age in years", &|period| {
            period.were_counted.then(|| format!("{:.1}", period.mean_age_months / 12.0))
        });
        row("Time without a breeding pair", &|period| {
            period.were_counted.then(|| percent(period.without_mates))
        });
        rows
    }

    /// The diagnosis, wrapped to lines of at most this many letters.
    pub fn diagnosis_lines(&self, width: usize) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in self.diagnosis.split(' ') {
            match lines.last_mut().filter(|line| line.len() + word.len() < width) {
                Some(line) => line.extend([" ", word]),
                None => lines.push(word.to_owned()),
            }
        }
        lines
    }

    pub(super) fn share_lost(&self) -> f64 {
        1.0 - f64::from(self.low) / f64::from(self.peak.max(1))
    }
}
