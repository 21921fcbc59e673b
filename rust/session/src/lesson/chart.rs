//! A lesson's charts, as plain data for whatever draws them.

use super::figure::Value;
use super::measure::{Aspect, BAR_WIDTH, Measure, Trait, species_title};
use super::runs::{Run, Runs};
use super::{Landmarks, Lesson};
use serde::{Deserialize, Serialize};
use weald_sim::SpeciesId;

/// A histogram spans at least these percentages of the norm, so that its axis stands still while its bars move.
const USUAL_TRAITS: [f64; 2] = [75.0, 135.0];

/// Lines over the years, or a histogram.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chart {
    pub title: String,
    /// Whose colour it takes.
    pub species: Option<SpeciesId>,
    /// Whether it is that species' head count.
    pub counts_heads: bool,
    /// Only a histogram has one. Its points are then the middles of the bars' tops.
    pub bar_width: Option<f64>,
    /// The ends of the level axis.
    pub span: [f64; 2],
    /// Otherwise the upright axis need span only the values.
    pub starts_at_zero: bool,
    /// The year in which the two runs part.
    pub parting: Option<f64>,
    pub series: Vec<Series>,
    /// Where its published figures come from, or nothing.
    pub source: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Series {
    pub name: String,
    pub role: Role,
    /// From left to right.
    pub points: Vec<[f64; 2]>,
    /// On a class's chart, its place in [`Class::students`](super::Class::students).
    #[serde(skip)]
    pub student: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// What the chart is about.
    Main,
    /// What that is held against: the first run beside the changed one, or the founders beside their heirs.
    Control,
    /// Published figures.
    Record,
}

impl Series {
    fn yearly(name: String, role: Role, values: impl IntoIterator<Item = (i32, f64)>) -> Self {
        let points = values.into_iter().map(|(year, value)| [year.into(), value]).collect();
        Self { name, role, points, student: None }
    }
}

impl Chart {
    /// Published figures appear only as far as the first run has come, so that they give no prediction away.
    pub(super) fn of_measure(measure: Measure, runs: &Runs) -> Self {
        let lesson = runs.lesson;
        let mut series = Vec::new();
        for run in Run::BOTH.into_iter().filter(|&run| runs.branch(run).is_some()) {
            let is_control = run == Run::First && runs.branch(Run::Changed).is_some();
            let role = if is_control { Role::Control } else { Role::Main };
            series.push(Series::yearly(runs.name(run).unwrap_or_default(), role, runs.yearly(run, measure)));
        }
        let seen =
            lesson.first_year..=runs.yearly(Run::First, Measure::Grass).last().map_or(0, |last| last.0);
        let records: Vec<_> = lesson.records.iter().filter(|record| record.of == Some(measure)).collect();
        for record in &records {
            let values = record.values.iter().filter(|(year, _)| seen.contains(year));
            let scaled = values.map(|&(year, value)| (year, value / record.divided_by));
            series.push(Series::yearly(record.name(), Role::Record, scaled));
        }
        let last_years = Run::BOTH.map(|run| lesson.watched(run, lesson.steps.len()).map(|(_, year)| year));
        let last_year = last_years.into_iter().flatten().max().unwrap_or(lesson.first_year + 1);
        Self {
            title: measure.title(&lesson.world),
            species: measure.species(),
            counts_heads: matches!(measure, Measure::Of(_, Aspect::Count)),
            bar_width: None,
            span: [lesson.first_year, last_year].map(f64::from),
            starts_at_zero: !matches!(measure, Measure::Of(_, Aspect::Mean(_))),
            parting: runs.parting(),
            series,
            source: records.iter().map(|record| record.source.as_str()).collect::<Vec<_>>().join("; "),
        }
    }

    pub(super) fn of_record(record: &Landmarks) -> Self {
        let series = Series::yearly(record.name(), Role::Record, record.values.iter().copied());
        let [first, last] =
            [series.points.first(), series.points.last()].map(|end| end.map_or(0.0, |end| end[0]));
        Self {
            title: record.title.clone(),
            span: [first, last.max(first + 1.0)],
            starts_at_zero: true,
            series: vec![series],
            source: record.source.clone(),
            ..Self::default()
        }
    }

    /// The founders, and then a run's animals in a later year if there are any to show.
    pub(super) fn of_trait(
        lesson: &Lesson,
        (species, which): (SpeciesId, Trait),
        run: &str,
        years: Vec<(i32, Vec<[f64; 2]>)>,
    ) -> Self {
        let latest = years.len().saturating_sub(1);
        let series = years.into_iter().enumerate().map(|(place, (year, points))| Series {
            name: if place == 0 { "At the start".to_owned() } else { format!("{run}, year {year}") },
            role: if place == latest { Role::Main } else { Role::Control },
            points,
            student: None,
        });
        let series: Vec<_> = series.collect();
        let middles = series.iter().flat_map(|series| &series.points).map(|point| point[0]);
        let half = BAR_WIDTH / 2.0;
        let span = middles
            .fold(USUAL_TRAITS, |[low, high], middle| [low.min(middle - half), high.max(middle + half)]);
        Self {
            title: format!(
                "{} by {} (100 is normal), % of the animals",
                species_title(species, &lesson.world),
                which.name()
            ),
            species: Some(species),
            bar_width: Some(BAR_WIDTH),
            span,
            starts_at_zero: true,
            series,
            ..Self::default()
        }
    }
}

impl Landmarks {
    fn name(&self) -> String {
        if self.divided_by == 1.0 {
            return "Recorded".to_owned();
        }
        format!("Recorded ÷ {}", Value::rounded(self.divided_by).text)
    }
}
