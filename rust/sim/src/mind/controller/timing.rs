//! When an animal looks up again, sooner or later than its calm interval. Both controllers keep to this.

use super::wayfinding::{TOUCH, path};
use super::{Intent, Pace, Pointer, Senses};
use crate::units::Motive;
use crate::units::time::{BEAT, Tick, seconds};

/// A fugitive looks where it is going this often.
pub(super) const LOOK_ROUND: Tick = BEAT;
/// A sleeper wakes of its own accord no sooner than this.
pub(super) const DOZE_SECONDS: f32 = 3.0;

pub(super) fn along_a_wall(senses: &Senses, intent: Intent) -> Intent {
    let beats = if intent.pace >= Pace::Trot { 1 } else { 2 };
    Intent { until: Some(senses.now() + beats * BEAT), ..intent }
}

/// It thinks again no later than when it comes to an obstacle this far off.
pub(super) fn short_of(senses: &Senses, intent: Intent, free: f32) -> Intent {
    let speed = intent.pace.speed(&senses.instincts().speed);
    let there = senses.now() + seconds((free - TOUCH) / speed).max(BEAT);
    Intent { until: Some(intent.until.map_or(there, |until| until.min(there))), ..intent }
}

/// Times an intent that comes with no plan.
pub(crate) fn timed(senses: &Senses, intent: Intent) -> Intent {
    let after = |ticks| Intent { until: Some(senses.now() + ticks), ..intent };
    match intent {
        Intent { motive: Motive::Fear, .. } => after(LOOK_ROUND),
        Intent { pace: Pace::Still, pointer: Pointer::Ahead, .. } => after(seconds(DOZE_SECONDS)),
        Intent { pace: Pace::Still, .. } => intent,
        _ if intent.pointer.follows_a_wall() => along_a_wall(senses, intent),
        _ => senses.ray(path(senses, intent.pointer)).map_or(intent, |free| short_of(senses, intent, free)),
    }
}
