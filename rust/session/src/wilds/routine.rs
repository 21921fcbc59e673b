//! The rhythm that stand-ins and distant animals keep: a short walk, then a pause, and now and then a rest.

use crate::Scene;
use crate::dice::Dice;
use weald_sim::settings::Species;
use weald_sim::{Activity, AnimalView, Calendar, TICKS_PER_SECOND};

/// A leg is one walk and the pause after it.
pub(super) const LEG_SECONDS: f32 = 9.0;
const LEG_TICKS: u64 = LEG_SECONDS as u64 * TICKS_PER_SECOND;
/// A herd rests, or drifts from one place to the next, for a bout of this many legs.
pub(super) const BOUT: u32 = 4;

/// The number of the leg at `time`, and the seconds since it began. `phase`, from 0 to 1, sets animals apart.
pub(super) fn leg_at(time: f64, phase: f32) -> (u32, f32) {
    // Legs before the first are looked back on.
    let legs = time / LEG_TICKS as f64 + f64::from(phase) + f64::from(4 * BOUT);
    (legs as u32, legs.fract() as f32 * LEG_SECONDS)
}

/// Whether the herd with this key lies down for the bout that holds `leg`.
pub(super) fn rests(world: &(impl Scene + ?Sized), kind: &Species, key: u32, leg: u32) -> bool {
    let middle = u64::from((leg / BOUT * BOUT + BOUT / 2).saturating_sub(4 * BOUT)) * LEG_TICKS;
    let night = Calendar::at(middle, &world.settings().climate).night;
    let share = if night { kind.life.rest_by_night } else { kind.life.rest_by_day };
    Dice::new(!world.seed(), key, leg / BOUT).chance(share)
}

/// What an animal that is awake does in the pause of a leg.
pub(super) fn pause(kind: &Species, roll: f32) -> Activity {
    if kind.grazing.is_some() && roll < 0.8 { Activity::Graze } else { Activity::Idle }
}

/// The leg that a distant animal is on, and what it does when it has stopped walking.
pub(super) fn errand(world: &dyn Scene, animal: &AnimalView, time: f64) -> (Dice, Activity) {
    let (leg, _) = leg_at(time, Dice::new(world.seed(), animal.id, 0).roll());
    let mut dice = Dice::new(world.seed(), animal.id, leg);
    let activity = match world.settings().species.values().nth(animal.species.into()) {
        Some(kind) if rests(world, kind, animal.group.unwrap_or(animal.id), leg) => Activity::Rest,
        Some(kind) => pause(kind, dice.roll()),
        None => Activity::Idle,
    };
    (dice, activity)
}

/// The activity that an animal is drawn with: its own, unless it is distant.
pub fn pastime(world: &dyn Scene, animal: &AnimalView, time: f64) -> Activity {
    if animal.activity == Activity::Distant { errand(world, animal, time).1 } else { animal.activity }
}
