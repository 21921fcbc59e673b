//! The one file that a student hands in: a web page to read, which also holds their work as data for a [`Class`].

mod class;
mod report;
mod svg;

pub use class::Class;

use super::runs::Run;
use super::{Attempt, Chart, Kind, Page};
use crate::{Refusal, Session, packing};
use serde::{Deserialize, Serialize};

/// The work follows this in the page's head, as its format, a full stop, and packed JSON.
const MARK: &str = r#"<meta name="weald-hand-in" content=""#;
const FORMAT: &str = "1";
const LARGEST_WORK: usize = 4_000_000;
const LONGEST_NAME: usize = 60;

/// Who handed a file in, and what they wrote.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Student {
    pub name: String,
    /// Their world's, as text because JSON rounds large numbers.
    pub seed: String,
    pub answers: Vec<Answer>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    pub question: String,
    pub text: String,
}

#[derive(Serialize, Deserialize)]
struct Work {
    title: String,
    student: Student,
    charts: Vec<Chart>,
}

impl Attempt {
    /// An HTML file with the student's answers, charts and data, as far as they have come.
    pub fn hand_in(&self, session: &Session) -> Result<String, Refusal> {
        let (history, world) =
            session.history().zip(session.world()).ok_or_else(|| Refusal::new("the lesson has no world"))?;
        let (lesson, last) = (&self.lesson, self.lesson.steps.len());
        let runs = self.runs(history, self.progress.step);
        let steps = 0..last.min(self.progress.step + 1);
        let mut pages: Vec<Page> = steps.filter_map(|step| self.page_at(step, session)).collect();
        for page in pages.iter_mut().filter(|page| page.kind == Kind::Intervene) {
            page.answer = runs.name(Run::Changed).unwrap_or_default();
        }
        let answer =
            |page: &Page| Some(Answer { question: page.question.clone()?, text: page.answer.clone() });
        let name = self.answer_at(last).split_whitespace().collect::<Vec<_>>().join(" ");
        let work = Work {
            title: lesson.title.clone(),
            student: Student {
                name: name.chars().take(LONGEST_NAME).collect(),
                seed: world.seed().to_string(),
                answers: pages.iter().filter_map(answer).collect(),
            },
            charts: self.charts(&lesson.subjects(), &runs, session),
        };
        let mut censuses = Vec::new();
        for (branch, name) in Run::BOTH.into_iter().filter_map(|run| runs.branch(run).zip(runs.name(run))) {
            censuses.push((name, branch.record.to_csv(world.settings()).map_err(Refusal::new)?));
        }
        let packed = packing::pack(&serde_json::to_vec(&work).map_err(Refusal::new)?);
        Ok(report::page(&format!("{MARK}{FORMAT}.{packed}\">"), &work, &pages, &censuses))
    }
}

impl Work {
    fn read(file: &[u8]) -> Result<Self, Refusal> {
        let text = weald_sim::settings::decode_text(file).ok();
        let content =
            text.as_ref().and_then(|text| text.split_once(MARK)?.1.split('"').next()?.split_once('.'));
        let (format, packed) =
            content.ok_or_else(|| Refusal::new("this is not a file that a lesson saved"))?;
        if format != FORMAT {
            return Err(Refusal::new("this was saved by a newer Weald"));
        }
        let work = packing::unpack(packed, LARGEST_WORK).and_then(|json| serde_json::from_slice(&json).ok());
        work.filter(Self::can_be_drawn).ok_or_else(|| Refusal::new("this file is damaged or cut short"))
    }

    fn can_be_drawn(&self) -> bool {
        const MOST_POINTS: usize = 100_000;
        let points = || self.charts.iter().flat_map(|chart| &chart.series).flat_map(|series| &series.points);
        let has_a_span =
            |Chart { span: [from, to], .. }: &Chart| 0.0 <= *from && from + 1.0 <= *to && *to < 1e5;
        self.charts.iter().all(has_a_span)
            && points().count() <= MOST_POINTS
            && points().all(|[x, y]| (0.0..1e5).contains(x) && (0.0..1e12).contains(y))
    }
}
