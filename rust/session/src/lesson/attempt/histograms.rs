//! The spread of a trait in each run, noted at the ends of steps and read live in between.

use super::Attempt;
use super::progress::Histogram;
use crate::Session;
use crate::lesson::Subject;
use crate::lesson::measure::Trait;
use crate::lesson::runs::{Run, Runs};
use weald_sim::{SpeciesId, World};

impl Attempt {
    pub(super) fn note_histograms(&mut self, run: Run, year: i32, world: &World) {
        for of in self.charted_traits() {
            if self.noted(of, run, year).is_none() {
                self.progress.histograms.push(Histogram { run, year, of, bars: of.1.histogram(of.0, world) });
            }
        }
    }

    pub(super) fn has_histograms(&self, run: Run, year: i32) -> bool {
        self.charted_traits().into_iter().all(|of| self.noted(of, run, year).is_some())
    }

    /// The founders' histogram, and then the run's latest, each with its year.
    pub(in crate::lesson) fn histograms(
        &self,
        of: (SpeciesId, Trait),
        run: Run,
        runs: &Runs,
        session: &Session,
    ) -> Vec<(i32, Vec<[f64; 2]>)> {
        let first_year = self.lesson.first_year;
        let noted = |run, year| Some((year, self.noted(of, run, year)?.bars.clone()));
        let live = || {
            let is_shown = Some(session.history()?.current_branch()) == self.progress.runs[run as usize];
            let world = session.world().filter(|_| is_shown)?;
            Some((first_year + world.calendar().year as i32 - 1, of.1.histogram(of.0, world)))
        };
        let horizon = runs.horizon(run).filter(|&year| year > first_year);
        let latest = horizon.and_then(|year| noted(run, year).or_else(live));
        noted(Run::First, first_year).into_iter().chain(latest).collect()
    }

    fn noted(&self, of: (SpeciesId, Trait), run: Run, year: i32) -> Option<&Histogram> {
        self.progress.histograms.iter().find(|noted| (noted.of, noted.run, noted.year) == (of, run, year))
    }

    fn charted_traits(&self) -> Vec<(SpeciesId, Trait)> {
        let charted = |subject| {
            if let Subject::Histogram(species, which) = subject { Some((species, which)) } else { None }
        };
        self.lesson.subjects().into_iter().filter_map(charted).collect()
    }
}
