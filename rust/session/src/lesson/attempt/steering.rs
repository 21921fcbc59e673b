//! Keeps a lesson and its session together. The student is free to rewind, skip, branch and delete, so a run is
//! whichever branch they take it on, and a step is done only for as long as the history bears it out.

use super::Attempt;
use super::progress::Chosen;
use crate::history::BranchId;
use crate::lesson::runs::Run;
use crate::lesson::{Kind, Task};
use crate::{History, Refusal, Session};

impl Attempt {
    /// Does what the page's button offers. For a step that is watched, the session is made ready to play to its
    /// year. An intervention is made, and its page turned, as soon as the session has gone back to its year.
    pub fn act(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let history = session.history().ok_or_else(|| Refusal::new("the lesson has no world"))?;
        match self.task(self.progress.step) {
            Some(&Task::Watch { run, until }) => {
                let Some(own) = self.branch_of(run).and_then(|id| history.find_branch(id).ok()) else {
                    return Ok(());
                };
                // What has been lived need not be watched again.
                let (id, tick) = (own.id, own.end.min(self.lesson.tick_of(until)));
                go_to(session, id, tick)
            }
            Some(&Task::Intervene { year, .. }) => {
                self.chosen_option().ok_or_else(|| Refusal::new("choose what to do first"))?;
                self.is_intervening = true;
                self.go_to_year(session, Run::First, year)?;
                // A world that is there already would have played on by the next frame.
                self.follow(session).map(drop)
            }
            None => Ok(()),
        }
    }

    /// Call it after each of the session's frames. It has play stop at the end of a step, and returns whether
    /// there is progress to store.
    pub fn follow(&mut self, session: &mut Session) -> Result<bool, Refusal> {
        let Some(history) = session.history().filter(|_| session.journey().is_none()) else {
            return Ok(false);
        };
        let before = self.progress.clone();
        self.keep_to_history(history);
        let (step, shown) = (self.progress.step, history.current_branch());
        let mut pause = None;
        match self.task(step) {
            Some(&Task::Watch { run, until }) if !self.is_done(history, step) => {
                self.adopt(history, run, shown);
                let (tick, is_shown) = (self.lesson.tick_of(until), self.branch_of(run) == Some(shown));
                match session.world().filter(|_| is_shown) {
                    Some(world) if world.tick() == tick => self.note_histograms(run, until, world),
                    Some(world) if world.tick() > tick => session.seek(tick)?,
                    _ => pause = Some(tick),
                }
            }
            Some(&Task::Intervene { year, .. }) if self.is_intervening => self.intervene(session, year)?,
            Some(Task::Intervene { .. }) => self.adopt(history, Run::Changed, shown),
            _ => {}
        }
        // A pause that is still ahead of the picture must stand, although the world has got there.
        session.pauses.at_tick =
            pause.or(session.pauses.at_tick.filter(|&tick| Some(tick) == self.end_of(step)));
        Ok(self.progress != before)
    }

    /// On coming to a page.
    pub(super) fn set_the_scene(&mut self, session: &mut Session) -> Result<(), Refusal> {
        let step = self.progress.step;
        let is_comparison = self.lesson.steps.get(step).is_some_and(|step| step.kind == Kind::Compare);
        match (self.task(step), self.lesson.watched(Run::Changed, step)) {
            (Some(&Task::Intervene { year, .. }), _) if self.branch_of(Run::Changed).is_none() => {
                self.go_to_year(session, Run::First, year)
            }
            (_, Some((_, year))) if is_comparison => self.go_to_year(session, Run::Changed, year),
            _ => Ok(()),
        }
    }

    fn end_of(&self, step: usize) -> Option<u64> {
        if let Some(&Task::Watch { until, .. }) = self.task(step) {
            Some(self.lesson.tick_of(until))
        } else {
            None
        }
    }

    fn branch_of(&self, run: Run) -> Option<BranchId> {
        self.progress.runs[run as usize]
    }

