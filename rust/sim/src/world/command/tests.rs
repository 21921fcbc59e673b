use super::*;
use crate::fixtures::{assert_books_balance, forest, run, seeded, set, small_world};
use crate::{Activity, Cause, EventKind, Placement, World};
use proptest::prelude::*;

const DEER: SpeciesId = 0;
const WOLF: SpeciesId = 1;
const MIDDLE: Vec2 = Vec2::splat(16.0);

fn assert_census_balances(world: &World, founders: &[u32]) {
    for (census, &founders) in world.census().species.iter().zip(founders) {
        let came = u64::from(founders) + census.tally.births + census.tally.released;
        assert_eq!(came - census.tally.deaths.iter().sum::<u64>(), u64::from(census.count));
    }
}

#[test]
fn a_changed_setting_acts_from_its_tick_on() {
    let (mut plain, mut drought) = (small_world(7), small_world(7));
    drought.command_at(100, set("grass.growth", "0")).unwrap();
    run(&mut plain, 99);
    run(&mut drought, 99);
    assert_eq!(plain.hash(), drought.hash());
    run(&mut plain, 900);
    run(&mut drought, 900);
    assert!(drought.census().grass < plain.census().grass);
    assert_eq!((drought.settings().grass.growth, drought.founding_settings()), (0.0, plain.settings()));
    assert_books_balance(&drought);
}

#[test]
fn what_cannot_change_mid_life_is_refused_by_name() {
    let mut world = small_world(7);
    for (key, value, named) in [
        ("map.size", "48", "`map.size` cannot change"),
        ("map.torus", "true", "`map.torus` cannot change"),
        ("map", "{ ponds = 0 }", "`map.ponds` cannot change"),
        ("grass.capacity", "7", "`grass.capacity` cannot change"),
        ("grass.forest_share", "0.123", "`grass.forest_share` cannot change"),
        ("species.deer.founders", "1", "`species.deer.founders` cannot change"),
        ("species.wolf", "false", "`species.wolf` cannot be removed"),
        ("species.elk.like", "deer", "`species.elk` cannot be added"),
        ("species.deer.herd", "false", "`species.deer.herd` cannot be removed"),
        ("species.deer.grazing.fewest_bites", "50", "must not exceed"),
        ("grass.grouth", "1", "did you mean `grass.growth`"),
    ] {
        let error = world.command(set(key, value)).unwrap_err().to_string();
        assert!(error.contains(named), "{key}: {error}");
    }
    assert_eq!(world.log(), []);
    world.command(set("map.size", "32")).expect("this is no change");
}

#[test]
fn changes_are_judged_together_and_against_those_already_logged() {
    let bites = |key: &str, count: u32| (format!("species.deer.grazing.{key}_bites"), count.to_string());
    let mut world = small_world(7);
    world.command_at(10, Command::Set(vec![bites("fewest", 20), bites("most", 30)])).unwrap();
    world.command_at(30, Command::Set(vec![bites("fewest", 28)])).unwrap();
    assert!(world.command_at(20, Command::Set(vec![bites("most", 25)])).is_err());
    run(&mut world, 30);
    let grazing = world.settings().species["deer"].grazing.clone().unwrap();
    assert_eq!((grazing.fewest_bites, grazing.most_bites), (28, 30));
}

