//! Whatever pauses a world stops it on that very tick.

use crate::{FRAME, SPEEDS, moments, play_until_notice, seek, session_of, world};
use std::time::Duration;
use weald_session::{Clock, Notice, Session};
use weald_sim::{Command, EventKind, Vec2};

/// A session in which one animal is released at each of these ticks, and releases may pause.
fn with_releases(ticks: &[u64]) -> Session {
    let mut session = session_of(world(16, &[]));
    for &tick in ticks {
        session.command(Command::Release { species: 0, at: Vec2::splat(8.0), count: 1 }, Some(tick)).unwrap();
    }
    session.pauses.on_events = vec![EventKind::Released.name().to_owned()];
    session
}

/// One frame, as a viewer plays it. It pauses at the release at `pausing_tick`, and returns those that it heard of.
fn play_frame(session: &mut Session, clock: &mut Clock, seconds: f64, pausing_tick: u64) -> Vec<u64> {
    let mut heard = Vec::new();
    session.advance(*clock, seconds, Duration::MAX);
    loop {
        while let Some(event) = session.next_event() {
            if event.kind == EventKind::Released {
                assert_eq!(moments(session), (event.tick, event.tick as f64), "at {}×", clock.speed);
                heard.push(event.tick);
                clock.paused |= event.tick == pausing_tick;
            }
        }
        if !session.carry_on(*clock) {
            return heard;
        }
    }
}

#[test]
fn play_stops_at_the_chosen_tick_at_any_speed_and_again_after_a_seek_back() {
    for speed in SPEEDS {
        let mut session = session_of(world(16, &[]));
        session.pauses.at_tick = Some(101);
        for _ in 0..2 {
            assert_eq!(play_until_notice(&mut session, speed), [Notice::PauseTickReached]);
            assert_eq!(moments(&session), (101, 101.0), "at {speed}×");
            session.advance(Clock::default(), 0.2, Duration::MAX);
            assert_eq!((moments(&session).1, session.take_notices()), (104.0, vec![]), "it plays on");
            seek(&mut session, 1);
        }
        session.start(world(16, &[]), 0);
        assert_eq!(session.pauses.at_tick, None, "it belongs to one world");
    }
}

#[test]
fn a_chosen_event_stops_play_on_its_tick_at_any_speed() {
    for speed in SPEEDS {
        let mut session = with_releases(&[40, 41, 100, 101]);
        let (mut clock, mut heard) = (Clock { speed, paused: false }, Vec::new());
        for _ in 0..1000 {
            heard.extend(play_frame(&mut session, &mut clock, FRAME, 100));
        }
        assert_eq!(heard, [40, 41, 100], "at {speed}×");
        assert_eq!(moments(&session), (100, 100.0), "at {speed}×");
    }
}

#[test]
fn an_event_that_does_not_pause_costs_the_frame_no_time_and_leaves_the_world_alone() {
    let mut session = with_releases(&[5, 6, 20]);
    let mut straight = session.world().unwrap().clone();
    let heard = play_frame(&mut session, &mut Clock { speed: 10.0, paused: false }, 0.25, 0);
    assert_eq!((heard, moments(&session).1), (vec![5, 6, 20], 37.5));
    while straight.tick() < moments(&session).0 {
        straight.step();
    }
    assert_eq!(session.world().unwrap().hash(), straight.hash());
}
