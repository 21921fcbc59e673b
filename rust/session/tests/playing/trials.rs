//! Two branches, tried again with other luck.

use crate::{DEER, WOLF, cull, hash, session_of, world};
use std::time::Duration;
use weald_session::Session;
use weald_session::history::BranchId;
use weald_session::what_if::Trials;
use weald_sim::{Command, Vec2};

const PAIR: [BranchId; 2] = [BranchId::TRUNK, BranchId(1)];

fn changed_by(command: Command) -> Session {
    let mut session = session_of(world(24, &[("climate.month_seconds", "20")]));
    session.step(100);
    session.intervene("", command, false).unwrap();
    session.step(10);
    session
}

fn work_until(trials: &mut Trials, finished: usize) {
    while trials.is_running() && trials.finished() < finished {
        trials.work();
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn a_large_effect_becomes_clear_and_threads_give_the_same_figures_as_slices() {
    let mut session = changed_by(cull(DEER, 1.0));
    let before = hash(&session);
    let [sliced, threaded] = [0, 2].map(|threads| {
        let mut trials = session.try_again(PAIR, 10, threads).unwrap();
        assert!(trials.band(0, DEER).is_empty() && !trials.effect(DEER).is_clear());
        work_until(&mut trials, 10);
        assert_eq!((trials.finished(), trials.progress(), trials.failure()), (10, 1.0, None));
        trials
    });
    assert_eq!(hash(&session), before);
    let deer = sliced.effect(DEER);
    assert!(deer.is_clear() && deer.interval.unwrap().1 < 0.0, "{deer:?}");
    assert_eq!((deer.means[1], deer.extinctions[1]), (0.0, 10));
    let band = sliced.band(0, DEER);
    assert_eq!(band.len(), 36);
    assert!(band.iter().any(|(low, high)| low < high), "luck differs between trials");
    assert_eq!((threaded.effect(DEER), threaded.effect(WOLF)), (deer, sliced.effect(WOLF)));
    assert_eq!(threaded.band(0, DEER), band);
}

#[test]
fn a_change_that_only_stirs_the_luck_is_not_called_clear() {
    let mut session = changed_by(Command::NewLuck { seed: 5 });
    let mut trials = session.try_again(PAIR, 10, 0).unwrap();
    for finished in 1..=10 {
        work_until(&mut trials, finished);
        assert!(!trials.effect(DEER).is_clear() && !trials.effect(WOLF).is_clear(), "after {finished}");
    }
    let (low, high) = trials.effect(DEER).interval.unwrap();
    assert!(low < 0.0 && high > 0.0, "the two sides did differ");
}

#[test]
fn cancelling_keeps_what_has_finished() {
    for threads in [0, 1] {
        let mut trials = changed_by(cull(WOLF, 1.0)).try_again(PAIR, 1_000_000, threads).unwrap();
        work_until(&mut trials, 1);
        trials.cancel();
        let finished = trials.finished();
        trials.work();
        assert!(!trials.is_running() && finished >= 1 && trials.finished() == finished);
        assert_eq!(trials.band(1, WOLF)[0], (0.0, 0.0));
    }
}

#[test]
fn trials_say_why_they_cannot_start_or_go_on() {
    let mut session = changed_by(Command::Set(vec![("limits.animals".into(), "150".into())]));
    session.command(Command::Release { species: DEER, at: Vec2::splat(9.0), count: 200 }, None).unwrap();
    let same = session.try_again([PAIR[1]; 2], 20, 0).err().unwrap();
    assert!(same.to_string().contains("the same changes"));
    let mut trials = session.try_again(PAIR, 20, 0).unwrap();
    work_until(&mut trials, 20);
    assert!(trials.failure().unwrap().to_string().contains("limits.animals"));
}
