//! A class's hand-ins, with everyone's runs on the same charts.

use super::{Student, Work};
use crate::Refusal;
use crate::lesson::{Chart, Role, Series};

const MOST_STUDENTS: usize = 200;

/// It holds the work of one lesson, which the first file decides. Lessons go by their titles, so that mending a
/// word in one does not divide a class.
#[derive(Default)]
pub struct Class {
    /// In order of name.
    works: Vec<Work>,
}

impl Class {
    /// In bytes.
    pub const LARGEST_FILE: u64 = 32_000_000;

    /// Takes in what [`Attempt::hand_in`](crate::lesson::Attempt::hand_in) wrote. It replaces any file with the
    /// same name and seed.
    pub fn add(&mut self, file: &[u8]) -> Result<(), Refusal> {
        if file.len() as u64 > Self::LARGEST_FILE {
            return Err(Refusal::new("it is too large to be a file that a lesson saved"));
        }
        let work = Work::read(file)?;
        if self.title().is_some_and(|title| title != work.title) {
            return Err(Refusal::new(format!("this is from the lesson “{}”", work.title)));
        }
        let order = |work: &Work| (work.student.name.to_lowercase(), work.student.seed.clone());
        match self.works.binary_search_by_key(&order(&work), order) {
            Ok(place) => self.works[place] = work,
            Err(_) if self.works.len() == MOST_STUDENTS => {
                return Err(Refusal::new(format!("a class can have at most {MOST_STUDENTS} students")));
            }
            Err(place) => self.works.insert(place, work),
        }
        Ok(())
    }

    /// The lesson's title, once there is a file.
    pub fn title(&self) -> Option<&str> {
        self.works.first().map(|work| work.title.as_str())
    }

    /// In order of name.
    pub fn students(&self) -> impl Iterator<Item = &Student> {
        self.works.iter().map(|work| &work.student)
    }

    /// One for each measure that the lesson charts, with every student's runs and the published figures.
    pub fn charts(&self) -> Vec<Chart> {
        let mut merged: Vec<Chart> = Vec::new();
        for (student, work) in self.works.iter().enumerate() {
            let is_of_runs = |chart: &&Chart| {
                chart.bar_width.is_none() && chart.series.iter().any(|series| series.role != Role::Record)
            };
            for chart in work.charts.iter().filter(is_of_runs) {
                let place = merged.iter().position(|known| known.title == chart.title).unwrap_or_else(|| {
                    let records = chart.series.iter().filter(|series| series.role == Role::Record);
                    merged.push(Chart { parting: None, series: records.cloned().collect(), ..chart.clone() });
                    merged.len() - 1
                });
                let [from, to] = merged[place].span;
                merged[place].span = [from.min(chart.span[0]), to.max(chart.span[1])];
                let runs = chart.series.iter().filter(|series| series.role != Role::Record);
                let kinds = [("First runs", Role::Control), ("Changed runs", Role::Main)];
                merged[place].series.extend(runs.zip(kinds).map(|(run, (name, role))| Series {
                    name: name.to_owned(),
                    role,
                    points: run.points.clone(),
                    student: Some(student),
                }));
            }
        }
        merged
    }
}
