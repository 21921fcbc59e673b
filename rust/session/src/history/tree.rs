//! What if: other courses of the same world, beside the one that nobody touched.

use super::journey::until;
use super::{History, Place, Record};
use crate::library::tidy_name;
use serde::{Deserialize, Serialize};
use weald_sim::{Command, CommandError, LoggedCommand, World};

/// Names a branch within its history.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct BranchId(pub u32);

impl BranchId {
    /// The course that the world was on when its history began.
    pub const TRUNK: Self = Self(0);
}

/// One course of a world, the trunk included.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Branch<'a> {
    pub id: BranchId,
    /// It is empty until someone gives one.
    pub name: &'a str,
    /// The trunk has none.
    pub parent: Option<BranchId>,
    /// The last tick that it has in common with its parent.
    pub forked_at: u64,
    /// The furthest tick that it has reached.
    pub end: u64,
    /// It is the trunk, and has never been given a command.
    pub is_untouched: bool,
    /// Its commands since the founding, and any still to come.
    pub log: &'a [LoggedCommand],
    /// Its censuses since the founding.
    pub record: &'a Record,
}

impl<'a> Branch<'a> {
    /// The last tick before the two are given different commands. `None` if they never are.
    pub fn parts_from(&self, other: &Branch) -> Option<u64> {
        let common = self.log.iter().zip(other.log).take_while(|(ours, theirs)| ours == theirs).count();
        let next = [self.log, other.log].map(|log| log.get(common).map(|entry| entry.tick.saturating_sub(1)));
        next.into_iter().flatten().min()
    }

    /// The commands that it was given and the other was not.
    pub fn commands_unlike(&self, other: &Branch<'a>) -> impl Iterator<Item = &'a LoggedCommand> + use<'a> {
        let theirs = other.log;
        // A player's log is long, and only the commands of one tick can be alike.
        self.log.iter().filter(move |entry| {
            let mut of_its_tick =
                until(theirs, entry.tick).iter().rev().take_while(|it| it.tick == entry.tick);
            !of_its_tick.any(|other| other == *entry)
        })
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BranchError {
    #[error("there is no branch {}", .0.0)]
    Unknown(BranchId),
    #[error("the trunk cannot be deleted")]
    Trunk,
    #[error("the branch that is shown cannot be deleted; go to another one first")]
    Shown,
    #[error("a world can have at most {} branches; delete one first", History::MOST_BRANCHES)]
    TooMany,
    #[error(transparent)]
    Command(#[from] CommandError),
}

impl History {
    /// Beside the trunk.
    pub const MOST_BRANCHES: usize = 50;

    /// The trunk first, and every parent before its children.
    pub fn branches(&self) -> impl Iterator<Item = Branch<'_>> {
        self.lines.values().map(|line| Branch {
            id: line.place.id,
            name: &line.place.name,
            parent: line.place.parent,
            forked_at: line.place.forked_at,
            end: line.end,
            is_untouched: line.place.id == BranchId::TRUNK && line.log.is_empty(),
            log: &line.log,
            record: &line.record,
        })
    }

    pub fn find_branch(&self, id: BranchId) -> Result<Branch<'_>, BranchError> {
        self.branches().find(|branch| branch.id == id).ok_or(BranchError::Unknown(id))
    }

    /// The branch that the shown world is on. Methods that name no branch are about this one.
    pub fn current_branch(&self) -> BranchId {
        self.current
    }

    /// Puts the shown world on a new branch, on which `commands` are carried out at the next tick. The branch
    /// that it leaves stays as it was. If a command is refused, nothing changes.
    ///
    /// The new branch keeps the commands that its parent has still to come, so the two differ only by these.
    pub fn fork(
        &mut self,
        shown: &mut World,
        name: &str,
        commands: impl IntoIterator<Item = Command>,
    ) -> Result<BranchId, BranchError> {
        let last = self.lines.keys().next_back().filter(|_| self.lines.len() <= Self::MOST_BRANCHES);
        let id = BranchId(last.and_then(|last| last.0.checked_add(1)).ok_or(BranchError::TooMany)?);
        // A world that is adrift left its history at the checkpoint from which it was loaded.
        let forked_at = if self.adrift { shown.exact_since() } else { shown.tick() };
        let parent = self.owner_of(forked_at);
        let mut changed = shown.clone();
        if !self.adrift {
            changed.follow(&self.lines[&parent].log)?;
        }
        commands.into_iter().try_for_each(|command| changed.command(command))?;

        self.leave(shown);
        let place = Place { id, name: tidy_name(name), parent: Some(parent), forked_at };
        let mut line = self.lines[&parent].fork(place);
        (line.end, line.log) = (changed.tick(), changed.log().to_vec());
        if self.adrift {
            line.exact_since = changed.tick();
            line.keep(&changed);
        }
        self.lines.insert(id, line);
        (self.current, self.adrift, *shown) = (id, false, changed);
        Ok(id)
    }

    /// Keeps the name to one short line.
    pub fn rename_branch(&mut self, id: BranchId, name: &str) -> Result<(), BranchError> {
        self.lines.get_mut(&id).ok_or(BranchError::Unknown(id))?.place.name = tidy_name(name);
        Ok(())
    }

    /// The branches that grew from it stay whole, and become its parent's.
    pub fn delete_branch(&mut self, id: BranchId) -> Result<(), BranchError> {
        if id == BranchId::TRUNK {
            return Err(BranchError::Trunk);
        }
        if id == self.current {
            return Err(BranchError::Shown);
        }
        let gone = self.lines.remove(&id).ok_or(BranchError::Unknown(id))?.place;
        for place in self.places().filter(|place| place.parent == Some(id)) {
            (place.parent, place.forked_at) = (gone.parent, place.forked_at.min(gone.forked_at));
        }
        Ok(())
    }

    /// Forgets a branch's life after `tick`, so that it has no more than that in common with any other.
    pub(crate) fn cut_after(&mut self, id: BranchId, tick: u64) {
        self.lines.entry(id).and_modify(|line| line.cut_after(tick));
        for place in self.places().filter(|place| place.id == id || place.parent == Some(id)) {
            place.forked_at = place.forked_at.min(tick);
        }
    }

    /// The current branch, or the ancestor whose past it is showing at this tick.
    fn owner_of(&self, tick: u64) -> BranchId {
        let mut place = &self.line().place;
        while let Some(parent) = place.parent.filter(|_| tick < place.forked_at) {
            place = &self.lines[&parent].place;
        }
        place.id
    }

    fn places(&mut self) -> impl Iterator<Item = &mut Place> {
        self.lines.values_mut().map(|line| &mut line.place)
    }
}
