//! Ticks, beats, months and years.

pub const TICKS_PER_SECOND: u64 = 15;
#[cfg_attr(
    not(test),
    deprecated(note = "a month's length is a setting: use `world.tempo().ticks_per_month()`")
)]
pub const TICKS_PER_MONTH: u64 = Tempo::USUAL.ticks_per_month();
#[cfg_attr(
    not(test),
    deprecated(note = "a month's length is a setting: use `world.tempo().ticks_per_year()`")
)]
pub const TICKS_PER_YEAR: u64 = Tempo::USUAL.ticks_per_year();

/// Signed, because founders were born before the world began.
pub(crate) type Tick = i64;

/// Animals move every tick, but sense and act only on every third: a beat.
pub(crate) const BEAT: Tick = 3;
/// Earlier than anything that an animal remembers.
pub(crate) const LONG_AGO: Tick = -1000 * Tempo::USUAL.year();

/// Worlds begin on the first of April, at eight in the morning.
pub(crate) const FIRST_MONTH: Tick = 3;
pub(crate) const FIRST_HOUR: Tick = 8;

/// How long a world's months and years last. Movement is timed in seconds, and life in months.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    month: Tick,
    months_per_tick: f32,
}

impl Tempo {
    pub(crate) const USUAL_SECONDS: u32 = 60;
    /// That of a world which does not set `climate.month_seconds`.
    pub const USUAL: Self = Self::of(Self::USUAL_SECONDS);

    pub(crate) const fn of(month_seconds: u32) -> Self {
        // Settings that have not been checked yet may hold a 0.
        let month = if month_seconds == 0 { 1 } else { month_seconds as Tick } * TICKS_PER_SECOND as Tick;
        Self { month, months_per_tick: 1.0 / month as f32 }
    }

    pub const fn ticks_per_month(self) -> u64 {
        self.month as u64
    }

    pub const fn ticks_per_year(self) -> u64 {
        self.year() as u64
    }

    /// So many ticks, in years.
    pub fn years(self, ticks: u64) -> f64 {
        ticks as f64 / self.year() as f64
    }

    /// So many years, to the nearest tick.
    pub fn ticks_in_years(self, years: f64) -> u64 {
        (years * self.year() as f64).round() as u64
    }

    pub(crate) const fn month(self) -> Tick {
        self.month
    }

    pub(crate) const fn year(self) -> Tick {
        12 * self.month
    }

    pub(crate) fn months(self, months: f32) -> Tick {
        (months * self.month as f32 + 0.5) as Tick
    }

    pub(crate) fn in_months(self, ticks: Tick) -> f32 {
        ticks as f32 * self.months_per_tick
    }

    /// Ticks since the given month (1 is January) last began.
    pub(crate) fn since_month_began(self, now: Tick, month: u32) -> Tick {
        (now + (FIRST_MONTH + 1 - Tick::from(month)) * self.month).rem_euclid(self.year())
    }
}

pub(crate) fn seconds(seconds: f32) -> Tick {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as Tick
}

pub(crate) fn per_tick(per_second: f32) -> f32 {
    per_second * (1.0 / TICKS_PER_SECOND as f32)
}
