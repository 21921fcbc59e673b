//! Keeps the shown moment a steady time behind the server's, by playing a little slower or faster.

use std::time::Duration;
use weald_sim::TICKS_PER_SECOND;

/// An error is made up over about this many seconds, so the jitter of one message does not show.
const EASING: f64 = 4.0;
const SLOWEST: f64 = 0.5;
/// A picture that has fallen back by more seconds than this skips ahead.
const FURTHEST_BACK: f64 = 2.0;
/// The curve at a moment needs the two ticks after it.
const CURVE_TICKS: u64 = 2;

/// The server's latest tick, and when word of it came.
#[derive(Default)]
pub struct Pace {
    tick: u64,
    heard: Duration,
}

impl Pace {
    pub fn hear(&mut self, tick: u64, now: Duration) {
        if tick != self.tick {
            *self = Self { tick, heard: now };
        }
    }

    /// The moment to show `seconds` after `shown`, when no tick beyond `horizon` can be had.
    pub fn target(&self, shown: f64, delay: f64, horizon: u64, now: Duration, seconds: f64) -> f64 {
        const RATE: f64 = TICKS_PER_SECOND as f64;
        let seconds = seconds.max(0.0);
        let goal = self.tick as f64 + (now.saturating_sub(self.heard).as_secs_f64() - delay) * RATE;
        let error = (goal - shown) / RATE - seconds;
        let eased = shown + seconds * RATE * (1.0 + error / EASING).max(SLOWEST);
        let target = if error > FURTHEST_BACK { goal } else { eased };
        target.min(horizon.saturating_sub(CURVE_TICKS) as f64).max(shown)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The shown moment at each sixtieth of a second, when `lateness` holds back each tenth's frame.
    fn play(lateness: impl Fn(u64) -> u64) -> Vec<f64> {
        let (mut pace, mut shown, mut next) = (Pace::default(), vec![0.0], 1);
        for frame in 1..=3600 {
            let now = Duration::from_secs(frame) / 60;
            while next * 6 + lateness(next) <= frame {
                pace.hear(next * 3 / 2, now);
                next += 1;
            }
            shown.push(pace.target(shown[shown.len() - 1], 3.0, pace.tick, now, 1.0 / 60.0));
        }
        shown
    }

    fn speeds(shown: &[f64]) -> impl Iterator<Item = f64> {
        shown.windows(2).map(|pair| (pair[1] - pair[0]) * 4.0)
    }

    #[test]
    fn it_settles_three_seconds_behind_and_plays_evenly_through_jitter_and_a_stall() {
        let shown = play(|nth| if nth == 400 { 120 } else { nth * 7 % 11 });
        assert!((shown[3600] / 15.0 - 57.0).abs() < 0.2, "{}", shown[3600]);
        assert!(speeds(&shown[1200..2400]).all(|speed| (speed - 1.0).abs() < 0.06));
        assert!(speeds(&shown[60..]).all(|speed| (0.49..1.2).contains(&speed)), "it stopped or raced");
    }

    #[test]
    fn after_a_long_stall_it_skips_ahead() {
        let shown = play(|nth| if nth == 300 { 900 } else { 0 });
        assert_eq!(shown[2100], shown[2600], "it stands at the last frame");
        assert!((shown[2760] / 15.0 - 43.0).abs() < 0.2, "{}", shown[2760]);
    }
}
