//! How animals answer to land with layers.

use super::maps::{flat, painted};
use super::stage::*;
use crate::*;

const SWIMS: &str = "deer.swimming={speed=0.4,range=4}";

fn thirsty_deer(stage: &mut Stage, x: f32, y: f32) -> Id {
    let deer = stage.add(DEER, x, y);
    stage.animal(deer).drank -= 2 * stage.world.tempo().ticks_per_month() as i64;
    deer
}

/// Its track until it drinks, if it does within two minutes.
fn walk_to_water(stage: &mut Stage, deer: Id) -> Option<Vec<Vec2>> {
    let mut track = Vec::new();
    let drinks = stage.run_until(120 * SECOND, |stage| {
        track.push(stage.view(deer).position);
        stage.view(deer).activity == Activity::Drink
    });
    drinks.map(|_| track)
}

/// Fresh water lies in the east, beyond a strip of something else.
fn beyond(strip: impl Fn(u32, u32) -> Cover) -> Land {
    flat(32, 48, |x, y| match x {
        12..18 => strip(x, y),
        28.. => Cover::Water,
        _ => Cover::Grass,
    })
}

#[test]
fn slopes_slow_an_animal_and_most_of_all_uphill() {
    let seconds = |rise: f32| {
        let land =
            painted(32, 16, |x, _| (if x < 28 { Cover::Grass } else { Cover::Water }, rise * x as f32));
        let mut stage = Stage::on(&land, &[]);
        let deer = thirsty_deer(&mut stage, 4.0, 8.0);
        walk_to_water(&mut stage, deer).unwrap().len() as f32 / SECOND as f32
    };
    let [level, down, up] = [0.0, -0.5, 0.5].map(seconds);
    assert!(down > 1.08 * level && up > 1.3 * down, "{level} s on the level, {down} down and {up} up");
}

#[test]
fn shallows_slow_an_animal_that_runs_through_them() {
    let ran = |cover| {
        let mut stage = Stage::on(&flat(32, 32, |_, _| cover), &[]);
        let (deer, wolf) = (stage.add(DEER, 12.0, 16.0), stage.add(WOLF, 9.5, 16.0));
        stage.animal(wolf).tired_until = i64::from(u16::MAX);
        stage.run(5);
        tiles_a_second(&stage.follow(deer, 10))
    };
    let [dry, wet] = [Cover::Grass, Cover::Shallows].map(ran);
    assert!(dry > 1.5 && wet > 0.5 && wet < 0.7 * dry, "{dry} on grass and {wet} in water");
}

#[test]
fn a_ridge_hides_a_wolf_and_a_fence_does_not() {
    let bolts = |between: (Cover, f32)| {
        let mut stage =
            Stage::on(&painted(32, 16, |x, _| if x == 11 { between } else { (Cover::Grass, 0.0) }), &[]);
        let deer = stage.add(DEER, 13.2, 8.0);
        let wolf = stage.add(WOLF, 9.8, 8.0);
        stage.animal(wolf).tired_until = i64::from(u16::MAX);
        stage.run_until(2 * SECOND, |stage| stage.view(deer).activity == Activity::Flee).is_some()
    };
    assert_eq!(
        [(Cover::Grass, 0.0), (Cover::Fence, 0.0), (Cover::Grass, 1.0)].map(bolts),
        [true, true, false]
    );
}

#[test]
fn it_goes_the_long_way_round_to_a_gap_in_a_fence_or_in_the_sea() {
    for barrier in [Cover::Fence, Cover::Sea] {
        let mut stage = Stage::on(
            &beyond(|_, y| if y == 30 { Cover::Dirt } else { barrier }),
            &["deer.drinking.sense=64"],
        );
        let deer = thirsty_deer(&mut stage, 8.0, 4.0);
        let track = walk_to_water(&mut stage, deer).expect("it finds the gap");
        assert!(
            track.iter().filter(|at| (12.5..17.5).contains(&at.x)).all(|at| (30.0..31.0).contains(&at.y))
        );
        let walked: f32 = track.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        assert!((42.0..48.0).contains(&walked), "it walked {walked} tiles");
    }
}

#[test]
fn only_a_species_that_swims_crosses_deep_water_and_only_as_far_as_it_can() {
    let crossing = |changes: &[&str]| {
        let mut stage = Stage::on(&beyond(|_, _| Cover::Sea), changes);
        let deer = thirsty_deer(&mut stage, 8.0, 24.0);
        let track = walk_to_water(&mut stage, deer)?;
        Some(track.iter().filter(|at| (13.0..17.0).contains(&at.x)).count() as f32 / SECOND as f32)
    };
    assert_eq!([crossing(&[]), crossing(&[SWIMS, "deer.swimming.range=2"])], [None; 2]);
    let seconds = crossing(&[SWIMS]).expect("it swims across");
    assert!((9.5..13.0).contains(&seconds), "four tiles took {seconds} s");
}

