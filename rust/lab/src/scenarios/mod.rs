//! Small staged situations that test one animal's controller, each with a goal and a time limit.
//!
//! ```
//! use weald_lab::scenarios::Scenario;
//!
//! let scenario = Scenario::find("water-behind-u/deer/2", Some(7))?;
//! assert!(scenario.play().passed);
//! assert!(!scenario.under("still")?.play().passed);
//! # Ok::<(), weald_lab::scenarios::ScenarioError>(())
//! ```

mod families;
mod judge;
mod layout;
mod stage;
#[cfg(test)]
mod tests;

pub use judge::{Judge, Outcome};

use crate::Minds;
use families::Family;
use layout::Layout;
use stage::Stage;
use std::sync::LazyLock;
use weald_sim::brain::Brain;
use weald_sim::{Id, Settings, TICKS_PER_SECOND, World};

const LEVELS: u8 = 3;

static PLANET: LazyLock<Settings> =
    LazyLock::new(|| Settings::built_in("planet@1").expect("the planet is built in"));

/// An unknown scenario or controller.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ScenarioError(String);

/// One family, staged for one of the planet's species at one level.
#[derive(Clone, Debug)]
pub struct Scenario {
    parts: NameParts,
    layout_seed: Option<u64>,
    layout: Layout,
    controller: Option<String>,
    brain: Option<Brain>,
}

/// What a scenario's name says.
#[derive(Clone, Copy, Debug)]
struct NameParts {
    family: &'static Family,
    species: &'static str,
    /// From 1.
    level: u8,
}

impl NameParts {
    fn all() -> impl Iterator<Item = Self> {
        families::all().flat_map(|family| {
            let suited = PLANET.species.iter().filter(|(name, kind)| (family.suits)(name, kind));
            suited
                .flat_map(move |(species, _)| (1..=LEVELS).map(move |level| Self { family, species, level }))
        })
    }

    fn name(&self) -> String {
        format!("{}/{}/{}", self.family.name, self.species, self.level)
    }

    fn words(&self) -> [String; 3] {
        [self.family.name.to_owned(), self.species.to_owned(), self.level.to_string()]
    }

    fn stage(self, layout_seed: Option<u64>) -> Scenario {
        let mut stage = Stage::new(self, layout_seed);
        (self.family.stage)(&mut stage);
        Scenario { parts: self, layout_seed, layout: Layout::of(stage), controller: None, brain: None }
    }
}

impl Scenario {
    /// Every scenario: in its base layout, or in a fresh variation of that for each seed.
    pub fn all(layout_seed: Option<u64>) -> impl Iterator<Item = Self> {
        NameParts::all().map(move |parts| parts.stage(layout_seed))
    }

    /// A name is a family, a species and a level, as in `water-behind-u/deer/2`.
    pub fn find(name: &str, layout_seed: Option<u64>) -> Result<Self, ScenarioError> {
        let parts = NameParts::all().find(|parts| parts.name() == name);
        parts
            .map(|parts| parts.stage(layout_seed))
            .ok_or_else(|| unknown(name, NameParts::all().map(|parts| parts.name())))
    }

    /// Those whose names have all the parts of any one filter, such as `cornered`, `deer` or `cornered/3`.
    /// With no filters, all.
    pub fn matching(filters: &[String], layout_seed: Option<u64>) -> Result<Vec<Self>, ScenarioError> {
        let fits = |parts: &NameParts, filter: &str| {
            filter.split('/').all(|part| parts.words().iter().any(|own| own == part))
        };
        if let Some(filter) =
            filters.iter().find(|filter| !NameParts::all().any(|parts| fits(&parts, filter)))
        {
            return Err(unknown(
                filter,
                NameParts::all().flat_map(|parts| parts.words().into_iter().chain([parts.name()])),
            ));
        }
        let chosen = NameParts::all()
            .filter(|parts| filters.is_empty() || filters.iter().any(|filter| fits(parts, filter)));
        Ok(chosen.map(|parts| parts.stage(layout_seed)).collect())
    }

    /// The same with another `mind.controller` for the subject's species. Other species keep theirs.
    pub fn under(self, controller: &str) -> Result<Self, ScenarioError> {
        self.driven_by(&Minds { controller: Some(controller.to_owned()), brain: None })
    }

    /// The same with a brain as well, if `minds` has one.
    pub fn driven_by(self, minds: &Minds) -> Result<Self, ScenarioError> {
        let scenario = self.unchecked(minds)?;
        scenario.settings().check().map_err(|fault| ScenarioError(fault.to_string()))?;
        Ok(scenario)
    }

