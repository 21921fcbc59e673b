//! The ring at a carcass.

use super::stage::*;
use crate::*;

const CARCASS: Vec2 = Vec2::new(51.5, 49.0);

fn feast(wolves: u32, meals: i64, changes: &[&str]) -> (Stage, Vec<Id>) {
    let mut stage = Stage::new(changes);
    let pack = stage.pack(wolves, 48.0, 48.0);
    pack.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.1));
    stage.carcass(CARCASS.x, CARCASS.y, meals);
    (stage, pack)
}

#[test]
fn the_six_oldest_feed_in_an_even_ring_while_the_others_wait_further_out() {
    for wolves in [2, 3, 6, 9] {
        let (mut stage, pack) = feast(wolves, 20, &[]);
        stage.run(9 * SECOND);
        let (diners, waiting) = pack.split_at(pack.len().min(6));
        let outward = |wolf: Id| stage.view(wolf).position - CARCASS;
        for &wolf in diners {
            assert_eq!(stage.view(wolf).activity, Activity::Feed);
            assert!((0.4..0.8).contains(&outward(wolf).length()));
            assert!(stage.view(wolf).heading.dot(-outward(wolf).normalize()) > 0.99, "it faces the meat");
        }
        let mut angles: Vec<f32> =
            diners.iter().map(|&wolf| degrees_between(Vec2::X, outward(wolf))).collect();
        angles.sort_by(f32::total_cmp);
        angles.push(angles[0] + 360.0);
        assert!(
            angles.windows(2).all(|pair| (pair[1] - pair[0] - 360.0 / diners.len() as f32).abs() < 20.0),
            "{angles:?}"
        );
        for &wolf in waiting {
            assert_eq!(stage.view(wolf).activity, Activity::Wait);
            assert!(outward(wolf).length() > 1.3);
        }
    }
}

#[test]
fn those_who_wait_move_in_and_everyone_finishes() {
    let (mut stage, pack) = feast(9, 20, &[]);
    stage.run(TICKS_PER_MONTH);
    assert!(pack.iter().all(|&wolf| stage.view(wolf).hunger == 1.0));
    let complete =
        stage.events.iter().filter(|event| matches!(event.kind, EventKind::FeedEnded { complete: true, .. }));
    assert_eq!((stage.count("feed_began"), complete.count()), (9, 9));
}

#[test]
fn a_carcass_is_finite_and_the_oldest_get_it() {
    let (mut stage, pack) = feast(8, 2, &[]);
    stage.run(TICKS_PER_MONTH / 2);
    assert_eq!(stage.world.carcasses().next().unwrap().meat, 0.0);
    assert!(stage.view(pack[0]).hunger > 0.25 && stage.view(pack[7]).hunger < 0.15);
    stage.run(6 * TICKS_PER_MONTH);
    assert!(
        stage.world.carcasses().all(|carcass| carcass.species == WOLF as SpeciesId),
        "the bones are gone"
    );
}

#[test]
fn a_wolf_on_its_way_to_a_kill_does_not_starve() {
    let (mut stage, pack) = feast(1, 2, &[]);
    let far_from_food = stage.add(WOLF, 10.0, 10.0);
    for wolf in [pack[0], far_from_food] {
        stage.set_hunger(wolf, 0.001);
    }
    stage.run(TICKS_PER_MONTH / 2);
    assert_eq!(stage.death_of(far_from_food).map(|death| death.1), Some(Cause::Starvation));
    assert!(stage.view(pack[0]).hunger > 0.9);
}

#[test]
fn carcasses_out_of_reach_make_no_immortal_wolf() {
    let crawl = [
        "wolf.speed.trot=0.05",
        "wolf.hunting.carrion_sense=18",
        "motion.milling_seconds=1000",
        "wolf.hunting.grace_months=0.5",
    ];
    let mut stage = Stage::new(&crawl);
    let wolf = stage.add(WOLF, 48.0, 48.0);
    stage.set_hunger(wolf, 0.01);
    stage.carcass(60.0, 48.0, 2);
    stage.carcass(35.0, 48.0, 2);
    stage.run(2 * TICKS_PER_MONTH);
    let (tick, cause) = stage.death_of(wolf).expect("it dies");
    assert_eq!(cause, Cause::Starvation);
    assert!((TICKS_PER_MONTH / 2..TICKS_PER_MONTH * 2 / 3).contains(&tick), "{tick}");
}
