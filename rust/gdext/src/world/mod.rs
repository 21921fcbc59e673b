//! The node: its properties, its signals and its clock. Each further group of methods has a file of its own,
//! with a `#[godot_api(secondary)]` block. Signals can only be declared here.

mod founding;
mod observers;
mod past;
mod queries;
mod remote;
mod saves;
mod tiers;

use crate::convert;
use godot::prelude::*;
use observers::Observers;
use past::Seeking;
use remote::Connection;
use std::time::Duration;
use weald_playback::{Clock, History, Playback, Scene, Showing};
use weald_sim::{Event, EventKind, World};

pub(crate) const NOT_STARTED: &str = "no world has been started";

/// Runs a world of grazers and hunters.
///
/// Add it to a scene and it starts and plays by itself. It draws nothing: read [method get_frame] each frame, or give it to a [WealdPainter].
///
/// Positions are in tiles, from 0 to [method get_map_size]. A tick is a fifteenth of a second at normal speed. Ids start at 1 and are never reused; 0 means nobody. Reading a world never changes it, and handlers of its signals may call any of its methods. Until it has started, methods return empty values.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct WealdWorld {
    /// The name of a built-in world, or the path of a `.toml` world file. Read by [method start].
    #[export]
    #[init(val = "forest".into())]
    world: GString,
    /// A whole number from 0 to 18446744073709551615. It is text because the largest seeds fit neither an `int` nor JSON. Read by [method start].
    #[export]
    #[init(val = "1".into())]
    seed: GString,
    /// The map's side in tiles, or 0 for the world's own. Read by [method start].
    #[export]
    size: i64,
    /// Changes to the world's settings, each as `KEY=VALUE`. Read by [method start].
    #[export]
    overrides: PackedStringArray,
    /// What drives every species, such as `rules` or `neural`, or `""` for the world's own. Read by [method start].
    #[export]
    controller: GString,
    /// A brain file in place of the built-in one. If no species is neural, it makes them so. Read by [method start].
    #[export(file = "*.safetensors")]
    brain: GString,
    /// Whether it calls [method start] when it is ready.
    #[export]
    #[init(val = true)]
    autostart: bool,
    /// A multiple of normal speed. `INF` runs as fast as [member frame_budget_ms] allows.
    #[export(range = (0.0, 64.0, 0.25, or_greater))]
    #[init(val = 1.0)]
    speed: f64,
    /// Whether time stands still.
    #[export]
    paused: bool,
    /// The time that one frame may spend on stepping. A world that needs more plays slower than [member speed].
    #[export(range = (1.0, 100.0, 0.5, or_greater))]
    #[init(val = 10.0)]
    frame_budget_ms: f64,
    /// The memory that checkpoints may take, to make [method seek] quick. With 0, a seek backward replays from the founding. Read when a world is started or loaded.
    #[export(range = (0.0, 1000.0, 1.0, or_greater))]
    history_megabytes: i64,

    pub(crate) running: Option<Running>,
    /// While it watches a server. In frames mode nothing is running.
    connection: Option<Connection>,
    /// Counts adopted worlds, so that whatever is derived from one can tell that it is stale.
    pub(crate) generation: u64,
    /// Counts histories: it rises with `generation`, except at a seek.
    pub(crate) lineage: u64,
    base: Base<Node>,
}

pub(crate) struct Running {
    pub playback: Playback,
    pub observers: Observers,
    history: History,
    seeking: Option<Seeking>,
}

#[godot_api]
impl INode for WealdWorld {
    fn ready(&mut self) {
        if self.autostart && self.running.is_none() && self.connection.is_none() {
            let problem = self.start();
            if !problem.is_empty() {
                godot_error!("WealdWorld cannot start: {problem}");
            }
        }
    }

    fn process(&mut self, delta: f64) {
        self.advance(delta);
    }
}

#[godot_api]
impl WealdWorld {
    /// Ticks in a second at normal speed.
    #[constant]
    const TICKS_PER_SECOND: i64 = weald_sim::TICKS_PER_SECOND as i64;
    /// Ticks in a month.
    #[constant]
    const TICKS_PER_MONTH: i64 = weald_sim::TICKS_PER_MONTH as i64;
    /// Ticks in a year.
    #[constant]
    const TICKS_PER_YEAR: i64 = weald_sim::TICKS_PER_YEAR as i64;

    /// Another world, or another moment of this one, has replaced what was playing.
    #[signal]
    fn world_changed();

    /// A [method seek] has reached its tick, or has been cancelled.
    #[signal]
    fn seek_finished(arrived: bool);

    /// An animal was born.
    #[signal]
    fn born(id: i64, species: GString, position: Vector2, mother: i64);

    /// An animal died, of `predation`, `starvation`, `thirst`, `old_age`, `injury` or `fight`, or was `removed` by a command.
    #[signal]
    fn died(id: i64, species: GString, position: Vector2, cause: GString);

    /// A hunter began to chase prey that nobody was chasing.
    #[signal]
    fn hunt_began(id: i64, species: GString, position: Vector2, prey: i64);

    /// The last animal of a species died.
    #[signal]
    fn went_extinct(species: GString);

    /// Anything happened, the four events above included. Each has `kind`, `tick`, `id`, `species` and `position`, and by kind: `birth` (`mother`), `death` (`cause`, `killer`, `age_months`, `vulnerable`), `hunt_began` (`prey`), `hunt_ended` (`prey`, `outcome`, `lunges`), `injured`, `released`, `feed_began` (`carcass`), `feed_ended` (`carcass`, `complete`), `fight` (`loser`, `fatal`), `dispersed`, `pack_formed` and `pack_vanished` (`pack`), `pack_split` (`pack`, `new_pack`), `extinction`.
    #[signal]
    fn event_happened(event: VarDictionary);

