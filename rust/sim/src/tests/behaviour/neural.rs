//! The neural controller in a world.

use super::stage::Stage;
use crate::brain::{Brain, Coach, PARAMETERS};
use crate::fixtures::{assert_books_balance, run, set, small_planet};
use crate::settings::BrainText;
use crate::*;

const NEURAL_DEER: &str = "deer.mind.controller=neural";

fn on_a_brain(brain: &Brain) -> World {
    let mut settings = small_planet().settings().clone();
    settings.species.values_mut().for_each(|kind| kind.mind.controller = "neural".to_owned());
    settings.brain = brain.into();
    World::new(settings, 7).unwrap()
}

fn nudged() -> Brain {
    Brain::new(&Brain::built_in().parameters().iter().map(|weight| weight * 0.98).collect::<Vec<_>>())
        .unwrap()
}

fn places(world: &World) -> Vec<(Id, Vec2)> {
    world.animals().map(|animal| (animal.id, animal.position)).collect()
}

#[test]
fn a_brain_of_zeros_eats_nothing_and_starves_where_the_trained_one_thrives() {
    let [mut zeros, mut trained] =
        [Brain::new(&[0.0; PARAMETERS]).unwrap(), Brain::built_in()].map(|brain| on_a_brain(&brain));
    let [deaths, lives] = [&mut zeros, &mut trained].map(|world| run(world, TICKS_PER_YEAR));
    let starved = |event: &Event| matches!(event.kind, EventKind::Death { cause: Cause::Starvation, .. });
    assert!(deaths.iter().any(starved) && zeros.animals().count() == 0);
    assert!(zeros.census().species.iter().all(|kind| kind.tally.eaten == 0));
    assert!(lives.iter().any(|event| matches!(event.kind, EventKind::Birth { .. })));
    assert!(trained.animals().count() > 30);
    assert_books_balance(&trained);
}

#[test]
fn a_save_carries_its_brain_and_resumes_exactly() {
    let mut straight = on_a_brain(&nudged());
    run(&mut straight, 500);
    let mut loaded = World::load(&straight.save()).unwrap();
    assert_eq!(loaded.state.brain, Some(nudged()));
    assert_eq!(run(&mut loaded, 500), run(&mut straight, 500));
    assert_eq!(loaded.hash(), straight.hash());

    let mut other = on_a_brain(&Brain::built_in());
    run(&mut other, 1000);
    assert_ne!(places(&other), places(&straight), "the brain made no difference");
}

#[test]
fn a_world_keeps_the_built_in_brain_that_it_began_with() {
    let mut stage = Stage::planet(&[NEURAL_DEER]);
    // As if it had been saved by a Weald with another built-in brain.
    stage.world.state.brain = Some(nudged());
    let mut world = World::load(&stage.world.save()).unwrap();
    world.command(set("species.hare.mind.controller", "neural")).unwrap();
    world.step();
    assert_eq!(world.state.brain, Some(nudged()));

    world.state.brain = None;
    assert!(World::load(&world.save()).unwrap_err().to_string().contains("its brain does not fit"));
}

#[test]
fn a_species_can_change_controller_and_brain_in_mid_life_and_replay() {
    let mut world = small_planet();
    let deer = world.animals().find(|animal| animal.species == 2).unwrap().id;
    let thinkers = |world: &World| -> Vec<_> {
        world
            .animals()
            .filter(|animal| world.thought(animal.id).is_some())
            .map(|animal| animal.species)
            .collect()
    };
    assert!(world.state.brain.is_none());
    world.command_at(30, set("species.deer.mind.controller", "neural")).unwrap();
    world.command_at(90, set("brain", &BrainText::from(&nudged()).to_string())).unwrap();
    world.command_at(150, set("species.deer.mind.controller", "rules")).unwrap();
    run(&mut world, 89);
    assert!(world.thought(deer).is_some() && thinkers(&world).iter().all(|&species| species == 2));
    assert_eq!(world.state.brain, Some(Brain::built_in()));
    run(&mut world, 1);
    assert_eq!(world.state.brain, Some(nudged()));
    run(&mut world, 110);
    assert!(thinkers(&world).is_empty() && world.state.brain.is_none());

    let mut replay = world.refound().unwrap();
    run(&mut replay, 200);
    assert_eq!(replay.hash(), world.hash());
}

#[test]
fn a_world_file_holds_a_brain_and_refuses_a_damaged_one() {
    let settings = on_a_brain(&nudged()).settings().clone();
    let text = settings.to_toml();
    assert_eq!(Settings::from_toml(&text).unwrap(), settings);
    let fault =
        Settings::from_toml(&text.replacen("\nbrain = \"", "\nbrain = \"AAAA", 1)).unwrap_err().to_string();
    assert!(fault.contains("`brain` must be") && fault.len() < 300, "{fault}");
}

#[test]
fn a_coached_brain_does_just_what_the_neural_controller_does() {
    let (mut neural, mut coached) = (on_a_brain(&nudged()), small_planet());
    let mut coach = Coach::teaching(Some(nudged()), None, 1);
    for _ in 0..600 {
        neural.step();
        coached.step_coached(&mut coach);
    }
    assert_eq!(places(&coached), places(&neural));
    let pointers: std::collections::BTreeSet<_> = coach.lessons().map(|lesson| lesson.pointer).collect();
    assert!(pointers.len() >= 10, "the teacher answered only {pointers:?}");
}

#[test]
fn on_an_errand_a_brain_thinks_at_the_written_controllers_ticks() {
    let thinking_ticks = |changes: &[&str]| {
        let mut stage = Stage::planet(&[changes, &["map.pools=[[24, 10, 2]]"]].concat());
        stage.place("deer", 10.0, 10.0, |deer| deer.thirst = 1.1);
        let deer = usize::from(stage.species("deer"));
        let mut ticks = std::collections::BTreeSet::new();
        for _ in 0..120 {
            stage.run(1);
            ticks.insert(stage.world.state.populations[deer].animals[0].charged);
        }
        ticks
    };
    let written = thinking_ticks(&[]);
    assert!((8..=10).contains(&written.len()), "{written:?}");
    assert_eq!(thinking_ticks(&[NEURAL_DEER]), written);
}

#[test]
fn a_thought_shows_the_wall_ahead_and_the_choice_to_follow_it() {
    let mut stage = Stage::planet(&[NEURAL_DEER, "map.walls=[[14, 4, 14, 16]]", "map.pools=[[20, 10, 2]]"]);
    let deer = stage.place("deer", 11.0, 10.0, |deer| deer.thirst = 1.1);
    let likeliest = |stage: &Stage| {
        let pointers = stage.world.thought(deer).unwrap().pointers;
        assert!((pointers.iter().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-4);
        pointers.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
    };
    stage.run(3);
    let (before, rays) = (stage.world.hash(), stage.world.thought(deer).unwrap().rays);
    let ((ahead, is_blocked), behind) = (rays[0], rays[5]);
    assert!(is_blocked && (2.0..2.8).contains(&ahead.x) && !behind.1 && behind.0.x < -3.9, "{rays:?}");
    assert_eq!((likeliest(&stage), stage.world.hash()), ("water", before));
    assert!(stage.run_until(90, |stage| likeliest(stage).starts_with("wall_")).is_some());
    assert!(stage.until_it(deer, Activity::Drink, 900).is_some());
}
