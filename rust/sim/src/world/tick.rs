//! The whole order of a tick.

use crate::coarse::{self, distant, shepherding};
use crate::mind::Coach;
use crate::senses::Survey;
use crate::state::{Now, Rulebook, State, Who};
use crate::systems::death::Deaths;
use crate::systems::lunging::Conditions;
use crate::systems::plan::Decisions;
use crate::systems::*;
use crate::units::Event;
use crate::units::time::BEAT;

/// What the steps of a beat hand to each other. No result outlives the beat, so it is neither saved nor hashed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace {
    pub survey: Survey,
    decisions: Decisions,
    due: Vec<Who>,
    a_month_older: Vec<Who>,
    deaths: Deaths,
    /// A patch that was too full to unfold.
    pub too_full: Option<usize>,
}

pub(super) fn play(
    now: &Now,
    state: &mut State,
    workspace: &mut Workspace,
    coach: Option<&mut Coach>,
    events: &mut Vec<Event>,
) {
    if now.tick % BEAT == 1 {
        beat(now, state, workspace, coach, events);
    }
    movement::advance(now, &mut state.populations);
}

#[rustfmt::skip]
fn beat(now: &Now, state: &mut State, workspace: &mut Workspace, coach: Option<&mut Coach>, events: &mut Vec<Event>) {
    let Workspace { survey, decisions, due, a_month_older, deaths, too_full } = workspace;

    // The land.
    let sun = sunlight::shine(now, &mut state.weather, &mut state.pasture);
    trees::grow(now, sun, &mut state.woods, &mut state.pasture);
    lichen::grow(now, sun, &mut state.lichen);
    snow::fall(now, &mut state.snow);
    death::rot_carcasses(now, &mut state.carcasses, &mut state.ledger);
    coarse::pass(now, state, too_full, events);
    movement::keep_in_map_order(now, &mut state.populations);

    // Sense and decide.
    hunting::tire(now, &state.chases, &mut state.populations);
    feeding::end_meals(now, &state.carcasses, &mut state.populations, events);
    survey.take(now, state);
    acting::startle(now, survey, &mut state.populations);
    deciding::decide(now, state, survey, coach, decisions);

    // Resolve.
    acting::take_up_plans(now, decisions, &mut state.populations);
    let (claims, State { populations, pasture, woods, lichen, weather, chases, carcasses, counters, .. }) = (&decisions.claims, &mut *state);
    foraging::graze(now, &claims.grass, populations, pasture, lichen);
    foraging::browse(now, &claims.leaves, populations, woods);
    feeding::eat(now, &claims.meals, populations, carcasses, events);
    search_image::learn(now, &claims.meals, carcasses, populations);
    hunting::chase(now, &claims.pursuits, &Conditions { survey, pasture, weather }, populations, chases, deaths, events);
    defence::wind(now, chases, populations);
    hunting::end_stalled_chases(now, chases, events);
    teamwork::lame_the_bitten(now, &chases.ended, populations);
    courtship::court(now, &claims.courtships, survey, populations, counters, events);
    inbreeding::record_sires(now, &claims.courtships, populations);
    evolution::record_sires(now, &claims.courtships, populations);
    fights::fight(now, &claims.challenges, populations, events);
    presences::bite(&claims.bites, &mut state.presences);

    // Life.
    distant::live(now, state, deaths, events);
    let State { populations, counters, far, snow, .. } = &mut *state;
    disease::spread(now, survey, populations, deaths);
    checkups::call(now, populations, due);
    death::succumb(now, due, populations, deaths);
    ageing::pass_month(now, due, populations, deaths, a_month_older);
    winter::chill(now, snow, a_month_older, populations);
    births::carry_young(now, a_month_older, populations);
    herds::regroup(now, a_month_older, survey, populations, counters);
    shelter::allot(now, a_month_older, survey, populations);
    packs::pass_month(now, a_month_older, populations, counters, events);
    territories::scout(now, a_month_older, populations);
    territories::claim_ground(now, populations, events);
    nursing::nurse(now, due, populations);
    births::give_birth(now, due, populations, counters, events);
    evolution::pass_on(now, events, populations);
    inbreeding::record_births(now, events, populations);
    inbreeding::take_toll(now, a_month_older, populations, deaths);
    inbreeding::forget_distant_ancestors(now, populations);
    shepherding::adopt_the_newborn(now, events, populations, &mut far.lines);
    checkups::book_the_next(now, due, populations);
    lay_to_rest(now, deaths, state, events);

    // Make ready to move.
    separation::keep_apart(now, survey, &mut state.populations);
}

/// What a mechanism keeps in the state comes and goes with its table.
pub(super) fn fit_to_settings(book: &Rulebook, state: &mut State) {
    lichen::fit_to_settings(book, &mut state.lichen);
    snow::fit_to_settings(book, &mut state.snow);
    shelter::fit_to_settings(book, &mut state.populations);
    search_image::fit_to_settings(book, &mut state.populations);
    evolution::fit_to_settings(book, &mut state.populations);
    disease::fit_to_settings(book, &mut state.populations);
    inbreeding::fit_to_settings(book, &mut state.populations);
}

/// The last steps of life, which a command that removes an animal takes too.
pub(super) fn lay_to_rest(now: &Now, deaths: &mut Deaths, state: &mut State, events: &mut Vec<Event>) {
    let State { populations, chases, carcasses, ledger, far, .. } = state;
    death::report_the_dead(now, deaths, populations, chases, events);
    death::leave_carcasses(now, deaths, populations, carcasses, ledger);
    death::remove_the_dead(now, deaths, populations, far, events);
}
