//! Holds a world that the viewer runs to the server's hashes.

use super::{Fallback, Status};
use crate::wire::{Decoded, HASH_TICKS, LARGEST_SNAPSHOT, LAST_TICK, Malformed};
use std::collections::VecDeque;
use std::time::Duration;
use weald_sim::{Expected, SaveInfo, TICKS_PER_SECOND, World};

/// Further behind than this, a snapshot is quicker than stepping.
const FURTHEST_BEHIND: u64 = 120 * TICKS_PER_SECOND;
/// A device is slow if it is this far behind at one review, and no nearer at the next.
const LAGGING: u64 = 8 * TICKS_PER_SECOND;
const REVIEW_EVERY: Duration = Duration::from_secs(5);
/// This many mismatches are not chance. Enough matches in a row forgive them.
const MOST_MISMATCHES: u32 = 3;
const FORGIVING_MATCHES: u32 = 60;

pub enum Need {
    Snapshot,
    Frames(Fallback),
}

#[derive(Default)]
pub struct Follower {
    size: u32,
    /// The pieces so far, while a snapshot is awaited.
    snapshot: Option<Vec<u8>>,
    /// Ticks and hashes that the world has yet to reach.
    expected: VecDeque<(u64, u64)>,
    newest: u64,
    reached: u64,
    mismatches: u32,
    matches: u32,
    /// The time of the last review, and the lag then.
    reviewed: (Duration, u64),
}

impl Follower {
    pub fn new(size: u32) -> Self {
        Self { size, snapshot: Some(Vec::new()), ..Self::default() }
    }

    pub fn horizon(&self) -> Option<u64> {
        self.snapshot.is_none().then(|| (self.newest + 1).next_multiple_of(HASH_TICKS) - 1)
    }

    /// Gives the outcome with the last piece.
    pub fn add_piece(&mut self, piece: &[u8], bytes_to_come: u32) -> Decoded<Option<Result<World, Need>>> {
        let bytes = self.snapshot.as_mut().ok_or(Malformed("a snapshot came unasked"))?;
        if (bytes.len() + piece.len()) as u64 + u64::from(bytes_to_come) > LARGEST_SNAPSHOT as u64 {
            return Ok(Some(Err(Need::Frames(Fallback::HugeWorld))));
        }
        bytes.extend_from_slice(piece);
        let whole = self.snapshot.take_if(|_| bytes_to_come == 0);
        Ok(whole.map(|bytes| self.load(&bytes).map_err(Need::Frames)))
    }

    fn load(&mut self, bytes: &[u8]) -> Result<World, Fallback> {
        SaveInfo::read(bytes).ok().filter(|info| info.tick <= LAST_TICK).ok_or(Fallback::Unloadable)?;
        if SaveInfo::unpacked_bytes(bytes).is_ok_and(|length| length > LARGEST_SNAPSHOT as u64) {
            return Err(Fallback::HugeWorld);
        }
        let expected = Expected { seed: None, size: Some(self.size) };
        let world = World::load_expecting(bytes, expected).map_err(|_| Fallback::Unloadable)?;
        (self.newest, self.reached) = (world.tick(), world.tick());
        Ok(world)
    }

    pub fn expect(&mut self, low_tick: u32, hash: u64, status: &mut Status) -> Decoded<Option<Need>> {
        if self.snapshot.is_some() {
            return Ok(None);
        }
        let tick = self.newest + u64::from(low_tick.wrapping_sub(self.newest as u32));
        if tick == self.newest || !tick.is_multiple_of(HASH_TICKS) {
            return Err(Malformed("a hash is for the wrong tick"));
        }
        if tick.saturating_sub(self.reached) > FURTHEST_BEHIND {
            return Ok(Some(self.start_again()));
        }
        self.expected.push_back((tick, hash));
        (self.newest, status.tick) = (tick, tick);
        status.frames += 1;
        Ok(None)
    }

    pub fn check(&mut self, world: &World, status: &mut Status) -> Option<Need> {
        self.reached = world.tick();
        let (_, hash) = self.expected.pop_front_if(|(tick, _)| *tick <= world.tick())?;
        if hash == world.hash() {
            self.matches += 1;
            if self.matches == FORGIVING_MATCHES {
                self.mismatches = 0;
            }
            return None;
        }
        status.desyncs += 1;
        Some(self.start_again())
    }

    pub fn review(&mut self, now: Duration) -> Option<Need> {
        let (then, lag_then) = self.reviewed;
        if now.saturating_sub(then) < REVIEW_EVERY {
            return None;
        }
        let lag = self.newest.saturating_sub(self.reached);
        self.reviewed = (now, lag);
        (lag_then > LAGGING && lag >= lag_then).then_some(Need::Frames(Fallback::SlowDevice))
    }

    fn start_again(&mut self) -> Need {
        (self.mismatches, self.matches, self.snapshot) = (self.mismatches + 1, 0, Some(Vec::new()));
        self.expected.clear();
        if self.mismatches == MOST_MISMATCHES { Need::Frames(Fallback::Desyncs) } else { Need::Snapshot }
    }
}
