//! What a student sees at one step, worked out from their own runs.

use super::figure::{Value, Values};
use super::runs::{Run, Runs};
use super::{Attempt, Chart, Kind, Question, Subject, Task};
use crate::history::BranchId;
use crate::{History, Session};

/// What findings call the names of the two runs.
pub(super) const RUN_NAMES: [&str; 2] = ["first_run", "changed_run"];

/// All its text is plain, and must be shown as it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Page {
    /// From 1.
    pub number: usize,
    /// The number of the last, which is for handing in.
    pub last: usize,
    pub kind: Kind,
    pub title: String,
    pub text: String,
    /// What is true of the student's runs.
    pub findings: Vec<String>,
    pub question: Option<String>,
    /// With none, the answer is typed.
    pub choices: Vec<String>,
    pub wants_number: bool,
    pub answer: String,
    /// A prediction stands once the student has gone past it.
    pub is_locked: bool,
    /// Whether the student may go on. Otherwise it needs an answer, or [`Attempt::act`].
    pub is_done: bool,
    /// For a step that is watched, the year to reach and its tick.
    pub until: Option<(i32, u64)>,
    /// For a comparison, the first run and the changed one.
    pub compared: Option<[BranchId; 2]>,
    pub charts: Vec<Chart>,
}

impl Attempt {
    /// The page that the student is on. `None` if the session has no world of its own.
    pub fn page(&self, session: &Session) -> Option<Page> {
        self.page_at(self.progress.step, session)
    }

    pub(super) fn page_at(&self, place: usize, session: &Session) -> Option<Page> {
        let (history, lesson) = (session.history()?, &self.lesson);
        let runs = self.runs(history, place);
        let mut page = Page {
            number: place + 1,
            last: lesson.steps.len() + 1,
            kind: Kind::HandIn,
            title: lesson.title.clone(),
            text: String::new(),
            findings: Vec::new(),
            question: None,
            choices: Vec::new(),
            wants_number: false,
            answer: self.answer_at(place).to_owned(),
            is_locked: self.is_locked(place),
            is_done: self.is_done(history, place),
            until: None,
            compared: None,
            charts: Vec::new(),
        };
        let Some(step) = lesson.steps.get(place) else { return Some(page) };
        (page.kind, page.title, page.text) = (step.kind, step.title.clone(), step.text.clone());
        if let Some(Question { text, choices, wants_number, .. }) = step.question.clone() {
            (page.question, page.choices, page.wants_number) = (Some(text), choices, wants_number);
        }
        if let Some(Task::Watch { until, .. }) = step.task {
            page.until = Some((until, lesson.tick_of(until)));
        }
        if let (Kind::Compare, [Some(first), Some(changed)]) = (step.kind, self.progress.runs) {
            page.compared = Some([first, changed]);
        }
        if page.is_done || page.until.is_none() {
            let values = self.values(&runs);
            page.findings.extend(step.findings.iter().filter_map(|finding| finding.said(&values)));
            if !page.findings.is_empty() {
                page.findings.extend(self.own_changes(&runs));
            }
        }
        page.charts = self.charts(&step.charts, &runs, session);
        Some(page)
    }

    pub(super) fn runs<'a>(&'a self, history: &'a History, step: usize) -> Runs<'a> {
        let branches = self.progress.runs.map(|id| history.find_branch(id?).ok());
        Runs { lesson: &self.lesson, step, branches }
    }

    pub(super) fn charts(&self, subjects: &[Subject], runs: &Runs, session: &Session) -> Vec<Chart> {
        let mut charts = Vec::new();
        for &subject in subjects {
            match subject {
                Subject::Measure(measure) => charts.push(Chart::of_measure(measure, runs)),
                Subject::Record(place) => charts.push(Chart::of_record(&self.lesson.records[place])),
                Subject::Histogram(species, which) => {
                    for run in Run::BOTH.into_iter().filter(|&run| runs.branch(run).is_some()) {
                        let years = self.histograms((species, which), run, runs, session);
                        let name = runs.name(run).unwrap_or_default();
                        charts.push(Chart::of_trait(&self.lesson, (species, which), &name, years));
                    }
                }
            }
        }
        charts
    }

    fn values(&self, runs: &Runs) -> Values {
        let mut values = Values::new();
        for (run, name) in Run::BOTH.into_iter().zip(RUN_NAMES) {
            values.extend(runs.name(run).map(|text| (name.to_owned(), Value { text, number: None })));
        }
        for (place, step) in self.lesson.steps.iter().enumerate().take(runs.step + 1) {
            let named = |question: &Question| question.name.clone().zip(question.read(self.answer_at(place)));
            values.extend(step.question.as_ref().and_then(named));
        }
        for (name, figure) in &self.lesson.figures {
            values.extend(figure.value(runs, &values).map(|value| (name.clone(), value)));
        }
        values
    }

    /// A lesson's words may take for granted that only its own intervention was made.
    fn own_changes(&self, runs: &Runs) -> Option<String> {
        let commands = |run| runs.branch(run).map_or(0, |branch| branch.log.len());
        let by_the_lesson = self.progress.chosen.as_ref().map_or(0, |chosen| chosen.commands);
        (commands(Run::First) > 0 || commands(Run::Changed) > by_the_lesson)
            .then(|| "These figures include the changes that you made yourself.".to_owned())
    }
}

impl Question {
    /// `None` if this is no answer to it. A choice's number is its place, from 1.
    pub(super) fn read(&self, answer: &str) -> Option<Value> {
        let text = answer.trim().to_owned();
        if self.wants_number {
            Value::typed(answer)
        } else if self.choices.is_empty() {
            (!text.is_empty()).then_some(Value { text, number: None })
        } else {
            let place = self.choices.iter().position(|choice| *choice == text)?;
            Some(Value { text, number: Some(place as f64 + 1.0) })
        }
    }
}
