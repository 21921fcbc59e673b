//! Ticks, beats, months and years.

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
pub(crate) const FIRST_MONTH: Tick = 3;
pub(crate) const FIRST_HOUR: Tick = 8;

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
