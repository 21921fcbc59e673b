//! Meals at a carcass. Places in the ring follow from rank and bearing on every beat; none is stored.

use super::steering::{self, Deed};
use super::{Turn, Who, life};
use crate::energy::{Energy, share};
use crate::mind::Pace;
use crate::random::rotation;
use crate::scratch::Seat;
use crate::state::{Carcass, Course, Focus, Food, Meal};
use crate::time::{BEAT, months, seconds};
use crate::{Activity, EventKind, cache};
use glam::Vec2;

const RING_RADIUS: f32 = 0.6;
const WAITING_RADIUS: f32 = 1.6;
/// Within this distance a hunter is a guest, and gets a place.
const GUEST_RADIUS: f32 = 2.0;
/// How near its place a guest must come, and how far the place may then drift before it shifts.
const SEATED: (f32, f32) = (0.09, 0.1);
/// The cosine of the widest angle at which it sets off for its place.
const FACING: f32 = 0.6;
/// A place drifts as others come and go. One that has followed it round the carcass for the first of these
/// beats stops where it is until the last, so that nobody circles.
const SHIFTING: std::ops::Range<u32> = 4..7;
const BESIDE: f32 = 0.9;
const LAST_STEPS: f32 = 0.25;
/// The most that settings allow.
const LARGEST_RING: usize = 12;

pub(super) fn seat_guests(turn: &mut Turn) {
    let space = turn.book.terrain.space;
    for (species, kind) in turn.book.kinds.iter().enumerate() {
        let Some(hunting) = &kind.hunting else { continue };
        let (population, carcasses) = (&turn.state.populations[species], &turn.state.carcasses);
        let (guests, seats) = (&mut turn.scratch.guests, &mut turn.scratch.surveys[species].seats);
        let from_carcass = |(carcass, index): (usize, usize)| {
            space.offset(carcasses[carcass].position, population.bodies.position(index))
        };
        guests.clear();
        let dining = &mut turn.scratch.list;
        dining.clear();
        dining.extend((0..population.len()).filter(|&index| population.animals.glance(index).has_a_meal));
        dining.iter().for_each(|&index| cache::fetch(&population.animals[index].focus));
        for &index in &*dining {
            if let Focus::Meal(meal) = population.animals[index].focus
                && let Some(carcass) = turn.scratch.carcass_ids.find(carcasses, |of| of.id, meal.carcass)
                && from_carcass((carcass, index)).length() <= GUEST_RADIUS
            {
                guests.push((carcass, index));
            }
        }
        // Index order is age order, so each table is now oldest first.
        guests.sort_unstable();
        seats.clear();
        seats.resize(population.len(), None);
        for table in guests.chunk_by(|a, b| a.0 == b.0) {
            let centre = carcasses[table[0].0].position;
            let bearing = |guest| from_carcass(guest).normalize_or(Vec2::X);
            let (diners, waiting) = table.split_at(table.len().min(hunting.ring as usize));
            let mut ring = [(0, Vec2::ZERO); LARGEST_RING];
            for (slot, &guest) in ring.iter_mut().zip(diners) {
                *slot = (guest.1, bearing(guest));
            }
            let ring = &mut ring[..diners.len()];
            even_out(ring);
            let seat = |offset: Vec2, in_ring| {
                Some(Seat { place: turn.book.terrain.footing(centre + offset), in_ring })
            };
            for &(index, direction) in &*ring {
                seats[index] = seat(direction * RING_RADIUS, true);
            }
            for &guest in waiting {
                seats[guest.1] = seat(bearing(guest) * WAITING_RADIUS, false);
            }
        }
    }
}

/// Moves bearings to the evenly spaced ones nearest to them, so that no two diners cross.
fn even_out(ring: &mut [(usize, Vec2)]) {
    let angle = |bearing: Vec2| (1.0 - bearing.x).copysign(bearing.y);
    ring.sort_unstable_by(|a, b| angle(a.1).total_cmp(&angle(b.1)).then(a.0.cmp(&b.0)));
    let step = rotation(360.0 / ring.len() as f32);
    let (mut back, mut first) = (Vec2::X, Vec2::ZERO);
    for (_, bearing) in ring.iter() {
        first += bearing.rotate(back);
        back = back.rotate(Vec2::new(step.x, -step.y));
    }
    let mut direction = first.normalize_or(ring[0].1);
    for (_, bearing) in ring {
        *bearing = direction;
        direction = direction.rotate(step);
    }
}

