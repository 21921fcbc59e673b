//! A world, and the one way to advance it.

mod agenda;
mod command;
mod culling;
mod founding;
mod habitat;
mod handling;
mod hunt_report;
mod journal;
mod limits;
mod lineages;
mod obeying;
mod perceiving;
mod read;
mod read_ecology;
mod read_land;
mod read_tiers;
mod reshaping;
mod schedule;
mod tick;
pub(crate) mod trial;
mod view;
mod vitals;

pub use command::{AgeClass, Amount, Area, Command, CommandError, LoggedCommand, Placement, Selection};
pub use hunt_report::HuntReport;
pub(crate) use journal::{Journal, split};
pub use limits::LimitPassed;
pub use lineages::Lineage;
pub use read_ecology::{Ecology, SaplingView, SpeciesEcology};
pub use read_tiers::{PatchView, RecordView, TierCounts};
pub use view::{
    AnimalDetails, AnimalView, CarcassView, Census, EnergyFlow, Intake, RockView, SpeciesCensus,
    TerritoryView, TreeView,
};
pub use vitals::Vitals;

use crate::mind::Coach;
use crate::settings::{Schedule, Settings, SettingsError};
use crate::state::{Now, Rates, Rulebook, State};
use crate::units::{Event, Workers};
use agenda::Agenda;
use tick::Workspace;
use trial::Trial;
use xxhash_rust::xxh3::Xxh3;

/// Rises, once per release, when the same settings and seed no longer give the same history.
pub const RULES_VERSION: u32 = 2;

/// With fewer animals than this, handing work to a thread takes longer than doing it.
const FEWEST_FOR_THREADS: u64 = 4000;

/// A whole ecosystem. Every method that takes `&self` only looks.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) state: State,
    pub(crate) book: Rulebook,
    pub(crate) journal: Journal,
    agenda: Agenda,
    pub(crate) workspace: Workspace,
    workers: Workers,
    events: Vec<Event>,
}

impl World {
    /// Founds a world at tick 0.
    pub fn new(settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        Self::with_rates(settings, seed, None)
    }

    fn with_rates(settings: Settings, seed: u64, rates: Option<&Rates>) -> Result<Self, SettingsError> {
        settings.check()?;
        let own = settings.schedule.commands_at_founding(&settings)?;
        Ok(Self::unchecked(settings, seed, own, rates))
    }

    fn unchecked(settings: Settings, seed: u64, own: Vec<LoggedCommand>, rates: Option<&Rates>) -> Self {
        // A schedule is input, as a log is, and so no part of the state or its hash.
        let book = Rulebook::new(&Settings { schedule: Schedule::default(), ..settings.clone() }, seed, &[]);
        Self::assemble(founding::found(&book, rates), book, Journal::new(settings), own)
    }

    /// Everything else is rebuilt from these.
    pub(crate) fn from_parts(journal: Journal, mut state: State) -> Result<Self, SettingsError> {
        journal.founding.check()?;
        let own = journal.founding.schedule.commands_at_founding(&journal.founding)?;
        // Saves of format 1 have no rates.
        if let Some(trial) = Trial::of(&state.settings).filter(|_| state.far.rates.is_empty()) {
            state.far.rates = trial.rates();
        }
        let book = Rulebook::new(&state.settings, state.seed, &state.reshaped);
        Ok(Self::assemble(state, book, journal, own))
    }

    fn assemble(state: State, book: Rulebook, journal: Journal, own: Vec<LoggedCommand>) -> Self {
        Self {
            agenda: Agenda::new(own, &journal, state.tick as u64),
            state,
            book,
            journal,
            workspace: Workspace::default(),
            workers: Workers::ONE,
            events: Vec::new(),
        }
    }

    /// Shares each step of a large world among this many threads. The history is the same for any number.
    /// A clone shares the threads, and a save does not keep them. It fails only if they cannot be started.
    #[cfg(feature = "threads")]
    pub fn set_threads(&mut self, threads: usize) -> std::io::Result<()> {
        self.workers = Workers::new(threads)?;
        Ok(())
    }

    /// Advances one tick and tells what happened in it.
    pub fn step(&mut self) -> &[Event] {
        self.advance(None)
    }

    /// The same with a coach in place of the controllers. No replay repeats such a step.
    pub fn step_coached(&mut self, coach: &mut Coach) -> &[Event] {
        self.advance(Some(coach))
    }

    fn advance(&mut self, coach: Option<&mut Coach>) -> &[Event] {
        self.events.clear();
        self.state.chases.ended.clear();
        self.state.presences.bites.clear();
        self.state.tick += 1;
        self.obey();
        let workers = &self.workers_in_use().clone();
        let Self { state, book, workspace, events, .. } = self;
        let now = Now::new(state, book, workers);
        workers.host(|| tick::play(&now, state, workspace, coach, events));
        &self.events
    }

    pub(crate) fn workers_in_use(&self) -> &Workers {
        if self.state.individuals() >= FEWEST_FOR_THREADS { &self.workers } else { &Workers::ONE }
    }

    /// A digest of the whole state. Worlds with equal hashes have equal futures, commands aside.
    pub fn hash(&self) -> u64 {
        let mut digest = Digest(Xxh3::new());
        bincode::serde::encode_into_writer(&self.state, &mut digest, bincode::config::legacy())
            .expect("state is plain data, and a digest takes any bytes");
        digest.0.digest()
    }
}

struct Digest(Xxh3);

impl bincode::enc::write::Writer for Digest {
    fn write(&mut self, bytes: &[u8]) -> Result<(), bincode::error::EncodeError> {
        self.0.update(bytes);
        Ok(())
    }
}
