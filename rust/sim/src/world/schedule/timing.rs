//! When an entry of a schedule acts.

use crate::settings::schedule::Keys;
use crate::settings::{Settings, SettingsError};
use crate::units::time::Tick;
use crate::world::{Command, LoggedCommand};

pub(super) const KEYS: &[&str] = &[
    "after_years",
    "after_months",
    "after_ticks",
    "month",
    "every_years",
    "every_months",
    "every_ticks",
    "times",
    "until_years",
];
const MOST_YEARS: f64 = 1e6;

pub(super) struct Timing {
    /// The first tick that the run has not yet done.
    soonest: u64,
    /// One tick before `soonest` for a month whose first tick is the very start of the run.
    first: u64,
    every: Option<u64>,
    times: Option<u32>,
}

impl Timing {
    pub fn read(keys: &Keys, settings: &Settings, start: u64) -> Result<Self, SettingsError> {
        let month = settings.tempo().ticks_per_month();
        let span = |word: &str| -> Result<Option<(u64, String)>, SettingsError> {
            let [years, months, ticks] = ["years", "months", "ticks"].map(|unit| format!("{word}_{unit}"));
            let in_ticks = |months: f64| (months * month as f64).round() as u64;
            let parts = [
                (keys.number(&years, 0.0..=MOST_YEARS)?.map(|years| in_ticks(12.0 * years)), years),
                (keys.number(&months, 0.0..=12.0 * MOST_YEARS)?.map(in_ticks), months),
                (keys.wide(&ticks)?, ticks),
            ];
            let given = parts.into_iter().filter_map(|(ticks, key)| Some((ticks?, key)));
            Ok(given.reduce(|(sum, key), (ticks, _)| (sum.saturating_add(ticks), key)))
        };
        let waits_until = span("after")?.map_or(start, |(ticks, _)| start.saturating_add(ticks));
        let first = match keys.whole("month", 1..=12)? {
            Some(named) => {
                let year = 12 * month;
                let since = settings.tempo().since_month_began((waits_until % year) as Tick, named) as u64;
                waits_until.saturating_add((year - since) % year)
            }
            None => waits_until.saturating_add(1),
        };
        let every = match span("every")? {
            Some((0, key)) => return Err(keys.fault(&key, format!("`{key}` must come to a tick or more"))),
            Some((ticks, _)) => Some(ticks),
            None => None,
        };
        let (mut times, until) = (keys.whole("times", 1..=u32::MAX)?, span("until")?);
        if let Some(key) = ["times", "until_years"].into_iter().find(|key| keys.has(key) && every.is_none()) {
            return Err(keys.fault(key, format!("`{key}` needs `every_years` or `every_months` beside it")));
        }
        if let Some(((ticks, key), every)) = until.zip(every) {
            let Some(room) = (start + ticks).checked_sub(first) else {
                return Err(keys.fault(&key, format!("`{key}` ends this entry before it begins")));
            };
            let fitting = u32::try_from(room / every + 1).unwrap_or(u32::MAX);
            times = Some(times.map_or(fitting, |times| times.min(fitting)));
        }
        Ok(Self { soonest: start + 1, first, every, times })
    }

    pub fn logged(&self, command: Command) -> impl Iterator<Item = LoggedCommand> {
        let Self { soonest, first, every, times } = *self;
        let repeat = |tick, every, times| LoggedCommand {
            tick,
            command: Command::Repeat { every, times, command: Box::new(command.clone()) },
        };
        let once = LoggedCommand { tick: first.max(soonest), command: command.clone() };
        let entries = match every {
            None => [Some(once), None],
            Some(every) if first >= soonest => [Some(repeat(first, every, times)), None],
            // The first time is a tick late, and the others keep to the calendar.
            Some(every) => {
                let left = times.map(|times| times - 1);
                [Some(once), (left != Some(0)).then(|| repeat(first.saturating_add(every), every, left))]
            }
        };
        entries.into_iter().flatten()
    }
}

/// A span as one key of an entry, in the largest unit that divides it.
pub(super) fn written(word: &str, ticks: u64, settings: &Settings) -> String {
    let month = settings.tempo().ticks_per_month();
    let fits =
        |&(_, length): &(&str, u64)| ticks.is_multiple_of(length) && (ticks / length) as f64 <= MOST_YEARS;
    match [("years", 12 * month), ("months", month)].into_iter().find(fits) {
        Some((unit, length)) => format!("{word}_{unit} = {}\n", ticks / length),
        None => format!("{word}_ticks = {}\n", super::writing::wide(ticks)),
    }
}
