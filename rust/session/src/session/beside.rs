//! A second view: one session shows another branch of a first one's history, on the first one's clock.

use super::playing::barring_limit;
use super::{Local, Refusal, Session, equip};
use crate::History;
use crate::food_web::FlowMeter;
use crate::history::{BranchId, Journey};
use std::time::{Duration, Instant};
use weald_sim::World;

/// The ticks that a frame may play before their cost is known.
const FIRST_STRIDE: f64 = 30.0;
/// A stride grows to at most this many times what was last played, since a short frame is timed badly.
const GROWTH: f64 = 4.0;

/// How a session stands to the one that it [keeps beside](Session::keep_beside).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Abreast {
    /// The two show the same moment.
    Yes,
    /// It has come this share of the way to that moment, and the other waits.
    CatchingUp(f64),
}

pub(super) struct Companion {
    /// The leader's lineage, and which of its branches.
    follows: (u64, BranchId),
    journey: Option<Journey>,
    /// Whether the local world is of that branch.
    has_arrived: bool,
    stride: f64,
}

impl Session {
    /// Shows `branch` of the leader's history at the moment that the leader shows. Call it after each of the
    /// leader's frames, in place of [`advance`](Self::advance).
    ///
    /// What the branch lives through is recorded in the leader's history. The leader's next frame plays no
    /// more ticks than this session can follow within `budget`.
    pub fn keep_beside(
        &mut self,
        leader: &mut Self,
        branch: BranchId,
        budget: Duration,
    ) -> Result<Abreast, Refusal> {
        let follows = (leader.lineage, branch);
        let mut companion = (self.companion.take().filter(|companion| companion.follows == follows))
            .unwrap_or(Companion { follows, journey: None, has_arrived: false, stride: FIRST_STRIDE });
        let abreast = self.draw_level(&mut companion, leader.own_world()?, budget);
        leader.stride = match abreast {
            Ok(Abreast::Yes) => Some(companion.stride),
            Ok(Abreast::CatchingUp(_)) => Some(0.0),
            Err(_) => None,
        };
        self.companion = Some(companion);
        abreast
    }

    fn draw_level(
        &mut self,
        companion: &mut Companion,
        leader: &mut Local,
        budget: Duration,
    ) -> Result<Abreast, Refusal> {
        let (branch, time) = (companion.follows.1, leader.playback.time());
        let log = leader.history.find_branch(branch).map_err(Refusal::new)?.log;
        let is_in_reach = self.local.as_ref().is_some_and(|Local { playback, .. }| {
            let gap = time - playback.time();
            let is_barred = barring_limit(playback.world()).is_some();
            playback.world().log() == log && gap >= 0.0 && (gap <= companion.stride + 1.0 || is_barred)
        });
        if !(companion.has_arrived && is_in_reach) {
            companion.has_arrived = false;
            let is_on_course =
                |journey: &Journey| journey.target() == time as u64 && journey.world().log() == log;
            let mut journey = match companion.journey.take().filter(is_on_course) {
                Some(journey) => journey,
                None => set_out(leader, branch, time as u64)?,
            };
            if !journey.work(&mut leader.history, journey.slice(), |_, _| {}) {
                let done = journey.world().tick() - journey.start();
                let share = done as f64 / (journey.target() - journey.start()) as f64;
                companion.journey = Some(journey);
                return Ok(Abreast::CatchingUp(share));
            }
            self.show_beside(journey.into_world());
            companion.has_arrived = true;
        }
        let playback = &mut self.own_world()?.playback;
        let (started, first) = (Instant::now(), playback.world().tick());
        playback.play_to(time, Duration::MAX, |world, events| {
            leader.history.remember(branch, world, events);
            false
        });
        playback.set_ambience(leader.playback.ambience());
        let played = (playback.world().tick() - first) as f64;
        if played > 0.0 {
            let affordable = played * budget.as_secs_f64() / started.elapsed().as_secs_f64();
            companion.stride = affordable.min(GROWTH * played.max(FIRST_STRIDE)).max(1.0);
        }
        match barring_limit(playback.world()).filter(|_| playback.time() < time) {
            Some(limit) => Err(Refusal::new(limit)),
            None => Ok(Abreast::Yes),
        }
    }

    fn show_beside(&mut self, world: World) {
        self.connection = None;
        let history = History::new(&world, 0);
        self.show(FlowMeter::new(&world), world, history);
    }
}

fn set_out(leader: &mut Local, branch: BranchId, tick: u64) -> Result<Journey, Refusal> {
    let mut journey = leader.history.replay(branch, leader.playback.world(), tick)?;
    equip(journey.world_mut());
    Ok(journey)
}
