//! Plays a server's world, a little behind it, so that a late message never stops the picture.

mod mirror;
mod pace;
mod stand_ins;

pub use mirror::Mirror;

use crate::{Clock, Playback};
use pace::Pace;
use std::time::Duration;
use weald_net::{Frame, Land, Mode, News, Session};
use weald_sim::{Event, World};

/// In seconds. A hash comes once a second, and a frame may be skipped.
const FOLLOW_DELAY: f64 = 1.5;
const FRAMES_DELAY: f64 = 3.0;

/// What is now to be shown, in place of whatever was.
pub enum Arrival {
    /// Play this world, by [`Remote::follow`].
    World(Box<World>),
    /// Show [`Remote::relayed`].
    Frames,
}

pub struct Remote {
    pub session: Session,
    pace: Pace,
    models: Vec<String>,
    /// From the start of a connection until its first frame.
    land: Option<Land>,
    relayed: Option<Playback<Mirror>>,
}

impl Remote {
    /// In frames mode, others stand in for any model that is not among `models`, unless that is empty.
    pub fn new(mode: Mode, models: Vec<String>) -> Self {
        Self { session: Session::new(mode), pace: Pace::default(), models, land: None, relayed: None }
    }

    /// The world that frames describe, while that is what is shown.
    pub fn relayed(&self) -> Option<&Playback<Mirror>> {
        self.relayed.as_ref()
    }

    /// See [`Playback::next_event`].
    pub fn next_event(&mut self) -> Option<Event> {
        self.relayed.as_mut()?.next_event()
    }

    /// See [`Session::receive`].
    pub fn receive(&mut self, now: Duration, bytes: &[u8]) -> Option<Arrival> {
        let news = self.session.receive(now, bytes);
        self.pace.hear(self.session.status().tick, now);
        match news? {
            News::Snapshot(world) => {
                (self.land, self.relayed) = (None, None);
                return Some(Arrival::World(world));
            }
            News::Frame(frame) => return self.add(*frame),
            News::Land(mut land) => {
                if !self.models.is_empty() {
                    stand_ins::cast(&mut land.settings, &self.models);
                }
                self.land = Some(*land);
            }
            News::Density(map) => self.relayed.as_mut()?.world_mut().density = Some(map),
            News::Sheet(sheet) => match &mut self.land {
                Some(land) => _ = land.add(sheet),
                None => self.relayed.as_mut()?.world_mut().add_sheet(sheet),
            },
        }
        None
    }

    /// Plays `seconds` of the followed world, as [`Playback::advance`] does, and checks its hashes.
    pub fn follow(
        &mut self,
        playback: &mut Playback,
        now: Duration,
        seconds: f64,
        budget: Duration,
        mut on_tick: impl FnMut(&World, &[Event]),
    ) {
        let Some(horizon) = self.session.horizon() else { return };
        let target = self.pace.target(playback.time(), FOLLOW_DELAY, horizon, now, seconds);
        playback.advance_to(target, Clock::default(), seconds, budget, |world, events| {
            self.session.check(world);
            on_tick(world, events);
        });
    }

    /// Plays `seconds` of the frames that have come.
    pub fn relay(&mut self, now: Duration, seconds: f64, on_tick: impl FnMut(&Mirror, &[Event])) {
        let Some(playback) = &mut self.relayed else { return };
        let target =
            self.pace.target(playback.time(), FRAMES_DELAY, playback.world().horizon(), now, seconds);
        playback.advance_to(target, Clock::default(), seconds, Duration::MAX, on_tick);
    }

    fn add(&mut self, frame: Frame) -> Option<Arrival> {
        let land = self.land.take();
        if let Some(playback) = &mut self.relayed
            && land.is_none()
            && playback.world().has_room_for(&frame)
        {
            playback.world_mut().add_frame(frame);
            return None;
        }
        let before = self.relayed.take().map(Playback::into_world);
        let land = land.or_else(|| Some(before.as_ref()?.newest_land()))?;
        self.relayed = Some(Playback::new(Mirror::new(land, frame, before)));
        Some(Arrival::Frames)
    }
}
