//! Watching a server's world. The script owns the socket, and this says what to do with it.

use super::observers::Observers;
use super::{Running, WealdWorld};
use crate::convert::{self, int, problem, vec2};
use godot::prelude::*;
use std::time::{Duration, Instant};
use weald_net::{Order, State};
use weald_playback::remote::{Arrival, Mirror, Remote};
use weald_playback::{History, Playback, Scene};
use weald_sim::{TICKS_PER_SECOND, World};

pub(crate) struct Connection {
    pub remote: Remote,
    /// Of the world that frames describe.
    pub observers: Option<Observers>,
    began: Instant,
}

#[godot_api(secondary)]
impl WealdWorld {
    /// The most bytes in a server's message.
    #[constant]
    const LARGEST_MESSAGE: i64 = weald_net::LARGEST_MESSAGE as i64;

    /// The `address` of a server's WebSocket, from that of its page or from `host:port`; or else only `problem`.
    #[func]
    fn read_address(text: GString) -> VarDictionary {
        match weald_net::socket_address(&text.to_string()) {
            Ok(address) => vdict! { "address" => address },
            Err(problem) => vdict! { "problem" => problem },
        }
    }

    /// Sets out to show the world of a `weald serve`, in `follow` or `frames` mode, until another is started or loaded. Returns `""`, or what is wrong with the mode. If `models` names the sprites at hand, frames mode lets them stand in for any others.
    ///
    /// The node has no socket. Each frame, give what has come to [method deliver] or [method report_loss], and carry out each [method take_order]. [signal world_changed] comes with every join. [member speed], [method step], seeks and commands do nothing to such a world, and in frames mode it has no hash and no save.
    #[func]
    fn watch(&mut self, mode: GString, models: PackedStringArray) -> GString {
        let models = models.as_slice().iter().map(GString::to_string).collect();
        problem(mode.to_string().parse().map(|mode| {
            self.cancel_seek();
            self.connection = Some(Connection {
                remote: Remote::new(mode, models),
                observers: None,
                began: Instant::now(),
            });
        }))
    }

    /// Whether [method watch] is in force.
    #[func]
    fn is_watching(&self) -> bool {
        self.connection.is_some()
    }

    /// What to do with the socket next: `kind` is `connect`, `close`, or `send` with `bytes`. Empty if there is nothing to do.
    #[func]
    fn take_order(&mut self) -> VarDictionary {
        let order = self.connection.as_mut().and_then(|it| it.remote.session.next_order(it.began.elapsed()));
        order.map_or_else(VarDictionary::new, |order| match order {
            Order::Connect => vdict! { "kind" => "connect" },
            Order::Close => vdict! { "kind" => "close" },
            Order::Send(bytes) => vdict! { "kind" => "send", "bytes" => &PackedByteArray::from(bytes) },
        })
    }

    /// Takes one message from the server. Any bytes are safe.
    #[func]
    fn deliver(&mut self, message: PackedByteArray) {
        let Some(connection) = &mut self.connection else { return };
        match connection.remote.receive(connection.began.elapsed(), message.as_slice()) {
            Some(Arrival::World(world)) => {
                connection.observers = None;
                self.follow_on(*world);
            }
            Some(Arrival::Frames) => {
                let Some(scene) = connection.remote.relayed().map(Playback::world) else { return };
                connection.observers = Some(Observers::new(scene));
                self.seed = GString::from(&scene.seed().to_string());
                (self.running, self.generation, self.lineage) = (None, self.generation + 1, self.lineage + 1);
                self.emit("world_changed", &[]);
            }
            None => {}
        }
    }

    /// The socket failed or was closed. An order to connect will follow, after a wait that grows with each failure.
    #[func]
    fn report_loss(&mut self, reason: GString) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.lose(connection.began.elapsed(), &reason.to_string());
        }
    }

    /// Names the tiles that frames should cover, and the animal whose details [method inspect] should give, or 0. On a torus the tiles may run past the map's edges.
    #[func]
    fn set_interest(&mut self, tiles: Rect2, id: i64) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.look_at(vec2(tiles.position), vec2(tiles.end()));
            connection.remote.session.inspect(convert::id(id));
        }
    }

    /// While it rests there is no connection. Afterwards it joins again, at the server's present.
    #[func]
    fn set_resting(&mut self, resting: bool) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.rest(resting);
        }
    }

    /// How the watching goes, or an empty dictionary: `state` (`connecting`, `waiting` for the server to catch up, `joining`, `live`, `retrying` in `retry_seconds`, or `resting`), `mode`, `fallback` (why it does not follow, or `""`), `problem` (why the last connection ended, or `""`), `round_trip_ms` (or −1), the server's `tick`, and counts of `joins`, `frames`, `desyncs`, `join_bytes` and `stream_bytes`.
    #[func]
    fn get_connection(&self) -> VarDictionary {
        let Some(connection) = &self.connection else { return VarDictionary::new() };
        let status = connection.remote.session.status();
        let (state, wait) = match status.state {
            State::Connecting => ("connecting", Duration::ZERO),
            State::Waiting { .. } => ("waiting", Duration::ZERO),
            State::Joining => ("joining", Duration::ZERO),
            State::Live => ("live", Duration::ZERO),
            State::Retrying { wait } => ("retrying", wait),
            State::Resting => ("resting", Duration::ZERO),
        };
        vdict! {
            "state" => state,
            "retry_seconds" => wait.as_secs_f64(),
            "mode" => status.mode.name(),
            "fallback" => status.fallback.map(|reason| reason.to_string()).unwrap_or_default(),
            "problem" => status.problem.as_str(),
            "round_trip_ms" => status.round_trip.map_or(-1.0, |time| time.as_secs_f64() * 1000.0),
            "tick" => int(status.tick),
            "joins" => int(status.joins),
            "frames" => int(status.frames),
            "desyncs" => int(status.desyncs),
            "join_bytes" => int(status.join_bytes),
            "stream_bytes" => int(status.stream_bytes),
        }
    }
}

impl WealdWorld {
    pub(super) fn relayed(&self) -> Option<&Playback<Mirror>> {
        self.connection.as_ref()?.remote.relayed()
    }

    pub(super) fn refuse_if_served(&self) -> Result<(), &'static str> {
        if self.connection.is_some() { Err("a server's world can only be watched") } else { Ok(()) }
    }

    pub(super) fn keep_up_with_server(&mut self, seconds: f64, budget: Duration) {
        let Some(Connection { remote, observers, began }) = &mut self.connection else { return };
        if let Some(observers) = observers {
            remote.relay(began.elapsed(), seconds, |scene, events| observers.on_tick(scene, events));
        } else if let Some(Running { playback, observers, history, .. }) = &mut self.running {
            remote.follow(playback, began.elapsed(), seconds, budget, |world, events| {
                history.observe(world, events);
                observers.on_tick(world, events);
            });
        }
    }

    /// The charts outlast a new snapshot of the same world. Nobody can seek in it, so it keeps no checkpoints.
    fn follow_on(&mut self, world: World) {
        let is_the_same = |old: &World| {
            (old.seed(), old.founding_settings(), old.log())
                == (world.seed(), world.founding_settings(), world.log())
        };
        let history = match self.running.take().filter(|running| is_the_same(running.playback.world())) {
            Some(running) if running.history.end() <= world.tick() + TICKS_PER_SECOND => running.history,
            _ => History::new(&world, 0),
        };
        self.lineage += 1;
        let observers = Observers::new(&world);
        self.show(world, history, observers);
    }
}
