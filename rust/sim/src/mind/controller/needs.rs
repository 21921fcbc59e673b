//! What each need would have an animal do, if it applies and its object is within the senses.

use super::timing::LOOK_ROUND;
use super::{Action, Intent, Notes, Pace, Pointer, Routine, Senses, defence, go, shelter, teamwork};
use crate::settings::Fleeing;
use crate::units::chance::{Chance, Dice};
use crate::units::time::{BEAT, Tick, seconds};
use crate::units::{Activity, Motive};

pub(super) const MILLING_REST_SECONDS: f32 = 3.0;
/// In water it holds each heading this many times as long, or it would get nowhere.
const SWIMMING_ZIG: Tick = 4;
const WADING_ZIG: Tick = 2;
/// The cosine of the widest angle from its course at which a hunter is in its path.
const IN_ITS_PATH: f32 = 0.5;
pub(super) const DODGE_SECONDS: f32 = 1.2;
/// Between two hunters it would otherwise dodge one, then the other, at every glance.
pub(super) const SECONDS_BETWEEN_DODGES: f32 = 0.6;

pub(super) fn flee(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    let fleeing = senses.instincts().fleeing.as_ref()?;
    if let Some(hiding) = shelter::hide(senses) {
        return Some(hiding);
    }
    if let Some(rules) = &senses.instincts().defence {
        return defence::defend(senses, (fleeing, rules), memory, dice);
    }
    let threat = senses.threat();
    let pace = if threat.is_some_and(|distance| distance <= fleeing.sprint_distance) {
        Pace::Sprint
    } else {
        Pace::Run
    };
    let zigging = matches!(memory.routine, Routine::ZigLeft | Routine::ZigRight);
    let mut pointer = Pointer::Ahead;
    let is_watchful = senses.instincts().wayfinding.is_some();
    if zigging
        && is_watchful
        && senses.now() >= memory.may_dodge_from
        && let Some(aside) = dodge(senses)
    {
        (pointer, memory.until) = (aside, senses.now() + seconds(DODGE_SECONDS));
        memory.may_dodge_from = senses.now() + seconds(SECONDS_BETWEEN_DODGES);
    } else if !zigging || senses.now() >= memory.until {
        threat?;
        let left = if zigging { memory.routine == Routine::ZigRight } else { dice.chance(0.5) };
        (memory.routine, pointer) = if left {
            (Routine::ZigLeft, Pointer::AwayLeft)
        } else {
            (Routine::ZigRight, Pointer::AwayRight)
        };
        let held = if senses.is_swimming() {
            SWIMMING_ZIG
        } else if senses.is_wading() {
            WADING_ZIG
        } else {
            1
        };
        memory.until = senses.now() + zig_ticks(fleeing) * held;
    }
    let until = if is_watchful { memory.until.min(senses.now() + LOOK_ROUND) } else { memory.until };
    Some(Intent { pointer, pace, action: Action::None, motive: Motive::Fear, until: Some(until) })
}

/// It can turn only on a beat; this picks the nearest one.
pub(super) fn zig_ticks(fleeing: &Fleeing) -> Tick {
    seconds(fleeing.zigzag_seconds) - BEAT / 2
}

/// A fugitive that finds a hunter in its path has another behind it, so it turns aside rather than back.
fn dodge(senses: &Senses) -> Option<Pointer> {
    senses.threat()?;
    let (ahead, away) = (senses.way(Pointer::Ahead), senses.way(Pointer::Away));
    let aside = if ahead.perp_dot(away) < 0.0 { Pointer::Left } else { Pointer::Right };
    (-ahead.dot(away) > IN_ITS_PATH).then_some(aside)
}

pub(super) fn recover(senses: &Senses, memory: &mut Notes) -> Option<Intent> {
    if senses.is_milling() {
        (memory.routine, memory.until) = (Routine::Recover, senses.now() + seconds(MILLING_REST_SECONDS));
    }
    let resting = memory.routine == Routine::Recover && senses.now() < memory.until;
    go(Pointer::Ahead, Pace::Still, Action::None, Motive::Tired).filter(|_| resting)
}