    fn go_to_year(&self, session: &mut Session, run: Run, year: i32) -> Result<(), Refusal> {
        self.branch_of(run).map_or(Ok(()), |branch| go_to(session, branch, self.lesson.tick_of(year)))
    }

    fn chosen_option(&self) -> Option<usize> {
        let question = self.lesson.steps.get(self.progress.step)?.question.as_ref()?;
        question.choices.iter().position(|choice| choice == self.answer_at(self.progress.step))
    }

    fn intervene(&mut self, session: &mut Session, year: i32) -> Result<(), Refusal> {
        self.is_intervening = false;
        let step = self.progress.step;
        let is_there = session.history().map(History::current_branch) == self.branch_of(Run::First);
        // The student may have cancelled the way there.
        let Some(world) =
            session.world().filter(|world| is_there && world.tick() == self.lesson.tick_of(year))
        else {
            return Ok(());
        };
        let (Some(Task::Intervene { schedules, .. }), Some(option)) = (self.task(step), self.chosen_option())
        else {
            return Ok(());
        };
        let (schedule, label) = (&schedules[option], self.answer_at(step).to_owned());
        // Tried on a copy, so that a refusal leaves no empty branch.
        let mut trial = world.clone();
        trial.apply_schedule(schedule).map_err(Refusal::new)?;
        let commands = trial.log().len() - world.log().len();
        let branch = session.fork(&label, Vec::new())?;
        session.apply_schedule(schedule)?;
        self.replace(Run::Changed, Some(branch), 0);
        self.progress.chosen = Some(Chosen { label, commands });
        self.next(session)
    }

    /// Makes the shown branch one of the runs, unless it is one already.
    fn adopt(&mut self, history: &History, run: Run, shown: BranchId) {
        if self.progress.runs.contains(&Some(shown)) {
            return;
        }
        let find = |id: Option<BranchId>| history.find_branch(id?).ok();
        let parting =
            find(self.branch_of(run)).zip(find(Some(shown))).and_then(|(old, new)| old.parts_from(&new));
        self.replace(run, Some(shown), parting.unwrap_or(0));
        if let Some((step, _)) = self.lesson.intervention().filter(|_| run == Run::Changed) {
            self.progress.chosen = None;
            self.progress.answers.remove(&step);
        }
    }

    /// What was noted of the old branch holds for the new one up to the tick at which they part.
    fn replace(&mut self, run: Run, branch: Option<BranchId>, parting: u64) {
        self.progress.runs[run as usize] = branch;
        let lesson = &self.lesson;
        self.progress
            .histograms
            .retain(|noted| noted.run == run.other() || lesson.tick_of(noted.year) <= parting);
    }

    /// Forgets a run whose branch was deleted, and goes back to any step that has to be done again.
    fn keep_to_history(&mut self, history: &History) {
        let is_gone = |id: Option<BranchId>| id.is_none_or(|id| history.find_branch(id).is_err());
        if is_gone(self.branch_of(Run::First)) {
            self.replace(Run::First, Some(BranchId::TRUNK), 0);
        }
        if is_gone(self.branch_of(Run::Changed)) {
            self.replace(Run::Changed, None, 0);
            self.progress.chosen = None;
        }
        let step = self.progress.step;
        let watched = Run::BOTH.into_iter().filter_map(|run| self.lesson.watched(run, step));
        let unwatched = watched.map(|(step, _)| step).filter(|&step| !self.is_done(history, step));
        let unmade = self.lesson.intervention().filter(|_| self.branch_of(Run::Changed).is_none());
        self.progress.step = unwatched.chain(unmade.map(|(step, _)| step)).fold(step, usize::min);
    }
}

fn go_to(session: &mut Session, branch: BranchId, tick: u64) -> Result<(), Refusal> {
    let is_there = session.history().map(History::current_branch) == Some(branch)
        && session.world().is_some_and(|world| world.tick() == tick)
        && session.journey().is_none();
    if is_there { Ok(()) } else { session.seek_on(branch, tick) }
}
