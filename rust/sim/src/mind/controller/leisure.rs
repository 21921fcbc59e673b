//! What an animal does when no need has an object: keep up with its family, sleep, search, or pass the time.

use super::timing::DOZE_SECONDS;
use super::{Action, Intent, Need, Notes, Pace, Pointer, Routine, Senses, any_turn, go, needs, shelter};
use crate::units::Motive;
use crate::units::chance::{Chance, Dice};
use crate::units::time::seconds;

/// The young catch up when their mother is this far off.
pub(crate) const MOTHERS_SPREAD: f32 = 1.4;
/// The young, and a leader with nothing else to do, keep this near to their places at a den.
const DEN_SPREAD: f32 = 1.0;
/// How long a searcher holds a direction.
pub(super) const LEG_SECONDS: (f32, f32) = (3.0, 6.0);
/// What an open way, and one straight on, are worth to a searcher, beside a crumb's spacing of new ground.
const OPEN: f32 = 2.0;
const ONWARD: f32 = 0.4;

pub(super) fn wander(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Intent {
    let (route, now) = (memory.route, senses.now());
    let reachable = |intent: &Intent| !route.has_given_up_on(intent, now);
    let mother = senses.mother().filter(|_| !senses.has_group_strayed());
    let follow = match mother {
        _ if senses.lives_in_a_den() => keep_to_den(senses),
        Some(distance) => close_up(senses, Pointer::Group, distance, MOTHERS_SPREAD, Motive::Mother),
        None => shelter::keep_near(senses, memory).or_else(|| keep_to_pack(senses, memory)),
    };
    let intent = follow.filter(reachable).or_else(|| sleep(senses)).or_else(|| {
        mother.is_none().then_some(())?;
        search(senses, memory, dice).or_else(|| rejoin_herd(senses, memory).filter(reachable))
    });
    intent.unwrap_or_else(|| pass_time(senses, memory, dice))
}

pub(super) fn close_up(
    senses: &Senses,
    pointer: Pointer,
    distance: f32,
    spread: f32,
    motive: Motive,
) -> Option<Intent> {
    // Once on its way it goes well inside, or it would stop and start at the boundary.
    let limit = if senses.motive() == motive { spread * 0.4 } else { spread };
    let pace = if distance > spread * 2.0 { Pace::Trot } else { Pace::Walk };
    go(pointer, pace, Action::None, motive).filter(|_| distance > limit)
}

fn keep_to_pack(senses: &mut Senses, memory: &Notes) -> Option<Intent> {
    let pack = senses.instincts().pack.as_ref()?;
    if let Some(distance) = senses.leader() {
        return close_up(senses, Pointer::Group, distance, pack.spread, Motive::Company);
    }
    if senses.den().is_some() {
        return keep_to_den(senses);
    }
    // A leader leaves home for water, or for food that it knows of.
    if senses.instincts().wayfinding.is_some()
        && (senses.is_thirsty() || needs::return_to_food(senses, memory).is_some())
    {
        return None;
    }
    let motive = if senses.has_territory() { Motive::Home } else { Motive::NewGround };
    let distance = senses.home()?;
    close_up(senses, Pointer::Home, distance, senses.home_range(), motive)
}

fn keep_to_den(senses: &mut Senses) -> Option<Intent> {
    let distance = senses.den()?;
    close_up(senses, Pointer::Home, distance, DEN_SPREAD, Motive::Home)
}

/// It looks up at its herd between one pastime and the next.
fn rejoin_herd(senses: &mut Senses, memory: &Notes) -> Option<Intent> {
    let herd = senses.instincts().herd.as_ref().filter(|_| !is_passing_time(senses, memory))?;
    let distance = senses.shelter().is_none().then(|| senses.herd())??;
    close_up(senses, Pointer::Group, distance, herd.spread, Motive::Company)
}

fn sleep(senses: &Senses) -> Option<Intent> {
    needs::would_rather_sleep(senses).then(|| Intent {
        pointer: Pointer::Ahead,
        pace: Pace::Still,
        action: Action::Sleep,
        motive: Motive::Sleep,
        until: Some(senses.now() + seconds(DOZE_SECONDS)),
    })
}

/// It makes for the last food that it knew, or else for open ground away from its own crumbs.
fn search(senses: &mut Senses, memory: &mut Notes, dice: &mut Dice) -> Option<Intent> {
    senses.instincts().wayfinding.as_ref()?;
    let motive = senses.instincts().character.needs.iter().find_map(|need| match need {
        Need::Thirst if senses.is_thirsty() => Some(Motive::Thirst),
        Need::Mate if senses.wants_a_mate() => Some(Motive::Courtship),
        Need::Food if needs::wants_food(senses, memory) => Some(Motive::Hunger),
        _ => None,
    })?;
    if motive == Motive::Hunger
        && let Some(back) = needs::return_to_food(senses, memory)
    {
        return Some(back);
    }
    let mut pointer = Pointer::Ahead;
    if memory.routine != Routine::Search || senses.now() >= memory.until {
        use Pointer::{Ahead, Back, HalfLeft, HalfRight, Left, Right};
        let reach = senses.ray_reach();
        let promises = [Ahead, HalfLeft, HalfRight, Left, Right, Back].map(|pointer| {
            let way = senses.way(pointer);
            let open = senses.ray(way * reach).map_or(1.0, |free| free / reach);
            // Ground behind a wall is always new, so only an open way earns its novelty.
            let onward = ONWARD * way.dot(senses.way(Ahead));
            (open * open * (OPEN + senses.novelty(way) + onward) + dice.between(0.0, 0.3), pointer)
        });
        pointer = promises.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?.1;
        let lasts = seconds(dice.between(LEG_SECONDS.0, LEG_SECONDS.1));
        (memory.routine, memory.until) = (Routine::Search, senses.now() + lasts);
    }
    Some(Intent { pointer, pace: Pace::Walk, action: Action::None, motive, until: Some(memory.until) })
}

fn is_passing_time(senses: &Senses, memory: &Notes) -> bool {
    matches!(senses.motive(), Motive::Content | Motive::Sleep) && senses.now() < memory.until
}

/// The least and the most that a pastime lasts.
pub(super) fn pastime_seconds(routine: Routine) -> (f32, f32) {
    match routine {
        Routine::Lie => (8.0, 16.0),
        Routine::Stroll => (2.5, 6.0),
        _ => (2.0, 5.0),
    }
}

fn pass_time(senses: &Senses, memory: &mut Notes, dice: &mut Dice) -> Intent {
    let mut pointer = Pointer::Ahead;
    if !is_passing_time(senses, memory) {
        let life = &senses.instincts().life;
        let routine = if dice.chance(if senses.is_night() { life.rest_by_night } else { life.rest_by_day }) {
            Routine::Lie
        } else if dice.chance(0.45) {
            Routine::Stand
        } else {
            pointer = any_turn(dice);
            Routine::Stroll
        };
        let (least, most) = pastime_seconds(routine);
        (memory.routine, memory.until) = (routine, senses.now() + seconds(dice.between(least, most)));
    }
    let (pace, action, motive) = match memory.routine {
        Routine::Stroll => (Pace::Stroll, Action::None, Motive::Content),
        Routine::Lie => (Pace::Still, Action::Sleep, Motive::Sleep),
        _ => (Pace::Still, Action::None, Motive::Content),
    };
    Intent { pointer, pace, action, motive, until: Some(memory.until) }
}