pub(super) fn eat(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    if would_rather_sleep(senses) && !senses.is_at_a_meal() && !senses.is_in_a_chase() {
        return None;
    }
    let at_hand = feed(senses).or_else(|| hunt(senses, memory, dice)).or_else(|| graze(senses, memory, dice));
    // Only the starving put food that they remember before their other needs.
    at_hand.or_else(|| memory.starving.then(|| return_to_food(senses, memory))?)
}

pub(super) fn return_to_food(senses: &mut Senses, memory: &Notes) -> Option<Intent> {
    wants_food(senses, memory).then(|| senses.remembered_food())??;
    go(Pointer::Food, Pace::Walk, Action::None, Motive::Hunger)
        .filter(|back| !memory.route.has_given_up_on(back, senses.now()))
}

pub(super) fn would_rather_sleep(senses: &Senses) -> bool {
    let sleeping = senses.instincts().sleeping.as_ref();
    sleeping.is_some_and(|sleeping| senses.is_sleepy() && senses.hunger() >= sleeping.wakes_below_hunger)
}

/// Whether it would eat, if it found anything.
pub(super) fn wants_food(senses: &Senses, memory: &Notes) -> bool {
    senses.is_hungry() && senses.now() >= memory.chews_until
}

fn feed(senses: &mut Senses) -> Option<Intent> {
    let hunting = senses.instincts().hunting.as_ref()?;
    if !senses.is_at_a_meal() && (senses.hunger() >= hunting.feed_below_hunger || senses.is_in_a_chase()) {
        return None;
    }
    (!senses.lives_in_a_den()).then(|| senses.carcass())??;
    go(Pointer::Food, Pace::Trot, Action::Eat, Motive::Hunger)
}

fn hunt(senses: &mut Senses, memory: &mut Notes, dice: &Dice) -> Option<Intent> {
    let hunting = senses.instincts().hunting.as_ref()?;
    if senses.is_tired() {
        return teamwork::back_off(senses)
            .or_else(|| go(Pointer::Ahead, Pace::Still, Action::Sleep, Motive::Tired));
    }
    if let Some(rules) = &senses.instincts().teamwork {
        return teamwork::hunt(senses, (hunting, rules), memory, dice);
    }
    if !senses.is_in_a_chase() && (senses.hunger() >= hunting.below_hunger || !senses.is_weaned()) {
        return None;
    }
    let close = (senses.prey()? <= hunting.chase_distance && !senses.is_cut_off_from_food())
        || senses.is_in_a_chase();
    go(Pointer::Food, if close { Pace::Sprint } else { Pace::Trot }, Action::Eat, Motive::Hunger)
}

fn graze(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    let grazing = senses.instincts().grazing.as_ref()?;
    if senses.activity() == Activity::Graze {
        memory.bites_left = memory.bites_left.saturating_sub(1);
        if memory.bites_left == 0 {
            memory.chews_until = senses.now() + seconds(grazing.chewing_seconds);
        }
    }
    if memory.bites_left == 0 {
        if senses.now() < memory.chews_until || senses.hunger() >= grazing.below_hunger {
            return None;
        }
        memory.bites_left =
            grazing.fewest_bites + dice.below(grazing.most_bites.saturating_sub(grazing.fewest_bites) + 1);
    }
    if senses.plant().is_some() {
        return go(Pointer::Food, Pace::Walk, Action::Eat, Motive::Hunger);
    }
    // With nothing worth eating here it moves on, unless it knows how to search.
    memory.bites_left = 0;
    go(Pointer::Ahead, Pace::Walk, Action::None, Motive::Hunger)
        .filter(|_| senses.instincts().wayfinding.is_none())
}

#[inline]
pub(super) fn fight(senses: &mut Senses) -> Option<Intent> {
    senses.instincts().pack.as_ref()?;
    senses.rival()?;
    go(Pointer::Rival, Pace::Run, Action::Fight, Motive::Rival)
}

pub(super) fn drink(senses: &mut Senses) -> Option<Intent> {
    if !senses.is_thirsty() {
        return None;
    }
    senses.water()?;
    go(Pointer::Water, Pace::Walk, Action::Drink, Motive::Thirst)
}

pub(super) fn court(senses: &mut Senses) -> Option<Intent> {
    senses.mate()?;
    go(Pointer::Mate, Pace::Trot, Action::Mate, Motive::Courtship)
}
