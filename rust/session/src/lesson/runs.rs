//! A student's two runs, as far as the lesson has shown them at one step.

use super::Lesson;
use super::measure::Measure;
use crate::history::Branch;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Run {
    /// The one that is watched before the intervention.
    #[default]
    First,
    Changed,
}

impl Run {
    pub const BOTH: [Self; 2] = [Self::First, Self::Changed];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

pub(super) struct Runs<'a> {
    pub lesson: &'a Lesson,
    pub step: usize,
    /// By [`Run`]. The changed one is absent until the student has made it.
    pub branches: [Option<Branch<'a>>; 2],
}

impl<'a> Runs<'a> {
    pub fn branch(&self, run: Run) -> Option<Branch<'a>> {
        self.horizon(run).and(self.branches[run as usize])
    }

    /// The year up to which the lesson has had a run watched. What lies beyond is neither charted nor told.
    pub fn horizon(&self, run: Run) -> Option<i32> {
        let watched = self.lesson.watched(run, self.step).map(|(_, year)| year);
        watched.or((run == Run::First).then_some(self.lesson.first_year))
    }

    /// By the lesson's years.
    pub fn yearly(&self, run: Run, measure: Measure) -> Vec<(i32, f64)> {
        let Some((branch, until)) = self.branch(run).zip(self.horizon(run)) else { return Vec::new() };
        let yearly = measure.yearly(branch.record, &self.lesson.world, self.lesson.tick_of(until));
        yearly.into_iter().map(|(years, value)| (self.lesson.first_year + years, value)).collect()
    }

    /// As the viewer's timeline has it.
    pub fn name(&self, run: Run) -> Option<String> {
        let branch = self.branches[run as usize]?;
        Some(match branch.name {
            _ if branch.is_untouched => "Untouched".to_owned(),
            "" => format!("Branch {}", branch.id.0),
            name => name.to_owned(),
        })
    }

    /// When the two runs part, in the lesson's years.
    pub fn parting(&self) -> Option<f64> {
        let tick = self.branch(Run::First)?.parts_from(&self.branch(Run::Changed)?)?;
        Some(f64::from(self.lesson.first_year) + self.lesson.world.tempo().years(tick))
    }
}
