//! What a sweep is to run.

use super::{CONTROL, Combinations, Run, Save, ScheduleFile, StopRule, Treatment};
use crate::error::{LabError, refused};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use weald_sim::{Settings, Tempo};
use xxhash_rust::xxh3::xxh3_128;

pub const MOST_RUNS: usize = 100_000;

/// A setting and the values that it takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    pub key: String,
    pub values: Vec<String>,
}

/// A sweep as its user put it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// The name or the path by which `weald run` finds the world.
    pub world: String,
    /// Settings that are the same in every run.
    pub changes: Vec<(String, String)>,
    /// The brain file that the change to `brain` came from. Commands name it in place of that change.
    pub brain: Option<String>,
    pub axes: Vec<Axis>,
    pub ticks: u64,
    /// See [`Measures`](crate::measures::Measures).
    pub settling_ticks: u64,
}

/// The optional parts of a sweep.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Extras {
    /// Each is run in every cell of the request's grid, and they change slower than any axis.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combinations: Option<Combinations>,
    /// A run ends as soon as any of them is met.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub stop_rules: Vec<StopRule>,
    /// With a save, the plan's world is that save's settings, and changes are made to the living world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub save: Option<Save>,
    /// Every run follows these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub schedules: Vec<ScheduleFile>,
    /// With any of these the sweep is a comparison. Its cells are a control, and then each of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub treatments: Vec<Treatment>,
}

/// One seed in one cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Job {
    /// From 0, with the last axis changing fastest.
    pub cell: usize,
    #[serde(with = "as_text")]
    pub seed: u64,
}

/// Every `of`th run, from run `number`. Shard 0 is another name for the last, so that shards can
/// be numbered from 0 or from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub number: usize,
    pub of: std::num::NonZeroUsize,
}

/// A request whose every cell has been checked.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) request: Request,
    pub(super) extras: Extras,
    /// The world before the request's changes.
    pub(super) world: Settings,
    pub(super) seeds: BTreeSet<u64>,
    cells: Vec<Settings>,
}

impl Plan {
    pub fn new(world: Settings, request: Request, seeds: BTreeSet<u64>) -> Result<Self, LabError> {
        Self::with_extras(world, request, Extras::default(), seeds)
    }

    pub fn with_extras(
        world: Settings,
        request: Request,
        extras: Extras,
        seeds: BTreeSet<u64>,
    ) -> Result<Self, LabError> {
        let plan = Self::allowing_repeats(world, request, extras, seeds)?;
        if !plan.is_a_comparison() {
            plan.refuse_repeats()?;
        }
        plan.check_every_start()?;
        Ok(plan)
    }

    /// A stored sweep must open even if it has the same cell twice.
    pub(super) fn allowing_repeats(
        world: Settings,
        request: Request,
        extras: Extras,
        seeds: BTreeSet<u64>,
    ) -> Result<Self, LabError> {
        let rows =
            extras.combinations.as_ref().map_or(1 + extras.treatments.len(), |chosen| chosen.rows.len());
        let cells = request.axes.iter().fold(rows, |cells, axis| cells.saturating_mul(axis.values.len()));
        if !(1..=MOST_RUNS).contains(&cells.saturating_mul(seeds.len())) {
            return Err(refused(format!("a sweep has 1 to {MOST_RUNS} runs, counting seeds times settings")));
        }
        let mut plan = Self { request, extras, world, seeds, cells: Vec::new() };
        plan.check_treatments()?;
        let mut keys: BTreeSet<_> = plan.request.changes.iter().map(|(key, _)| key.as_str()).collect();
        if let Some((key, _)) = plan.values(0).find(|(key, _)| !keys.insert(key)) {
            return Err(refused(format!("{key} is varied, so it cannot be given a second time")));
        }
        let mut common = plan.world.clone();
        plan.request.changes.iter().try_for_each(|(key, value)| common.set(key, value)).map_err(refused)?;
        for cell in 0..cells {
            let mut settings = common.clone();
            let changed = plan.values(cell).try_for_each(|(key, value)| settings.set(key, value));
            changed.and_then(|()| settings.check()).map_err(|cause| plan.fault_in(cell, cause))?;
            if plan.cells.first().is_some_and(|first| !first.species.keys().eq(settings.species.keys())) {
                return Err(refused("every run of a sweep must have the same species"));
            }
            if settings.tempo() != common.tempo() {
                return Err(refused(
                    "`climate.month_seconds` cannot be varied, since all runs share one calendar",
                ));
            }
            plan.cells.push(settings);
        }
        plan.stop_rules().iter().try_for_each(|rule| rule.check(plan.base()))?;
        Ok(plan)
    }

    /// Compares what the values mean, since 6 and 6.0 are one number.
    fn refuse_repeats(&self) -> Result<(), LabError> {
        let mut seen = BTreeMap::new();
        for (cell, settings) in self.cells.iter().enumerate() {
            let digest = xxh3_128(&serde_json::to_vec(settings).map_err(refused)?);
            if let Some(earlier) = seen.insert(digest, cell) {
                return Err(refused(format!(
                    "{} and {} give the same settings, so the sweep would do the same runs twice",
                    self.spelt_out(earlier),
                    self.spelt_out(cell)
                )));
            }
        }
        Ok(())
    }

    pub(super) fn fault_in(&self, cell: usize, cause: impl std::fmt::Display) -> LabError {
        match self.spelt_out(cell).as_str() {
            "" => refused(cause),
            values => refused(format!("with {values}, {cause}")),
        }
    }

