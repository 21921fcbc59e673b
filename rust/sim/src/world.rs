//! A world, and the one way to advance it.

use crate::journal::Journal;
use crate::mind::Coach;
use crate::rulebook::Rulebook;
use crate::rules::Turn;
use crate::scratch::Scratch;
use crate::state::State;
use crate::{Event, Settings, SettingsError, founding};
use xxhash_rust::xxh3::Xxh3;

/// A whole ecosystem. Every method that takes `&self` only looks.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) state: State,
    pub(crate) book: Rulebook,
    pub(crate) journal: Journal,
    scratch: Scratch,
    events: Vec<Event>,
}

impl World {
    /// Founds a world at tick 0.
    pub fn new(settings: Settings, seed: u64) -> Result<Self, SettingsError> {
        settings.check()?;
        let book = Rulebook::new(&settings, seed);
        let state = founding::found(&book, seed);
        Ok(Self {
            state,
            book,
            journal: Journal::new(settings),
            scratch: Scratch::default(),
            events: Vec::new(),
        })
    }

    /// Everything else is rebuilt from these.
    pub(crate) fn from_parts(journal: Journal, state: State) -> Self {
        let book = Rulebook::new(&state.settings, state.seed);
        Self { state, book, journal, scratch: Scratch::default(), events: Vec::new() }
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
        self.state.tick += 1;
        self.obey();
        Turn { coach, ..self.turn() }.play();
        &self.events
    }

    pub(crate) fn turn(&mut self) -> Turn<'_> {
        let Self { state, book, scratch, events, .. } = self;
        Turn { now: state.tick, state, book, scratch, events, coach: None }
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
