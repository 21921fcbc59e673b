//! Plays layouts under brains, and grades them.

use crate::error::{LabError, unless_stopped};
use crate::scenarios::{Outcome, Scenario};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, Coach};

/// What finishing in no time would add to a solved layout's worth.
const SPEED_BONUS: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub total: u32,
    pub passed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Grades {
    pub all: Count,
    pub by_species: BTreeMap<String, Count>,
    /// The share solved, weighted by difficulty, with a bonus for speed.
    pub fitness: f64,
}

impl Count {
    pub fn share(self) -> f64 {
        f64::from(self.passed) / f64::from(self.total.max(1))
    }
}

impl Grades {
    pub(super) fn of<'a>(layouts: &[Scenario], outcomes: impl IntoIterator<Item = &'a Outcome>) -> Self {
        let mut grades = Self::default();
        let whole: f64 = layouts.iter().map(|layout| f64::from(layout.difficulty())).sum();
        for (layout, outcome) in layouts.iter().zip(outcomes) {
            for count in [&mut grades.all, grades.by_species.entry(layout.species().to_owned()).or_default()]
            {
                count.total += 1;
                count.passed += u32::from(outcome.passed);
            }
            let worth = 1.0 + SPEED_BONUS * (1.0 - outcome.tick as f64 / layout.limit() as f64);
            grades.fitness += f64::from(outcome.passed) * worth * f64::from(layout.difficulty()) / whole;
        }
        // So that it comes back from a checkpoint's text as the same number.
        Self { fitness: rounded(grades.fitness), ..grades }
    }
}

pub(super) fn rounded(value: f64) -> f64 {
    (value * 1e6).round() / 1e6
}

/// For each layout, each brain's outcome. Making a world costs more than playing it, so they share one.
pub(super) fn outcomes(
    layouts: &[Scenario],
    brains: &[Brain],
    stop: &AtomicBool,
) -> Result<Vec<Vec<Outcome>>, LabError> {
    let play = |layout: &Scenario| {
        unless_stopped(stop)?;
        let world = layout.world();
        let coach = |brain: &Brain| Coach::driving(brain.clone(), Some(layout.species_id()));
        Ok(brains.iter().map(|brain| layout.play_coached(world.clone(), &mut coach(brain))).collect())
    };
    layouts.par_iter().map(play).collect()
}

pub(super) fn grade(
    layouts: &[Scenario],
    brains: &[Brain],
    stop: &AtomicBool,
) -> Result<Vec<Grades>, LabError> {
    let outcomes = outcomes(layouts, brains, stop)?;
    Ok((0..brains.len()).map(|brain| Grades::of(layouts, outcomes.iter().map(|all| &all[brain]))).collect())
}
