//! How a session is going, for whoever shows it.

use std::time::Duration;

/// The two ways to watch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mode {
    /// The viewer runs the world from a snapshot, and gets only hashes.
    #[default]
    Follow,
    /// The viewer runs nothing, and gets what is in view ten times a second.
    Frames,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Follow => "follow",
            Self::Frames => "frames",
        }
    }
}

impl std::str::FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let known = [Self::Follow, Self::Frames].into_iter().find(|mode| mode.name() == name);
        known.ok_or_else(|| format!("the mode is `follow` or `frames`, not `{name}`"))
    }
}

/// Why a viewer that wished to follow gets frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fallback {
    #[error("the server has another version of the rules")]
    OtherRules,
    #[error("the world is too large to run here")]
    HugeWorld,
    #[error("this device cannot keep up with the world")]
    SlowDevice,
    #[error("the server's snapshot does not load here")]
    Unloadable,
    #[error("the world keeps going another way here")]
    Desyncs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum State {
    #[default]
    Connecting,
    /// The server is catching up with its clock.
    Waiting {
        ticks_behind: u64,
    },
    /// The snapshot or the first frame is on its way.
    Joining,
    Live,
    Retrying {
        wait: Duration,
    },
    Resting,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    pub state: State,
    pub mode: Mode,
    pub fallback: Option<Fallback>,
    /// Why the last connection ended, until the next is live.
    pub problem: String,
    pub round_trip: Option<Duration>,
    /// The latest tick that the server has told of.
    pub tick: u64,
    /// Connections that became live.
    pub joins: u64,
    /// Frames or hashes received.
    pub frames: u64,
    /// Hashes that did not match.
    pub desyncs: u64,
    /// Received up to the first snapshot or frame of each connection, with WebSocket's framing.
    pub join_bytes: u64,
    /// Received after that.
    pub stream_bytes: u64,
}

impl Status {
    pub(super) fn count(&mut self, length: usize) {
        let framing = match length {
            ..126 => 2,
            126..0x1_0000 => 4,
            _ => 10,
        };
        let total = if self.state == State::Live { &mut self.stream_bytes } else { &mut self.join_bytes };
        *total += length as u64 + framing;
    }

    pub(super) fn arrive(&mut self, tick: u64) {
        self.joins += u64::from(self.state != State::Live);
        (self.state, self.tick) = (State::Live, tick);
        self.problem.clear();
    }
}
