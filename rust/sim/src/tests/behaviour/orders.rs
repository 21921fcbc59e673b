//! Animals that a host steers.

use super::stage::{DEER, SECOND, Stage, WOLF, degrees_between, tiles_a_second};
use crate::fixtures::{assert_books_balance, run, small_planet, small_world};
use crate::state::{Memory, Notes};
use crate::*;

fn order(name: &str) -> Order {
    Order::named(name).unwrap()
}

fn steer(stage: &mut Stage, id: Id, name: &str) {
    stage.world.command(Command::Steer(vec![(id, Order::named(name))])).unwrap();
}

fn sensed(stage: &Stage, id: Id, name: &str) -> f32 {
    stage.world.perceive(&[id])[0].inputs[Percept::NAMES.iter().position(|own| *own == name).unwrap()]
}

/// Gives every animal another of its possible orders every few ticks.
fn steer_everyone(world: &mut World, steps: usize) -> Vec<Event> {
    let mut events = Vec::new();
    for step in 0..steps {
        let mut ids: Vec<Id> = world.animals().map(|animal| animal.id).collect();
        ids.sort_unstable();
        let choose = |percept: &Percept| {
            assert!(percept.inputs.iter().all(|input| input.abs() <= 4.0), "{percept:?}");
            let possible: Vec<Order> = Order::all().filter(|&order| percept.allows(order)).collect();
            let likes = ["food_run", "rival_run", "mate_run"].map(order);
            let liked = likes.into_iter().find(|&order| step % 8 > 0 && percept.allows(order));
            (
                percept.id,
                liked.or(possible.get((percept.id as usize + 7 * step) % (possible.len() + 1)).copied()),
            )
        };
        world.command(Command::Steer(world.perceive(&ids).iter().map(choose).collect())).unwrap();
        events.extend(run(world, 7));
    }
    events
}

#[test]
fn a_steered_animal_keeps_to_its_order_until_it_is_handed_back() {
    let mut stage = Stage::new(&[]);
    let deer = stage.add(DEER, 30.0, 48.0);
    steer(&mut stage, deer, "left_trot");
    stage.run(2 * SECOND);
    let track = stage.follow(deer, 8 * SECOND);
    assert!((tiles_a_second(&track) - 1.2).abs() < 0.05, "{}", tiles_a_second(&track));
    let turned = degrees_between(Vec2::X, stage.view(deer).heading);
    assert!((turned + 90.0).abs() < 10.0, "it turned {turned} degrees, and should have turned left once");

    steer(&mut stage, deer, "free");
    stage.run(10 * SECOND);
    assert_eq!((stage.view(deer).activity, stage.world.perceive(&[deer])[0].order), (Activity::Rest, None));
}

#[test]
fn a_steered_deer_flees_only_when_it_is_told_to() {
    let mut stage = Stage::new(&["wolf.mind.controller=still"]);
    let deer = stage.add(DEER, 48.0, 48.0);
    steer(&mut stage, deer, "away_sprint");
    stage.run(SECOND);
    assert!(!stage.world.perceive(&[deer])[0].mask()[usize::from(u8::from(order("away_sprint")))]);
    assert_eq!(stage.view(deer).position, Vec2::splat(48.0), "it ran with nothing to run from");

    steer(&mut stage, deer, "stand");
    let wolf = stage.add(WOLF, 50.0, 48.0);
    stage.run(SECOND);
    assert_eq!(stage.view(deer).position, Vec2::splat(48.0));
    assert!(stage.world.perceive(&[deer])[0].allows(order("away_sprint")));
    assert!(sensed(&stage, deer, "threat_ahead") > 0.99 && sensed(&stage, deer, "female") == 1.0);

    steer(&mut stage, deer, "away_sprint");
    stage.run(2 * SECOND);
    assert!(stage.distance(deer, wolf) > 3.5);
}

#[test]
fn changing_its_orders_does_not_make_an_animal_eat_faster() {
    let eaten = |orders: [&str; 2]| {
        let mut stage = Stage::new(&[]);
        let deer = stage.add(DEER, 48.0, 48.0);
        stage.set_hunger(deer, 0.1);
        for beat in 0..100 {
            steer(&mut stage, deer, orders[beat % 2]);
            stage.run(3);
        }
        stage.world.census().species[DEER].tally.eaten
    };
    let steady = eaten(["food_sprint"; 2]);
    assert!(steady > 0 && eaten(["stand"; 2]) == 0);
    assert!(eaten(["food_sprint", "food_run"]) <= steady * 5 / 4);
}

#[test]
fn a_steered_history_replays_from_its_log_a_save_and_a_schedule() {
    for mut world in [small_world(7), small_planet()] {
        let mut unsteered = world.clone();
        let events = steer_everyone(&mut world, 300);
        assert!(events.iter().any(|event| matches!(event.kind, EventKind::FeedBegan { .. })));
        assert_books_balance(&world);

        let mut scheduled = unsteered.clone();
        scheduled.apply_schedule(&Schedule::from_log(world.log(), world.settings(), 0)).unwrap();
        let mut replay = World::load(&world.refound().unwrap().save()).unwrap();
        run(&mut replay, 1000);
        let mut resumed = World::load(&replay.save()).unwrap();
        for other in [&mut unsteered, &mut scheduled, &mut resumed] {
            run(other, world.tick() - other.tick());
        }
        assert_eq!([scheduled.hash(), resumed.hash()], [world.hash(); 2]);
        assert_ne!(unsteered.hash(), world.hash());
    }
}

#[test]
fn animals_can_be_steered_on_hills_and_among_tiers() {
    for (name, size) in [("valley", 64), ("wilderness", 256)] {
        let mut settings = Settings::built_in(name).unwrap();
        settings.map.size = size;
        let mut world = World::new(settings, 7).unwrap();
        steer_everyone(&mut world, 40);
        assert!(world.census().species[DEER].tally.eaten > 0);
        assert_books_balance(&world);
    }
}

#[test]
fn orders_must_rise_by_id_and_those_that_change_nothing_leave_no_trace() {
    let (mut world, mut untouched) = (small_world(7), small_world(7));
    let twice = Command::Steer(vec![(2, None), (2, Some(Order::REST))]);
    assert_eq!(world.command(twice), Err(CommandError::Orders));
    world
        .command(Command::Steer(vec![(0, Some(Order::REST)), (1, None), (9999, Some(Order::REST))]))
        .unwrap();
    assert_eq!(world.perceive(&[0, 1, 9999]).len(), 1);
    assert_eq!(run(&mut world, 90), run(&mut untouched, 90));
    assert_eq!(world.hash(), untouched.hash());
    assert!(Order::try_from(Order::COUNT as u8).is_err());
}

#[test]
fn an_order_makes_no_animal_larger() {
    assert_eq!(size_of::<Memory>(), size_of::<Notes>());
}
