//! One student's way through a lesson: their answers, and which page they are on.

mod histograms;
mod progress;
mod steering;

use super::runs::Run;
use super::{Kind, Lesson, Task};
use crate::history::BranchId;
use crate::{History, Refusal, Session, room};
use progress::{FORMAT, Progress, Stored};

const LONGEST_ANSWER: usize = 4000;

/// It owns no world. Give each method the session that [`begin`](Self::begin) started, or one that has opened the
/// same world since.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub(super) lesson: Lesson,
    pub(super) progress: Progress,
    /// The chosen option waits for the session to reach its year.
    is_intervening: bool,
}

impl Attempt {
    pub fn new(lesson: Lesson) -> Self {
        Self { lesson, progress: Progress::default(), is_intervening: false }
    }

    /// Founds the lesson's world, and starts at the first page. `history_budget` is as for [`History::new`].
    pub fn begin(&mut self, session: &mut Session, seed: u64, history_budget: usize) -> Result<(), Refusal> {
        let world = room::found(self.lesson.world.clone(), seed).map_err(Refusal::new)?;
        self.progress = Progress { runs: [Some(BranchId::TRUNK), None], ..Progress::default() };
        self.is_intervening = false;
        self.note_histograms(Run::First, self.lesson.first_year, &world);
        session.start(world, history_budget);
        Ok(())
    }

    /// The lesson and the student's progress, as text to keep with the world.
    pub fn store(&self) -> String {
        let stored =
            Stored { format: FORMAT, lesson: self.lesson.source.clone(), progress: self.progress.clone() };
        serde_json::to_string(&stored).unwrap_or_default()
    }

    /// Takes up what [`store`](Self::store) wrote.
    pub fn restore(text: &str) -> Result<Self, Refusal> {
        let stored = serde_json::from_str::<Stored>(text).ok().filter(|stored| stored.format == FORMAT);
        let Stored { lesson, mut progress, .. } = stored
            .ok_or_else(|| Refusal::new("this world's lesson is damaged, or was begun in a newer Weald"))?;
        let lesson = Lesson::from_file_bytes(lesson.as_bytes())?;
        progress.step = progress.step.min(lesson.steps.len());
        Ok(Self { lesson, progress, is_intervening: false })
    }

    /// Whether what [`store`](Self::store) wrote is an attempt at the same lesson as this.
    pub fn is_at_same_lesson(&self, stored: &str) -> bool {
        serde_json::from_str::<Stored>(stored)
            .is_ok_and(|stored| stored.lesson.lines().eq(self.lesson.source.lines()))
    }

    pub fn lesson(&self) -> &Lesson {
        &self.lesson
    }

    /// Notes what the student has typed or chosen so far. On the last page that is their name.
    pub fn answer(&mut self, text: &str) {
        if !self.is_locked(self.progress.step) {
            let kept = text.chars().filter(|&letter| letter == '\n' || !letter.is_control());
            self.progress.answers.insert(self.progress.step, kept.take(LONGEST_ANSWER).collect());
        }
    }

    /// Goes to the next page, if this one is done. The session may set out for the moment that the page is about.
    pub fn next(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let step = self.progress.step;
        if step == self.lesson.steps.len()
            || !session.history().is_some_and(|history| self.is_done(history, step))
        {
            return Err(Refusal::new("this step is not finished"));
        }
        self.turn_to(step + 1, session)
    }

    pub fn back(&mut self, session: &mut Session) -> Result<(), Refusal> {
        self.turn_to(self.progress.step.saturating_sub(1), session)
    }

    fn turn_to(&mut self, step: usize, session: &mut Session) -> Result<(), Refusal> {
        (self.progress.step, self.progress.furthest) = (step, self.progress.furthest.max(step));
        self.is_intervening = false;
        self.set_the_scene(session)
    }

    fn task(&self, step: usize) -> Option<&Task> {
        self.lesson.steps.get(step)?.task.as_ref()
    }

    pub(super) fn answer_at(&self, step: usize) -> &str {
        self.progress.answers.get(&step).map_or("", String::as_str)
    }

    /// Until the next run has been watched, a prediction can still be thought better of.
    pub(super) fn is_locked(&self, step: usize) -> bool {
        let mut later = self.lesson.steps.iter().take(self.progress.furthest).skip(step);
        later.next().is_some_and(|step| step.kind == Kind::Predict)
            && later.any(|step| step.kind == Kind::Watch)
    }

    pub(super) fn is_done(&self, history: &History, step: usize) -> bool {
        let answer = self.answer_at(step);
        match (self.lesson.steps.get(step), self.task(step)) {
            (_, Some(&Task::Watch { run, until })) => {
                let branch = self.progress.runs[run as usize].and_then(|id| history.find_branch(id).ok());
                branch.is_some_and(|branch| branch.record.has(self.lesson.tick_of(until)))
                    && self.has_histograms(run, until)
            }
            (_, Some(Task::Intervene { .. })) => {
                let made = self.progress.chosen.as_ref().map_or("", |chosen| &chosen.label);
                self.progress.runs[Run::Changed as usize].is_some() && answer == made
            }
            (Some(step), None) => {
                step.question.as_ref().is_none_or(|question| question.read(answer).is_some())
            }
            (None, None) => !answer.trim().is_empty(),
        }
    }
}
