//! The written controller, one for all species: the first need that applies decides.

use super::{Action, Intent, Pace, Pointer, Senses};
use crate::random::Dice;
use crate::time::{BEAT, Tick, seconds};
use crate::{Activity, Motive};
use serde::{Deserialize, Serialize};

/// The young catch up when their mother is this far off.
const MOTHERS_SPREAD: f32 = 1.4;
/// A pack with no territory stays this close to the place that it is trying.
const PROSPECT_SPREAD: f32 = 4.0;
const MILLING_REST_SECONDS: f32 = 3.0;

/// What the controller keeps from one thought to the next.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// It keeps to `plan` until then.
    until: Tick,
    plan: Plan,
    bites_left: u32,
    chews_until: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
enum Plan {
    #[default]
    Stand,
    Stroll,
    Lie,
    Recover,
    ZigLeft,
    ZigRight,
}

pub(crate) fn decide(senses: &mut Senses, memory: &mut Memory, dice: &mut Dice) -> Intent {
    let urgent = flee(senses, memory, dice)
        .or_else(|| recover(senses, memory))
        .or_else(|| feed(senses))
        .or_else(|| hunt(senses))
        .or_else(|| graze(senses, memory, dice))
        .or_else(|| fight(senses))
        .or_else(|| drink(senses))
        .or_else(|| court(senses))
        .or_else(|| rejoin(senses, memory));
    urgent.unwrap_or_else(|| wander(senses, memory, dice))
}

fn go(pointer: Pointer, pace: Pace, action: Action, motive: Motive) -> Option<Intent> {
    Some(Intent { pointer, pace, action, motive, until: None })
}

fn flee(senses: &Senses, memory: &mut Memory, dice: &mut Dice) -> Option<Intent> {
    let fleeing = senses.instincts().fleeing.as_ref()?;
    let threat = senses.threat();
    let pace = if threat.is_some_and(|distance| distance <= fleeing.sprint_distance) {
        Pace::Sprint
    } else {
        Pace::Run
    };
    let zigging = matches!(memory.plan, Plan::ZigLeft | Plan::ZigRight);
    let mut pointer = Pointer::Ahead;
    if !zigging || senses.now() >= memory.until {
        threat?;
        let left = if zigging { memory.plan == Plan::ZigRight } else { dice.chance(0.5) };
        (memory.plan, pointer) =
            if left { (Plan::ZigLeft, Pointer::AwayLeft) } else { (Plan::ZigRight, Pointer::AwayRight) };
        // It can turn only on a beat; this picks the nearest one.
        memory.until = senses.now() + seconds(fleeing.zigzag_seconds) - BEAT / 2;
    }
    Some(Intent { pointer, pace, action: Action::None, motive: Motive::Fear, until: Some(memory.until) })
}

fn recover(senses: &Senses, memory: &mut Memory) -> Option<Intent> {
    if senses.is_milling() {
        (memory.plan, memory.until) = (Plan::Recover, senses.now() + seconds(MILLING_REST_SECONDS));
    }
    let resting = memory.plan == Plan::Recover && senses.now() < memory.until;
    go(Pointer::Ahead, Pace::Still, Action::None, Motive::Tired).filter(|_| resting)
}

fn feed(senses: &mut Senses) -> Option<Intent> {
    let hunting = senses.instincts().hunting.as_ref()?;
    if !senses.is_at_a_meal() && (senses.hunger() >= hunting.feed_below_hunger || senses.is_in_a_chase()) {
        return None;
    }
    senses.carcass()?;
    go(Pointer::Food, Pace::Trot, Action::Eat, Motive::Hunger)
}

fn hunt(senses: &mut Senses) -> Option<Intent> {
    let hunting = senses.instincts().hunting.as_ref()?;
    if senses.is_tired() {
        return go(Pointer::Ahead, Pace::Still, Action::Sleep, Motive::Tired);
    }
    if !senses.is_in_a_chase() && (senses.hunger() >= hunting.below_hunger || !senses.is_weaned()) {
        return None;
    }
    let close = senses.prey()? <= hunting.chase_distance || senses.is_in_a_chase();
    go(Pointer::Food, if close { Pace::Sprint } else { Pace::Trot }, Action::Eat, Motive::Hunger)
}

