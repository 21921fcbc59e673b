//! Hunting as a pack, and keeping a den. Nobody gives orders: each animal acts on what it sees its packmates do.

use super::{Action, Intent, Notes, Pace, Pointer, Routine, Senses, go};
use crate::settings::{Hunting, Teamwork};
use crate::units::chance::Dice;
use crate::units::time::seconds;
use crate::units::{Activity, Motive};

/// One that is this far from its place in the line runs to catch up.
const LAGGING: f32 = 2.5;
/// A test that has been over for this long was broken off, and counts for nothing.
const STALE_SECONDS: f32 = 2.0;
/// One that has given up gets this far from an animal at bay before it lies down.
const RESPECTFUL: f32 = 6.0;

pub(super) fn hunt(
    senses: &mut Senses,
    (hunting, rules): (&Hunting, &Teamwork),
    memory: &mut Notes,
    dice: &Dice,
) -> Option<Intent> {
    if senses.is_in_a_chase() {
        senses.prey()?;
        return run_down(senses, rules);
    }
    senses.is_of_hunting_age().then_some(())?;
    if senses.packmates_prey(rules.rally).is_some() {
        return run_down(senses, rules);
    }
    if senses.leader().is_some() {
        let pace = if senses.place_in_line()? > LAGGING { Pace::Run } else { Pace::Trot };
        return go(Pointer::Group, pace, Action::None, Motive::Hunger);
    }
    // A leader stays while the others feed.
    (senses.pack_hunger() < hunting.below_hunger && senses.carcass().is_none()).then_some(())?;
    let (now, is_near) =
        (senses.now(), senses.prey()? <= hunting.chase_distance && !senses.is_cut_off_from_food());
    if memory.routine != Routine::Test || now > memory.until + seconds(STALE_SECONDS) {
        if !is_near {
            return go(Pointer::Food, Pace::Trot, Action::Eat, Motive::Hunger);
        }
        (memory.routine, memory.until) = (Routine::Test, now + seconds(rules.test_seconds));
    }
    if now < memory.until {
        return go(Pointer::Food, Pace::Run, Action::Eat, Motive::Hunger)
            .map(|test| Intent { until: Some(memory.until), ..test });
    }
    memory.routine = Routine::Stand;
    match senses.slowest_prey(rules.misjudgement, dice) {
        Some(_) => run_down(senses, rules),
        None => go(Pointer::Food, Pace::Trot, Action::Eat, Motive::Hunger),
    }
}

fn run_down(senses: &mut Senses, rules: &Teamwork) -> Option<Intent> {
    senses.come_from_the_side(rules.flank);
    go(Pointer::Food, Pace::Sprint, Action::Eat, Motive::Hunger)
}

pub(super) fn back_off(senses: &mut Senses) -> Option<Intent> {
    senses.instincts().teamwork.as_ref()?;
    let is_up = !matches!(senses.activity(), Activity::Rest | Activity::Sleep);
    is_up.then(|| senses.way_from_prey_at_bay(RESPECTFUL))??;
    go(Pointer::Group, Pace::Walk, Action::None, Motive::Tired)
}
