//! Asking "what if?" of a session's world. [`History`](crate::History) lists the branches.

use super::{Local, Refusal, Session};
use crate::history::BranchId;
use weald_sim::Command;

impl Session {
    /// Starts a branch at the world's tick, and plays on along it. See [`History::fork`](crate::History::fork).
    pub fn fork(&mut self, name: &str, commands: Vec<Command>) -> Result<BranchId, Refusal> {
        commands.iter().try_for_each(|command| self.check_shepherding(command, None))?;
        let Local { playback, history, .. } = self.idle_world()?;
        history.fork(playback.world_mut(), name, commands).map_err(Refusal::new)
    }

    pub fn rename_branch(&mut self, id: BranchId, name: &str) -> Result<(), Refusal> {
        self.own_world()?.history.rename_branch(id, name).map_err(Refusal::new)
    }

    /// See [`History::delete_branch`](crate::History::delete_branch).
    pub fn delete_branch(&mut self, id: BranchId) -> Result<(), Refusal> {
        self.idle_world()?.history.delete_branch(id).map_err(Refusal::new)
    }
}
