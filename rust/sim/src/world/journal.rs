//! What a world was founded with and what has been done to it: all that a replay needs but the seed.

use super::trial::Trial;
use super::{Command, CommandError, LoggedCommand, RULES_VERSION, World};
use crate::settings::Settings;
use crate::state::Carcass;
use crate::units::Id;

/// This is a world's input, not its state: it is saved, but not hashed.
#[derive(Clone, Debug)]
pub(crate) struct Journal {
    pub founding: Settings,
    /// The rules version at the founding.
    pub founded_under: u32,
    /// The tick since which it has lived under the present rules, and kept its whole log.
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
            (
                &(Command::Remove { id }
                | Command::Shepherd { id }
                | Command::Send { id, .. }
                | Command::Wound { id, .. }
                | Command::Kill { id }
                | Command::Feed { id, .. }),
                _,
            ) if !self.is_alive_or_coming(id) => return Err(CommandError::NoSuchAnimal(id)),
            (&Command::Harvest { id, .. }, _) if !self.is_dead_by(id, tick) => {
                return Err(CommandError::NoSuchCarcass(id));
            }
            (Command::Shepherd { .. }, Some(tiers)) if self.lines_by(tick) >= tiers.lines as usize => {
                return Err(CommandError::TooManyLines(tiers.lines));
            }
            _ => {}
        }
        let place = split(&self.journal.log, tick).0.len();
        // A game gives commands in every frame, and the cost of one must not grow with those that wait.
        if !command.depends_on_others() {
            command.check(self.settings())?;
            self.journal.log.insert(place, LoggedCommand { tick, command });
            return Ok(());
        }
        self.journal.log.insert(place, LoggedCommand { tick, command });
        self.rehearse(split(&self.journal.log, self.tick()).1).inspect_err(|_| {
            self.journal.log.remove(place);
        })
    }

    /// A host may give orders to the animals of a release as soon as it knows their ids.
    fn is_alive_or_coming(&self, id: Id) -> bool {
        self.state.locate(id).is_some() || (id > self.state.counters.last_animal && id < self.next_id())
    }

    /// Whether an animal lies dead, or a command will have killed it by a tick.
    fn is_dead_by(&self, id: Id, tick: u64) -> bool {
        let coming = split(split(self.log(), tick).0, self.tick()).1;
        Carcass::find(&self.state.carcasses, id).is_some()
            || coming.iter().rev().any(|entry| entry.command == Command::Kill { id })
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

    /// Drops the commands that will not act again, and tells whether there were any. The future stays the same,
    /// and no replay can then reach this tick from an earlier one.
    pub fn forget_past(&mut self) -> bool {
        let (now, before) = (self.tick(), self.journal.log.len());
        self.journal.log.retain(|entry| entry.next_tick(now).is_some());
        let has_forgotten = self.journal.log.len() < before;
        if has_forgotten {
            self.journal.exact_since = now;
        }
        has_forgotten
    }

    /// This world at tick 0, with its whole log to come. `None` if it is from older rules, or has forgotten its past.
    pub fn refound(&self) -> Option<Self> {
        if self.is_from_older_rules() || self.exact_since() > 0 {
            return None;
        }
        let founding = &self.journal.founding;
        let rates = (Trial::of(founding) == Trial::of(self.settings())).then_some(&self.state.far.rates);
        let mut world = Self::with_rates(founding.clone(), self.seed(), rates).ok()?;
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

    /// The tick since which it has lived under the present rules and kept its whole log. Only a replay from here
    /// on is exact.
    pub fn exact_since(&self) -> u64 {
        self.journal.exact_since
    }

    /// Checks that each of these commands, in turn, can be carried out from here.
    pub(crate) fn rehearse(&self, future: &[LoggedCommand]) -> Result<(), CommandError> {
        self.agenda.rehearse(self.settings(), self.tick(), future.iter()).map_err(|(_, fault)| fault)
    }
}
