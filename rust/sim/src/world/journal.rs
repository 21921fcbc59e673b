//! What a world was founded with and what has been done to it: all that a replay needs but the seed.

use super::{Command, CommandError, LoggedCommand, RULES_VERSION, World};
use crate::settings::Settings;

/// This is a world's input, not its state: it is saved, but not hashed.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    pub founding: Settings,
    /// The rules version at the founding.
    pub founded_under: u32,
    /// The tick since which it has lived under the present rules.
    pub exact_since: u64,
    /// In order of tick, and then of giving. It may reach into the future.
    pub log: Vec<LoggedCommand>,
}

impl Journal {
    pub fn new(founding: Settings) -> Self {
        Self { founding, founded_under: RULES_VERSION, exact_since: 0, log: Vec::new() }
    }
}

/// Splits a log into the commands carried out by the end of a tick, and the rest.
pub(crate) fn split(log: &[LoggedCommand], tick: u64) -> (&[LoggedCommand], &[LoggedCommand]) {
    log.split_at(log.partition_point(|entry| entry.tick <= tick))
}

impl World {
    /// Logs a command for the next tick. That step carries it out and reports its events.
    pub fn command(&mut self, command: Command) -> Result<(), CommandError> {
        self.command_at(self.tick() + 1, command)
    }

    /// Logs a command for any tick still to come.
    pub fn command_at(&mut self, tick: u64, command: Command) -> Result<(), CommandError> {
        if tick <= self.tick() {
            return Err(CommandError::Past { asked: tick, now: self.tick() });
        }
        match (&command, &self.settings().tiers) {
            (&(Command::Remove { id } | Command::Shepherd { id }), _) if self.state.locate(id).is_none() => {
                return Err(CommandError::NoSuchAnimal(id));
            }
            (Command::Shepherd { .. }, Some(tiers)) if self.lines_by(tick) >= tiers.lines as usize => {
                return Err(CommandError::TooManyLines(tiers.lines));
            }
            _ => {}
        }
        let place = split(&self.journal.log, tick).0.len();
        // Orders come at every step of an episode, and no other command can depend on them.
        if let Command::Steer(orders) = &command {
            Command::check_orders(orders)?;
            self.journal.log.insert(place, LoggedCommand { tick, command });
            return Ok(());
        }
        self.journal.log.insert(place, LoggedCommand { tick, command });
        self.rehearse(split(&self.journal.log, self.tick()).1).inspect_err(|_| {
            self.journal.log.remove(place);
        })
    }

    /// The shepherded lines that there will be after a tick, unless some die out.
    fn lines_by(&self, tick: u64) -> usize {
        let coming = split(split(self.log(), tick).0, self.tick()).1;
        coming.iter().fold(self.shepherded().count(), |lines, entry| match entry.command {
            Command::Shepherd { .. } => lines + 1,
            Command::LetGo { .. } => lines.saturating_sub(1),
            _ => lines,
        })
    }

    /// Every command given, past and to come, in the order in which they are carried out.
    pub fn log(&self) -> &[LoggedCommand] {
        &self.journal.log
    }

    /// Takes over the log of this same world at a later tick, so that stepping on repeats its history.
    pub fn follow(&mut self, log: &[LoggedCommand]) -> Result<(), CommandError> {
        let (past, future) = split(log, self.tick());
        if !log.is_sorted_by_key(|entry| entry.tick) || past != split(&self.journal.log, self.tick()).0 {
            return Err(CommandError::OtherHistory(self.tick() + 1));
        }
        self.rehearse(future)?;
        self.journal.log = log.to_vec();
        Ok(())
    }

    /// Drops the commands still to come, so that a rewound world can take another course. Repeats that have
    /// begun go on, and so does the schedule in its world file.
    pub fn forget_future(&mut self) {
        let past = split(&self.journal.log, self.tick()).0.len();
        self.journal.log.truncate(past);
    }

    /// This world at tick 0, with its whole log to come. `None` if it is from older rules.
    pub fn refound(&self) -> Option<Self> {
        if self.is_from_older_rules() {
            return None;
        }
        let mut world = Self::new(self.journal.founding.clone(), self.seed()).ok()?;
        world.follow(self.log()).ok()?;
        Some(world)
    }

    /// The settings at tick 0. [`Self::settings`] gives them as commands have left them.
    pub fn founding_settings(&self) -> &Settings {
        &self.journal.founding
    }

    /// Whether it was founded under older rules, whose ticks this version cannot repeat.
    pub fn is_from_older_rules(&self) -> bool {
        self.journal.founded_under < RULES_VERSION
    }

    /// The tick since which it has lived under the present rules. Only a replay from here on is exact.
    pub fn exact_since(&self) -> u64 {
        self.journal.exact_since
    }

    /// Checks that each of these commands, in turn, can be carried out from here.
    pub(crate) fn rehearse(&self, future: &[LoggedCommand]) -> Result<(), CommandError> {
        self.agenda.rehearse(self.settings(), self.tick(), future.iter()).map_err(|(_, fault)| fault)
    }
}
