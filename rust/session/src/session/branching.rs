//! Asking "what if?" of a session's world. [`History`](crate::History) lists the branches.

use super::{Local, Refusal, Session};
use crate::history::BranchId;
use crate::what_if::{Link, Preview, Replay, Trials};
use weald_sim::Command;

impl Session {
    /// Starts a branch at the world's tick, and plays on along it. See [`History::fork`](crate::History::fork).
    pub fn fork(&mut self, name: &str, commands: Vec<Command>) -> Result<BranchId, Refusal> {
        if self.forgets_past {
            return Err(Refusal::new("a world that keeps no log has no branches"));
        }
        commands.iter().try_for_each(|command| self.check_shepherding(command, None))?;
        let Local { playback, history, .. } = self.idle_world()?;
        history.fork(playback.world_mut(), name, commands).map_err(Refusal::new)
    }

    /// What a command would do at the next tick.
    pub fn preview(&self, command: Command) -> Result<Preview, Refusal> {
        Preview::new(self.world().ok_or_else(Refusal::not_started)?, command)
    }

    /// Does what a viewer's tool does: starts a branch called `name`, on which the command is carried out.
    ///
    /// At the present of a branch other than the trunk it adds to that branch instead, if it is asked to
    /// `extend` it or no time has passed since the last command.
    pub fn intervene(&mut self, name: &str, command: Command, extend: bool) -> Result<BranchId, Refusal> {
        let Local { playback, history, .. } = self.idle_world()?;
        let (branch, world) = (history.current_branch(), playback.world());
        let follows_at_once = world.log().iter().any(|entry| entry.tick.wrapping_sub(world.tick()) <= 1);
        if self.can_extend_branch() && (extend || follows_at_once) {
            self.command(command, None).map(|()| branch)
        } else {
            self.fork(name, vec![command])
        }
    }

    /// Whether a command could be added to the shown branch, with no loss of the trunk or of a later history.
    pub fn can_extend_branch(&self) -> bool {
        self.history().zip(self.world()).is_some_and(|(history, world)| {
            history.current_branch() != BranchId::TRUNK && world.tick() >= history.end()
        })
    }

    /// Sets out to try two branches with other luck, as far as the tick that is shown or further.
    pub fn try_again(
        &mut self,
        branches: [BranchId; 2],
        times: usize,
        threads: usize,
    ) -> Result<Trials, Refusal> {
        let Local { playback, history, .. } = self.own_world()?;
        Trials::new(history, playback.world(), branches, times, threads)
    }

    /// The world and all its branches, short enough for an address.
    pub fn link(&self) -> Result<Link, Refusal> {
        let Local { playback, history, .. } = self.local.as_ref().ok_or_else(Refusal::not_started)?;
        Link::new(playback.world(), history)
    }

    /// A branch as files for the command line. See [`Replay`].
    pub fn replay(&mut self, id: BranchId, stem: &str) -> Result<Replay, Refusal> {
        let Local { playback, history, .. } = self.own_world()?;
        Replay::new(history, playback.world(), id, stem)
    }

    pub fn rename_branch(&mut self, id: BranchId, name: &str) -> Result<(), Refusal> {
        self.own_world()?.history.rename_branch(id, name).map_err(Refusal::new)
    }

    /// See [`History::delete_branch`](crate::History::delete_branch).
    pub fn delete_branch(&mut self, id: BranchId) -> Result<(), Refusal> {
        self.idle_world()?.history.delete_branch(id).map_err(Refusal::new)
    }
}