    /// A cell's values as its user typed them.
    fn spelt_out(&self, cell: usize) -> String {
        let values: Vec<_> = self.values(cell).map(|(key, value)| format!("`{key}={value}`")).collect();
        let line =
            self.extras.combinations.as_ref().and_then(|chosen| chosen.lines.get(cell / self.grid_cells()));
        values.join(" ") + &line.map(|line| format!(" (line {line} of the combinations)")).unwrap_or_default()
    }

    fn grid_cells(&self) -> usize {
        self.axes().iter().map(|axis| axis.values.len()).product()
    }

    pub(crate) fn stop_rules(&self) -> &[StopRule] {
        &self.extras.stop_rules
    }

    pub fn axes(&self) -> &[Axis] {
        &self.request.axes
    }

    pub fn seeds(&self) -> &BTreeSet<u64> {
        &self.seeds
    }

    pub fn ticks(&self) -> u64 {
        self.request.ticks
    }

    pub fn settling_ticks(&self) -> u64 {
        self.request.settling_ticks
    }

    pub fn cells(&self) -> usize {
        self.cells.len()
    }

    pub fn settings(&self, cell: usize) -> &Settings {
        &self.cells[cell]
    }

    /// All cells share it.
    pub fn tempo(&self) -> Tempo {
        self.base().tempo()
    }

    /// When every run starts and ends, in years since the founding.
    pub(crate) fn years(&self) -> [f64; 2] {
        [self.first_tick(), self.first_tick() + self.ticks()].map(|tick| self.tempo().years(tick))
    }

    /// The first cell's settings, for what all cells share.
    pub(crate) fn base(&self) -> &Settings {
        self.settings(0)
    }

    /// Each varied key, and its value in this cell: those of the combinations, and then those of the axes.
    pub fn values(&self, cell: usize) -> impl Iterator<Item = (&str, &str)> {
        let chosen = self.extras.combinations.iter().flat_map(move |chosen| {
            let row = chosen.rows.get(cell / self.grid_cells()).into_iter().flatten();
            chosen.keys.iter().map(String::as_str).zip(row.map(String::as_str))
        });
        chosen.chain(self.axes().iter().enumerate().map(move |(index, axis)| {
            let stride: usize = self.axes()[index + 1..].iter().map(|later| later.values.len()).product();
            (axis.key.as_str(), axis.values[cell / stride % axis.values.len()].as_str())
        }))
    }

    /// Every setting that differs from the world's own in this cell.
    pub fn changes(&self, cell: usize) -> impl Iterator<Item = (&str, &str)> {
        let fixed = self.request.changes.iter().map(|(key, value)| (key.as_str(), value.as_str()));
        fixed.chain(self.values(cell))
    }

    /// The last word of a key, or more of it where that would not tell the axes apart.
    pub fn short_key(&self, key: &str) -> String {
        let last_word = |key: &str| key.rsplit('.').next().unwrap_or(key).to_owned();
        let namesakes = self.values(0).filter(|(other, _)| last_word(other) == last_word(key));
        if namesakes.count() > 1 { key.trim_start_matches("species.").to_owned() } else { last_word(key) }
    }

    /// A cell in a few words, such as "escape 0.85, sense 18", or the name of its treatment.
    pub fn label(&self, cell: usize) -> String {
        if self.is_a_comparison() {
            return self.treatment(cell).map_or(CONTROL, |treatment| &treatment.name).to_owned();
        }
        let words = self.values(cell).map(|(key, value)| format!("{} {value}", self.short_key(key)));
        words.collect::<Vec<_>>().join(", ")
    }

    /// By cell, then by seed.
    pub fn jobs(&self, shard: Option<Shard>) -> Vec<Job> {
        let all = (0..self.cells()).flat_map(|cell| self.seeds.iter().map(move |&seed| Job { cell, seed }));
        let is_ours = |place: usize| shard.is_none_or(|Shard { number, of }| place % of == number % of);
        all.zip(1..).filter(|&(_, place)| is_ours(place)).map(|(job, _)| job).collect()
    }

    /// The command that does one job alone, for the sweep's full length.
    pub fn command(&self, job: Job) -> String {
        self.command_of_length(job, self.ticks())
    }

    /// The command that repeats a finished run alone, and stops where it did.
    pub fn command_to_repeat(&self, run: &Run) -> String {
        self.command_of_length(
            run.job,
            run.stopped_tick.map_or(self.ticks(), |tick| tick.saturating_sub(self.first_tick())),
        )
    }

    fn command_of_length(&self, job: Job, ticks: u64) -> String {
        let (seed, ticks) = (job.seed.to_string(), ticks.to_string());
        let start = match &self.extras.save {
            Some(save) => ["weald", "run", "--load", save.path(), "--luck", &seed, "--ticks", &ticks],
            None => ["weald", "run", "--world", &self.request.world, "--seed", &seed, "--ticks", &ticks],
        };
        let schedules =
            self.schedules(job.cell).flat_map(|file| ["--schedule".to_owned(), file.path.clone()]);
        let spelt_out =
            self.changes(job.cell).filter(|(key, _)| *key != "brain" || self.request.brain.is_none());
        let changes = spelt_out.flat_map(|(key, value)| ["--set".to_owned(), format!("{key}={value}")]);
        let brain = self.request.brain.iter().flat_map(|path| ["--brain".to_owned(), path.clone()]);
        crate::command_line(start.map(str::to_owned).into_iter().chain(brain).chain(changes).chain(schedules))
    }
}

/// JSON readers round large integers.
mod as_text {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    pub fn serialize<S: Serializer>(seed: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(seed)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<u64, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}
