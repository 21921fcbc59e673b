//! Running with the herd, taking to water, and standing at bay.

use super::{Action, Intent, Notes, Pace, Pointer, Routine, Senses};
use crate::settings::{Defence, Fleeing};
use crate::units::chance::{Chance, Dice};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Motive};

/// It runs on for this long after it has lost sight of a hunter.
const RUN_ON_SECONDS: f32 = 1.2;
/// It holds a direction for this long, unless a hunter is upon it.
const LEG_SECONDS: f32 = 0.8;
/// It runs from hunters that have left it alone for this long, or one that stood beside a den would starve there.
const STANDOFF_SECONDS: f32 = 8.0;
/// A tired adult turns on a hunter that comes this near.
const CORNERED: f32 = 1.4;

pub(super) fn defend(
    senses: &mut Senses,
    (fleeing, rules): (&Fleeing, &Defence),
    memory: &mut Notes,
    dice: &mut Dice,
) -> Option<Intent> {
    let now = senses.now();
    let intent = |pointer, pace, action, until| Intent {
        pointer,
        pace,
        action,
        motive: Motive::Fear,
        until: Some(until),
    };
    let is_running = memory.routine == Routine::Bolt && now < memory.until;
    let Some(threat) = senses.threat() else {
        return is_running.then(|| intent(Pointer::Ahead, Pace::Run, Action::None, memory.until));
    };
    let is_at_bay = senses.activity() == Activity::Fight;
    let stands = match is_at_bay {
        _ if !senses.is_grown() || senses.is_swimming() => false,
        true => senses.is_chased() || now < memory.until,
        false if is_running => threat < CORNERED && senses.is_winded(),
        false => !senses.is_frail() && dice.chance(rules.stands),
    };
    if stands {
        if !is_at_bay || senses.is_chased() {
            (memory.routine, memory.until) = (Routine::Stand, now + seconds(STANDOFF_SECONDS));
        }
        return Some(intent(Pointer::Away, Pace::Still, Action::Fight, now + BEAT));
    }
    (memory.routine, memory.until) = (Routine::Bolt, now + seconds(LEG_SECONDS + RUN_ON_SECONDS));
    let is_hard_pressed = threat <= fleeing.sprint_distance;
    senses.find_refuge(rules, is_hard_pressed);
    let pace = if is_hard_pressed { Pace::Sprint } else { Pace::Run };
    Some(intent(Pointer::Group, pace, Action::None, now + seconds(LEG_SECONDS)))
}
