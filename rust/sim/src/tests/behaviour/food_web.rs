//! What the planet's species add to life: sleep, mixed diets, crowding and hiding places.

use super::stage::*;
use crate::fixtures::assert_books_balance;
use crate::*;

const LUSH: [&str; 3] = ["map.clearings=0", "map.ponds=1", "grass.growth=30"];

#[test]
fn deer_sleep_by_night_and_hares_by_day() {
    let mut stage = Stage::planet(&LUSH);
    let sleepers = ["deer", "hare"].map(|species| stage.place(species, 1.0, 1.0, |_| ()));
    let mut slept = [[0; 2]; 2];
    let ticks = 4 * 140 * SECOND;
    stage.run_until(ticks, |stage| {
        for (slept, id) in slept.iter_mut().zip(sleepers) {
            slept[usize::from(stage.world.calendar().night)] +=
                u64::from(stage.view(id).activity == Activity::Sleep);
        }
        false
    });
    let [[deer_by_day, deer_by_night], [hare_by_day, hare_by_night]] = slept;
    assert!(deer_by_night > ticks / 8 && deer_by_day * 10 < deer_by_night, "{slept:?}");
    assert!(hare_by_day > ticks / 5 && hare_by_night * 10 < hare_by_day, "{slept:?}");
}

#[test]
fn a_sleeper_burns_less_and_notices_a_hunter_later() {
    let scene = |weariness: f32| {
        let mut stage = Stage::planet(&[]);
        let hare = stage.place("hare", 24.0, 24.0, |it| it.weariness = weariness);
        stage.run(SECOND);
        let (activity, burn) = (stage.view(hare).activity, stage.animal(hare).burn);
        let at = stage.view(hare).position;
        stage.place("fox", at.x + 2.6, at.y, |_| ());
        (activity == Activity::Sleep, burn, stage.until_it(hare, Activity::Flee, 4).is_some())
    };
    let ((asleep, slow_burn, bolted), (drowsy, burn, bolts)) = (scene(1.0), scene(0.0));
    assert!(asleep && !bolted && !drowsy && bolts);
    assert!(slow_burn * 3 < burn * 2, "{slow_burn} against {burn}");
}

#[test]
fn a_worn_out_animal_is_slow_and_sleeps_at_any_hour() {
    let mut stage = Stage::planet(&[]);
    let [fresh, worn] = [1.0, 2.5]
        .map(|weariness| stage.place("deer", 10.0 * weariness, 24.0, |it| it.weariness = weariness));
    stage.run(SECOND);
    assert!(stage.view(worn).activity == Activity::Sleep && stage.view(fresh).activity != Activity::Sleep);
    let [quick, slow] = [fresh, worn].map(|id| {
        stage
            .world
            .command(Command::Scare { at: stage.view(id).position - stage.view(id).heading, radius: 2.0 })
            .unwrap();
        tiles_a_second(&stage.follow(id, SECOND))
    });
    assert!(slow < 0.92 * quick, "{slow} against {quick}");
}

#[test]
fn a_lynx_hunts_fawns_and_leaves_grown_deer_in_peace() {
    for (age, is_prey) in [(3.0, true), (40.0, false)] {
        let mut stage = Stage::planet(&[]);
        let deer = stage.place("deer", 24.0, 24.0, |it| it.age_months = Some(age));
        stage.place("lynx", 27.0, 24.0, |it| it.hunger = 0.3);
        let fled = stage.until_it(deer, Activity::Flee, 2 * SECOND).is_some();
        stage.run(2 * SECOND);
        assert_eq!((fled, stage.count("hunt_began") > 0), (is_prey, is_prey), "at {age} months");
    }
}

#[test]
fn boar_and_fox_scavenge_a_moose_and_a_lynx_does_not() {
    for (species, scavenges) in [("boar", true), ("fox", true), ("lynx", false)] {
        let mut stage = Stage::planet(&[]);
        let moose = stage.species("moose");
        stage.world.command(Command::LayCarcass { species: moose, at: Vec2::new(26.5, 24.0) }).unwrap();
        stage.place(species, 24.0, 24.0, |it| it.hunger = 0.3);
        stage.run(10 * SECOND);
        assert_eq!(stage.intake(species).flesh[usize::from(moose)] > 0.0, scavenges, "{species}");
        assert_books_balance(&stage.world);
    }
}

