//! Ticks, beats and the calendar.

use crate::settings::Climate;

pub const TICKS_PER_SECOND: u64 = 15;
pub const TICKS_PER_MONTH: u64 = 900;
pub const TICKS_PER_YEAR: u64 = 12 * TICKS_PER_MONTH;

/// Signed, because founders were born before the world began.
pub(crate) type Tick = i64;

/// Animals move every tick, but sense and act only on every third: a beat.
pub(crate) const BEAT: Tick = 3;
pub(crate) const MONTH: Tick = TICKS_PER_MONTH as Tick;
pub(crate) const YEAR: Tick = TICKS_PER_YEAR as Tick;
/// Earlier than anything that an animal remembers.
pub(crate) const LONG_AGO: Tick = -1000 * YEAR;

/// Worlds begin on the first of April, at eight in the morning.
const FIRST_MONTH: Tick = 3;
const FIRST_HOUR: Tick = 8;

pub(crate) fn seconds(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick
}

pub(crate) fn months(months: f32) -> Tick {
    (months * MONTH as f32 + 0.5) as Tick
}

pub(crate) fn in_months(ticks: Tick) -> f32 {
    ticks as f32 * (1.0 / MONTH as f32)
}

pub(crate) fn per_tick(per_second: f32) -> f32 {
    per_second * (1.0 / TICKS_PER_SECOND as f32)
}

/// Ticks since the given month (1 is January) last began.
pub(crate) fn since_month_began(now: Tick, month: u32) -> Tick {
    (now + (FIRST_MONTH + 1 - Tick::from(month)) * MONTH).rem_euclid(YEAR)
}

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
