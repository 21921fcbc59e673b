//! A grazer's needs, and their order.

use super::stage::*;
use crate::*;

/// Where it stood for each bite.
fn bites(track: &[AnimalView]) -> Vec<Vec2> {
    let begins =
        |pair: &&[AnimalView]| pair[0].activity != Activity::Graze && pair[1].activity == Activity::Graze;
    track.windows(2).filter(begins).map(|pair| pair[1].position).collect()
}

fn thirsty_deer_near_a_pond() -> (Stage, Id) {
    let mut stage = Stage::new(&["map.ponds=0.6"]);
    let pond = stage.pond();
    let deer = stage.add(DEER, pond.x + 6.5, pond.y);
    stage.animal(deer).drank = -MONTH;
    (stage, deer)
}

#[test]
fn a_deer_starts_a_meal_only_below_hunger_seven_tenths() {
    let mut stage = Stage::new(&[]);
    let deer = stage.add(DEER, 48.0, 48.0);
    stage
        .run_until(2 * TICKS_PER_MONTH, |stage| stage.view(deer).activity == Activity::Travel)
        .expect("it sets out");
    assert!((0.68..0.7).contains(&stage.view(deer).hunger), "{:?}", stage.view(deer));
}

#[test]
fn a_meal_is_two_or_three_bites_from_adjacent_tiles() {
    let mut lengths = Vec::new();
    for seed in 0..12 {
        let mut stage = Stage::seeded(seed, &["deer.grazing.chewing_seconds=60"]);
        let deer = stage.add(DEER, 48.0, 48.0);
        stage.set_hunger(deer, 0.4);
        let bites = bites(&stage.follow(deer, 30 * SECOND));
        for pair in bites.windows(2) {
            assert_eq!((pair[0].floor() - pair[1].floor()).abs().max_element(), 1.0, "{bites:?}");
        }
        assert!(bites.iter().all(|bite| stage.world.grass(bite.x as u32, bite.y as u32) < 0.95));
        lengths.push(bites.len());
    }
    lengths.sort_unstable();
    lengths.dedup();
    assert_eq!(lengths, [2, 3]);
}

#[test]
fn a_thirsty_deer_walks_to_the_shore_and_drinks_again_a_month_later() {
    let (mut stage, deer) = thirsty_deer_near_a_pond();
    let drinks = |stage: &Stage| stage.view(deer).activity == Activity::Drink;
    stage.run_until(20 * SECOND, drinks).expect("it drinks");
    assert!((0.0..0.7).contains(&stage.world.shore_distance(stage.view(deer).position)));
    stage.run(5 * SECOND);
    let wait = 5 * SECOND + stage.run_until(2 * TICKS_PER_MONTH, drinks).expect("it drinks again");
    assert!((TICKS_PER_MONTH..TICKS_PER_MONTH * 3 / 2).contains(&wait), "{wait}");
}

#[test]
fn fear_outranks_hunger_which_outranks_thirst_which_outranks_the_herd() {
    let first_motive = |wolf: bool, hungry: bool, thirsty: bool| {
        let (mut stage, deer) = thirsty_deer_near_a_pond();
        let (at, herd) = (stage.view(deer).position, stage.animal(deer).group);
        stage.add_to(DEER, herd, Sex::Female, 40.0, at + Vec2::new(6.0, 0.0));
        if wolf {
            stage.add(WOLF, at.x, at.y + 3.0);
        }
        stage.set_hunger(deer, if hungry { 0.5 } else { 1.0 });
        stage.animal(deer).drank = if thirsty { -MONTH } else { 0 };
        stage.run(1);
        stage.animal(deer).motive
    };
    assert_eq!(first_motive(true, true, true), Motive::Fear);
    assert_eq!(first_motive(false, true, true), Motive::Hunger);
    assert_eq!(first_motive(false, false, true), Motive::Thirst);
    assert_eq!(first_motive(false, false, false), Motive::Company);
}

#[test]
fn a_deer_with_no_grass_starves_and_one_with_no_water_dies_of_thirst() {
    for (change, cause) in
        [("map.clearings=1", Cause::Starvation), ("deer.drinking.fatal_months=4", Cause::Thirst)]
    {
        let mut stage = Stage::new(&[change]);
        let deer = stage.add(DEER, 48.0, 48.0);
        stage.run(5 * TICKS_PER_MONTH);
        assert_eq!(stage.death_of(deer).map(|death| death.1), Some(cause));
        assert_eq!(stage.count("extinction"), 1);
    }
}