/// The litters that twelve does and a buck have in one season, in a pen.
fn litters(changes: &[&str]) -> usize {
    let land = [
        "map.size=12",
        "map.clearings=0",
        "grass.growth=60",
        "hare.drinking=false",
        "hare.breeding.first_month=4",
    ];
    let mut stage = Stage::planet(&[&land[..], &["hare.life.mature_months=20"], changes].concat());
    stage.place("hare", 6.0, 6.0, |it| it.sex = Sex::Male);
    for nth in 0..12 {
        stage.place("hare", nth as f32, 3.0, |_| ());
    }
    stage.run(11 * TICKS_PER_MONTH);
    let mut litters: Vec<_> = (stage.events.iter())
        .filter_map(|event| match event.kind {
            EventKind::Birth { mother } => Some((mother, event.tick)),
            _ => None,
        })
        .collect();
    litters.dedup();
    litters.len()
}

#[test]
fn hares_breed_three_times_a_season_unless_they_are_crowded() {
    let (free, once) =
        (litters(&["hare.breeding.crowd=0"]), litters(&["hare.breeding.crowd=0", "hare.breeding.matings=1"]));
    assert!((8..=12).contains(&once) && (25..=36).contains(&free), "{once} and {free}");
    let crowded = litters(&["hare.breeding.crowd=16"]);
    assert!((1..free / 2).contains(&crowded), "{crowded} against {free}");
}

#[test]
fn hiding_places_and_toughness_save_prey_from_sure_lunges() {
    let kills = |changes: [&str; 2]| {
        let sure = [
            "fox.hunting.escape=0",
            "fox.hunting.healthy_factor=1",
            "fox.hunting.lunges=1",
            "hare.speed.sprint=0.5",
            "hare.speed.run=0.5",
        ];
        let mut stage = Stage::planet(&[&sure[..], &changes, &["map.size=128"]].concat());
        for nth in 0..16 {
            let (x, y) = (10.0 + 30.0 * (nth % 4) as f32, 10.0 + 30.0 * (nth / 4) as f32);
            stage.place("hare", x, y, |_| ());
            stage.place("fox", x - 2.0, y, |it| it.hunger = 0.3);
        }
        stage.run(5 * SECOND);
        assert_eq!(stage.count("hunt_ended"), 16);
        stage.count("death")
    };
    assert_eq!(kills(["hare.fleeing.hiding_places=0", "hare.body.toughness=1"]), 16);
    assert!(kills(["hare.fleeing.hiding_places=4", "hare.body.toughness=1"]) <= 4);
    assert!(kills(["hare.fleeing.hiding_places=0", "hare.body.toughness=16"]) <= 4);
}

#[test]
fn every_link_of_the_planets_web_carries_energy_and_no_other_does() {
    let mut world = World::new(Settings::built_in("planet@1").unwrap(), 1).unwrap();
    crate::fixtures::run(&mut world, 2 * TICKS_PER_YEAR);
    let flow = world.energy_flow();
    for ((name, kind), intake) in world.species_names().zip(&world.book.kinds).zip(&flow.species) {
        let plants = kind.grazing.as_ref().map_or((false, false), |diet| (diet.grass, diet.tree_reach > 0.0));
        assert_eq!((intake.grass > 0.0, intake.trees > 0.0), plants, "{name}");
        for (food, &eaten) in (0..).zip(&intake.flesh) {
            assert!(
                if eaten > 0.0 { kind.meat.contains(&food) } else { !kind.prey.contains(&food) },
                "{name}, {food}"
            );
        }
    }
    let sunlight = (world.audit_energy().inflow - world.state.ledger.founded) as f64 / f64::from(ENERGY_UNIT);
    assert!(((flow.sun_to_grass + flow.sun_to_trees) / sunlight - 1.0).abs() < 1e-9);
    assert_books_balance(&world);
}
