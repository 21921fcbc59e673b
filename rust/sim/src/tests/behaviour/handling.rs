//! What a host does to single animals.

use super::maps::painted;
use super::stage::*;
use crate::*;

fn give(stage: &mut Stage, command: Command) {
    stage.world.command(command).unwrap();
    stage.run(1);
}

#[test]
fn a_wound_lames_and_heals_unless_it_is_fatal() {
    let mut stage = Stage::new(&[]);
    let [grazed, doomed] = [10.0, 40.0].map(|x| stage.add(DEER, x, 10.0));
    stage.open_the_books();
    give(&mut stage, Command::Wound { id: grazed, months: 0.2, fatal: false });
    give(&mut stage, Command::Wound { id: doomed, months: 0.2, fatal: true });
    assert!(stage.count("injured") == 2 && stage.world.inspect(grazed).unwrap().injured);
    stage.run(11 * SECOND);
    assert!(stage.is_alive(doomed));
    stage.run(2 * SECOND);
    assert!(!stage.world.inspect(grazed).unwrap().injured);
    assert_eq!(stage.death_of(doomed).map(|death| death.1), Some(Cause::Injury));
    stage.assert_sound();
}

#[test]
fn a_kill_leaves_all_the_meat_and_a_harvest_takes_it_from_the_wolves() {
    let mut stage = Stage::new(&[]);
    let deer = stage.add(DEER, 20.0, 20.0);
    let flesh = stage.animal(deer).flesh;
    stage.open_the_books();
    let harvest = |share| Command::Harvest { id: deer, share };
    assert_eq!(stage.world.command(harvest(0.25)), Err(CommandError::NoSuchCarcass(deer)));
    stage.world.command(Command::Kill { id: deer }).unwrap();
    give(&mut stage, harvest(0.25));
    assert_eq!(stage.death_of(deer), Some((1, Cause::Injury)));
    assert!(stage.world.state.carcasses[0].whole >= flesh);
    assert!((stage.world.carcasses().next().unwrap().meat - 0.75).abs() < 1e-3);
    assert_eq!(stage.world.command(Command::Kill { id: deer }), Err(CommandError::NoSuchAnimal(deer)));
    give(&mut stage, harvest(1.0));
    assert_eq!(stage.world.state.carcasses[0].meat, 0);
    stage.assert_sound();
}

#[test]
fn food_fills_an_animal_and_no_further() {
    let mut stage = Stage::new(&[]);
    let wolf = stage.add(WOLF, 20.0, 20.0);
    stage.set_hunger(wolf, 0.2);
    stage.open_the_books();
    give(&mut stage, Command::Feed { id: wolf, amount: 0.5 });
    assert!((stage.view(wolf).hunger - 0.7).abs() < 0.01);
    give(&mut stage, Command::Feed { id: wolf, amount: 1.0 });
    let animal = stage.animal(wolf);
    assert_eq!(animal.reserve, animal.capacity);
    stage.assert_sound();
}

#[test]
fn an_animal_that_is_sent_goes_through_a_gate_waits_and_is_handed_back() {
    let land = painted(32, 16, |x, _| (if x == 16 { Cover::Fence } else { Cover::Grass }, 0.0));
    let (mut stage, to) = (Stage::on(&land, &["deer.life.rest_by_day=0"]), Vec2::new(24.5, 3.5));
    let deer = stage.add(DEER, 8.5, 3.5);
    stage.open_the_books();
    give(&mut stage, Command::Send { id: deer, to, pace: Pace::Trot });
    stage.run(5 * SECOND);
    assert_eq!(stage.view(deer).position, Vec2::new(8.5, 3.5), "there is no way yet");

    give(
        &mut stage,
        Command::Reshape { shape: Shape::Tiles(vec![Vec2::new(16.5, 12.5)]), cover: Cover::Road },
    );
    assert_eq!([11, 12, 13].map(|y| stage.world.cover(16, y)), [Cover::Fence, Cover::Road, Cover::Fence]);
    stage.run(10 * SECOND);
    stage.assert_sound();
    stage.run(20 * SECOND);
    assert!(stage.follow(deer, 20 * SECOND).iter().all(|view| view.position.distance(to) < 0.35));

    give(&mut stage, Command::Steer(vec![(deer, None)]));
    assert!(stage.follow(deer, 60 * SECOND).iter().any(|view| view.position.distance(to) > 1.0));
}

#[test]
fn the_ids_of_a_release_are_known_beforehand_whatever_else_is_waiting() {
    let mut world = crate::fixtures::small_world(7);
    let release = Command::Release { species: WOLF as SpeciesId, at: Vec2::splat(9.0), count: 2 };
    world.command(Command::Stock(Selection::new(DEER as SpeciesId, Amount::Share(0.37)))).unwrap();
    let first = world.next_id();
    assert!(first > world.animals().count() as Id + 1);
    world.command(release).unwrap();
    world.command(Command::Wound { id: first + 1, months: 1.0, fatal: false }).unwrap();
    assert_eq!(world.command(Command::Kill { id: first + 2 }), Err(CommandError::NoSuchAnimal(first + 2)));
    let is_new_wolf =
        |event: &&Event| event.kind == EventKind::Released && usize::from(event.species) == WOLF;
    let ids: Vec<Id> = world.step().iter().filter(is_new_wolf).map(|event| event.id).collect();
    assert_eq!(ids, [first, first + 1]);
    assert!(world.inspect(first + 1).unwrap().injured);
}

#[test]
fn a_wall_between_two_rows_of_tiles_takes_one_and_outlasts_a_reshaping() {
    let mut world = Stage::new(&["map.walls=[[10, 4, 10, 12], [4, 20, 12, 20]]"]).world;
    for _ in 0..2 {
        assert!((4..12).all(|along| [world.cover(10, along), world.cover(along, 20)] == [Cover::Rock; 2]));
        assert!(![world.cover(9, 8), world.cover(8, 19)].contains(&Cover::Rock));
        world
            .command(Command::Reshape { shape: Shape::Tiles(vec![Vec2::splat(40.0)]), cover: Cover::Road })
            .unwrap();
        world.step();
    }
    assert!(world.has_relief());
}
