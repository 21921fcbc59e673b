//! The date and the time of day, which follow from the tick and the climate.

use super::Climate;
use crate::units::time::{FIRST_HOUR, FIRST_MONTH, MONTH, TICKS_PER_MONTH, TICKS_PER_YEAR, YEAR, seconds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

/// The date and the time of day. Days have a cycle of their own, longer than a month.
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

impl Calendar {
    /// The date at any tick of a world with this climate.
    pub fn at(tick: u64, climate: &Climate) -> Self {
        let since_first_january = tick.saturating_add((FIRST_MONTH * MONTH) as u64);
        let into_year = since_first_january % TICKS_PER_YEAR;
        let month = (into_year / TICKS_PER_MONTH) as u32;
        let day = seconds(climate.day_seconds).max(1) as u64;
        let day_phase = ((tick % day + day * FIRST_HOUR as u64 / 24) % day) as f32 / day as f32;
        Self {
            year: since_first_january / TICKS_PER_YEAR + 1,
            month,
            year_phase: into_year as f32 / YEAR as f32,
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
