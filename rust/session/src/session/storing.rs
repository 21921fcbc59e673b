//! A session's world in a library. The library remembers which history is its open world, so that no other
//! is ever saved over it.

use super::{Local, Refusal, Session};
use crate::library::{self, Library, Opened};

impl Session {
    /// Stores the world under a new id, and makes it the library's open one. `now` is in seconds since 1970.
    pub fn add_to(&self, library: &mut Library, name: &str, now: f64) -> Result<u32, Refusal> {
        let Local { playback, history, .. } = self.local.as_ref().ok_or_else(Refusal::not_started)?;
        let id = library.add(name, playback.world(), history, now).map_err(Refusal::new)?;
        library.open_lineage = Some(self.lineage);
        Ok(id)
    }

    /// Plays a stored world from where it was left, and returns what its watcher should be told.
    pub fn open_from(
        &mut self,
        library: &mut Library,
        id: u32,
        history_budget: usize,
    ) -> Result<Vec<&'static str>, Refusal> {
        let Opened { world, history, notices } = library.open(id, history_budget).map_err(Refusal::new)?;
        self.resume(world, history);
        library.open_lineage = Some(self.lineage);
        Ok(notices)
    }

    /// A save of the world that also holds its censuses, from which its charts and milestones follow.
    pub fn save(&self) -> Result<Vec<u8>, Refusal> {
        let Local { playback, history, .. } = self.local.as_ref().ok_or_else(Refusal::not_started)?;
        Ok(library::save(playback.world(), history))
    }

    /// The world with all its branches, as one file. See [`library::export`].
    pub fn export(&self) -> Result<Vec<u8>, Refusal> {
        let Local { playback, history, .. } = self.local.as_ref().ok_or_else(Refusal::not_started)?;
        Ok(library::export(playback.world(), history))
    }

    /// Plays what [`export`](Self::export) wrote, or any save, and returns what its watcher should be told.
    pub fn import(&mut self, bytes: &[u8], history_budget: usize) -> Result<Vec<&'static str>, Refusal> {
        let Opened { world, history, notices } =
            library::import(bytes, history_budget).map_err(Refusal::new)?;
        self.resume(world, history);
        Ok(notices)
    }

    /// As [`Library::autosave`], but it does nothing once this session has started or loaded another world.
    pub fn autosave(&self, library: &mut Library, now: f64) {
        if library.open_lineage == Some(self.lineage)
            && let Some(Local { playback, history, .. }) = &self.local
        {
            library.autosave(playback.world(), history, now);
        }
    }
}
