//! What a host's player and zones make of an animal's intent. It is instinct, so a brain is subject to it too.

use super::{Action, Intent, Pace, Pointer, Senses, go, needs};
use crate::units::time::BEAT;
use crate::units::{Activity, Motive};

#[inline]
pub(crate) fn heed(senses: &mut Senses, intent: Intent) -> Intent {
    if senses.has_presences() { overrule(senses, intent).unwrap_or(intent) } else { intent }
}

#[cold]
fn overrule(senses: &mut Senses, intent: Intent) -> Option<Intent> {
    if intent.motive == Motive::Fear {
        return None;
    }
    withdraw(senses).or_else(|| hunt(senses, intent)).or_else(|| approach(senses, intent))
}

fn withdraw(senses: &mut Senses) -> Option<Intent> {
    senses.must_withdraw().then_some(())?;
    let until = Some(senses.now() + 3 * BEAT);
    go(Pointer::Home, Pace::Run, Action::None, Motive::Fear).map(|out| Intent { until, ..out })
}

fn hunt(senses: &mut Senses, intent: Intent) -> Option<Intent> {
    let hunting = senses.instincts().hunting.as_ref()?;
    let is_busy = senses.is_in_a_chase()
        || senses.is_at_a_meal()
        || senses.is_tired()
        || needs::would_rather_sleep(senses)
        || matches!(intent.motive, Motive::Tired | Motive::Rival);
    (!is_busy && senses.hunger() < hunting.below_hunger && senses.is_of_hunting_age()).then_some(())?;
    let other_food = (intent.action == Action::Eat).then(|| senses.resolve(Pointer::Food).offset.length());
    let distance = senses.hunted_presence(other_food.unwrap_or(f32::MAX))?;
    let is_close = distance <= hunting.chase_distance && !senses.is_cut_off_from_food();
    go(Pointer::Food, if is_close { Pace::Sprint } else { Pace::Trot }, Action::Eat, Motive::Hunger)
}

/// Only the idle are drawn, so that no lure can starve an animal.
fn approach(senses: &mut Senses, intent: Intent) -> Option<Intent> {
    let is_idle = matches!(intent.motive, Motive::Content | Motive::Sleep)
        && senses.activity() != Activity::Sleep
        && !needs::would_rather_sleep(senses);
    (is_idle && senses.is_drawn()).then_some(())?;
    go(Pointer::Home, Pace::Walk, Action::None, Motive::Content)
}
