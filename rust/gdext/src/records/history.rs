//! A world's past, the way to it, and a scenario's future.

use super::{Record, WealdSeries, record};
use crate::convert::{int, species_name};
use godot::prelude::*;
use weald_lab::scenarios::Scenario;
use weald_session::Scene;
use weald_session::history::{Collapse, Journey, Milestone, Report};

record! {
    /// A seek that is under way, from [method WealdWorld.read_seek].
    WealdSeek {
        /// The tick from which it set out.
        start: i64,
        /// The tick that it has reached.
        tick: i64,
        /// The tick that it is making for.
        target: i64,
    }
}

impl WealdSeek {
    pub fn of(journey: &Journey) -> Self {
        Self::default()
            .start(int(journey.start()))
            .tick(int(journey.world().tick()))
            .target(int(journey.target()))
    }
}

record! {
    /// A notable event in a world's history, from [method WealdWorld.read_milestones].
    WealdMilestone {
        /// When it happened.
        tick: i64,
        /// `extinction`, `crash`, `change` (of settings, or by a release), `high`, `low` or `drought`.
        kind: GString,
        /// The name of the species that it is about, or `""`.
        species: GString,
        /// One sentence that tells it.
        text: GString,
    }
}

impl WealdMilestone {
    pub fn of(world: &dyn Scene, milestone: &Milestone) -> Self {
        Self::default()
            .tick(int(milestone.tick))
            .kind(milestone.kind.name())
            .species(milestone.species.map_or("", |species| species_name(world, species)))
            .text(&milestone.text)
    }
}

record! {
    /// Why a species died out or crashed, as `weald why` tells it, from [method WealdWorld.read_post_mortems].
    WealdPostMortem {
        /// The name of the species.
        species: GString,
        /// Whether it died out.
        extinct: bool,
        /// When it died out, or reached its low.
        tick: i64,
        /// One sentence that says what happened.
        headline: GString,
        /// What the figures say of the cause.
        diagnosis: GString,
        /// When the decline began.
        decline_tick: i64,
        /// The tick from which to watch it again.
        replay_tick: i64,
        /// A table. Each row is a label, a figure before the decline and one during it.
        rows: Array<PackedStringArray>,
        /// The censuses round the decline.
        record: Option<Gd<WealdSeries>>,
    }
}

impl WealdPostMortem {
    pub fn of(world: &dyn Scene, report: &Report) -> Self {
        let rows: Array<PackedStringArray> = (report.rows().iter())
            .map(|row| PackedStringArray::from([&row.label, &row.before, &row.during].map(GString::from)))
            .collect();
        Self::default()
            .species(&report.species)
            .extinct(report.collapse == Collapse::Extinction)
            .tick(int(report.tick))
            .headline(&report.headline)
            .diagnosis(&report.diagnosis)
            .decline_tick(int(report.during.from_tick))
            .replay_tick(int(report.replay_tick))
            .rows(rows)
            .record(WealdSeries::of(world, &report.history.iter().collect::<Vec<_>>()).into_object())
    }
}

record! {
    /// A scenario and how it ends, from [method WealdScenario.read_trial].
    WealdTrial {
        /// The scenario's full name.
        name: GString,
        /// What its subject must do.
        goal: GString,
        /// From 1 to 5.
        difficulty: i64,
        /// The ticks that it is given.
        limit: i64,
        /// The id of the animal that is tested.
        subject: i64,
        /// Whether it succeeds.
        passed: bool,
        /// The tick of the verdict.
        decided: i64,
        /// Why the verdict is what it is.
        reason: GString,
    }
}

#[godot_api]
impl WealdTrial {
    /// A trial with the values of a dictionary like those of [method WealdScenario.describe], for a test or a mock-up.
    #[func]
    fn from_dictionary(fields: VarDictionary) -> Gd<Self> {
        Self::from_fields(&fields).into_object()
    }
}

impl WealdTrial {
    /// It plays the scenario to its verdict.
    pub fn of(scenario: Scenario) -> Self {
        let outcome = scenario.play();
        Self::default()
            .name(&scenario.name())
            .goal(&scenario.goal())
            .difficulty(scenario.difficulty())
            .limit(int(scenario.limit()))
            .subject(scenario.subject())
            .passed(outcome.passed)
            .decided(int(outcome.tick))
            .reason(&outcome.reason)
    }
}