#[test]
fn a_stray_rejoins_its_herd_only_if_it_can_see_it() {
    let gap_after = |change: &str| {
        let mut stage = Stage::new(&[change]);
        let herd = stage.group(DEER, 0.0, 0.0);
        let [first, .., stray] =
            [48.0, 48.7, 49.4, 55.0].map(|x| stage.add_to(DEER, herd, Sex::Female, 40.0, Vec2::new(x, 48.0)));
        stage.run(15 * SECOND);
        stage.distance(first, stray)
    };
    assert!(gap_after("deer.herd.sense=8") < 4.5);
    assert!(gap_after("deer.herd.sense=3") > 6.5);
}

#[test]
fn a_herd_that_grows_too_large_divides() {
    let herds_among = |count: u32| {
        let mut stage = Stage::new(&["deer.herd.largest=14"]);
        let herd = stage.group(DEER, 0.0, 0.0);
        for nth in 0..count {
            stage.add_to(
                DEER,
                herd,
                Sex::Female,
                40.0,
                Vec2::new(48.0 + (nth % 5) as f32, 48.0 + (nth / 5) as f32),
            );
        }
        stage.run(SECOND);
        stage.world.animals().map(|deer| deer.group).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!((herds_among(14), herds_among(20)), (1, 2));
}

#[test]
fn a_deer_with_no_needs_wanders() {
    let mut stage = Stage::new(&["deer.life.rest_by_day=0"]);
    let deer = stage.add(DEER, 48.0, 48.0);
    let track = stage.follow(deer, 40 * SECOND);
    assert!(track.iter().all(|deer| matches!(deer.activity, Activity::Wander | Activity::Idle)));
    assert!(tiles_a_second(&track) > 0.1);
}

#[test]
fn deer_lie_down_mostly_at_night() {
    let mut stage = Stage::new(&["deer.life.rest_by_day=0.05", "deer.life.rest_by_night=0.8"]);
    for nth in 0..9 {
        stage.add(DEER, 5.0 + 10.0 * nth as f32, 48.0);
    }
    let mut resting = [(0, 0); 2];
    stage.run_until(320 * SECOND, |stage| {
        let (lying, ticks) = &mut resting[usize::from(stage.world.calendar().night)];
        *lying += stage.world.animals().filter(|deer| deer.activity == Activity::Rest).count();
        *ticks += 1;
        false
    });
    let [by_day, by_night] = resting.map(|(lying, ticks)| lying as f32 / ticks as f32);
    assert!(by_night > 2.0 * by_day, "{by_day} by day, {by_night} by night");
}

#[test]
fn a_deer_bolts_within_four_tiles_and_sprints_within_two_but_slower_than_a_wolf() {
    let pace_from = |gap: f32| {
        let mut stage = Stage::new(&[]);
        let deer = stage.add(DEER, 48.0, 48.0);
        stage.add(WOLF, 48.0 - gap, 48.0);
        tiles_a_second(&stage.follow(deer, 6)[1..])
    };
    let species = forest_with(&[]).species;
    let (deer, wolf) = (&species["deer"].speed, &species["wolf"].speed);
    assert_eq!(pace_from(4.1), 0.0);
    assert!((pace_from(3.9) - deer.run).abs() < 0.01);
    assert!((pace_from(1.0) - deer.sprint).abs() < 0.01);
    assert!(deer.run < deer.sprint && deer.sprint < wolf.sprint && deer.sprint > 0.9 * wolf.sprint);
}

#[test]
fn a_fleeing_deer_zigzags_and_holds_each_heading_about_sixteen_ticks() {
    let mut stage = Stage::new(&["wolf.hunting.escape=1", "wolf.hunting.lunges=50", "wolf.hunting.injury=0"]);
    let (deer, wolf) = (stage.add(DEER, 30.0, 48.0), stage.add(WOLF, 27.0, 48.0));
    stage.set_hunger(wolf, 0.3);
    let track = stage.follow(deer, 10 * SECOND);
    let turns: Vec<f32> =
        track.windows(2).map(|pair| degrees_between(pair[0].heading, pair[1].heading)).collect();
    let swerves: Vec<usize> =
        (1..turns.len()).filter(|&tick| turns[tick].abs() > 20.0 && turns[tick - 1].abs() < 20.0).collect();
    assert!(swerves.len() >= 8, "{swerves:?}");
    for pair in swerves.windows(2) {
        assert!((14..=18).contains(&(pair[1] - pair[0])), "{swerves:?}");
        assert!(turns[pair[0]] * turns[pair[1]] < 0.0, "it swerved the same way twice");
    }
}
