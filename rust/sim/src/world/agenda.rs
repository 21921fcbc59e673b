//! Which commands fall on a tick: those logged for it, those of the world's own schedule, and repeats.

use super::{Command, CommandError, Journal, LoggedCommand, split};
use crate::settings::Settings;

/// It follows from the journal and the tick, so it is neither saved nor hashed.
#[derive(Clone, Debug)]
pub(crate) struct Agenda {
    /// The schedule in the founding settings. It is part of the world, so it stands apart from the log.
    pub own: Vec<LoggedCommand>,
    /// The repeats that have begun, in the order in which they did.
    begun: Vec<LoggedCommand>,
}

impl Agenda {
    pub fn new(own: Vec<LoggedCommand>, journal: &Journal, tick: u64) -> Self {
        let past = split(&own, tick).0.iter().chain(split(&journal.log, tick).0);
        let mut begun: Vec<_> = past.filter(|entry| entry.repeats()).cloned().collect();
        begun.sort_by_key(|entry| entry.tick);
        Self { own, begun }
    }

    /// What to carry out at the start of a tick, in order. Each tick must be asked for once, in turn.
    pub fn turn_to<'a>(
        &'a mut self,
        tick: u64,
        log: &'a [LoggedCommand],
    ) -> impl Iterator<Item = &'a Command> {
        let of_this_tick = |entries| split(split(entries, tick).0, tick - 1).1;
        let (new, earlier) = (of_this_tick(&self.own).iter().chain(of_this_tick(log)), self.begun.len());
        self.begun.extend(new.clone().filter(|entry| entry.repeats()).cloned());
        let again = self.begun[..earlier].iter().filter(move |entry| entry.next_tick(tick - 1) == Some(tick));
        again.chain(new).map(|entry| entry.command.action())
    }

    /// Checks that all that is to come after `tick` can be carried out in turn, with `future` as the rest of the log.
    pub fn rehearse<'a>(
        &'a self,
        settings: &Settings,
        tick: u64,
        future: impl Iterator<Item = &'a LoggedCommand>,
    ) -> Result<(), (&'a LoggedCommand, CommandError)> {
        rehearse(settings, tick, self.begun.iter().chain(split(&self.own, tick).1).chain(future).collect())
    }
}

/// Gives the first entry that cannot be carried out, and why.
pub(super) fn rehearse<'a>(
    settings: &Settings,
    now: u64,
    mut entries: Vec<&'a LoggedCommand>,
) -> Result<(), (&'a LoggedCommand, CommandError)> {
    entries.sort_by_key(|entry| entry.tick);
    let sets = |entry: &LoggedCommand| matches!(entry.command.action(), Command::Set(_));
    let changes: Vec<u64> =
        entries.iter().filter(|entry| sets(entry)).filter_map(|entry| entry.next_tick(now)).collect();
    let mut turns = Vec::new();
    for (place, &entry) in entries.iter().enumerate() {
        entry.command.check_repeat().map_err(|fault| (entry, fault))?;
        turns.extend(entry.next_tick(now).map(|tick| (tick, place)));
        // A repeat may have no end, so it is tried only where it meets settings that it has not met before.
        if entry.repeats() && sets(entry) {
            turns.extend(
                changes.iter().filter_map(|&change| entry.next_tick(change)).map(|tick| (tick, place)),
            );
        }
    }
    turns.sort_unstable();
    turns.dedup();
    let mut settings = settings.clone();
    turns
        .into_iter()
        .map(|(_, place)| entries[place])
        .try_for_each(|entry| entry.command.rehearse(&mut settings).map_err(|fault| (entry, fault)))
}

impl LoggedCommand {
    /// The first tick later than `after` on which it acts, if there is one.
    pub fn next_tick(&self, after: u64) -> Option<u64> {
        if self.tick > after {
            return Some(self.tick);
        }
        let Command::Repeat { every, times, .. } = self.command else { return None };
        let done = (after - self.tick).checked_div(every)? + 1;
        let next = self.tick.checked_add(done.checked_mul(every)?)?;
        times.is_none_or(|times| done < times.into()).then_some(next)
    }

    fn repeats(&self) -> bool {
        matches!(self.command, Command::Repeat { .. })
    }
}
