//! A world that passes a limit stops on that tick, however it is being moved.

use crate::{SPEEDS, moments, play_until_notice, seek, session_of, world};
use weald_session::{Notice, Session};
use weald_sim::{Command, Vec2};

/// A session that a release will take past its limit, and the tick at which stepping alone finds that.
fn crowded() -> (Session, u64) {
    let mut world = world(16, &[("limits.animals", "200")]);
    world.command_at(70, Command::Release { species: 0, at: Vec2::splat(8.0), count: 250 }).unwrap();
    let session = session_of(world.clone());
    while world.limit_passed().is_none() {
        assert!(world.tick() < 80, "the release passed no limit");
        world.step();
    }
    assert!(world.tick() >= 70);
    (session, world.tick())
}

fn limit_notice(session: &Session) -> Notice {
    let limit = session.world().unwrap().limit_passed().unwrap();
    assert!(limit.to_string().contains("limits.animals"), "{limit}");
    Notice::LimitPassed(limit)
}

#[test]
fn play_stops_at_a_limit_at_any_speed_and_goes_on_only_once_it_is_raised() {
    for speed in SPEEDS {
        let (mut session, tick) = crowded();
        for _ in 0..2 {
            assert_eq!(play_until_notice(&mut session, speed), [limit_notice(&session)]);
            assert_eq!(moments(&session), (tick, tick as f64), "at {speed}×");
        }
        session.command(Command::Set(vec![("limits.animals".into(), "900".into())]), None).unwrap();
        session.pauses.at_tick = Some(120);
        assert_eq!(play_until_notice(&mut session, speed), [Notice::PauseTickReached]);
        seek(&mut session, 0);
        assert_eq!(seek(&mut session, 100), [Notice::WorldChanged, Notice::SeekFinished { arrived: true }]);
    }
}

#[test]
fn a_step_stops_at_a_limit() {
    let (mut session, tick) = crowded();
    assert!(!session.step(5000));
    assert_eq!(session.take_notices(), [limit_notice(&session)]);
    assert_eq!(moments(&session), (tick, tick as f64));
}

#[test]
fn a_skip_lands_at_a_limit_and_says_that_it_did_not_arrive() {
    let (mut session, tick) = crowded();
    let notices = seek(&mut session, 5000);
    assert_eq!(
        notices,
        [Notice::WorldChanged, limit_notice(&session), Notice::SeekFinished { arrived: false }]
    );
    assert_eq!((moments(&session).0, session.history().unwrap().end()), (tick, tick));
}