fn graze(senses: &mut Senses, memory: &mut Memory, dice: &mut Dice) -> Option<Intent> {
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
    if senses.grass().is_some() {
        return go(Pointer::Food, Pace::Walk, Action::Eat, Motive::Hunger);
    }
    // With nothing worth eating here, it moves on.
    memory.bites_left = 0;
    go(Pointer::Ahead, Pace::Walk, Action::None, Motive::Hunger)
}

fn fight(senses: &mut Senses) -> Option<Intent> {
    senses.rival()?;
    go(Pointer::Rival, Pace::Run, Action::Fight, Motive::Rival)
}

fn drink(senses: &mut Senses) -> Option<Intent> {
    if !senses.is_thirsty() {
        return None;
    }
    senses.water()?;
    go(Pointer::Water, Pace::Walk, Action::Drink, Motive::Thirst)
}

fn court(senses: &mut Senses) -> Option<Intent> {
    senses.mate()?;
    go(Pointer::Mate, Pace::Trot, Action::Mate, Motive::Courtship)
}

fn rejoin(senses: &mut Senses, memory: &Memory) -> Option<Intent> {
    let (instincts, was) = (senses.instincts(), senses.motive());
    let close_up = |pointer, distance: f32, spread: f32, motive| {
        // Once on its way it goes well inside, or it would stop and start at the boundary.
        let limit = if was == motive { spread * 0.4 } else { spread };
        let pace = if distance > spread * 2.0 { Pace::Trot } else { Pace::Walk };
        go(pointer, pace, Action::None, motive).filter(|_| distance > limit)
    };
    if let Some(distance) = senses.mother() {
        return close_up(Pointer::Group, distance, MOTHERS_SPREAD, Motive::Mother);
    }
    if let Some(pack) = &instincts.pack {
        if let Some(distance) = senses.leader() {
            return close_up(Pointer::Group, distance, pack.spread, Motive::Company);
        }
        let (spread, motive) = match senses.has_territory() {
            true => (pack.territory_spacing / 2.0, Motive::Home),
            false => (PROSPECT_SPREAD, Motive::NewGround),
        };
        return close_up(Pointer::Home, senses.home()?, spread, motive);
    }
    // It looks up at its herd between one pastime and the next.
    let herd = instincts.herd.as_ref().filter(|_| !is_passing_time(senses, memory))?;
    close_up(Pointer::Group, senses.herd()?, herd.spread, Motive::Company)
}

fn is_passing_time(senses: &Senses, memory: &Memory) -> bool {
    matches!(senses.motive(), Motive::Content | Motive::Sleep) && senses.now() < memory.until
}

fn wander(senses: &Senses, memory: &mut Memory, dice: &mut Dice) -> Intent {
    use Pointer::{Ahead, Back, HalfLeft, HalfRight, Left, Right};
    const TURNS: [Pointer; 12] = [
        Ahead, Ahead, Ahead, HalfLeft, HalfLeft, HalfLeft, HalfRight, HalfRight, HalfRight, Left, Right, Back,
    ];

    let mut pointer = Ahead;
    if !is_passing_time(senses, memory) {
        let life = &senses.instincts().life;
        let (plan, least, most) =
            if dice.chance(if senses.is_night() { life.rest_by_night } else { life.rest_by_day }) {
                (Plan::Lie, 8.0, 16.0)
            } else if dice.chance(0.45) {
                (Plan::Stand, 2.0, 5.0)
            } else {
                pointer = TURNS[dice.below(TURNS.len() as u32) as usize];
                (Plan::Stroll, 2.5, 6.0)
            };
        (memory.plan, memory.until) = (plan, senses.now() + seconds(dice.between(least, most)));
    }
    let (pace, action, motive) = match memory.plan {
        Plan::Stroll => (Pace::Stroll, Action::None, Motive::Content),
        Plan::Lie => (Pace::Still, Action::Sleep, Motive::Sleep),
        _ => (Pace::Still, Action::None, Motive::Content),
    };
    Intent { pointer, pace, action, motive, until: Some(memory.until) }
}
