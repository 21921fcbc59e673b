//! The rim of the wanderer's circle, from the active distance to the fold distance. Distant animals never walk
//! in, so if those that walked out were halted there, the circle would drain into a crowded ring. They turn
//! back instead, and only those that the circle leaves behind are halted.

use super::{Lamp, PASS};
use crate::mind::Pace;
use crate::rules::{Turn, Who, feeding, life, steering};
use crate::state::Focus;
use crate::time::{BEAT, seconds};
use crate::{Activity, Motive};
use glam::Vec2;

/// One that turns back walks for this long, so that it is well inside before it thinks again.
const RETURN_SECONDS: f32 = 3.0;

pub(super) struct Rim {
    lamp: Lamp,
    /// Where the wanderer was at the last pass.
    before: Vec2,
}

impl Rim {
    pub fn new(turn: &Turn, lamp: Lamp) -> Option<Self> {
        Some(Self { lamp, before: turn.book.wanderer.as_ref()?.at(turn.now - PASS) })
    }

    /// For an active animal outside the circle. Gives whether it stays active.
    pub fn holds(&self, turn: &mut Turn, who: Who) -> bool {
        let (space, position) = (turn.book.terrain.space, turn.position(who));
        let (inward, Lamp { active, parked, .. }) = (space.offset(position, self.lamp.at), self.lamp);
        let is_left_behind =
            space.distance(self.before, position) <= active && !follows_an_active_one(turn, who);
        if is_left_behind || inward.length() >= parked {
            return false;
        }
        let animal = turn.animal(who);
        let is_busy = matches!(animal.activity, Activity::Flee | Activity::Fight)
            || matches!(animal.focus, Focus::Quarry(..) | Focus::Meal(_));
        // A chase or a meal may be seen out in the inner half of the rim.
        if !is_busy || inward.length() > active.midpoint(parked) {
            turn_back(turn, who, inward.normalize_or(Vec2::X));
        }
        true
    }
}

/// A family is left behind when its leader or mother is. If it also lost members singly, it would go too fast.
fn follows_an_active_one(turn: &Turn, who: Who) -> bool {
    let population = &turn.state.populations[who.species];
    let animal = &population.animals[who.index];
    let leader = || population.packs.get(animal.group)?.members.first().copied();
    let mother = animal.mother.filter(|_| animal.is_young()).and_then(|id| population.find(id));
    let guide = mother.or_else(|| population.find(leader()?));
    guide.is_some_and(|guide| guide != who.index && population.animals[guide].activity != Activity::Distant)
}

fn turn_back(turn: &mut Turn, who: Who, inward: Vec2) {
    life::pay_upkeep(turn, who);
    if let Focus::Meal(meal) = turn.animal(who).focus {
        turn.animal(who).spurned = Some(meal.carcass);
        feeding::leave_meal(turn, who, false);
    }
    let (now, course) = (turn.now, steering::along(turn, who, inward, Pace::Walk));
    let animal = turn.animal(who);
    // Like a distant animal it is taken to find its water, or a pond outside would hold it at the rim.
    if animal.motive == Motive::Thirst {
        animal.drank = now;
    }
    (animal.activity, animal.motive, animal.focus) = (Activity::Wander, Motive::Content, Focus::Nothing);
    animal.burn = animal.upkeep;
    let bodies = &mut turn.population(who).bodies;
    bodies.steer(who.index, course);
    bodies.think_in(who.index, (seconds(RETURN_SECONDS) / BEAT) as u8);
}
