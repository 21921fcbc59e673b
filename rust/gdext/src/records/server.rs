//! A server, and the socket to it.

use super::record;
use crate::convert::int;
use godot::prelude::*;
use std::time::Duration;
use weald_net::{Order, State, Status};

record! {
    /// Where a server is, from [method WealdWorld.parse_address].
    WealdAddress {
        /// The address of its WebSocket, or `""`.
        address: GString,
        /// Why the text is no address, or `""`.
        problem: GString,
    }
}

impl WealdAddress {
    pub fn parse(text: &str) -> Self {
        match weald_net::socket_address(text) {
            Ok(address) => Self::default().address(&address),
            Err(problem) => Self::default().problem(&problem),
        }
    }
}

record! {
    /// What to do with the socket, from [method WealdWorld.next_order].
    WealdOrder {
        /// `connect`, `close` or `send`.
        kind: GString,
        /// The message to send.
        bytes: PackedByteArray,
    }
}

impl WealdOrder {
    pub fn of(order: Order) -> Self {
        match order {
            Order::Connect => Self::default().kind("connect"),
            Order::Close => Self::default().kind("close"),
            Order::Send(bytes) => Self::default().kind("send").bytes(bytes),
        }
    }
}

record! {
    /// How the watching of a server goes, from [method WealdWorld.read_connection].
    WealdConnection {
        /// `connecting`, `waiting` (for the server to catch up), `joining`, `live`, `retrying` or `resting`.
        state: GString,
        /// While it is retrying, the wait before the next try.
        retry_seconds: f64,
        /// `follow` or `frames`.
        mode: GString,
        /// Why it does not follow, or `""`.
        fallback: GString,
        /// Why the last connection ended, or `""`.
        problem: GString,
        /// The time that a message takes there and back, or −1 if that is not known.
        round_trip_ms: f64,
        /// The server's tick.
        tick: i64,
        /// How often it has joined.
        joins: i64,
        /// How many frames have come.
        frames: i64,
        /// How often a followed world has differed from the server's.
        desyncs: i64,
        /// The bytes received in joining.
        join_bytes: i64,
        /// The bytes received apart from those.
        stream_bytes: i64,
    }
}

impl WealdConnection {
    pub fn of(status: &Status) -> Self {
        let (state, wait) = match status.state {
            State::Connecting => ("connecting", Duration::ZERO),
            State::Waiting { .. } => ("waiting", Duration::ZERO),
            State::Joining => ("joining", Duration::ZERO),
            State::Live => ("live", Duration::ZERO),
            State::Retrying { wait } => ("retrying", wait),
            State::Resting => ("resting", Duration::ZERO),
        };
        Self::default()
            .state(state)
            .retry_seconds(wait.as_secs_f64())
            .mode(status.mode.name())
            .fallback(&status.fallback.map(|reason| reason.to_string()).unwrap_or_default())
            .problem(&status.problem)
            .round_trip_ms(status.round_trip.map_or(-1.0, |time| time.as_secs_f64() * 1000.0))
            .tick(int(status.tick))
            .joins(int(status.joins))
            .frames(int(status.frames))
            .desyncs(int(status.desyncs))
            .join_bytes(int(status.join_bytes))
            .stream_bytes(int(status.stream_bytes))
    }
}
