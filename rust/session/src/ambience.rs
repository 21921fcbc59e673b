//! The hour and the season that a picture should show.

use crate::Scene;

const DAWN: f32 = 0.18;
const NOON: f32 = 0.5;
const MIDSUMMER: f32 = 0.53;

/// A cycle that would pass in fewer seconds than this would flash, so it is held instead.
const SHORTEST_CYCLE: f64 = 10.0;

/// Follows the world's calendar, but never faster than is comfortable to watch: at speeds where days or
/// years would flash by, it eases to noon or to midsummer and stays there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ambience {
    /// 0 at midnight and 0.5 at noon. Night ends at 0.18 and begins at 0.82, however long it is.
    pub day_phase: f32,
    /// 0 on 1 January.
    pub year_phase: f32,
}

impl Ambience {
    pub(crate) fn of(world: &dyn Scene) -> Self {
        let calendar = world.calendar();
        let dawn = (world.settings().climate.night_share / 2.0).clamp(0.01, NOON - 0.01);
        let from_midnight = calendar.day_phase.min(1.0 - calendar.day_phase);
        let morning = if from_midnight < dawn {
            from_midnight / dawn * DAWN
        } else {
            DAWN + (from_midnight - dawn) / (NOON - dawn) * (NOON - DAWN)
        };
        let day_phase = if calendar.day_phase < NOON { morning } else { 1.0 - morning };
        Self { day_phase, year_phase: calendar.year_phase }
    }

    /// `rate` is in ticks a second.
    pub(crate) fn follow(&mut self, world: &dyn Scene, rate: f64, seconds: f64) {
        let actual = Self::of(world);
        // With room to catch up with a cycle that is only just slow enough.
        let reach = (1.5 * seconds / SHORTEST_CYCLE) as f32;
        let flashes = |ticks: f64| ticks < rate * SHORTEST_CYCLE;
        let day = if flashes(ticks_per_day(world)) { NOON } else { actual.day_phase };
        let year = if flashes(world.settings().tempo().ticks_per_year() as f64) {
            MIDSUMMER
        } else {
            actual.year_phase
        };
        self.day_phase = approach(self.day_phase, day, reach);
        self.year_phase = approach(self.year_phase, year, reach);
    }
}

fn ticks_per_day(world: &dyn Scene) -> f64 {
    f64::from(world.settings().climate.day_seconds) * weald_sim::TICKS_PER_SECOND as f64
}

/// Moves at most `reach` round a cycle of length 1, the short way.
fn approach(from: f32, to: f32, reach: f32) -> f32 {
    let gap = to - from - (to - from).round();
    if gap.abs() <= reach { to } else { (from + reach.copysign(gap)).rem_euclid(1.0) }
}
