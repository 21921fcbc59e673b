//! Finding, chasing and killing prey, and what it costs the hunter.

use super::stage::*;
use crate::*;

const EVEN_ODDS: [&str; 2] = ["wolf.hunting.vulnerable_factor=1", "wolf.hunting.healthy_factor=1"];

/// One hungry wolf, and one deer of this age.
fn hunt(seed: u64, changes: &[&str], gap: f32, deer_age: f32) -> (Stage, Id, Id) {
    let mut stage = Stage::seeded(seed, changes);
    let herd = stage.group(DEER, 0.0, 0.0);
    let deer = stage.add_to(DEER, herd, Sex::Male, deer_age, Vec2::new(30.0 + gap, 48.0));
    let wolf = stage.add(WOLF, 30.0, 48.0);
    stage.set_hunger(wolf, 0.4);
    (stage, deer, wolf)
}

fn finish_chase(stage: &mut Stage) -> (HuntOutcome, u32) {
    stage.run_until(60 * SECOND, |stage| stage.count("hunt_ended") > 0).expect("the chase ends");
    let ending = stage.events.iter().find_map(|event| match event.kind {
        EventKind::HuntEnded { outcome, lunges, .. } => Some((outcome, lunges)),
        _ => None,
    });
    ending.unwrap()
}

/// Kills and injuries per lunge, over many chases.
fn odds(changes: &[&str], deer_age: f32, deer_hunger: f32) -> (f32, f32) {
    let (mut lunges, mut kills, mut injuries) = (0, 0, 0);
    for seed in 0..400 {
        let (mut stage, deer, _) = hunt(seed, changes, 1.5, deer_age);
        stage.set_hunger(deer, deer_hunger);
        lunges += finish_chase(&mut stage).1;
        kills += stage.count("death");
        injuries += stage.count("injured");
    }
    (kills as f32 / lunges as f32, injuries as f32 / lunges as f32)
}

#[test]
fn a_hungry_wolf_seeks_the_nearest_deer_within_eighteen_tiles() {
    let first_act = |gap: f32, hunger: f32| {
        let (mut stage, _, wolf) = hunt(1, &[], gap, 40.0);
        stage.set_hunger(wolf, hunger);
        stage.follow(wolf, 1)[0].activity
    };
    assert_eq!(first_act(17.9, 0.4), Activity::Stalk);
    assert_eq!(first_act(18.1, 0.4), Activity::Rest);
    assert_eq!(first_act(10.0, 0.95), Activity::Rest);

    let (mut stage, _, _) = hunt(1, &[], 14.0, 40.0);
    let nearer = stage.add(DEER, 30.0, 38.0);
    stage.run_until(20 * SECOND, |stage| stage.count("hunt_began") > 0).unwrap();
    assert_eq!(stage.events[0].kind, EventKind::HuntBegan { prey: nearer });
}

#[test]
fn a_chase_has_five_lunges_however_many_hunt_and_then_they_rest() {
    for wolves in [1, 4] {
        let mut stage = Stage::new(&["wolf.hunting.escape=1"]);
        stage.add(DEER, 34.5, 48.0);
        let pack = stage.pack(wolves, 30.0, 48.0);
        pack.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.4));
        assert_eq!(finish_chase(&mut stage), (HuntOutcome::Escaped, 5));
        stage.run(2 * SECOND);
        assert!(pack.iter().all(|&wolf| stage.view(wolf).activity == Activity::Rest));
    }
}

#[test]
fn a_lunge_kills_and_injures_with_the_set_chances() {
    let (kills, injuries) = odds(&EVEN_ODDS, 40.0, 1.0);
    assert!((kills - 0.15).abs() < 0.025, "{kills}");
    assert!((injuries - 0.10).abs() < 0.02, "{injuries}");
}

#[test]
fn the_young_the_old_and_the_weak_are_easier_prey() {
    let old = ["deer.life.old_age_risk=0"];
    let healthy = odds(&[], 40.0, 1.0).0;
    for (kills, _) in [odds(&[], 6.0, 1.0), odds(&old, 120.0, 1.0), odds(&[], 40.0, 0.25)] {
        assert!(kills > 5.0 * healthy && healthy > 0.0, "{kills} against {healthy}");
    }
}

#[test]
fn a_hard_year_makes_a_lunge_likelier_to_kill() {
    let kills_in = |growth: f32| {
        let changes = [
            EVEN_ODDS[1],
            "wolf.hunting.lunges=1",
            "wolf.hunting.escape=0.6",
            "wolf.hunting.hard_year_factor=2",
        ];
        let kills = (0..150).filter(|&seed| {
            let (mut stage, ..) = hunt(seed, &changes, 1.5, 40.0);
            stage.world.state.weather.growth = growth;
            finish_chase(&mut stage).0 == HuntOutcome::Kill
        });
        kills.count()
    };
    assert!(kills_in(0.5) * 2 > kills_in(1.0) * 3);
    assert_eq!(kills_in(1.4), kills_in(1.0));
}

#[test]
fn forest_hides_deer_and_halves_the_chance_of_a_kill() {
    let (mut stage, _, wolf) = hunt(1, &["map.forest=1"], 8.0, 40.0);
    assert_eq!(stage.follow(wolf, 1)[0].activity, Activity::Rest);
    let (kills, _) = odds(&[EVEN_ODDS[0], EVEN_ODDS[1], "map.forest=1"], 40.0, 1.0);
    assert!((kills - 0.075).abs() < 0.02, "{kills}");
}

#[test]
fn an_injury_heals_or_kills_one_to_four_months_later() {
    for seed in 0..20 {
        let fatal = seed % 2 == 0;
        let outcome = if fatal { "wolf.hunting.injury_fatal=1" } else { "wolf.hunting.injury_fatal=0" };
        let sure = [EVEN_ODDS[1], "wolf.hunting.escape=0", "wolf.hunting.injury=1", outcome];
        let (mut stage, _, wolf) = hunt(seed, &sure, 1.5, 40.0);
        finish_chase(&mut stage);
        let healed = |stage: &Stage| stage.world.inspect(wolf).is_none_or(|wolf| !wolf.injured);
        let lasted = stage.run_until(5 * TICKS_PER_MONTH, healed).expect("the injury ends");
        assert!((TICKS_PER_MONTH..4 * TICKS_PER_MONTH + 3 * SECOND).contains(&lasted), "{lasted}");
        assert_eq!(stage.death_of(wolf).map(|death| death.1), fatal.then_some(Cause::Injury));
    }
}

#[test]
fn a_chase_that_makes_no_progress_ends() {
    let (mut stage, _, _) = hunt(1, &["deer.speed.run=6", "deer.speed.sprint=6"], 4.5, 40.0);
    assert_eq!(finish_chase(&mut stage), (HuntOutcome::Abandoned, 0));
    assert!(stage.world.tick() < 8 * SECOND);
}

#[test]
fn hunger_stays_full_for_a_month_and_empties_over_eight() {
    let mut stage = Stage::new(&[]);
    let wolf = stage.add(WOLF, 48.0, 48.0);
    stage.run(TICKS_PER_MONTH - 1);
    assert_eq!(stage.view(wolf).hunger, 1.0);
    stage.run(4 * TICKS_PER_MONTH);
    assert!((stage.view(wolf).hunger - 0.5).abs() < 0.005);
    stage.run(5 * TICKS_PER_MONTH);
    let (tick, cause) = stage.death_of(wolf).unwrap();
    assert_eq!(cause, Cause::Starvation);
    assert!(tick.abs_diff(9 * TICKS_PER_MONTH) < 4 * SECOND, "{tick}");
}
