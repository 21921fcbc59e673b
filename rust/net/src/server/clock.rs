//! Which tick it is by the wall clock, which also runs while the server does not.

use std::time::{Duration, SystemTime, UNIX_EPOCH};
use weald_sim::TICKS_PER_SECOND;

/// A world further ahead of the clock than this has seen the clock set back.
const SET_BACK: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    /// The Unix time of tick 0, in milliseconds.
    pub origin: i64,
}

pub fn now() -> i64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64)
}

impl Clock {
    pub fn showing(tick: u64, now: i64) -> Self {
        Self { origin: now - Self { origin: 0 }.time_of(tick) }
    }

    pub fn tick(self, now: i64) -> u64 {
        (now.saturating_sub(self.origin).max(0) as u64).saturating_mul(TICKS_PER_SECOND) / 1000
    }

    /// Zero once that tick is due.
    pub fn until(self, tick: u64, now: i64) -> Duration {
        Duration::from_millis(self.time_of(tick).saturating_sub(now).max(0) as u64)
    }

    pub fn since(self, tick: u64, now: i64) -> Duration {
        Duration::from_millis(now.saturating_sub(self.time_of(tick)).max(0) as u64)
    }

    /// A world cannot go back, and should not stand still for hours, so the clock moves to meet it.
    pub fn keep_up_with(&mut self, tick: u64, now: i64) {
        if self.until(tick, now) > SET_BACK {
            *self = Self::showing(tick, now);
        }
    }

    fn time_of(self, tick: u64) -> i64 {
        self.origin.saturating_add(tick.saturating_mul(1000).div_ceil(TICKS_PER_SECOND) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_fall_due_fifteen_times_a_second_with_no_drift() {
        let clock = Clock::showing(100, 5_000);
        assert_eq!([5_000, 6_000, 86_405_000].map(|now| clock.tick(now)), [100, 115, 100 + 15 * 86_400]);
        for tick in 101..200 {
            let due = 5_000 + clock.until(tick, 5_000).as_millis() as i64;
            assert_eq!([clock.tick(due - 1), clock.tick(due)], [tick - 1, tick]);
        }
    }

    #[test]
    fn a_clock_set_back_an_hour_does_not_stop_the_world() {
        let mut clock = Clock::showing(900, 10_000_000);
        clock.keep_up_with(900, 10_000_000 - 1_000);
        assert_eq!(clock.tick(10_000_000), 900, "a small step is waited out");
        clock.keep_up_with(900, 6_400_000);
        assert_eq!(clock.tick(6_401_000), 915);
    }
}
