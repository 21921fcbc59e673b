//! The date and the time of day, which follow from the tick and the climate.

use super::{Climate, Settings};
use crate::units::time::{FIRST_HOUR, FIRST_MONTH, Tempo, seconds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

/// The date and the time of day. Days have a cycle of their own, apart from the months.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calendar {
    /// From 1; it changes in January.
    pub year: u64,
    /// 0 is January.
    pub month: u32,
    /// From 0 on the first of January toward 1.
    pub year_phase: f32,
    /// From 0 at midnight toward 1.
    pub day_phase: f32,
    pub season: Season,
    pub night: bool,
}

impl Settings {
    pub fn tempo(&self) -> Tempo {
        Tempo::of(self.climate.month_seconds)
    }
}

impl Calendar {
    /// The date at any tick of a world with this climate.
    pub fn at(tick: u64, climate: &Climate) -> Self {
        let tempo = Tempo::of(climate.month_seconds);
        let since_first_january = tick.saturating_add((FIRST_MONTH * tempo.month()) as u64);
        let into_year = since_first_january % tempo.ticks_per_year();
        let month = (into_year / tempo.ticks_per_month()) as u32;
        let day = seconds(climate.day_seconds).max(1) as u64;
        let day_phase = ((tick % day + day * FIRST_HOUR as u64 / 24) % day) as f32 / day as f32;
        Self {
            year: since_first_january / tempo.ticks_per_year() + 1,
            month,
            year_phase: into_year as f32 / tempo.year() as f32,
            day_phase,
            season: match month {
                2..=4 => Season::Spring,
                5..=7 => Season::Summer,
                8..=10 => Season::Autumn,
                _ => Season::Winter,
            },
            night: day_phase.min(1.0 - day_phase) < climate.night_share / 2.0,
        }
    }
}
