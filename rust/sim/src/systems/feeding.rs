//! Meals at a carcass.

use super::plan::{Claims, Deed, MealClaim};
use super::steering;
use crate::senses::{GUEST_RADIUS, Seat};
use crate::state::{Carcass, Course, Focus, Food, Individual, Meal, Now, Pace, Population, Who, visits};
use crate::units::energy::{Energy, share};
use crate::units::time::{BEAT, seconds};
use crate::units::{Activity, Event, EventKind};
use glam::Vec2;

/// How near its place a guest must come, and how far the place may then drift before it shifts.
const SEATED: (f32, f32) = (0.09, 0.1);
/// The cosine of the widest angle at which it sets off for its place.
const FACING: f32 = 0.6;
/// A place drifts as others come and go. One that has followed it round the carcass for the first of these
/// beats stops where it is until the last, so that nobody circles.
const SHIFTING: std::ops::Range<u32> = 3..6;
const BESIDE: f32 = 0.9;
const LAST_STEPS: f32 = 0.25;

/// It goes to its place at a carcass, and there eats or waits.
pub(super) fn plan_meal(
    me: &Individual,
    carcasses: &[Carcass],
    carcass: usize,
    seat: Option<Seat>,
    offset: Vec2,
    claims: &mut Claims,
) -> Deed {
    let Carcass { id, position, .. } = carcasses[carcass];
    let mut meal = match me.animal.focus {
        Focus::Meal(meal) => meal,
        _ => Meal { carcass: id, last_progress: me.now.tick, arrived: false, ate: false, shifting: 0 },
    };
    let near = offset.length() < 2.0 * GUEST_RADIUS;
    let settled = matches!(me.animal.activity, Activity::Feed | Activity::Wait);
    let in_place = offset.length() <= if settled { SEATED.1 } else { SEATED.0 };
    let beside = me.toward(position).length() <= BESIDE;
    meal.shifting = if beside && !in_place { (meal.shifting + 1) % SHIFTING.end } else { 0 };
    let deed = match seat.filter(|_| in_place || SHIFTING.contains(&meal.shifting)) {
        Some(Seat { in_ring: true, .. }) => Deed::facing(me.now, Activity::Feed, position),
        Some(_) => Deed::facing(me.now, Activity::Wait, position),
        None if near => Deed::new(Activity::Travel, edge_in(me, offset)),
        None => Deed::new(Activity::Travel, steering::toward(me, offset, Pace::Trot)),
    };
    if deed.activity != Activity::Travel && !meal.arrived {
        meal.arrived = true;
        claims.meals.push((me.who(), MealClaim::Arrive { carcass: id }));
    }
    if deed.activity == Activity::Feed {
        claims.meals.push((me.who(), MealClaim::Swallow { carcass }));
    }
    Deed { focus: Focus::Meal(meal), lasts: near.then_some(BEAT), ..deed }
}

/// Near the kill it turns first, then shoulders straight through: any curve here would be circling.
fn edge_in(me: &Individual, offset: Vec2) -> Course {
    let pace = if offset.length() < LAST_STEPS { Pace::Walk } else { Pace::Trot };
    let mut course = Course { swerves: false, ..steering::toward(me, offset, pace) };
    if me.population.bodies.heading(me.index).dot(me.toward(course.goal).normalize_or_zero()) < FACING {
        course.speed = 0.0;
    }
    course
}

/// One that turns its mind from a meal to something else leaves that meal unfinished.
#[inline]
pub(super) fn plan_leaving(me: &Individual, next: Focus, claims: &mut Claims) {
    if let Focus::Meal(Meal { carcass, arrived: true, .. }) = me.animal.focus
        && !matches!(next, Focus::Meal(_))
    {
        claims.meals.push((me.who(), MealClaim::Leave { carcass }));
    }
}

pub(crate) fn eat(
    now: &Now,
    meals: &[(Who, MealClaim)],
    populations: &mut [Population],
    carcasses: &mut [Carcass],
    events: &mut Vec<Event>,
) {
    visits::for_each(
        meals,
        |meal| meal.0,
        populations,
        |&(Who { species, index }, claim), populations| {
            let population = &mut populations[species];
            match claim {
                MealClaim::Arrive { carcass } => {
                    events.push(population.event(index, now, EventKind::FeedBegan { carcass }))
                }
                MealClaim::Leave { carcass } => {
                    events.push(population.event(
                        index,
                        now,
                        EventKind::FeedEnded { carcass, complete: false },
                    ));
                }
                MealClaim::Swallow { carcass } => {
                    swallow(now, population, index, &mut carcasses[carcass]);
                    if population.animals[index].reserve >= population.animals[index].capacity {
                        leave_meal(now, population, index, true, events);
                    }
                }
            }
        },
    );
}

fn swallow(now: &Now, population: &mut Population, index: usize, carcass: &mut Carcass) {
    let (kind, animal) = (now.kind_of(population), &mut population.animals[index]);
    let beats = kind.hunting.as_ref().map_or(1, |hunting| seconds(hunting.feed_seconds) / BEAT);
    // It also eats what it burns meanwhile, so that any meal comes to an end.
    let gain = share(animal.capacity, 1.0 / beats as f32) + animal.burn * BEAT;
    let mouthful = ((gain as f32 / kind.body.digestion) as Energy).min(carcass.meat);
    carcass.meat -= mouthful;
    if let (Focus::Meal(meal), 1..) = (&mut animal.focus, mouthful) {
        (meal.ate, meal.last_progress) = (true, now.tick);
    }
    population.digest(index, now, Food::Flesh(carcass.species), mouthful);
}

/// Before it thinks, an animal ends a meal whose meat is gone, or that it has tried too long to reach.
pub(crate) fn end_meals(
    now: &Now,
    carcasses: &[Carcass],
    populations: &mut [Population],
    events: &mut Vec<Event>,
) {
    for population in populations {
        let Some(hunting) = &now.kind_of(population).hunting else { continue };
        for index in 0..population.len() {
            if !(population.animals.summary(index).has_a_meal & (population.think_in[index] == 0)) {
                continue;
            }
            let Focus::Meal(meal) = population.animals[index].focus else { continue };
            let meat = Carcass::find(carcasses, meal.carcass).map(|found| carcasses[found].meat);
            if meat.is_none_or(|meat| meat == 0) {
                leave_meal(now, population, index, meal.ate && meat.is_some(), events);
            } else if now.tick - meal.last_progress > now.tempo.months(hunting.grace_months) {
                population.animals[index].spurned = Some(meal.carcass);
                leave_meal(now, population, index, false, events);
            }
        }
    }
}

pub(crate) fn leave_meal(
    now: &Now,
    population: &mut Population,
    index: usize,
    complete: bool,
    events: &mut Vec<Event>,
) {
    let Focus::Meal(meal) = population.animals[index].focus else { return };
    population.animals[index].focus = Focus::Nothing;
    if meal.arrived {
        events.push(population.event(index, now, EventKind::FeedEnded { carcass: meal.carcass, complete }));
    }
}
