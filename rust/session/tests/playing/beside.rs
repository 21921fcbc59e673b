//! Two branches on one clock.

use crate::{DEER, FRAME, MONTH, SPEEDS, WOLF, cull, hash, moments, seek, session_of, world};
use std::time::Duration;
use weald_session::history::BranchId;
use weald_session::{Abreast, Clock, Session};

const BUDGET: Duration = Duration::from_millis(2);

fn draw_level(second: &mut Session, leader: &mut Session, branch: BranchId) {
    while second.keep_beside(leader, branch, BUDGET).unwrap() != Abreast::Yes {
        let before = moments(leader);
        leader.advance(Clock::default(), FRAME, BUDGET);
        assert_eq!(moments(leader), before, "the leader waits");
    }
    assert_eq!(moments(second).1, moments(leader).1);
}

fn untouched_hash(tick: u64) -> u64 {
    let mut world = world(32, &[]);
    (0..tick).for_each(|_| _ = world.step());
    world.hash()
}

#[test]
fn the_second_view_shows_the_same_moment_in_every_frame_at_any_speed() {
    let (mut leader, mut second) = (session_of(world(32, &[])), Session::default());
    leader.step(100);
    // With no animals left the leader is far the quicker of the two.
    leader.fork("", vec![cull(DEER, 1.0), cull(WOLF, 1.0)]).unwrap();
    draw_level(&mut second, &mut leader, BranchId::TRUNK);
    for speed in SPEEDS {
        let from = moments(&leader).1;
        while moments(&leader).1 < from + (speed * 5.0).min(MONTH as f64) {
            leader.advance(Clock { speed, paused: false }, FRAME, BUDGET);
            assert_eq!(second.keep_beside(&mut leader, BranchId::TRUNK, BUDGET), Ok(Abreast::Yes));
            assert_eq!(moments(&second).1, moments(&leader).1, "at {speed}×");
        }
    }
    let tick = moments(&second).0;
    assert_eq!(hash(&second), untouched_hash(tick));
    let trunk = leader.history().unwrap().find_branch(BranchId::TRUNK).unwrap();
    assert!(trunk.is_untouched && trunk.end == tick, "the trunk has lived on");
    assert!(trunk.record.censuses().any(|census| census.tick == 2 * MONTH));
}

#[test]
fn it_follows_the_leader_through_seeks_and_into_another_world() {
    let (mut leader, mut second) = (session_of(world(32, &[])), Session::default());
    leader.step(100);
    let branch = leader.intervene("", cull(WOLF, 1.0), false).unwrap();
    for tick in [5 * MONTH, 300, 50, 301] {
        seek(&mut leader, tick);
        draw_level(&mut second, &mut leader, BranchId::TRUNK);
        assert_eq!(hash(&second), untouched_hash(tick), "at tick {tick}");
        assert_eq!(leader.history().unwrap().current_branch(), branch);
    }
    leader.start(world(24, &[]), 0);
    leader.step(301);
    assert!(second.keep_beside(&mut leader, branch, BUDGET).unwrap_err().to_string().contains("no branch 1"));
    draw_level(&mut second, &mut leader, BranchId::TRUNK);
    assert_eq!(hash(&second), hash(&leader));
}
