//! Watching a server's world. The session's owner has the socket, and this says what to do with it.

use super::{Local, Refusal, Session};
use crate::food_web::FlowMeter;
use crate::remote::{Arrival, Mirror, Remote};
use crate::{History, Playback};
use std::time::{Duration, Instant};
use weald_net::{Mode, Order, Status};
use weald_sim::{Id, TICKS_PER_SECOND, Vec2, World};

pub(super) struct Connection {
    pub remote: Remote,
    /// Of the world that frames describe.
    pub flow: Option<FlowMeter>,
    began: Instant,
}

impl Session {
    /// Shows a server's world from when it arrives until another is started. See [`Remote::new`].
    pub fn watch(&mut self, mode: Mode, models: Vec<String>) {
        self.cancel_seek();
        self.connection =
            Some(Connection { remote: Remote::new(mode, models), flow: None, began: Instant::now() });
    }

    /// Leaves the server, and plays on with its world as this session's own. `history_budget` is as for
    /// [`History::new`].
    ///
    /// Frames hold no world to copy, so in that mode it asks the server for one and refuses. Call it again
    /// until it succeeds, or until the [`status`](Self::status) has a fallback.
    pub fn take_private_copy(&mut self, history_budget: usize) -> Result<(), Refusal> {
        let connection =
            self.connection.as_mut().ok_or_else(|| Refusal::new("no server is being watched"))?;
        let Some(Local { playback, history, .. }) = &self.local else {
            connection.remote.session.ask_to_follow();
            return Err(Refusal::new("the server has not sent its whole world"));
        };
        let world = playback.world().clone();
        let history = history.restarted(&world, history_budget);
        self.resume(world, history);
        Ok(())
    }

    pub fn is_watching(&self) -> bool {
        self.connection.is_some()
    }

    /// How the watching goes.
    pub fn status(&self) -> Option<&Status> {
        Some(self.connection.as_ref()?.remote.session.status())
    }

    /// What to do with the socket next.
    pub fn next_order(&mut self) -> Option<Order> {
        let connection = self.connection.as_mut()?;
        connection.remote.session.next_order(connection.began.elapsed())
    }

    /// Takes one message from the server. Any bytes are safe.
    pub fn deliver(&mut self, message: &[u8]) {
        let Some(connection) = &mut self.connection else { return };
        match connection.remote.receive(connection.began.elapsed(), message) {
            Some(Arrival::World(world)) => {
                connection.flow = None;
                self.follow(*world);
            }
            Some(Arrival::Frames) => {
                connection.flow =
                    connection.remote.relayed().map(|playback| FlowMeter::new(playback.world()));
                self.begin_lineage();
                self.replace(None);
            }
            None => {}
        }
    }

    /// The socket failed or was closed.
    pub fn report_loss(&mut self, reason: &str) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.lose(connection.began.elapsed(), reason);
        }
    }

    /// Names the tiles that frames should cover, and the animal whose details they should bring, or 0.
    pub fn set_interest(&mut self, min: Vec2, max: Vec2, id: Id) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.look_at(min, max);
            connection.remote.session.inspect(id);
        }
    }

    /// While it rests there is no connection. Afterwards it joins again, at the server's present.
    pub fn set_resting(&mut self, resting: bool) {
        if let Some(connection) = &mut self.connection {
            connection.remote.session.rest(resting);
        }
    }

    pub(super) fn relayed(&self) -> Option<&Playback<Mirror>> {
        self.connection.as_ref()?.remote.relayed()
    }

    pub(super) fn keep_up_with_server(&mut self, seconds: f64, budget: Duration) {
        let Some(Connection { remote, flow, began }) = &mut self.connection else { return };
        if let Some(flow) = flow {
            remote.relay(began.elapsed(), seconds, |scene, _| flow.observe(scene));
        } else if let Some(Local { playback, history, flow, .. }) = &mut self.local {
            remote.follow(playback, began.elapsed(), seconds, budget, |world, events| {
                history.observe(world, events);
                flow.observe(world);
            });
        }
    }

    /// The charts outlast a new snapshot of the same world. Nobody can seek in it, so it keeps no checkpoints.
    fn follow(&mut self, world: World) {
        let is_the_same = |old: &World| {
            (old.seed(), old.founding_settings(), old.log())
                == (world.seed(), world.founding_settings(), world.log())
        };
        let history = match self.local.take().filter(|local| is_the_same(local.playback.world())) {
            Some(local) if local.history.end() <= world.tick() + TICKS_PER_SECOND => local.history,
            _ => History::new(&world, 0),
        };
        self.begin_lineage();
        self.show(FlowMeter::new(&world), world, history);
    }
}
