//! Lets each animal whose time has come sense, decide and act.

use super::steering::{self, Deed};
use super::{Turn, Who, breeding, feeding, foraging, foresight, hunting, life, packs, remembering, tiers};
use crate::Activity;
use crate::energy::Energy;
use crate::grid::set_bits;
use crate::mind::{Action, Intent, Pace, Senses, Subject, Surroundings, Target, decide};
use crate::state::{Focus, LANES, State};
use crate::time::{BEAT, Tick};

/// A calm animal thinks once in this many beats, staggered by id.
const CALM_BEATS: Tick = 5;
/// One that is keeping to a plan thinks at least this often: on the move, and at rest.
const PLANNED_BEATS: [Tick; 2] = [6, 12];
/// Leaving a circle of this radius counts as getting somewhere.
const MILLING_RADIUS: f32 = 0.7;

pub(super) fn think_and_act(turn: &mut Turn) {
    for species in 0..turn.state.populations.len() {
        let count = turn.state.populations[species].len();
        foresight::list_thinkers(turn, species);
        for block in 0..count.div_ceil(LANES) {
            let mut due = 0;
            for (lane, beats) in
                turn.state.populations[species].bodies.blocks[block].think_in.iter_mut().enumerate()
            {
                due |= u32::from(*beats == 0) << lane;
                *beats = beats.saturating_sub(1);
            }
            for index in set_bits(due).map(|lane| block * LANES + lane).take_while(|&index| index < count) {
                foresight::look_ahead(turn, Who { species, index });
                think(turn, Who { species, index });
            }
        }
    }
}

fn think(turn: &mut Turn, who: Who) {
    if turn.animal(who).dead || !life::live(turn, who) {
        return;
    }
    if turn.animal(who).activity == Activity::Distant {
        return tiers::distant::get_by(turn, who);
    }
    note_headway(turn, who);
    review_focus(turn, who);
    let mut memory = turn.animal(who).memory;
    let State { populations, pasture, woods, carcasses, whims, brain, .. } = turn.state;
    let surroundings = Surroundings { now: turn.now, populations, pasture, woods, carcasses };
    let mut senses = Senses::new(surroundings, turn.book, turn.scratch, who.species, who.index);
    let intent =
        decide(&mut senses, &mut memory, brain.as_ref(), turn.coach.as_deref_mut(), &mut whims[who.species]);
    let target = senses.resolve(intent.object());
    let wall = intent.pointer.follows_a_wall().then(|| match intent.object() == intent.pointer {
        true => target.offset,
        false => senses.resolve(intent.pointer).offset,
    });
    turn.animal(who).memory = memory;
    let mut deed = act(turn, who, intent, target);
    if let Some(direction) = wall {
        deed = steering::along_wall(turn, who, deed, direction, intent.pace);
    }
    carry_out(turn, who, intent, deed);
    remembering::remember(turn, who, target, deed.activity);
}

fn note_headway(turn: &mut Turn, who: Who) {
    let (position, now, space) = (turn.position(who), turn.now, turn.book.terrain.space);
    let moving = turn.population(who).bodies.speed(who.index) > 0.0;
    let animal = turn.animal(who);
    if !matches!(animal.activity, Activity::Wander | Activity::Travel | Activity::Stalk)
        || (moving
            && space.offset(animal.anchor.0, position).length_squared() > MILLING_RADIUS * MILLING_RADIUS)
    {
        animal.anchor = (position, now);
    }
}

/// Drops a focus on something that is gone.
fn review_focus(turn: &mut Turn, who: Who) {
    match turn.animal(who).focus {
        Focus::Quarry(_, prey) => hunting::review_chase(turn, who, prey),
        Focus::Meal(meal) => feeding::review_meal(turn, who, meal),
        Focus::Nothing | Focus::Grass(_) | Focus::Tree(_) | Focus::Water(_) => {}
    }
}

fn act(turn: &mut Turn, who: Who, intent: Intent, target: Target) -> Deed {
    if !matches!((intent.action, target.subject), (Action::Eat, Subject::Carcass(_))) {
        feeding::leave_meal(turn, who, false);
        turn.animal(who).focus = Focus::Nothing;
    }
    let done = match (intent.action, target.subject) {
        (Action::Eat, Subject::Grass(spot)) => foraging::graze(turn, who, spot, target.offset),
        (Action::Eat, Subject::Tree(site)) => foraging::browse(turn, who, site, target.offset),
        (Action::Drink, Subject::Shore(spot)) => foraging::drink(turn, who, spot, target.offset),
        (Action::Eat, Subject::Prey { species, index }) => {
            hunting::pursue(turn, who, Who { species, index }, target.offset, intent.pace)
        }
        (Action::Eat, Subject::Carcass(carcass)) => feeding::attend(turn, who, carcass, target.offset),
        (Action::Mate, Subject::Fellow(index)) => breeding::court(turn, who, index, target.offset),
        (Action::Fight, Subject::Fellow(index)) => packs::fight(turn, who, index, target.offset),
        (Action::Sleep, _) => {
            let (kind, night) = (&turn.book.kinds[who.species], turn.scratch.night);
            Some(Deed::still(if turn.animal(who).is_sleepy(kind, night) {
                Activity::Sleep
            } else {
                Activity::Rest
            }))
        }
        _ => None,
    };
    done.unwrap_or_else(|| steering::travel(turn, who, intent, target))
}

fn carry_out(turn: &mut Turn, who: Who, intent: Intent, deed: Deed) {
    let (now, id, kind) = (turn.now, turn.id(who), &turn.book.kinds[who.species]);
    let animal = turn.animal(who);
    (animal.activity, animal.motive) = (deed.activity, intent.motive);
    animal.burn = match &kind.sleeping {
        Some(sleeping) if deed.activity == Activity::Sleep => {
            (animal.upkeep as f32 * sleeping.upkeep) as Energy
        }
        _ if intent.pace >= Pace::Run => (animal.upkeep as f32 * kind.body.running_cost) as Energy,
        _ => animal.upkeep,
    };
    let wait = match (deed.lasts, intent.until) {
        (Some(ticks), _) => (ticks - 1) / BEAT,
        (None, Some(until)) => {
            ((until - now - 1) / BEAT).min(PLANNED_BEATS[usize::from(intent.pace == Pace::Still)] - 1)
        }
        (None, None) => CALM_BEATS - 1 - (now / BEAT + Tick::from(id)) % CALM_BEATS,
    };
    let bodies = &mut turn.population(who).bodies;
    bodies.steer(who.index, deed.course);
    bodies.think_in(who.index, wait.clamp(0, 255) as u8);
}