#[test]
fn a_swimmer_walks_to_a_near_ford_and_never_rests_in_deep_water() {
    let mut stage = Stage::on(&beyond(|_, y| if y == 28 { Cover::Dirt } else { Cover::Sea }), &[SWIMS]);
    let deer = thirsty_deer(&mut stage, 8.0, 24.0);
    assert!(walk_to_water(&mut stage, deer).unwrap().iter().all(|&at| stage.world.water_depth(at) < 0.2));
    let adrift = stage.add(DEER, 14.5, 8.0);
    assert!(stage.world.water_depth(stage.view(adrift).position) > 1.0);
    let lies_down = stage.run_until(30 * SECOND, |stage| stage.view(adrift).activity == Activity::Rest);
    assert!(lies_down.is_some() && !stage.world.is_water(stage.view(adrift).position));
}

#[test]
fn a_herd_spreads_along_a_bank_to_drink() {
    let mut stage = Stage::on(&beyond(|_, _| Cover::Grass), &["deer.drinking.seconds=30"]);
    let herd: Vec<Id> = (0..12).map(|nth| thirsty_deer(&mut stage, 24.0 - 0.6 * nth as f32, 24.0)).collect();
    let all_drink = |stage: &Stage| herd.iter().all(|&deer| stage.view(deer).activity == Activity::Drink);
    assert!(stage.run_until(30 * SECOND, all_drink).is_some());
    stage.run(SECOND);
    for &deer in &herd {
        let nearest = herd.iter().filter(|&&other| other != deer).map(|&other| stage.distance(deer, other));
        let (nearest, view) = (nearest.fold(f32::MAX, f32::min), stage.view(deer));
        assert!(nearest > 0.35 && view.heading.x > 0.9, "{nearest} from another: {view:?}");
        assert!((0.2..0.7).contains(&stage.world.shore_distance(view.position)), "{view:?}");
    }
}

#[test]
fn land_that_is_cut_off_holds_its_own_population() {
    let mut settings = forest_with(&["wolf.founders=0"]);
    settings.set_land(&flat(80, 32, |x, y| match x {
        38..42 => Cover::Sea,
        _ if (x % 42).abs_diff(19) + y.abs_diff(16) < 4 => Cover::Water,
        _ => Cover::Grass,
    }));
    let mut world = World::new(settings, 1).unwrap();
    let wolves = Command::Release { species: WOLF as SpeciesId, at: Vec2::new(35.0, 16.0), count: 6 };
    world.command(wolves).unwrap();
    let mut is_western: std::collections::BTreeMap<Id, bool> = Default::default();
    let (mut births, mut hunts) = ([0; 2], [0; 2]);
    for _ in 0..4 * world.tempo().ticks_per_year() {
        for event in world.step() {
            births[usize::from(event.position.x > 40.0)] += u32::from(event.kind.name() == "birth");
            hunts[usize::from(event.position.x > 40.0)] += u32::from(event.kind.name() == "hunt_ended");
        }
        for animal in world.animals() {
            let west = animal.position.x < 40.0;
            assert_eq!(*is_western.entry(animal.id).or_insert(west), west, "{animal:?} crossed");
        }
    }
    assert!(births.iter().all(|&born| born > 20) && hunts[0] > 5 && hunts[1] == 0, "{births:?} {hunts:?}");
}

#[test]
fn founders_stand_only_where_they_can_reach_food_and_water() {
    // In the west a meadow with a pond; then a dry island, and one of bare dirt with a pond.
    let land = flat(120, 40, |x, y| match (x / 40, (x % 40).abs_diff(20) + y.abs_diff(20) < 4) {
        _ if x % 40 >= 38 => Cover::Sea,
        (0 | 2, true) => Cover::Water,
        (2, _) => Cover::Dirt,
        _ => Cover::Grass,
    });
    let mut settings = forest_with(&[]);
    settings.set_land(&land);
    let world = World::new(settings, 1).unwrap();
    assert_eq!((world.head_count(0), world.head_count(1), world.notes()), (36, 16, Vec::new()));
    assert!(world.animals().all(|animal| animal.position.x < 38.0 && !world.is_water(animal.position)));
}

#[test]
fn a_land_with_only_the_sea_to_drink_says_so() {
    let mut settings = forest_with(&[]);
    settings.set_land(&flat(40, 40, |x, _| if x < 30 { Cover::Grass } else { Cover::Sea }));
    let world = World::new(settings, 1).unwrap();
    assert!(world.head_count(0) > 0);
    assert!(
        matches!(&world.notes()[..], [note] if note.contains("no drinkable water") && note.contains("deer, wolf"))
    );
}