/// Goes to its place at a carcass, and there eats or waits.
pub(super) fn attend(turn: &mut Turn, who: Who, carcass: usize, offset: Vec2) -> Option<Deed> {
    let Carcass { id, position, .. } = turn.state.carcasses[carcass];
    let mut meal = match turn.animal(who).focus {
        Focus::Meal(meal) => meal,
        _ => Meal { carcass: id, last_progress: turn.now, arrived: false, ate: false, shifting: 0 },
    };
    let seat = turn.scratch.surveys[who.species].seats[who.index];
    let near = offset.length() < 2.0 * GUEST_RADIUS;
    let settled = matches!(turn.animal(who).activity, Activity::Feed | Activity::Wait);
    let in_place = offset.length() <= if settled { SEATED.1 } else { SEATED.0 };
    let beside = turn.book.terrain.space.distance(turn.position(who), position) <= BESIDE;
    meal.shifting = if beside && !in_place { (meal.shifting + 1) % SHIFTING.end } else { 0 };
    let deed = match seat.filter(|_| in_place || SHIFTING.contains(&meal.shifting)) {
        Some(Seat { in_ring: true, .. }) => Deed::facing(turn, Activity::Feed, position),
        Some(_) => Deed::facing(turn, Activity::Wait, position),
        None if near => edge_in(turn, who, offset),
        None => Deed {
            activity: Activity::Travel,
            course: steering::toward(turn, who, offset, Pace::Trot),
            lasts: None,
        },
    };
    if deed.activity != Activity::Travel && !meal.arrived {
        meal.arrived = true;
        turn.report(who, EventKind::FeedBegan { carcass: id });
    }
    if deed.activity == Activity::Feed && swallow(turn, who, carcass) > 0 {
        (meal.ate, meal.last_progress) = (true, turn.now);
    }
    let animal = turn.animal(who);
    animal.focus = Focus::Meal(meal);
    if animal.reserve >= animal.capacity {
        leave_meal(turn, who, true);
    }
    Some(if near { deed.lasting(BEAT) } else { deed })
}

/// Near the kill it turns first, then shoulders straight through: any curve here would be circling.
fn edge_in(turn: &mut Turn, who: Who, offset: Vec2) -> Deed {
    let pace = if offset.length() < LAST_STEPS { Pace::Walk } else { Pace::Trot };
    let mut course = Course { swerves: false, ..steering::toward(turn, who, offset, pace) };
    let way = turn.book.terrain.space.offset(turn.position(who), course.goal).normalize_or_zero();
    if turn.population(who).bodies.heading(who.index).dot(way) < FACING {
        course.speed = 0.0;
    }
    Deed { activity: Activity::Travel, course, lasts: None }
}

fn swallow(turn: &mut Turn, who: Who, carcass: usize) -> Energy {
    let kind = &turn.book.kinds[who.species];
    let beats = kind.hunting.as_ref().map_or(1, |hunting| seconds(hunting.feed_seconds) / BEAT);
    let animal = turn.animal(who);
    // It also eats what it burns meanwhile, so that any meal comes to an end.
    let gain = share(animal.capacity, 1.0 / beats as f32) + animal.burn * BEAT;
    let Carcass { meat, species, .. } = &mut turn.state.carcasses[carcass];
    let mouthful = ((gain as f32 / kind.body.digestion) as Energy).min(*meat);
    *meat -= mouthful;
    let flesh = Food::Flesh(*species);
    life::digest(turn, who, flesh, mouthful);
    mouthful
}

/// Ends a meal whose meat is gone, or that it has tried too long to reach.
pub(super) fn review_meal(turn: &mut Turn, who: Who, meal: Meal) {
    let patience =
        turn.book.kinds[who.species].hunting.as_ref().map_or(0, |hunting| months(hunting.grace_months));
    let carcasses = &turn.state.carcasses;
    let meat = turn.scratch.find_carcass(carcasses, meal.carcass).map(|index| carcasses[index].meat);
    if meat.is_none_or(|meat| meat == 0) {
        leave_meal(turn, who, meal.ate && meat.is_some());
    } else if turn.now - meal.last_progress > patience {
        turn.animal(who).spurned = Some(meal.carcass);
        leave_meal(turn, who, false);
    }
}

#[inline]
pub(super) fn leave_meal(turn: &mut Turn, who: Who, complete: bool) {
    let Focus::Meal(meal) = turn.animal(who).focus else { return };
    turn.animal(who).focus = Focus::Nothing;
    turn.scratch.surveys[who.species].seats[who.index] = None;
    if meal.arrived {
        turn.report(who, EventKind::FeedEnded { carcass: meal.carcass, complete });
    }
}

pub(super) fn rot_carcasses(turn: &mut Turn) {
    let gone_if_before = turn.now - months(turn.book.settings.carcasses.last_months);
    for carcass in turn.state.carcasses.extract_if(.., |carcass| carcass.died < gone_if_before) {
        turn.state.ledger.lose(carcass.meat);
    }
}