    fn unchecked(self, minds: &Minds) -> Result<Self, ScenarioError> {
        let controller = minds.for_everyone().map_err(|fault| ScenarioError(fault.to_string()))?;
        Ok(Self { controller: controller.map(str::to_owned), brain: minds.brain.clone(), ..self })
    }

    pub fn name(&self) -> String {
        self.parts.name()
    }

    pub fn family(&self) -> &'static str {
        self.parts.family.name
    }

    pub fn species(&self) -> &'static str {
        self.parts.species
    }

    pub fn layout_seed(&self) -> Option<u64> {
        self.layout_seed
    }

    /// Tells layouts apart by their land, their suited and where everyone starts.
    pub fn layout_hash(&self) -> u64 {
        self.layout.hash()
    }

    /// From 1 to 5.
    pub fn difficulty(&self) -> u8 {
        self.parts.family.difficulty + self.parts.level - 1
    }

    /// The situation and the goal, in two sentences.
    pub fn goal(&self) -> String {
        let (situation, seconds) = (self.parts.family.situation, self.limit() / TICKS_PER_SECOND);
        format!("{situation} The {} must {}.", self.species(), judge::in_words(&self.layout.goal, seconds))
    }

    /// In ticks.
    pub fn limit(&self) -> u64 {
        self.layout.limit
    }

    /// The animal that is tested.
    pub fn subject(&self) -> Id {
        self.layout.subject()
    }

    /// An ordinary world at tick 0. Its logged commands place the animals in its first step.
    pub fn world(&self) -> World {
        self.layout.world(self.settings())
    }

    pub fn judge(&self) -> Judge {
        Judge::new(self.subject(), self.layout.goal.clone(), self.limit())
    }

    /// Runs it until it is decided.
    pub fn play(&self) -> Outcome {
        self.watch(|_| {})
    }

    /// The same, with a look at the world after every step.
    pub fn watch(&self, mut look: impl FnMut(&World)) -> Outcome {
        let (mut world, mut judge) = (self.world(), self.judge());
        loop {
            world.step();
            look(&world);
            if let Some(outcome) = judge.observe(&world) {
                return outcome;
            }
        }
    }

    fn settings(&self) -> Settings {
        let mut settings = self.layout.settings(self.name());
        if let Some((kind, controller)) =
            settings.species.get_mut(self.species()).zip(self.controller.clone())
        {
            kind.mind.controller = controller;
        }
        if let Some(brain) = &self.brain {
            settings.brain = brain.into();
        }
        settings
    }
}

#[cfg(feature = "train")]
impl Scenario {
    pub(crate) fn varied(&self, layout_seed: u64) -> Self {
        self.parts.stage(Some(layout_seed))
    }

    pub(crate) fn species_id(&self) -> weald_sim::SpeciesId {
        stage::species_id(self.species())
    }

    pub(crate) fn is_of_a_hunter(&self) -> bool {
        PLANET.species[self.species()].hunting.as_ref().is_some_and(|hunting| !hunting.prey.is_empty())
    }

    /// Plays a copy of [`Self::world`] until it is decided.
    pub(crate) fn play_coached(&self, mut world: World, coach: &mut weald_sim::brain::Coach) -> Outcome {
        let mut judge = self.judge();
        loop {
            world.step_coached(coach);
            if let Some(outcome) = judge.observe(&world) {
                return outcome;
            }
        }
    }
}

/// Plays them under one controller on every core, and gives their outcomes in order.
#[cfg(feature = "sweep")]
pub fn play_all(scenarios: &[Scenario], minds: &Minds) -> Result<Vec<Outcome>, ScenarioError> {
    use rayon::prelude::*;
    // Checking a world costs more than playing it, so the controller's name is checked only once.
    scenarios.first().map(|first| first.clone().driven_by(minds)).transpose()?;
    scenarios.par_iter().map(|scenario| Ok(scenario.clone().unchecked(minds)?.play())).collect()
}

fn unknown(name: &str, known: impl Iterator<Item = String>) -> ScenarioError {
    let shown: String = name.chars().take(64).collect();
    let likeness = known.map(|known| (strsim::jaro_winkler(&shown, &known), known));
    let nearest = likeness.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap_or_default();
    ScenarioError(format!("there is no scenario {shown:?}; did you mean `{}`?", nearest.1))
}
