//! Each animal whose time has come senses and decides. This only reads the world, so any thread may do it.

use super::plan::{BatchDecisions, Claims, Decisions, Deed, Plan};
use super::{courtship, defence, feeding, fights, foraging, hunting, presences, remembering, steering};
use crate::mind::{self, Action, Coach, Intent};
use crate::senses::{Senses, Subject, Survey, Target};
use crate::state::{Focus, Individual, Now, Pace, State, Who};
use crate::units::chance::Purpose;
use crate::units::energy::Energy;
use crate::units::time::{BEAT, Tick};
use crate::units::{Activity, Motive};

const CHOICE: Purpose = Purpose::named("choice");
/// A calm animal thinks once in this many beats, staggered by id.
const CALM_BEATS: Tick = 5;
/// One that is walking to a plant thinks when it gets there, or after this many.
const WALKING_BEATS: Tick = 10;
/// One that is keeping to a plan thinks at least this often: on the move, and at rest.
const PLANNED_BEATS: [Tick; 2] = [6, 12];

pub(crate) fn decide(
    now: &Now,
    state: &State,
    survey: &Survey,
    coach: Option<&mut Coach>,
    out: &mut Decisions,
) {
    let batches = state.populations.iter().flat_map(|all| all.batch_ranges().map(move |batch| (all, batch)));
    out.batches.resize_with(batches.clone().count(), Default::default);
    let think_all = |(batch, out): (_, &mut BatchDecisions), mut coach: Option<&mut Coach>| {
        out.plans.clear();
        for me in survey.thinkers(now, state, batch, &mut out.thinkers) {
            if me.animal.activity != Activity::Distant {
                out.plans.push(think(&me, state, survey, coach.as_deref_mut(), &mut out.claims));
            }
        }
    };
    let jobs = batches.zip(&mut out.batches);
    match coach {
        // A coach takes notes, which must come in one order.
        Some(coach) => jobs.for_each(|job| think_all(job, Some(coach))),
        None => now.workers.each(jobs, |job| think_all(job, None)),
    }
    out.claims.clear();
    out.batches.iter_mut().for_each(|batch| out.claims.append(&mut batch.claims));
}

#[inline]
fn think(
    me: &Individual,
    state: &State,
    survey: &Survey,
    coach: Option<&mut Coach>,
    claims: &mut Claims,
) -> Plan {
    let (mut senses, mut memory) = (Senses::new(me, state, survey), me.animal.memory);
    let dice = &mut me.now.dice(CHOICE, me.id());
    let intent = mind::decide(&mut senses, &mut memory, state.brain.as_ref(), coach, dice);
    let target = senses.resolve(intent.object());
    let mut deed = deed_for(me, intent, target, state, survey, claims);
    if intent.pointer.follows_a_wall() {
        deed = steering::along_wall(me, deed, senses.resolve(intent.pointer).offset, intent.pace);
    }
    let deed = presences::keep_out(me, &state.presences, (target, intent.pace), deed);
    let deed = steering::keep_afloat(me, deed);
    feeding::plan_leaving(me, deed.focus, claims);
    Plan {
        index: me.index as u32,
        activity: deed.activity,
        motive: intent.motive,
        course: deed.course,
        focus: deed.focus,
        burn: burn(me, intent, deed.activity),
        think_in: beats_to_wait(me, intent, &deed).min(deed.course.beats),
        memory,
        finding: remembering::plan_finding(me, target, deed.activity, intent.motive),
    }
}

/// What is in reach is done, and anything else is travelled to.
#[inline]
fn deed_for(
    me: &Individual,
    intent: Intent,
    target: Target,
    state: &State,
    survey: &Survey,
    claims: &mut Claims,
) -> Deed {
    let offset = target.offset;
    let done = match (intent.action, target.subject) {
        (Action::Eat, Subject::Grass(spot)) => foraging::plan_grazing(me, spot, offset, claims),
        (Action::Eat, Subject::Tree(site)) => foraging::plan_browsing(me, site, offset, &state.woods, claims),
        (Action::Drink, Subject::Shore(spot)) => foraging::plan_drinking(me, spot, offset),
        (Action::Eat, Subject::Prey { species, index }) => {
            hunting::plan_pursuit(me, Who { species, index }, offset, intent.pace, state, claims)
        }
        (Action::Eat, Subject::Presence(id)) => presences::plan_attack(me, id, offset, intent.pace, claims),
        (Action::Eat, Subject::Carcass(carcass)) => {
            let seat = survey.species[me.who().species].seats.of(me.index);
            Some(feeding::plan_meal(me, &state.carcasses, carcass, seat, offset, claims))
        }
        (Action::Mate, Subject::Fellow(mate)) => courtship::plan_courting(me, mate, offset, claims),
        (Action::Fight, Subject::Fellow(rival)) => fights::plan_challenge(me, rival, offset, claims),
        (Action::Fight, Subject::Bearing) if intent.motive == Motive::Fear => defence::plan_stand(me, offset),
        (Action::Sleep, _) if me.animal.is_sleepy(me.kind, me.now.calendar.night) => {
            Some(Deed::still(Activity::Sleep))
        }
        (Action::Sleep, _) => Some(Deed::still(Activity::Rest)),
        _ => None,
    };
    done.unwrap_or_else(|| {
        steering::travel(me, intent, target).focused_on(foraging::focus_for(intent.action, target.subject))
    })
}

#[inline]
fn burn(me: &Individual, intent: Intent, activity: Activity) -> Energy {
    let upkeep = me.animal.upkeep;
    match &me.kind.sleeping {
        Some(sleeping) if activity == Activity::Sleep => (upkeep as f32 * sleeping.upkeep) as Energy,
        _ if intent.pace >= Pace::Run => (upkeep as f32 * me.kind.body.running_cost) as Energy,
        _ => upkeep,
    }
}

#[inline]
fn beats_to_wait(me: &Individual, intent: Intent, deed: &Deed) -> u8 {
    let now = me.now.tick;
    let beats = match (deed.lasts, intent.until) {
        (Some(ticks), _) => (ticks - 1) / BEAT,
        (None, Some(until)) => {
            ((until - now - 1) / BEAT).min(PLANNED_BEATS[usize::from(intent.pace == Pace::Still)] - 1)
        }
        (None, None)
            if intent.pace <= Pace::Walk && matches!(deed.focus, Focus::Grass(_) | Focus::Tree(_)) =>
        {
            WALKING_BEATS - 1
        }
        (None, None) => CALM_BEATS - 1 - (now / BEAT + Tick::from(me.id())) % CALM_BEATS,
    };
    beats.clamp(0, u8::MAX.into()) as u8
}