#[test]
fn senseless_commands_are_refused() {
    let mut world = small_world(7);
    run(&mut world, 5);
    let deer = Placement::new(DEER, MIDDLE);
    for (command, says) in [
        (Command::Scare { at: Vec2::new(f32::NAN, 1.0), radius: 3.0 }, "not on the map"),
        (Command::Scare { at: MIDDLE, radius: f32::NAN }, "radius"),
        (Command::Scare { at: MIDDLE, radius: -1.0 }, "radius"),
        (Command::Remove { id: 1_000_000 }, "no living animal"),
        (Command::Release { species: 2, at: MIDDLE, count: 1 }, "no species"),
        (Command::Release { species: DEER, at: MIDDLE * 3.0, count: 1 }, "not on the map"),
        (Command::Release { species: DEER, at: MIDDLE, count: u32::MAX }, "1 to 1000"),
        (Command::LayCarcass { species: 2, at: MIDDLE }, "no species"),
        (Command::Place(Placement { hunger: f32::NAN, ..deer }), "hunger must be from 0 to 1, not NaN"),
        (Command::Place(Placement { age_months: Some(-1.0), ..deer }), "age_months must be"),
        (Command::Place(Placement { heading: Vec2::ZERO, ..deer }), "must be a direction"),
        (Command::Place(Placement { remembers_food: Some(-MIDDLE), ..deer }), "not on the map"),
    ] {
        assert!(world.command(command).unwrap_err().to_string().contains(says), "{says}");
    }
    assert_eq!(world.command_at(5, Command::Remove { id: 1 }), Err(CommandError::Past { asked: 5, now: 5 }));
    assert_eq!(world.log(), []);
}

#[test]
fn a_scare_drives_off_every_species_in_range_and_nobody_else() {
    for species in [DEER, WOLF] {
        let empty = [("species.deer.founders", "0"), ("species.wolf.founders", "0")];
        let mut world =
            World::new(forest(&[("map.size", "32"), ("map.ponds", "0"), empty[0], empty[1]]), 7).unwrap();
        world.command(Command::Release { species, at: MIDDLE, count: 4 }).unwrap();
        world.command(Command::Release { species, at: Vec2::splat(3.0), count: 1 }).unwrap();
        world.command(Command::Scare { at: MIDDLE, radius: 3.0 }).unwrap();
        world.step();
        let fleeing: Vec<bool> = world.animals().map(|animal| animal.activity == Activity::Flee).collect();
        assert_eq!(fleeing, [true, true, true, true, false]);
        let before: Vec<_> = world.animals().take(4).collect();
        run(&mut world, 30);
        for (before, after) in before.iter().zip(world.animals()) {
            assert!(after.position.distance(MIDDLE) > before.position.distance(MIDDLE) + 1.5, "{after:?}");
        }
    }
}

#[test]
fn removal_is_its_own_cause_and_leaves_no_carcass() {
    let mut world = small_world(7);
    let wolves: Vec<Id> =
        world.animals().filter(|animal| animal.species == WOLF).map(|wolf| wolf.id).collect();
    for &id in wolves.iter().chain(&wolves[..1]) {
        world.command_at(2, Command::Remove { id }).unwrap();
    }
    let events = run(&mut world, 2);
    let removed =
        events.iter().filter(|event| matches!(event.kind, EventKind::Death { cause: Cause::Removed, .. }));
    assert_eq!(removed.map(|event| event.id).collect::<Vec<_>>(), wolves);
    assert_eq!(events.iter().filter(|event| event.kind == EventKind::Extinction).count(), 1);
    assert_eq!(world.census().species[1].tally.deaths[Cause::Removed as usize], wolves.len() as u64);
    assert_eq!((world.head_count(WOLF), world.carcasses().count()), (0, 0));
    assert_books_balance(&world);
}

#[test]
fn released_animals_stand_on_land_and_breed() {
    let changes = [("map.size", "32"), ("species.deer.founders", "0"), ("species.wolf", "false")];
    let mut world = World::new(forest(&changes), 7).unwrap();
    let mut tiles = (0..32 * 32).map(|tile| Vec2::new((tile % 32) as f32, (tile / 32) as f32));
    let pond = tiles.find(|&tile| world.shore_distance(tile) < -0.5).unwrap();
    world.command(Command::Release { species: DEER, at: pond, count: 8 }).unwrap();
    assert_eq!(world.step().iter().filter(|event| event.kind == EventKind::Released).count(), 8);
    assert!(world.animals().all(|deer| !world.is_water(deer.position) && deer.growth == 1.0));
    run(&mut world, 2 * crate::TICKS_PER_YEAR);
    assert!(world.census().species[0].tally.births > 0);
    assert_census_balances(&world, &[0]);
    assert_books_balance(&world);
}

