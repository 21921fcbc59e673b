//! Turns wall-clock seconds into ticks.

use weald_sim::TICKS_PER_SECOND;

/// A longer gap, such as a hidden tab or a laptop's sleep, counts as this many seconds.
pub const LONGEST_FRAME: f64 = 0.25;

/// More than any machine steps in a frame, so that flat out is limited only by the time budget.
const MOST_TICKS: f64 = 1e6;

/// How fast the world plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// A multiple of normal speed. Infinity is flat out.
    pub speed: f64,
    pub paused: bool,
}

impl Default for Clock {
    fn default() -> Self {
        Self { speed: 1.0, paused: false }
    }
}

impl Clock {
    /// Ticks a second; 0 when paused, or when the speed is negative or not a number.
    pub fn rate(self) -> f64 {
        if self.paused { 0.0 } else { self.speed.max(0.0) * TICKS_PER_SECOND as f64 }
    }

    pub(crate) fn ticks_in(self, seconds: f64) -> f64 {
        self.ticks_in_all(if seconds > LONGEST_FRAME { LONGEST_FRAME } else { seconds })
    }

    /// The same, however long a gap it is.
    pub(crate) fn ticks_in_all(self, seconds: f64) -> f64 {
        if seconds > 0.0 && self.rate() > 0.0 { (seconds * self.rate()).min(MOST_TICKS) } else { 0.0 }
    }
}
