//! The node: its properties, its signals and its clock. Each further group of methods has a file of its own,
//! with a `#[godot_api(secondary)]` block. Signals can only be declared here.

mod branches;
mod founding;
mod land;
mod lives;
mod painted;
mod past;
mod queries;
mod remote;
mod saves;
mod signals;
mod tiers;

pub(crate) use founding::read_file;

use crate::convert::{self, int, problem};
use crate::records::WealdEvent;
use godot::prelude::*;
use std::time::Duration;
use weald_session::{Clock, Session};
use weald_sim::World;

/// Runs a world of grazers and hunters.
///
/// Add it to a scene and it starts and plays by itself. It draws nothing: call [method read_frame] each frame, or give it to a [WealdPainter].
///
/// Positions are in tiles, from 0 to [method get_map_size]. A tick is a fifteenth of a second at normal speed. Ids start at 1 and are never reused; 0 means nobody. Reading a world never changes it, and handlers of its signals may call any of its methods. Until it has started, methods return null or empty values.
///
/// Each `read_` method returns typed objects. The `get_` method beside it returns the same as dictionaries, whose keys are the names of the properties, and which leave out what is not known.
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

    /// The tick at which play stops and sets [member paused], at any speed, or 0 for none. It returns to 0 when another world is started or loaded. [method step] and [method seek] ignore it.
    #[var(get, set)]
    pause_at_tick: PhantomVar<i64>,
    /// Kinds of event, as in [member WealdEvent.kind]. Play never steps past a tick with such an event before that is signalled, so a handler that sets [member paused] stops the world on that very tick, at any speed. Each costs a little time, so list only those that may pause.
    #[var(get, set)]
    pausable_events: PhantomVar<PackedStringArray>,

    pub(crate) session: Session,
    base: Base<Node>,
}

#[godot_api]
impl INode for WealdWorld {
    fn ready(&mut self) {
        if self.autostart && self.session.world().is_none() && !self.session.is_watching() {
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
    /// Ticks in a month of the usual length. Deprecated in favour of [method get_ticks_per_month], which is the world's own.
    #[constant]
    const TICKS_PER_MONTH: i64 = weald_sim::Tempo::USUAL.ticks_per_month() as i64;
    /// Ticks in a year of the usual length. Deprecated in favour of [method get_ticks_per_year].
    #[constant]
    const TICKS_PER_YEAR: i64 = weald_sim::Tempo::USUAL.ticks_per_year() as i64;

    /// Another world, or another moment of this one, has replaced what was playing.
    #[signal]
    fn world_changed();

    /// A [method seek] has reached its tick, or has been cancelled or stopped by a limit.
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

    /// A hunt that `id` began has ended in a `kill`, or the prey has `escaped` or been `abandoned`. `hunters` is the most that chased at once, and `seconds` counts from the first run. Both are 0 in a world that is watched by frames.
    #[signal]
    fn hunt_ended(id: i64, prey: i64, outcome: GString, hunters: i64, seconds: f64);

    /// The last animal of a species died.
    #[signal]
    fn went_extinct(species: GString);

    /// Anything happened, the five events above included.
    #[signal]
    fn event_occurred(event: Gd<WealdEvent>);

    /// [signal event_occurred] as a dictionary, which has only the keys that belong to its kind.
    #[signal]
    fn event_happened(event: VarDictionary);

    /// The world has more animals than its `limits` settings allow, so play, [method step] or [method seek] has stopped at that tick and set [member paused]. The message says which limit to raise; [method change_settings] can do so.
    #[signal]
    fn limit_passed(message: GString);

    /// Founds a new world from [member world], [member seed], [member size], [member controller], [member brain] and [member overrides]. Returns `""`, or what is wrong with them, in which case the world that was playing carries on.
    #[func]
    fn start(&mut self) -> GString {
        problem(self.recipe().found(&read_file).map(|world| self.adopt(world)))
    }

    /// Whether there is a world.
    #[func]
    fn is_started(&self) -> bool {
        self.session.showing().is_some()
    }

    /// Plays `seconds` at [member speed]; more than a quarter of a second counts as a quarter. The node calls this each frame: to keep time yourself, turn that off with [method Node.set_process].
    #[func]
    fn advance(&mut self, seconds: f64) {
        self.session.advance(self.clock(), seconds, self.frame_budget());
        self.announce();
        while self.session.carry_on(self.clock()) {
            self.announce();
        }
    }

    /// Steps `ticks` further at once, even when paused, and shows exactly the tick that it reaches. It stops short at [signal limit_passed].
    #[func]
    pub(crate) fn step(&mut self, ticks: i64) {
        // In pieces, so that the events of a long run do not pile up.
        const PIECE: u64 = 256;
        let mut left = u64::try_from(ticks).unwrap_or(0);
        let generation = self.session.generation();
        loop {
            let can_go_on = self.session.step(left.min(PIECE));
            left = left.saturating_sub(PIECE);
            self.announce();
            if left == 0 || !can_go_on || generation != self.session.generation() {
                break;
            }
        }
    }

    /// The message of [signal limit_passed] while the world is past a limit, or `""`.
    #[func]
    fn get_passed_limit(&self) -> GString {
        problem(self.session.world().and_then(World::limit_passed).map_or(Ok(()), Err))
    }

    #[func]
    fn get_pause_at_tick(&self) -> i64 {
        self.session.pauses.at_tick.map_or(0, int)
    }

    #[func]
    fn set_pause_at_tick(&mut self, tick: i64) {
        self.session.pauses.at_tick = u64::try_from(tick).ok().filter(|&tick| tick > 0);
    }

    #[func]
    fn get_pausable_events(&self) -> PackedStringArray {
        self.session.pauses.on_events.iter().map(GString::from).collect()
    }

    #[func]
    fn set_pausable_events(&mut self, kinds: PackedStringArray) {
        self.session.pauses.on_events = convert::strings(&kinds);
    }
}

impl WealdWorld {
    /// Plays `world` from the tick that it is at: a new one or a loaded one.
    pub(crate) fn adopt(&mut self, world: World) {
        self.session.start(world, self.history_budget());
        self.announce();
    }

    pub(crate) fn history_budget(&self) -> usize {
        usize::try_from(self.history_megabytes.max(0).saturating_mul(1_000_000)).unwrap_or(usize::MAX)
    }

    fn frame_budget(&self) -> Duration {
        Duration::try_from_secs_f64(self.frame_budget_ms.max(0.0) / 1000.0).unwrap_or(Duration::MAX)
    }

    fn clock(&self) -> Clock {
        Clock { speed: self.speed, paused: self.paused }
    }
}