#[test]
fn a_rewound_world_repeats_its_history_or_branches() {
    let mut world = small_world(7);
    let checkpoint = world.clone();
    world.command_at(20, set("grass.growth", "1")).unwrap();
    run(&mut world, 40);

    let mut branch = checkpoint.clone();
    branch.follow(world.log()).unwrap();
    branch.forget_future();
    run(&mut branch, 40);
    assert_eq!(branch.settings(), checkpoint.settings());
    assert_eq!(branch.follow(world.log()), Err(CommandError::OtherHistory(41)));
}

#[test]
fn a_world_that_forgets_its_past_has_the_same_future_and_no_replay() {
    let mut world = small_world(7);
    let scare = Command::Scare { at: Vec2::splat(16.0), radius: 9.0 };
    world.command(scare.clone()).unwrap();
    world.command(Command::Repeat { every: 50, times: None, command: Box::new(scare.clone()) }).unwrap();
    world.command_at(70, scare).unwrap();
    run(&mut world, 20);
    let mut forgetful = world.clone();
    assert!(forgetful.forget_past() && !forgetful.forget_past());
    assert_eq!((forgetful.log(), forgetful.exact_since()), (&world.log()[1..], 20));
    assert!(forgetful.refound().is_none());
    let mut loaded = World::load(&forgetful.save()).unwrap();
    assert_eq!(run(&mut loaded, 200), run(&mut world, 200));
    assert_eq!(loaded.hash(), world.hash());
}

fn any_command(world: &World, kind: u8, pick: usize, at: Vec2) -> Command {
    let busy =
        |activity| matches!(activity, Activity::Chase | Activity::Feed | Activity::Flee | Activity::Fight);
    let mut animals: Vec<_> = world.animals().collect();
    let anyone = animals[pick % animals.len()];
    animals.retain(|animal| busy(animal.activity));
    let animal = animals.get(pick % animals.len().max(1)).unwrap_or(&anyone);
    match kind {
        0 => Command::Scare { at: animal.position, radius: 6.0 },
        1 => Command::Remove { id: animal.id },
        2 => Command::Release { species: anyone.species, at, count: 1 + pick as u32 % 20 },
        3 => Command::Kill { id: animal.id },
        4 => Command::Wound { id: animal.id, months: 0.1, fatal: pick.is_multiple_of(2) },
        5 => Command::Feed { id: animal.id, amount: 0.5 },
        6 => Command::Send { id: animal.id, to: at, pace: crate::Pace::Run },
        7 => Command::Appear(crate::Presence {
            radius: 5.0,
            responses: vec![(animal.species, crate::Response::ALL[pick % 4])],
            ..crate::Presence::new(pick as u32 % 5, at)
        }),
        _ => set("species.deer.body.upkeep", &(20 + pick % 80).to_string()),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn any_commands_keep_the_books_and_replay_exactly(
        seed: u64,
        script in prop::collection::vec((0..150_u64, 0..9_u8, 0..1000_usize, 0.0..=32.0_f32, 0.0..=32.0_f32), 20..40),
    ) {
        let mut world = small_world(seed);
        let founders = [world.head_count(DEER), world.head_count(WOLF)];
        let (mut saves, mut events) = (Vec::new(), Vec::new());
        for (wait, kind, pick, x, y) in script {
            world.command(any_command(&world, kind, pick, Vec2::new(x, y))).unwrap();
            events.extend(run(&mut world, wait));
            assert_books_balance(&world);
            assert_census_balances(&world, &founders);
            saves.push(world.save());
        }
        let mut replay = world.refound().unwrap();
        prop_assert_eq!(run(&mut replay, world.tick()), events);
        prop_assert_eq!(replay.hash(), world.hash());
        for save in saves.iter().step_by(6) {
            let mut checkpoint = World::load(save).unwrap();
            checkpoint.follow(world.log()).unwrap();
            let behind = world.tick() - checkpoint.tick();
            run(&mut checkpoint, behind);
            prop_assert_eq!(checkpoint.hash(), world.hash());
        }
    }
}
