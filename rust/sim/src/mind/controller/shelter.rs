//! Keeping near a thicket, and bolting into it.

use super::leisure::close_up;
use super::{Action, Intent, Notes, Pace, Pointer, Senses, go, needs};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Motive};

/// It runs until it is this near to its bed.
const WELL_IN: f32 = 0.35;
/// It lies low for this long after the last hunter has gone.
const LYING_LOW_SECONDS: f32 = 2.0;

pub(super) fn hide(senses: &mut Senses) -> Option<Intent> {
    let rules = senses.instincts().shelter.as_ref()?;
    let is_running = senses.activity() == Activity::Flee;
    (senses.threat().is_some() || is_running).then_some(())?;
    let distance =
        senses.can_hide().then(|| senses.shelter())?.filter(|&distance| distance <= rules.sense)?;
    let (intent, lasts) = if senses.is_hidden() && (distance < WELL_IN || !is_running) {
        (go(Pointer::Ahead, Pace::Still, Action::Sleep, Motive::Fear)?, seconds(LYING_LOW_SECONDS))
    } else {
        (go(Pointer::Home, Pace::Sprint, Action::None, Motive::Fear)?, BEAT)
    };
    Some(Intent { until: Some(senses.now() + lasts), ..intent })
}

pub(super) fn keep_near(senses: &mut Senses, memory: &Notes) -> Option<Intent> {
    let (range, distance) = (senses.instincts().shelter.as_ref()?.range, senses.shelter()?);
    let must_search = senses.instincts().wayfinding.is_some()
        && (senses.is_thirsty() || senses.wants_a_mate() || needs::wants_food(senses, memory));
    close_up(senses, Pointer::Home, distance, range, Motive::Home).filter(|_| !must_search)
}
