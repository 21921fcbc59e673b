//! Changing the living world.

use super::{Local, Refusal, Session};
use crate::wilds::StandIn;
use std::ops::Range;
use weald_sim::{Command, Id, Schedule, SpeciesId, Vec2, World};

impl Session {
    /// Logs a command for a tick, or for the next. After a seek backward it replaces the history that followed,
    /// which [`fork`](Self::fork) would keep.
    pub fn command(&mut self, command: Command, tick: Option<u64>) -> Result<(), Refusal> {
        self.check_shepherding(&command, tick)?;
        let Local { playback, history, .. } = self.idle_world()?;
        let tick = tick.unwrap_or(playback.world().tick() + 1);
        playback.command_at(tick, command).map_err(Refusal::new)?;
        history.branch(playback.world(), tick);
        Ok(())
    }

    /// Logs a [`Command::Release`] for the next tick, and gives the ids that its animals will have.
    pub fn release(&mut self, species: SpeciesId, at: Vec2, count: u32) -> Result<Range<Id>, Refusal> {
        let first = self.idle_world()?.playback.world().next_id();
        self.command(Command::Release { species, at, count }, None).map(|()| first..first + count)
    }

    /// Logs all of a schedule, with its times counted from the world's tick, or none of it.
    pub fn apply_schedule(&mut self, schedule: &Schedule) -> Result<(), Refusal> {
        let Local { playback, history, .. } = self.idle_world()?;
        playback.world_mut().apply_schedule(schedule).map_err(Refusal::new)?;
        history.branch(playback.world(), playback.world().tick() + 1);
        Ok(())
    }

    /// Ends any seek, and drops the commands that have not been carried out yet.
    pub fn cancel_commands(&mut self) {
        self.cancel_seek();
        if let Ok(Local { playback, history, .. }) = self.own_world()
            && let Some(tick) = playback.cancel_commands()
        {
            history.branch(playback.world(), tick);
        }
    }

    /// The number by which a command names a species.
    pub fn species_named(&self, name: &str) -> Result<SpeciesId, Refusal> {
        let names = self.scene().into_iter().flat_map(|scene| scene.settings().species.keys());
        let mut known = names.zip(0..=SpeciesId::MAX);
        let species = known.find(|(known, _)| *known == name).map(|(_, species)| species);
        species.ok_or_else(|| Refusal::new(format!("this world has no species `{name}`")))
    }

    /// Call it after the world has stepped.
    pub(super) fn forget_if_asked(&mut self) {
        if let Some(Local { playback, history, .. }) = self.local.as_mut().filter(|_| self.forgets_past)
            && playback.world_mut().forget_past()
        {
            history.forget_past(playback.world());
        }
    }

    /// The world, if it is this session's to change.
    pub(super) fn own_world(&mut self) -> Result<&mut Local, Refusal> {
        if self.is_watching() {
            return Err(Refusal::new("a server's world can only be watched"));
        }
        self.local.as_mut().ok_or_else(Refusal::not_started)
    }

    /// The same, if no seek is under way.
    pub(super) fn idle_world(&mut self) -> Result<&mut Local, Refusal> {
        let local = self.own_world()?;
        if local.seeking.is_some() {
            Err(Refusal::new("the world takes no command while it seeks"))
        } else {
            Ok(local)
        }
    }

    /// Refuses what the world would accept and then do nothing about. A later tick's lines are not yet known.
    pub(super) fn check_shepherding(&self, command: &Command, tick: Option<u64>) -> Result<(), Refusal> {
        let reason = match *command {
            Command::Shepherd { id: StandIn::FIRST_ID.. } => {
                "a stand-in is only an estimate, and has no family".to_owned()
            }
            Command::Shepherd { id } if tick.is_none() && self.is_shepherded(id) => {
                "that animal is already shepherded".to_owned()
            }
            Command::LetGo { id } if tick.is_none() && !self.is_shepherded(id) => {
                format!("no shepherded line has the animal {id}")
            }
            _ => return Ok(()),
        };
        Err(Refusal(reason))
    }

    fn is_shepherded(&self, id: Id) -> bool {
        let mut lines = self.world().into_iter().flat_map(World::shepherded);
        lines.any(|(founder, living)| founder == id || living.contains(&id))
    }
}
