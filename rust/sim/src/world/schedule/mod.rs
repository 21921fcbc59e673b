//! What a [`Schedule`] means: the commands that it gives to a world, and the schedule that repeats a log.

mod actions;
#[cfg(test)]
mod tests;
mod timing;
mod writing;

use super::{CommandError, LoggedCommand, World, agenda, split};
use crate::settings::schedule::Line;
use crate::settings::{Schedule, Settings, SettingsError};
use glam::Vec2;
use timing::Timing;

/// A command, and where its parts were written.
struct Entry {
    logged: LoggedCommand,
    line: Line,
    points: Vec<(Vec2, Line)>,
}

impl Schedule {
    /// Whether a world that is founded with these settings would accept it.
    pub fn check(&self, settings: &Settings) -> Result<(), SettingsError> {
        self.commands_at_founding(settings).map(drop)
    }

    /// What it would log in a run that starts at a tick. Only a world can judge whether they can be carried out.
    pub fn commands(&self, settings: &Settings, start: u64) -> Result<Vec<LoggedCommand>, SettingsError> {
        Ok(self.entries(settings, start)?.into_iter().map(|entry| entry.logged).collect())
    }

    pub(crate) fn commands_at_founding(
        &self,
        settings: &Settings,
    ) -> Result<Vec<LoggedCommand>, SettingsError> {
        if self.is_empty() {
            return Ok(Vec::new());
        }
        let entries = self.entries(settings, 0)?;
        agenda::rehearse(settings, 0, entries.iter().map(|entry| &entry.logged).collect())
            .map_err(|fault| self.blame(&entries, fault))?;
        Ok(entries.into_iter().map(|entry| entry.logged).collect())
    }

    /// For a run that starts at this tick, in order of their first ticks.
    fn entries(&self, settings: &Settings, start: u64) -> Result<Vec<Entry>, SettingsError> {
        let mut entries = Vec::new();
        self.read_each(&[timing::KEYS, actions::KEYS].concat(), |keys| {
            let timing = Timing::read(keys, settings, start)?;
            let names: Vec<&str> = keys.names().filter(|name| actions::KEYS.contains(name)).collect();
            if names.is_empty() {
                let fault = format!("this entry does nothing; give it one of: {}", actions::KEYS.join(", "));
                return Err(keys.fault("", fault));
            }
            for name in names {
                let ((command, points), line) = (actions::read(keys, name, settings)?, keys.line(name));
                entries.extend(timing.logged(command).map(|logged| Entry {
                    logged,
                    line,
                    points: points.clone(),
                }));
            }
            Ok(())
        })?;
        entries.sort_by_key(|entry| entry.logged.tick);
        Ok(entries)
    }

    fn blame(&self, entries: &[Entry], (failed, fault): (&LoggedCommand, CommandError)) -> SettingsError {
        let Some(entry) = entries.iter().find(|entry| std::ptr::eq(&entry.logged, failed)) else {
            let tick = failed.tick;
            return SettingsError::new(format!(
                "the command that the world has for tick {tick} would then fail: {fault}"
            ));
        };
        let is_at_fault = |(point, _): &&(Vec2, Line)| matches!(fault, CommandError::OffTheMap { at, .. } | CommandError::OffTheLand { at, .. } if at == *point);
        self.fault(entry.points.iter().find(is_at_fault).map_or(entry.line, |&(_, line)| line), &fault)
    }
}

impl World {
    /// Logs all of a schedule, with its times counted from this tick, or none of it.
    pub fn apply_schedule(&mut self, schedule: &Schedule) -> Result<(), SettingsError> {
        let entries = schedule.entries(self.settings(), self.tick())?;
        let future = split(self.log(), self.tick()).1.iter().chain(entries.iter().map(|entry| &entry.logged));
        (self.agenda.rehearse(self.settings(), self.tick(), future))
            .map_err(|fault| schedule.blame(&entries, fault))?;
        self.journal.log.extend(entries.into_iter().map(|entry| entry.logged));
        self.journal.log.sort_by_key(|entry| entry.tick);
        Ok(())
    }

    /// The commands of the schedule in its world file. They are part of the world, and so are not in its log.
    pub fn own_commands(&self) -> &[LoggedCommand] {
        &self.agenda.own
    }
}
