//! The rim of the wanderer's circle, from the active distance to the fold distance. Distant animals never walk
//! in, so if those that walked out were halted there, the circle would drain into a crowded ring. They turn
//! back instead, and only those that the circle leaves behind are halted.

use super::{Circle, PASS};
use crate::state::{Focus, Individual, Now, Pace, Population};
use crate::systems::{feeding, steering};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Event, Motive};
use glam::Vec2;

/// One that turns back walks for this long, so that it is well inside before it thinks again.
const RETURN_SECONDS: f32 = 3.0;

pub(super) struct Rim {
    circle: Circle,
    /// Where the wanderer was at the last pass.
    before: Vec2,
}

impl Rim {
    pub fn new(now: &Now, circle: Circle) -> Option<Self> {
        Some(Self { circle, before: now.book.wanderer.as_ref()?.at(now.tick - PASS) })
    }

    /// For an active animal outside the circle. Gives whether it stays active.
    pub fn holds(
        &self,
        now: &Now,
        population: &mut Population,
        index: usize,
        events: &mut Vec<Event>,
    ) -> bool {
        let (space, position) = (now.space, population.bodies.position(index));
        let (inward, Circle { active, unfolded, .. }) = (space.offset(position, self.circle.at), self.circle);
        let is_left_behind =
            space.distance(self.before, position) <= active && !follows_an_active_one(population, index);
        if is_left_behind || inward.length() >= unfolded {
            return false;
        }
        let animal = &population.animals[index];
        let is_busy = matches!(animal.activity, Activity::Flee | Activity::Fight)
            || matches!(animal.focus, Focus::Quarry(..) | Focus::Meal(_));
        // A chase or a meal may be seen out in the inner half of the rim.
        if !is_busy || inward.length() > active.midpoint(unfolded) {
            turn_back(now, population, index, inward.normalize_or(Vec2::X), events);
        }
        true
    }
}

/// A family is left behind when its leader or mother is. If it also lost members singly, it would go too fast.
fn follows_an_active_one(population: &Population, index: usize) -> bool {
    let animal = &population.animals[index];
    let leader = || population.packs.get(animal.group)?.members.first().copied();
    let mother = animal.mother.filter(|_| animal.is_young()).and_then(|id| population.find(id));
    let guide = mother.or_else(|| population.find(leader()?));
    guide.is_some_and(|guide| guide != index && population.animals[guide].activity != Activity::Distant)
}

fn turn_back(now: &Now, population: &mut Population, index: usize, inward: Vec2, events: &mut Vec<Event>) {
    population.pay_upkeep(index, now);
    if let Focus::Meal(meal) = population.animals[index].focus {
        population.animals[index].spurned = Some(meal.carcass);
        feeding::leave_meal(now, population, index, false, events);
    }
    let course = steering::along(&Individual::new(now, population, index), inward, Pace::Walk);
    let animal = &mut population.animals[index];
    // Like a distant animal it is taken to find its water, or a pond outside would hold it at the rim.
    if animal.motive == Motive::Thirst {
        animal.drank = now.tick;
    }
    (animal.activity, animal.motive, animal.focus) = (Activity::Wander, Motive::Content, Focus::Nothing);
    animal.burn = animal.upkeep;
    population.force(index, course, (seconds(RETURN_SECONDS) / BEAT) as u8);
}
