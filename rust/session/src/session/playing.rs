//! Moving the world on, and stopping it on the very tick.

use super::{Local, Notice, Session};
use crate::playback::ticks_needed;
use crate::{Clock, LONGEST_FRAME, Steps};
use std::time::{Duration, Instant};
use weald_sim::{Event, LimitPassed, World};

/// The ticks at which play must be able to stop, however many it steps in a frame.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pauses {
    /// Play stops here with [`Notice::PauseTickReached`]. It outlasts a seek, but not the world.
    pub at_tick: Option<u64>,
    /// Kinds of event, by name. [`Session::advance`] returns at each tick that has one, so that its owner can
    /// choose between pausing and [`Session::carry_on`].
    pub on_events: Vec<String>,
}

impl Pauses {
    fn is_due(&self, tick: u64, events: &[Event]) -> bool {
        let is_chosen = |event: &Event| self.on_events.iter().any(|kind| kind == event.kind.name());
        self.at_tick == Some(tick) || events.iter().any(is_chosen)
    }
}

/// What one frame sets out to play.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    target: f64,
    clock: Clock,
    started: Instant,
    budget: Duration,
}

impl Stretch {
    fn time_left(self) -> Duration {
        self.budget.saturating_sub(self.started.elapsed())
    }
}

impl Session {
    /// Plays one frame of `seconds`, and steps for no longer than `budget`. A seek that is under way takes the
    /// frame instead, and a server's world keeps to the server's speed.
    pub fn advance(&mut self, clock: Clock, seconds: f64, budget: Duration) {
        self.advance_up_to(LONGEST_FRAME, clock, seconds, budget);
    }

    /// The same, with another limit than [`LONGEST_FRAME`] to the seconds that count. A longer stretch than that
    /// has a budget in proportion, or most of it would be dropped.
    pub fn advance_up_to(&mut self, longest: f64, clock: Clock, seconds: f64, budget: Duration) {
        if self.journey().is_some() {
            self.travel();
        } else if self.is_watching() {
            if !clock.paused {
                self.keep_up_with_server(seconds, budget);
            }
        } else if let Some(local) = &mut self.local {
            let counted = if seconds > 0.0 { seconds.min(longest.max(0.0)) } else { 0.0 };
            let ticks = clock.ticks_in_all(counted).min(self.stride.take().unwrap_or(f64::INFINITY));
            let target = local.playback.time() + ticks;
            let frames = (counted / LONGEST_FRAME).ceil().max(1.0);
            let budget = budget.saturating_mul(frames as u32);
            if ticks > 0.0 {
                self.guests.report(local, ticks_needed(target));
            }
            let stretch = Stretch { target, clock, started: Instant::now(), budget };
            self.notices.extend(local.play(stretch, &self.pauses));
            local.playback.ease_ambience(clock, seconds);
            self.forget_if_asked();
        }
    }

    /// Plays on through a frame that one of [`Pauses::on_events`] cut short, unless the clock has changed
    /// since. Returns whether it did, in which case it may have been cut short again.
    pub fn carry_on(&mut self, clock: Clock) -> bool {
        let is_free = self.journey().is_none() && !self.is_watching();
        let Some(local) = &mut self.local else { return false };
        let Some(rest) = local.rest_of_frame.take().filter(|rest| is_free && rest.clock == clock) else {
            return false;
        };
        self.notices.extend(local.play(rest, &self.pauses));
        true
    }

    /// Steps `ticks` further at once, and shows exactly the tick that it reaches. Returns whether it can go
    /// on: a server's world cannot be stepped, and one that passes a limit stops there.
    pub fn step(&mut self, ticks: u64) -> bool {
        let Some(local) = self.local.as_mut().filter(|_| self.connection.is_none()) else { return false };
        self.guests.report(local, local.playback.world().tick().saturating_add(ticks));
        let Local { playback, history, flow, rest_of_frame, .. } = local;
        *rest_of_frame = None;
        playback.step(ticks, |world, events| {
            history.observe(world, events);
            flow.observe(world);
        });
        let limit = barring_limit(playback.world()).filter(|_| ticks > 0);
        self.notices.extend(limit.clone().map(Notice::LimitPassed));
        self.forget_if_asked();
        limit.is_none()
    }
}

impl Local {
    fn play(&mut self, stretch: Stretch, pauses: &Pauses) -> Option<Notice> {
        let Self { playback, history, flow, .. } = self;
        let from = playback.time();
        let pause_at = pauses.at_tick.map(|tick| tick as f64).filter(|&tick| tick > from);
        let target = pause_at.map_or(stretch.target, |tick| tick.min(stretch.target));
        playback.play_to(target, stretch.time_left(), |world, events| {
            history.observe(world, events);
            flow.observe(world);
            pauses.is_due(world.tick(), events)
        });
        let was_held = playback.release();
        self.rest_of_frame = None;
        if pause_at.is_some_and(|tick| playback.time() >= tick) {
            return Some(Notice::PauseTickReached);
        }
        let has_caught_up = target > from && playback.time() == playback.world().tick() as f64;
        let limit = has_caught_up.then(|| barring_limit(playback.world())).flatten();
        if was_held && limit.is_none() && playback.time() < target && !stretch.time_left().is_zero() {
            self.rest_of_frame = Some(stretch);
        }
        limit.map(Notice::LimitPassed)
    }
}

/// The limit that keeps a world from stepping, if one does.
pub(super) fn barring_limit(world: &World) -> Option<LimitPassed> {
    if world.can_step() { None } else { world.limit_passed() }
}
