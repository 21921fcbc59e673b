//! Turning, arriving and keeping out of each other's way.

use super::stage::*;
use crate::state::{Course, Focus};
use crate::units::time::per_tick;
use crate::*;

/// Puts a body on a course and keeps its mind out of it until it arrives.
fn send(stage: &mut Stage, id: Id, goal: Vec2, speed: f32, heading: Vec2) {
    let (turn, (species, index)) = (stage.world.book.turn_calm, stage.locate(id));
    let population = &mut stage.world.state.populations[species];
    population
        .bodies
        .steer(index, Course { goal, speed: per_tick(speed), turn, swerves: true, ..Course::HALT });
    population.think_in[index] = u8::MAX;
    let (block, lane) = population.bodies.at_mut(index);
    block.heading.set(lane, heading);
}

/// Two deer that swap places along one line.
fn head_on(changes: &[&str], second_age: f32) -> [Vec<AnimalView>; 2] {
    let mut stage = Stage::new(changes);
    let (west, east) = (Vec2::new(45.0, 48.0), Vec2::new(51.0, 48.0));
    let first = stage.add(DEER, west.x, west.y);
    let herd = stage.group(DEER, 0.0, 0.0);
    let second = stage.add_to(DEER, herd, Sex::Female, second_age, east);
    send(&mut stage, first, east, 0.7, Vec2::X);
    send(&mut stage, second, west, 0.7, Vec2::NEG_X);
    let mut tracks = [Vec::new(), Vec::new()];
    for _ in 0..7 * SECOND {
        stage.run(1);
        tracks[0].push(stage.view(first));
        tracks[1].push(stage.view(second));
    }
    tracks
}

fn fastest_turn(track: &[AnimalView], activity: Activity) -> f32 {
    let pairs = track.windows(2).filter(|pair| pair[1].activity == activity);
    pairs
        .map(|pair| degrees_between(pair[0].heading, pair[1].heading).abs() * SECOND as f32)
        .fold(0.0, f32::max)
        .round()
}

#[test]
fn turning_is_capped_by_mood() {
    let mut stage = Stage::new(&["deer.life.rest_by_day=0"]);
    let deer = stage.add(DEER, 48.0, 48.0);
    let track = stage.follow(deer, 4 * TICKS_PER_MONTH);
    assert_eq!(fastest_turn(&track, Activity::Wander), 120.0);
    assert_eq!(fastest_turn(&track, Activity::Travel), 240.0);
    let ahead = stage.view(deer).position + stage.view(deer).heading * 2.0;
    stage.add(WOLF, ahead.x, ahead.y);
    assert_eq!(fastest_turn(&stage.follow(deer, SECOND), Activity::Flee), 540.0);
}

#[test]
fn a_goal_inside_the_turning_circle_is_captured() {
    // At this speed the turning circle has a radius of about a tile.
    let mut stage = Stage::new(&[]);
    let (deer, goal) = (stage.add(DEER, 48.0, 48.0), Vec2::new(48.0, 48.7));
    send(&mut stage, deer, goal, 2.0, Vec2::X);
    stage.run_until(2 * SECOND, |stage| stage.view(deer).position.distance(goal) < 0.2).expect("it arrives");
}

#[test]
fn no_step_is_long_enough_to_straddle_a_goal() {
    for speed in [0.5, 3.0, 10.0] {
        let mut stage = Stage::new(&[]);
        let (deer, goal) = (stage.add(DEER, 48.0, 48.0), Vec2::new(51.03, 48.0));
        send(&mut stage, deer, goal, speed, Vec2::X);
        let track = stage.follow(deer, 8 * SECOND);
        assert!(track.iter().all(|deer| deer.position.x <= goal.x && deer.heading.x > 0.99), "speed {speed}");
        assert!(track.last().unwrap().position.distance(goal) <= 0.06 + per_tick(speed));
    }
}

#[test]
fn an_animal_that_mills_in_one_spot_rests() {
    let rests_with = |change: &str| {
        let mut stage = Stage::new(&["map.ponds=0.6", change]);
        let pond = stage.pond();
        let deer = stage.add(DEER, pond.x - 6.0, pond.y);
        // It can never reach a drinking place in the middle of the water.
        (stage.animal(deer).drank, stage.animal(deer).focus) = (-MONTH, Focus::Water(pond));
        stage
            .run_until(40 * SECOND, |stage| stage.world.inspect(deer).unwrap().motive == Motive::Tired)
            .is_some()
    };
    assert!(rests_with("motion.milling_seconds=4"));
    assert!(!rests_with("motion.milling_seconds=1000"));
}

