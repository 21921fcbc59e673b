//! The node: its properties, its signals and its clock. Each further group of methods has a file of its own,
//! with a `#[godot_api(secondary)]` block. Signals can only be declared here.

mod branches;
mod founding;
mod hosting;
mod land;
mod level;
mod lives;
mod painted;
mod past;
mod queries;
mod remote;
mod saves;
mod signals;
mod tiers;
mod verbs;

pub(crate) use founding::read_file;

use crate::convert::{self, int, problem};
use crate::game::WealdSettings;
use crate::records::WealdEvent;
use crate::renewed::Renewed;
use crate::reprieve::{Reprieve, put_off_freeing};
use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::cell::RefCell;
use std::time::Duration;
use weald_render::paint::Poser;
use weald_session::{Clock, LONGEST_FRAME, Session};
use weald_sim::{Land, World};

/// In the editor it looks for faults this often, since a resource or a file can change without a word.
const SECONDS_BETWEEN_CHECKS: f64 = 1.0;

/// Runs a world of grazers and hunters.
///
/// Add it to a scene and it starts and plays by itself. It draws nothing: give it to a [WealdAnimals] or a [WealdPuppets], or call [method read_frame] each frame. A [WealdLevel] gives it your land, and a [WealdPresence] puts your player in it.
///
/// Positions are in tiles, from 0 to [method get_map_size]. A tick is a fifteenth of a second at normal speed. Ids start at 1 and are never reused; 0 means nobody. Reading a world never changes it, and handlers of its signals may call any of its methods. A handler may also free the node or its level, and it then signals nothing more. Until it has started, methods return null or empty values.
///
/// Each `read_` method returns typed objects. The `get_` method beside it returns the same as dictionaries, whose keys are the names of the properties, and which leave out what is not known.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct WealdWorld {
    /// The name of a built-in world, or the path of a `.toml` world file. Read by [method start].
    #[export]
    #[init(val = "forest".into())]
    world: GString,
    /// Settings and species from the inspector, in place of [member world]. Read by [method start].
    #[export]
    settings: Option<Gd<WealdSettings>>,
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
    /// Whether commands stay in the log once they have been carried out. Without them a save does not grow with play and still has the same future, and the world cannot [method seek] backward or keep branches.
    #[export]
    #[var(get, set)]
    keeps_log: PhantomVar<bool>,
    /// The most seconds that count in one [method advance]. The default keeps a world from leaping ahead when a hidden tab wakes. Raise it if your game skips time, such as a night's sleep.
    #[export(range = (0.0, 60.0, 0.25, or_greater))]
    #[init(val = LONGEST_FRAME)]
    longest_advance: f64,
    /// From tiles to the game's global coordinates, which in 3D are x and z. The addon's nodes place things by it, and the methods of this node still take tiles. A [WealdLevel] sets it.
    #[export]
    #[init(val = Transform2D::IDENTITY)]
    pub(crate) tile_transform: Transform2D,

    /// The tick at which play stops and sets [member paused], at any speed, or 0 for none. It returns to 0 when another world is started or loaded. [method step] and [method seek] ignore it.
    #[var(get, set)]
    pause_at_tick: PhantomVar<i64>,
    /// Kinds of event, as in [member WealdEvent.kind]. Play never steps past a tick with such an event before that is signalled, so a handler that sets [member paused] stops the world on that very tick, at any speed. Each costs a little time, so list only those that may pause.
    #[var(get, set)]
    pausable_events: PhantomVar<PackedStringArray>,

    pub(crate) session: Session,
    land: Option<Land>,
    posing: RefCell<Renewed<Poser>>,
    refused_guests: Vec<u64>,
    reprieve: Reprieve,
    /// In the editor: the seconds since it last looked for faults, and those that it found.
    last_check: (f64, PackedStringArray),
    base: Base<Node>,
}

#[godot_api]
impl INode for WealdWorld {
    fn ready(&mut self) {
        let is_idle = self.session.world().is_none() && !self.session.is_watching();
        if self.autostart && is_idle && !Engine::singleton().is_editor_hint() {
            let problem = self.start();
            if !problem.is_empty() {
                godot_error!("WealdWorld cannot start: {problem}");
            }
        }
    }

    fn process(&mut self, delta: f64) {
        if Engine::singleton().is_editor_hint() { self.look_for_faults(delta) } else { self.advance(delta) }
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if self.reprieve.is_needed(what) {
            put_off_freeing(&mut self.base_mut());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let cannot_start = self.check_recipe().err().map(|fault| format!("It cannot start: {fault}"));
        let is_flat = self.tile_transform.determinant() == 0.0;
        let has_no_area = is_flat.then(|| "Its tile transform gives the tiles no area.".to_owned());
        cannot_start.iter().chain(&has_no_area).map(GString::from).collect()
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

    /// Founds a new world from [member world] or [member settings], [member seed], [member size], [member controller], [member brain] and [member overrides]. Returns `""`, or what is wrong with them, in which case the world that was playing carries on.
    #[func]
    fn start(&mut self) -> GString {
        problem(self.found_on(self.land.as_ref()).map(|world| self.adopt(world)))
    }

    /// Whether there is a world.
    #[func]
    fn is_started(&self) -> bool {
        self.session.showing().is_some()
    }

    /// Plays `seconds` at [member speed]. No more than [member longest_advance] counts, and each quarter of a second may take [member frame_budget_ms]. The node calls this each frame: to keep time yourself, turn that off with [method Node.set_process].
    #[func]
    fn advance(&mut self, seconds: f64) {
        self.receive_guests();
        self.session.advance_up_to(self.longest_advance, self.clock(), seconds, self.frame_budget());
        self.announce();
        while !self.reprieve.is_freed() && self.session.carry_on(self.clock()) {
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
            self.receive_guests();
            let can_go_on = self.session.step(left.min(PIECE));
            left = left.saturating_sub(PIECE);
            self.announce();
            if left == 0 || !can_go_on || generation != self.session.generation() || self.reprieve.is_freed()
            {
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
    fn get_keeps_log(&self) -> bool {
        !self.session.forgets_past
    }

    #[func]
    fn set_keeps_log(&mut self, keeps: bool) {
        self.session.forgets_past = !keeps;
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

    fn look_for_faults(&mut self, seconds: f64) {
        self.last_check.0 += seconds;
        if self.last_check.0 >= SECONDS_BETWEEN_CHECKS {
            let faults = self.get_configuration_warnings();
            if std::mem::replace(&mut self.last_check, (0.0, faults.clone())).1 != faults {
                self.base_mut().update_configuration_warnings();
            }
        }
    }

    fn frame_budget(&self) -> Duration {
        Duration::try_from_secs_f64(self.frame_budget_ms.max(0.0) / 1000.0).unwrap_or(Duration::MAX)
    }

    fn clock(&self) -> Clock {
        Clock { speed: self.speed, paused: self.paused }
    }
}
