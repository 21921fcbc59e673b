//! Keeps a world's presences in step with the things of a host's that they stand for.

use super::{Local, Refusal, Session};
use std::collections::BTreeMap;
use weald_sim::{Bite, Command, CommandError, Presence, World};

/// Places are logged to this part of a tile, which no animal can tell, so that they compress well.
const STEPS_PER_TILE: f32 = 32.0;

#[derive(Default)]
pub(super) struct Guests {
    /// `None` until the host has had any, so that a viewer leaves those of a game's save alone.
    wanted: Option<Vec<(u64, Presence)>>,
    /// The id that the world knows each of the host's keys by.
    ids: BTreeMap<u64, u32>,
}

impl Session {
    /// Says which presences there are now, each under a key of the host's. Their ids are ignored.
    ///
    /// Whatever differs from the world is logged just before the animals next sense anything, so call it in every
    /// frame. Nothing is logged while the world replays presences that its log already holds. A presence that is off
    /// the map is left out, and so is one that is refused, which is returned with its key.
    pub fn set_presences(&mut self, all: impl IntoIterator<Item = (u64, Presence)>) -> Vec<(u64, Refusal)> {
        let Some(world) = self.world() else { return Vec::new() };
        let (mut wanted, mut refused) = (Vec::new(), Vec::new());
        for (key, mut presence) in all {
            presence.id = wanted.len() as u32;
            presence.at = (presence.at * STEPS_PER_TILE).round() / STEPS_PER_TILE;
            match presence.check(world.settings()) {
                Ok(()) => wanted.push((key, presence)),
                Err(CommandError::OffTheMap { .. } | CommandError::OffTheLand { .. }) => {}
                Err(fault) => refused.push((key, Refusal::new(fault))),
            }
        }
        if !wanted.is_empty() || self.guests.wanted.is_some() {
            self.guests.wanted = Some(wanted);
        }
        refused
    }

    /// The oldest bite that the shown moment has reached, with the key of the presence that took it.
    pub fn next_bite(&mut self) -> Option<(u64, Bite)> {
        let playback = &mut self.local.as_mut()?.playback;
        let key =
            |bite: &Bite| self.guests.ids.iter().find(|(_, id)| **id == bite.presence).map(|(&key, _)| key);
        std::iter::from_fn(|| playback.next_bite()).find_map(|bite| Some((key(&bite)?, bite)))
    }
}

impl Guests {
    pub fn forget_ids(&mut self) {
        self.ids.clear();
    }

    /// Logs what has changed, if the world will pass a beat on its way to a tick.
    pub fn report(&mut self, Local { playback, history, .. }: &mut Local, up_to: u64) {
        let (world, beat) = (playback.world(), playback.world().next_beat());
        if beat > up_to || has_presences_to_come(world) {
            return;
        }
        for command in self.changes(world.presences()) {
            // Each presence was checked, though perhaps against a world that a handler has since replaced.
            if playback.command_at(beat, command).is_ok() {
                history.branch(playback.world(), beat);
            }
        }
    }

    fn changes(&mut self, present: &[Presence]) -> Vec<Command> {
        let Some(wanted) = &mut self.wanted else { return Vec::new() };
        self.ids.retain(|key, _| wanted.iter().any(|(other, _)| other == key));
        // After a load, each takes up the presence that was saved for it, and the history goes on unchanged.
        for is_alike in [is_the_same, is_of_a_kind] {
            for (key, presence) in wanted.iter() {
                let is_free = |other: &&Presence| self.ids.values().all(|&id| id != other.id);
                if !self.ids.contains_key(key)
                    && let Some(saved) =
                        present.iter().filter(|other| is_alike(presence, other)).find(is_free)
                {
                    self.ids.insert(*key, saved.id);
                }
            }
        }
        let mut commands = Vec::new();
        for (key, presence) in wanted {
            let free = || (0..).find(|id| self.ids.values().all(|taken| taken != id));
            presence.id = self.ids.get(key).copied().or_else(free).unwrap_or_default();
            self.ids.insert(*key, presence.id);
            if !present.contains(presence) {
                commands.push(Command::Appear(presence.clone()));
            }
        }
        let gone = present.iter().filter(|presence| self.ids.values().all(|&id| id != presence.id));
        commands.extend(gone.map(|presence| Command::Vanish { id: presence.id }));
        commands
    }
}

fn is_the_same(one: &Presence, other: &Presence) -> bool {
    one.at == other.at && is_of_a_kind(one, other)
}

fn is_of_a_kind(one: &Presence, other: &Presence) -> bool {
    one.responses == other.responses
}

fn has_presences_to_come(world: &World) -> bool {
    let mut coming = world.log().iter().rev().take_while(|entry| entry.tick > world.tick());
    coming.any(|entry| matches!(entry.command, Command::Appear(_) | Command::Vanish { .. }))
}
