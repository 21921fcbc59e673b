//! Lessons: a student predicts, watches a world, changes it, compares the two runs and explains them.
//!
//! A [`Lesson`] is read from a file, which `docs/reference/lessons.md` describes. An [`Attempt`] leads one student
//! through it on a [`Session`](crate::Session), a [`Page`] at a time, and ends in a file to hand in. A [`Class`]
//! gathers those files.

mod attempt;
mod chart;
mod cycles;
mod figure;
mod finding;
mod hand_in;
mod measure;
mod page;
mod reading;
mod runs;

pub use attempt::Attempt;
pub use chart::{Chart, Role, Series};
pub use hand_in::{Answer, Class, Student};
pub use page::Page;

use crate::{Refusal, packing};
use figure::Figure;
use finding::Finding;
use measure::{Measure, Trait};
use runs::Run;
use serde::Deserialize;
use weald_sim::{Schedule, Settings, SpeciesId};

const BUILT_IN: &[(&str, &str)] = &[
    ("st-matthew", include_str!("../../lessons/st-matthew.toml")),
    ("boreal", include_str!("../../lessons/boreal.toml")),
    ("isle-royale", include_str!("../../lessons/isle-royale.toml")),
    ("yellowstone", include_str!("../../lessons/yellowstone.toml")),
    ("selection", include_str!("../../lessons/selection.toml")),
];
/// Begins a lesson that is packed into a link. No name of a built-in lesson does.
const PACKED: &str = "1.";

/// A lesson file that has been read and checked.
#[derive(Clone, Debug)]
pub struct Lesson {
    source: String,
    title: String,
    summary: String,
    first_year: i32,
    seeds: Vec<u64>,
    world: Settings,
    records: Vec<Landmarks>,
    /// Each needs only those before it.
    figures: Vec<(String, Figure)>,
    steps: Vec<Step>,
}

/// What a step asks of the student.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    Read,
    Predict,
    Watch,
    Intervene,
    Compare,
    Explain,
    /// The page that follows every lesson's last step.
    #[serde(skip)]
    HandIn,
}

impl Kind {
    /// As a lesson file has it.
    pub fn name(self) -> &'static str {
        ["read", "predict", "watch", "intervene", "compare", "explain", "hand_in"][self as usize]
    }
}

#[derive(Clone, Debug)]
struct Step {
    kind: Kind,
    title: String,
    text: String,
    question: Option<Question>,
    task: Option<Task>,
    charts: Vec<Subject>,
    findings: Vec<Finding>,
}

#[derive(Clone, Debug)]
struct Question {
    text: String,
    /// What findings call the answer.
    name: Option<String>,
    /// With none, the answer is typed.
    choices: Vec<String>,
    wants_number: bool,
}

#[derive(Clone, Debug)]
enum Task {
    Watch {
        run: Run,
        until: i32,
    },
    /// There is a schedule for each of the question's choices.
    Intervene {
        year: i32,
        schedules: Vec<Schedule>,
    },
}

/// What a chart shows.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Subject {
    Measure(Measure),
    Histogram(SpeciesId, Trait),
    /// One of the lesson's records, on axes of its own.
    Record(usize),
}

/// Published figures.
#[derive(Clone, Debug)]
struct Landmarks {
    /// The measure on whose chart they are drawn, if they have no chart of their own.
    of: Option<Measure>,
    title: String,
    source: String,
    divided_by: f64,
    /// By year, earliest first.
    values: Vec<(i32, f64)>,
}

impl Lesson {
    /// In bytes.
    pub const LARGEST_FILE: u64 = 500_000;

    /// The lessons that come with Weald, in the order in which to offer them.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A built-in lesson by its name, or any lesson by its [`link`](Self::link).
    pub fn named(name: &str) -> Result<Self, Refusal> {
        if let Some(packed) = name.strip_prefix(PACKED) {
            let bytes = packing::unpack(packed, Self::LARGEST_FILE as usize);
            let damaged = || Refusal::new("the lesson in this link is damaged or cut short");
            return Self::from_file_bytes(&bytes.ok_or_else(damaged)?);
        }
        let Some((_, source)) = BUILT_IN.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)) else {
            let (name, known) =
                (reading::excerpt(name), Self::built_in_names().collect::<Vec<_>>().join(", "));
            return Err(Refusal::new(format!(
                "there is no lesson `{name}`; the built-in lessons are: {known}"
            )));
        };
        Self::from_file_bytes(source.as_bytes())
    }

    /// A refusal names the line that is wrong.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, Refusal> {
        reading::read(bytes)
    }

    /// Whether a TOML file is meant as a lesson, and not as a world. It may still be wrong.
    pub fn is_meant(bytes: &[u8]) -> bool {
        reading::is_meant(bytes)
    }

    /// What follows `#lesson=` in an address: the name of a built-in lesson, or else the whole lesson, packed.
    pub fn link(&self) -> String {
        match BUILT_IN.iter().find(|(_, source)| source.lines().eq(self.source.lines())) {
            Some((name, _)) => (*name).to_owned(),
            None => [PACKED, &packing::pack(self.source.as_bytes())].concat(),
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The year in whose April its world begins.
    pub fn first_year(&self) -> i32 {
        self.first_year
    }

    /// The seed for a student who has drawn this number: one of the lesson's own, or else the number itself.
    pub fn seed_for(&self, number: u64) -> u64 {
        let place = number.saturating_sub(1).checked_rem(self.seeds.len() as u64);
        place.map_or(number, |place| self.seeds[place as usize])
    }

    /// How many interventions a student can choose from.
    pub fn options(&self) -> usize {
        let question = self.intervention().and_then(|(step, _)| self.steps[step].question.as_ref());
        question.map_or(0, |question| question.choices.len())
    }

    /// The first tick of a year's April.
    fn tick_of(&self, year: i32) -> u64 {
        u64::try_from(year - self.first_year).unwrap_or(0) * self.world.tempo().ticks_per_year()
    }

    /// The last step up to `step` that watches a run, and the year that it reaches.
    fn watched(&self, run: Run, step: usize) -> Option<(usize, i32)> {
        self.steps.iter().enumerate().take(step + 1).rev().find_map(|(place, step)| match step.task {
            Some(Task::Watch { run: its, until }) if its == run => Some((place, until)),
            _ => None,
        })
    }

    /// The step at which the student intervenes, and the year.
    fn intervention(&self) -> Option<(usize, i32)> {
        self.steps.iter().enumerate().find_map(|(place, step)| match step.task {
            Some(Task::Intervene { year, .. }) => Some((place, year)),
            _ => None,
        })
    }

    /// All that any step charts, in the order in which they first do.
    fn subjects(&self) -> Vec<Subject> {
        let mut all = Vec::new();
        for subject in self.steps.iter().flat_map(|step| &step.charts) {
            if !all.contains(subject) {
                all.push(*subject);
            }
        }
        all
    }
}