    /// Founds a new world from [member world], [member seed], [member size], [member controller], [member brain] and [member overrides]. Returns `""`, or what is wrong with them, in which case the world that was playing carries on.
    #[func]
    fn start(&mut self) -> GString {
        match self.found() {
            Ok(world) => {
                self.adopt(world);
                GString::new()
            }
            Err(problem) => GString::from(&problem),
        }
    }

    /// Whether there is a world.
    #[func]
    fn is_started(&self) -> bool {
        self.playback().is_some()
    }

    /// Plays `seconds` at [member speed]; more than a quarter of a second counts as a quarter. The node calls this each frame: to keep time yourself, turn that off with [method Node.set_process].
    #[func]
    fn advance(&mut self, seconds: f64) {
        if self.travel() {
            return;
        }
        let clock = Clock { speed: self.speed, paused: self.paused };
        let budget =
            Duration::try_from_secs_f64(self.frame_budget_ms.max(0.0) / 1000.0).unwrap_or(Duration::MAX);
        if self.connection.is_some() {
            if !self.paused {
                self.keep_up_with_server(seconds, budget);
                self.announce_events();
            }
        } else if let Some(Running { playback, observers, history, .. }) = &mut self.running {
            playback.advance(clock, seconds, budget, |world, events| {
                history.observe(world, events);
                observers.on_tick(world, events);
            });
            self.announce_events();
        }
    }

    /// Steps `ticks` further at once, even when paused, and shows exactly the tick that it reaches.
    #[func]
    pub(crate) fn step(&mut self, ticks: i64) {
        // In pieces, so that the events of a long run do not pile up.
        const PIECE: u64 = 256;
        if self.connection.is_some() {
            return;
        }
        let mut left = u64::try_from(ticks).unwrap_or(0);
        let generation = self.generation;
        while let Some(Running { playback, observers, history, .. }) = &mut self.running {
            playback.step(left.min(PIECE), |world, events| {
                history.observe(world, events);
                observers.on_tick(world, events);
            });
            left = left.saturating_sub(PIECE);
            self.announce_events();
            if left == 0 || generation != self.generation {
                break;
            }
        }
    }
}

impl WealdWorld {
    /// Plays `world` from the tick that it is at: a new one or a loaded one.
    pub(crate) fn adopt(&mut self, world: World) {
        let history = History::new(&world, self.history_budget());
        self.resume(world, history);
    }

    /// The same, for a world whose past is known.
    pub(crate) fn resume(&mut self, world: World, history: History) {
        let was_seeking = self.running.as_ref().is_some_and(|running| running.seeking.is_some());
        let observers = Observers::new(&world);
        self.connection = None;
        self.lineage += 1;
        self.show(world, history, observers);
        if was_seeking {
            self.emit("seek_finished", &[false.to_variant()]);
        }
    }

    fn show(&mut self, world: World, history: History, observers: Observers) {
        self.seed = GString::from(&world.seed().to_string());
        self.running = Some(Running { playback: Playback::new(world), observers, history, seeking: None });
        self.generation += 1;
        self.emit("world_changed", &[]);
    }

    pub(crate) fn playback(&self) -> Option<&Showing> {
        match &self.running {
            Some(running) => Some(&running.playback),
            None => Some(self.relayed()?),
        }
    }

    pub(crate) fn scene(&self) -> Option<&dyn Scene> {
        Some(self.playback()?.world())
    }

    fn observers(&self) -> Option<&Observers> {
        let running = self.running.as_ref().map(|running| &running.observers);
        running.or_else(|| self.connection.as_ref()?.observers.as_ref())
    }

    /// The world, if it runs here.
    pub(crate) fn sim(&self) -> Option<&World> {
        self.running.as_ref().map(|running| running.playback.world())
    }

    /// Through `base_mut`, which lends the node to the handlers so that they can call back.
    fn emit(&mut self, signal: &str, arguments: &[Variant]) {
        self.base_mut().emit_signal(signal, arguments);
    }

    /// One at a time, because a handler may step the world further or replace it.
    fn announce_events(&mut self) {
        while let Some(event) = self.next_event() {
            self.announce(&event);
        }
    }

    fn next_event(&mut self) -> Option<Event> {
        match &mut self.running {
            Some(running) => running.playback.next_event(),
            None => self.connection.as_mut()?.remote.next_event(),
        }
    }

    fn announce(&mut self, event: &Event) {
        let Some(world) = self.scene() else { return };
        let species = convert::species_name(world, event.species).to_variant();
        let fields = convert::event(world, event).to_variant();
        let with = |last: Variant| {
            [event.id.to_variant(), species.clone(), convert::vector(event.position).to_variant(), last]
        };
        let generation = self.generation;
        match event.kind {
            EventKind::Birth { mother } => self.emit("born", &with(mother.to_variant())),
            EventKind::Death { cause, .. } => self.emit("died", &with(cause.name().to_variant())),
            EventKind::HuntBegan { prey } => self.emit("hunt_began", &with(prey.to_variant())),
            EventKind::Extinction => self.emit("went_extinct", &[species]),
            _ => {}
        }
        if generation == self.generation {
            self.emit("event_happened", &[fields]);
        }
    }
}
