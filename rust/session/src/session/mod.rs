//! One watcher's world: what is playing, its history, and the seek or the server that moves it.

mod beside;
mod branching;
mod commands;
mod guests;
mod playing;
mod seeking;
mod stories;
mod storing;
mod watching;

pub use beside::Abreast;
pub use playing::Pauses;
pub use stories::Life;

use crate::food_web::{FlowMeter, FoodWeb};
use crate::history::Record;
use crate::{History, Playback, Scene, Showing};
use beside::Companion;
use guests::Guests;
use playing::Stretch;
use seeking::Seeking;
use std::sync::atomic::{AtomicU64, Ordering};
use watching::Connection;
use weald_sim::{Event, LimitPassed, World};

/// Why a session did not do what it was asked, in words for its user. Whatever was playing carries on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub fn new(reason: impl ToString) -> Self {
        Self(reason.to_string())
    }

    fn not_started() -> Self {
        Self::new("no world has been started")
    }
}

/// Something that a session's owner should act on or pass on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// Another world, or another moment of this one, has replaced what was playing.
    WorldChanged,
    /// A seek has ended, at its tick or short of it.
    SeekFinished { arrived: bool },
    /// Play has reached [`Pauses::at_tick`], and the clock should be paused.
    PauseTickReached,
    /// The world stands at the tick that passed a limit, and the clock should be paused.
    LimitPassed(LimitPassed),
}

/// Plays one world at a time, here or from a server. It has none at first.
///
/// It calls nobody back. After a call that changes it, take each [`next_event`](Self::next_event) and then
/// the [notices](Self::take_notices); whatever handles those may call it again.
#[derive(Default)]
pub struct Session {
    pub pauses: Pauses,
    /// Whether commands leave the log once they have been carried out. The past is then beyond any seek, and
    /// the history has no other branches.
    pub forgets_past: bool,
    guests: Guests,
    local: Option<Local>,
    /// While it watches a server. In frames mode no world is local.
    connection: Option<Connection>,
    generation: u64,
    /// Names the history: it changes with `generation`, except at a seek.
    lineage: u64,
    notices: Vec<Notice>,
    /// While it shows a branch of another session's history.
    companion: Option<Companion>,
    /// The most ticks that the next frame may play, so that a session beside this one can keep up.
    stride: Option<f64>,
}

/// A world that runs here.
struct Local {
    playback: Playback,
    history: History,
    flow: FlowMeter,
    seeking: Option<Seeking>,
    rest_of_frame: Option<Stretch>,
}

impl Session {
    /// Plays `world` from the tick that it is at. `history_budget` is as for [`History::new`].
    pub fn start(&mut self, world: World, history_budget: usize) {
        let history = History::new(&world, history_budget);
        self.resume(world, history);
    }

    /// The same, for a world whose past is known.
    pub fn resume(&mut self, world: World, history: History) {
        let was_seeking = self.journey().is_some();
        self.connection = None;
        self.begin_lineage();
        self.show(FlowMeter::new(&world), world, history);
        if was_seeking {
            self.notices.push(Notice::SeekFinished { arrived: false });
        }
    }

    /// Changes with every [`Notice::WorldChanged`], so that whatever was made from a world can tell that it
    /// is stale. No two sessions share one once they have started.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// The shown moment.
    pub fn showing(&self) -> Option<&Showing> {
        match &self.local {
            Some(local) => Some(&local.playback),
            None => Some(self.relayed()?),
        }
    }

    /// The world, whether it runs here or is known by a server's frames.
    pub fn scene(&self) -> Option<&dyn Scene> {
        Some(self.showing()?.world())
    }

    /// The world, if it runs here.
    pub fn world(&self) -> Option<&World> {
        Some(self.local.as_ref()?.playback.world())
    }

    pub fn history(&self) -> Option<&History> {
        Some(&self.local.as_ref()?.history)
    }

    /// The censuses of the history, or those that a server's frames have brought.
    pub fn record(&self) -> Option<&Record> {
        self.relayed().map(|playback| playback.world().record()).or_else(|| Some(self.history()?.record()))
    }

    pub fn food_web(&self) -> Option<FoodWeb> {
        let local = self.local.as_ref().map(|local| &local.flow);
        Some(local.or_else(|| self.connection.as_ref()?.flow.as_ref())?.web(self.scene()?))
    }

    /// The oldest event that the shown moment has reached.
    pub fn next_event(&mut self) -> Option<Event> {
        match &mut self.local {
            Some(local) => local.playback.next_event(),
            None => self.connection.as_mut()?.remote.next_event(),
        }
    }

    /// Oldest first.
    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    fn begin_lineage(&mut self) {
        self.lineage = unique_number();
        self.pauses.at_tick = None;
    }

    fn show(&mut self, flow: FlowMeter, mut world: World, history: History) {
        equip(&mut world);
        let playback = Playback::new(world);
        self.replace(Some(Local { playback, history, flow, seeking: None, rest_of_frame: None }));
    }

    fn replace(&mut self, local: Option<Local>) {
        self.local = local;
        self.guests.forget_ids();
        self.generation = unique_number();
        // A reason to pause the last world is none to pause this one.
        self.notices.retain(|notice| matches!(notice, Notice::SeekFinished { .. }));
        self.notices.push(Notice::WorldChanged);
    }
}

/// Every world that a session steps, shown or on a seek, passes through here first. A large one gets the
/// machine's cores, which leaves its history as it is.
#[cfg(not(target_family = "wasm"))]
fn equip(world: &mut World) {
    /// At the forest's usual density, a smaller map has too few animals to share out.
    const LARGE_MAP: u32 = 160;
    const MOST_THREADS: usize = 8;
    if world.settings().map.size >= LARGE_MAP {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // If none can be started it runs on this thread, as it does in a browser.
        _ = world.set_threads(cores.min(MOST_THREADS));
    }
}

#[cfg(target_family = "wasm")]
fn equip(_: &mut World) {}

fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
