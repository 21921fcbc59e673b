//! Rocks, rays, remembered places and priorities. The lab's scenarios try these in many more layouts.

use super::stage::*;
use crate::*;

/// A U that opens to the west, with a pool behind it.
const CUP: [&str; 2] = ["map.walls=[[18,20,24,20],[24,20,24,28],[24,28,18,28]]", "map.pools=[[30,24,2.5]]"];

fn thirsty(it: &mut Placement) {
    it.thirst = 1.0;
}

#[test]
fn only_a_wayfinder_gets_out_of_a_cup_to_the_water_behind_it() {
    let mut stage = Stage::planet(&CUP);
    let deer = stage.place("deer", 21.0, 24.0, thirsty);
    let mut westmost = f32::MAX;
    let drank = stage.run_until(60 * SECOND, |stage| {
        let deer = stage.view(deer);
        assert!(stage.world.rock_distance(deer.position) > 0.15, "in the rock: {deer:?}");
        westmost = westmost.min(deer.position.x);
        deer.activity == Activity::Drink
    });
    assert!(drank.is_some() && westmost < 17.5, "it drank at {drank:?} and got as far as {westmost}");

    let mut stage = Stage::planet(&[CUP[0], CUP[1], "deer.wayfinding=false"]);
    let deer = stage.place("deer", 21.0, 24.0, thirsty);
    assert_eq!(stage.until_it(deer, Activity::Drink, 60 * SECOND), None);
    assert!(stage.world.rock_distance(stage.view(deer).position) > 0.15);
}

#[test]
fn it_gives_up_on_walled_in_water_after_one_round_and_eats_instead() {
    let pen = "map.walls=[[26,20,34,20],[34,20,34,28],[34,28,26,28],[26,28,26,20]]";
    let mut stage = Stage::planet(&[pen, CUP[1], "map.clearings=0"]);
    let deer = stage.place("deer", 22.0, 24.0, |it| (it.thirst, it.hunger) = (1.0, 0.7));
    let took =
        stage.until_it(deer, Activity::Graze, 85 * SECOND).expect("it gave up before its patience ran out");
    assert!(took > 45 * SECOND, "it had not gone round by tick {took}");
}

#[test]
fn it_goes_straight_to_remembered_water_and_food_beyond_its_senses() {
    let land = ["map.pools=[[44,24,2]]", "map.meadows=[[24,42,2]]", "deer.drinking.sense=4"];
    let mut stage = Stage::planet(&land);
    let drinker = stage.place("deer", 24.0, 24.0, |it| {
        (it.thirst, it.heading, it.remembers_water) = (1.0, -Vec2::X, Some(Vec2::new(44.0, 24.0)));
    });
    assert!(stage.until_it(drinker, Activity::Drink, 30 * SECOND).is_some());

    let mut stage = Stage::planet(&land);
    let eater = stage.place("deer", 24.0, 24.0, |it| {
        (it.hunger, it.heading, it.remembers_food) = (0.45, -Vec2::Y, Some(Vec2::new(24.0, 42.0)));
    });
    assert!(stage.until_it(eater, Activity::Graze, 30 * SECOND).is_some());
}

#[test]
fn it_remembers_where_it_drank_and_forgets_food_that_is_gone() {
    let mut stage = Stage::planet(&[CUP[1]]);
    let deer = stage.place("deer", 24.0, 24.0, |it| {
        (it.thirst, it.hunger, it.remembers_food) = (1.0, 0.6, Some(Vec2::new(20.0, 24.0)));
    });
    stage.until_it(deer, Activity::Drink, 10 * SECOND).unwrap();
    let recall = *stage.animal(deer).recall;
    assert!(stage.world.shore_distance(recall.water.unwrap()) < 0.5 && recall.food.is_some());
    stage.run(20 * SECOND);
    assert_eq!(stage.animal(deer).recall.food, None);
}

#[test]
fn a_searcher_drops_crumbs_and_keeps_away_from_them() {
    let mut stage = Stage::planet(&[]);
    let deer = stage.place("deer", 24.0, 24.0, |it| it.hunger = 0.6);
    stage.run(45 * SECOND);
    let (crumbs, space) = (stage.animal(deer).recall.crumbs().to_vec(), stage.world.book.terrain.space);
    assert_eq!(crumbs.len(), 6);
    for (nth, crumb) in crumbs.iter().enumerate() {
        assert!(crumbs[..nth].iter().all(|other| space.distance(*crumb, *other) > 4.0), "{crumbs:?}");
    }
}

#[test]
fn priorities_decide_between_water_and_food_unless_it_is_starving() {
    let first_deed = |change: &str, hunger: f32| {
        let mut stage = Stage::planet(&[CUP[1], "map.meadows=[[20,24,2]]", change]);
        let deer = stage.place("deer", 24.0, 24.0, |it| (it.thirst, it.hunger) = (1.0, hunger));
        let is_busy = |stage: &Stage| matches!(stage.view(deer).activity, Activity::Graze | Activity::Drink);
        stage.run_until(20 * SECOND, is_busy).unwrap();
        stage.view(deer).activity
    };
    assert_eq!(first_deed("deer.mind.starving_below=0.15", 0.5), Activity::Drink);
    assert_eq!(first_deed("deer.mind.priorities=[food,thirst,wander]", 0.5), Activity::Graze);
    assert_eq!(first_deed("deer.mind.starving_below=0.15", 0.1), Activity::Graze);
    assert_eq!(first_deed("deer.mind.starving_below=0", 0.1), Activity::Drink);
}

#[test]
fn rock_hides_hunter_and_prey_from_each_other() {
    for (walls, hidden) in [("map.walls=[[24,10,24,38]]", true), ("map.walls=[]", false)] {
        let mut stage = Stage::planet(&[walls]);
        let deer = stage.place("deer", 22.5, 24.0, |_| ());
        let wolf = stage.place("wolf", 25.5, 24.0, |it| it.hunger = 0.5);
        let fled = stage.until_it(deer, Activity::Flee, SECOND).is_some();
        stage.run(SECOND / 2);
        let hunts = matches!(stage.view(wolf).activity, Activity::Stalk | Activity::Chase);
        assert_eq!((fled, hunts), (!hidden, !hidden), "{walls}");
    }
}

#[test]
fn made_ridges_leave_all_land_connected() {
    const STEPS: usize = 2;
    for seed in 1..=6 {
        let mut settings = Settings::built_in("planet@1").unwrap();
        (settings.map.size, settings.map.rocks, settings.map.ponds) = (56, 1.0, 0.6);
        let world = World::new(settings, seed).unwrap();
        assert!(world.rocks().count() >= 12, "seed {seed}");
        let side = 56 * STEPS;
        let is_open = |cell: usize| {
            let point = Vec2::new((cell % side) as f32, (cell / side) as f32) / STEPS as f32;
            world.rock_distance(point).min(world.shore_distance(point)) > 0.2
        };
        let mut unseen: Vec<bool> = (0..side * side).map(is_open).collect();
        let mut frontier = vec![0];
        while let Some(cell) = frontier.pop() {
            if std::mem::take(&mut unseen[cell]) {
                let steps = [1, side - 1, side, side + 1].into_iter();
                frontier.extend(
                    steps
                        .flat_map(|step| [step, side * side - step])
                        .map(|step| (cell + step) % (side * side)),
                );
            }
        }
        assert!(!unseen.contains(&true), "seed {seed} has land that cannot be reached");
    }
}
