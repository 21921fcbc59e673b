use crate::{FRAME, play, world};
use std::collections::BTreeMap;
use std::time::Duration;
use weald_session::{Clock, Playback};
use weald_sim::{EventKind, Id, Vec2};

fn positions(playback: &Playback) -> BTreeMap<Id, Vec2> {
    playback.actors().map(|actor| (actor.view.id, actor.view.position)).collect()
}

#[test]
fn frame_lengths_and_speeds_never_reach_the_world() {
    let (mut straight, mut playback) = (world(32, &[]), Playback::new(world(32, &[])));
    let mut ticks_seen = Vec::new();
    for frame in 0..300_u32 {
        let clock = Clock { speed: [0.25, 1.0, 7.0, 64.0][frame as usize % 4], paused: frame % 11 == 0 };
        let budget = if frame % 5 == 0 { Duration::ZERO } else { Duration::MAX };
        let before = playback.time();
        playback
            .advance(clock, f64::from(frame % 7) / 50.0, budget, |world, _| ticks_seen.push(world.tick()));
        let lead = playback.world().tick() as f64 - playback.time();
        assert!(playback.time() >= before && (0.0..=2.0).contains(&lead), "frame {frame}: lead {lead}");
    }
    assert!(ticks_seen.len() > 1000);
    for tick in ticks_seen {
        straight.step();
        assert_eq!(tick, straight.tick(), "the hook missed a tick");
    }
    assert_eq!(playback.world().hash(), straight.hash());
}

#[test]
fn a_second_is_fifteen_ticks_and_an_eight_hour_gap_is_a_quarter_of_one() {
    let mut playback = Playback::new(world(16, &[]));
    for _ in 0..60 {
        play(&mut playback, 1.0, FRAME);
    }
    assert_eq!(playback.time(), 15.0);
    play(&mut playback, 1.0, 8.0 * 3600.0);
    assert_eq!(playback.time(), 18.75);
}

#[test]
fn time_beyond_the_budget_is_dropped_and_not_owed() {
    let mut playback = Playback::new(world(16, &[]));
    playback.advance(Clock { speed: f64::INFINITY, paused: false }, FRAME, Duration::ZERO, |_, _| {});
    assert_eq!(playback.world().tick(), 1);
    play(&mut playback, 1.0, FRAME);
    assert_eq!(playback.time(), 1.25);
}

#[test]
fn motion_follows_a_catmull_rom_curve_through_the_ticks() {
    let mut straight = world(32, &[]);
    let mut playback = Playback::new(straight.clone());
    let mut ticks: Vec<BTreeMap<Id, Vec2>> = Vec::new();
    for _ in 0..303 {
        ticks.push(straight.animals().map(|animal| (animal.id, animal.position)).collect());
        straight.step();
    }
    let mut curved = 0;
    for _ in 0..4 * 299 {
        play(&mut playback, 1.0, FRAME);
        let (tick, t) = (playback.time() as usize, playback.time().fract() as f32);
        for (id, shown) in positions(&playback).into_iter().filter(|_| tick > 0) {
            let samples = [tick - 1, tick, tick + 1, tick + 2].map(|tick| ticks[tick].get(&id).copied());
            let [Some(a), Some(b), Some(c), Some(d)] = samples else { continue };
            let terms = [2.0 * b, c - a, 2.0 * a - 5.0 * b + 4.0 * c - d, 3.0 * (b - c) + d - a];
            let expected = (terms[0] + t * (terms[1] + t * (terms[2] + t * terms[3]))) / 2.0;
            let expected = expected.clamp(Vec2::ZERO, Vec2::splat(32.0));
            assert!(shown.distance(expected) < 1e-4, "animal {id} at {}", playback.time());
            curved += usize::from(shown.distance(b.lerp(c, t)) > 1e-3);
        }
    }
    assert!(curved > 100, "only {curved} positions differed from a straight line");
}

#[test]
fn an_animal_crossing_the_seam_of_a_torus_does_not_sweep_the_map() {
    let mut playback = Playback::new(world(16, &[("map.torus", "true")]));
    let (mut before, mut crossings) = (positions(&playback), 0);
    for _ in 0..8000 {
        play(&mut playback, 2.0, FRAME);
        let now = positions(&playback);
        for (id, step) in now.iter().filter_map(|(id, at)| Some((id, (*at - *before.get(id)?).abs()))) {
            assert!(step.min(16.0 - step).length() < 0.3, "animal {id} jumped by {step}");
            crossings += usize::from(step.max_element() > 8.0);
        }
        before = now;
    }
    assert!(crossings > 0);
}

#[test]
fn a_death_is_announced_in_the_frame_where_the_animal_becomes_a_carcass() {
    let mut playback = Playback::new(world(64, &[]));
    let mut deaths = 0;
    for _ in 0..8000 {
        let before = positions(&playback);
        play(&mut playback, 2.0, FRAME);
        let now = positions(&playback);
        let gone: Vec<Id> = before.into_keys().filter(|id| !now.contains_key(id)).collect();
        let events = std::iter::from_fn(|| playback.next_event());
        let mut announced: Vec<Id> = events
            .filter(|event| matches!(event.kind, EventKind::Death { .. }))
            .map(|event| event.id)
            .collect();
        announced.sort_unstable();
        assert_eq!(announced, gone, "at {}", playback.time());
        assert!(gone.iter().all(|&id| playback.carcass(id).is_some() && playback.death_of(id).is_some()));
        assert_eq!(playback.head_count(0) + playback.head_count(1), now.len());
        deaths += gone.len();
    }
    assert!(deaths > 0);
}

#[test]
fn days_and_seasons_pass_at_watching_speeds_and_never_strobe() {
    for (speed, days_pass, years_pass) in [(4.0, true, true), (32.0, false, true), (256.0, false, false)] {
        let mut playback = Playback::new(world(8, &[]));
        let mut travelled = Vec2::ZERO;
        for frame in 0..900 {
            let before = playback.ambience();
            play(&mut playback, speed, FRAME);
            let now = playback.ambience();
            let step = Vec2::new(now.day_phase - before.day_phase, now.year_phase - before.year_phase);
            let step = (step - step.round()).abs();
            assert!(step.max_element() < 0.003, "at {speed}×, the light jumped by {step}");
            // The first frames ease to where it holds.
            travelled += if frame > 300 { step } else { Vec2::ZERO };
        }
        assert_eq!((travelled.x > 0.0, travelled.y > 0.0), (days_pass, years_pass), "at {speed}×");
    }
}
