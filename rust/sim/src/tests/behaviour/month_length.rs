//! Life follows the length of the month, and movement does not.

use super::stage::{DEER, SECOND, Stage, forest_with, tiles_a_second};
use crate::fixtures::{assert_books_balance, set};
use crate::{Command, EventKind, Settings, Vec2, World};

const LENGTHS: [&str; 2] = ["climate.month_seconds=60", "climate.month_seconds=180"];

#[test]
fn with_months_three_times_as_long_a_deer_starves_three_times_as_late_and_runs_as_fast() {
    let [usual, long] = LENGTHS.map(|length| {
        let mut stage = Stage::new(&[length, "map.clearings=1"]);
        let deer = stage.add(DEER, 40.0, 40.0);
        stage.world.command(Command::Scare { at: Vec2::new(39.0, 40.0), radius: 2.0 }).unwrap();
        let speed = tiles_a_second(&stage.follow(deer, 2 * SECOND));
        let lived = stage.run_until(1000 * SECOND, |stage| !stage.is_alive(deer)).expect("it starves");
        (speed, lived as f32)
    });
    assert!(usual.0 > 1.0 && usual.0 == long.0, "{usual:?} and {long:?}");
    assert!((long.1 / usual.1 - 3.0).abs() < 0.05, "{usual:?} and {long:?}");
}

#[test]
fn the_sun_gives_as_much_in_a_year_and_fawns_come_in_the_same_season() {
    let [usual, long] = LENGTHS.map(|length| {
        let mut world = World::new(forest_with(&[length, "map.size=32", "climate.weather=0"]), 1).unwrap();
        let (before, mut first_birth) = (world.audit_energy().inflow, None);
        for _ in 0..world.tempo().ticks_per_year() {
            let is_born = world.step().iter().any(|event| matches!(event.kind, EventKind::Birth { .. }));
            first_birth = first_birth.or(is_born.then(|| world.calendar().month));
        }
        assert_books_balance(&world);
        assert_eq!((world.calendar().year, world.calendar().month), (2, 3));
        assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash());
        ((world.audit_energy().inflow - before) as f64, first_birth.expect("some are born"))
    });
    assert!((long.0 / usual.0 - 1.0).abs() < 0.02 && long.1 == usual.1, "{usual:?} and {long:?}");
}

#[test]
fn a_living_world_and_a_world_with_tiers_refuse_another_length_by_name() {
    let refusal = Stage::new(&[]).world.command(set("climate.month_seconds", "90")).unwrap_err();
    assert!(refusal.to_string().contains("climate.month_seconds"), "{refusal}");
    let mut tiered = Settings::built_in("wilderness").unwrap();
    tiered.set("climate.month_seconds", "90").unwrap();
    assert!(tiered.check().unwrap_err().to_string().contains("climate.month_seconds"));
}