#[test]
fn moving_animals_ease_apart_but_still_ones_are_spared() {
    let gap_after = |speed: f32, push: &str| {
        let mut stage = Stage::new(&[push]);
        let pair = [48.0, 48.1].map(|y| stage.add(DEER, 20.0, y));
        for deer in pair.into_iter().filter(|_| speed > 0.0) {
            send(&mut stage, deer, Vec2::new(90.0, 48.05), speed, Vec2::X);
        }
        stage.run(4 * SECOND);
        stage.distance(pair[0], pair[1])
    };
    assert!((0.4..0.7).contains(&gap_after(0.7, "motion.push_speed=0.3")));
    assert!(gap_after(0.7, "motion.push_speed=0") < 0.11);
    assert!(gap_after(0.0, "motion.push_speed=0.3") < 0.11);
}

#[test]
fn two_meeting_head_on_turn_the_same_way_and_pass() {
    let closest = |[a, b]: &[Vec<AnimalView>; 2]| {
        a.iter().zip(b).map(|(a, b)| a.position.distance(b.position)).fold(9.0, f32::min)
    };
    let tracks = head_on(&[], 40.0);
    let first_turns = tracks.each_ref().map(|track| {
        track
            .windows(2)
            .map(|pair| degrees_between(pair[0].heading, pair[1].heading))
            .find(|turn| turn.abs() > 1.0)
            .unwrap()
    });
    assert!(first_turns[0] * first_turns[1] > 0.0, "{first_turns:?}");
    assert!(closest(&tracks) > 0.35, "{}", closest(&tracks));
    assert!(tracks[0].last().unwrap().position.x > tracks[1].last().unwrap().position.x + 2.0);
    assert!(closest(&head_on(&["motion.look_ahead=0", "motion.personal_space=0"], 40.0)) < 0.1);
}

#[test]
fn adults_have_right_of_way_over_the_young() {
    let [adult, fawn] = head_on(&[], 6.0)
        .map(|track| track.iter().map(|deer| (deer.position.y - 48.0).abs()).fold(0.0, f32::max));
    assert!(adult < 0.01 && fawn > 0.2, "the adult gave {adult}, the fawn {fawn}");
}

#[test]
fn a_single_file_fans_out() {
    let in_file_after = |change: &str| {
        let mut stage = Stage::new(&[change]);
        let file = [20.0, 20.8, 21.6, 22.4, 23.2].map(|x| stage.add(DEER, x, 48.0));
        file.iter().for_each(|&deer| send(&mut stage, deer, Vec2::new(90.0, 48.0), 0.7, Vec2::X));
        stage.run(10 * SECOND);
        file.windows(2)
            .filter(|pair| (stage.view(pair[0]).position.y - stage.view(pair[1]).position.y).abs() < 0.25)
            .count()
    };
    assert_eq!(in_file_after("motion.look_ahead=1.2"), 0);
    assert_eq!(in_file_after("motion.look_ahead=0"), 4);
}

#[test]
fn animals_walk_round_ponds_facing_the_way_they_go() {
    for seed in 0..20 {
        let mut stage = Stage::seeded(seed, &["map.ponds=0.6", "wolf.hunting.carrion_sense=18"]);
        let pond = stage.pond();
        let wolf = stage.add(WOLF, pond.x - 5.5, pond.y);
        stage.set_hunger(wolf, 0.3);
        stage.carcass(pond.x + 5.5, pond.y, 2);
        let track = stage.follow(wolf, 15 * SECOND);
        assert_eq!(track.last().unwrap().activity, Activity::Feed, "seed {seed}");
        for pair in track.windows(2) {
            assert!(!stage.world.is_water(pair[1].position));
            let step = (pair[1].position - pair[0].position).normalize_or(pair[1].heading);
            assert!(step.dot(pair[1].heading) > 0.9, "seed {seed}: it slid along the shore");
        }
    }
}

#[test]
fn on_a_torus_a_wolf_crosses_the_seam_to_its_food() {
    let reaches = |shape: &str| {
        let mut stage = Stage::new(&[shape]);
        let wolf = stage.add(WOLF, 1.5, 94.5);
        stage.set_hunger(wolf, 0.3);
        stage.carcass(94.5, 1.5, 2);
        stage.run_until(8 * SECOND, |stage| stage.view(wolf).activity == Activity::Feed).is_some()
    };
    assert!(reaches("map.torus=true") && !reaches("map.torus=false"));
}
