//! Lichen, against the grass that it grows among.

use super::stage::*;
use crate::fixtures::set;
use crate::*;

const LICHEN: &str = "{ cover = 0.5, capacity = 200, recovery_years = 20, liking = 20, buried_at = 1.5 }";

fn island(changes: &[&str]) -> Stage {
    let mut stage =
        Stage::new(&[&["map.size=16", "climate.weather=0", "climate.month_seconds=30"], changes].concat());
    stage.world.command(set("lichen", LICHEN)).unwrap();
    stage.run(1);
    stage
}

fn run_years(stage: &mut Stage, years: u64) -> f32 {
    stage.run(years * stage.world.tempo().ticks_per_year());
    stage.world.ecology().lichen.unwrap()
}

#[test]
fn lichen_that_is_eaten_out_takes_decades_to_return_and_grass_a_year() {
    let mut stage = island(&["deer.breeding.conception=0", "deer.grazing.chewing_seconds=2"]);
    let patches = (0..256).filter(|tile| stage.world.lichen(tile % 16, tile / 16) == 1.0).count();
    assert!((60..200).contains(&patches) && run_years(&mut stage, 1) == 1.0, "{patches} tiles");

    stage.world.command(Command::Release { species: 0, at: Vec2::splat(8.0), count: 40 }).unwrap();
    let eaten_out = run_years(&mut stage, 3);
    assert!(eaten_out < 0.1 && stage.world.census().grass < 0.9, "{eaten_out} is left");
    for id in stage.world.animals().map(|deer| deer.id).collect::<Vec<_>>() {
        stage.world.command(Command::Remove { id }).unwrap();
    }
    let soon = run_years(&mut stage, 2);
    assert!(soon < 0.2 && stage.world.census().grass > 0.99, "{soon}");
    let late = run_years(&mut stage, 18);
    assert!((0.9..1.0).contains(&late), "{late}");
    stage.assert_sound();
}

#[test]
fn lichen_goes_with_its_table() {
    let mut stage = island(&[]);
    let stored = stage.world.audit_energy().stored;
    stage.world.command(set("lichen", "false")).unwrap();
    stage.run(1);
    assert!(stage.world.ecology().is_blank() && stage.world.audit_energy().stored < stored);
    stage.assert_sound();
}
