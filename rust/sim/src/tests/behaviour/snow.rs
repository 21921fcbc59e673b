//! Snowy winters, against bare ones.

use super::stage::*;
use crate::fixtures::set;
use crate::*;

pub const SNOW: &str = "snow={ first_month = 11, months = 4, depth = 0.4, variation = 0, drifts = 0, melt = 0.6, buries_grass = 1 }";

/// The greatest depth in each of some winters.
fn winters(stage: &mut Stage, years: usize) -> Vec<f32> {
    let mut deepest = || {
        let depths = (0..TICKS_PER_YEAR).map(|_| {
            stage.run(1);
            stage.world.snow_depth(Vec2::ONE)
        });
        depths.fold(0.0, f32::max)
    };
    (0..years).map(|_| deepest()).collect()
}

#[test]
fn winters_differ_only_if_they_may_and_a_command_brings_one_hard_one() {
    let mut steady = Stage::new(&[SNOW, "map.size=16"]).in_month(7);
    steady.world.command(Command::HardWinter { snowfall: 3.0 }).unwrap();
    let depths = winters(&mut steady, 3);
    assert!(
        depths.iter().zip([1.2, 0.4, 0.4]).all(|(depth, wanted)| (depth - wanted).abs() < 0.01),
        "{depths:?}"
    );
    assert_eq!(steady.world.ecology().snow, Some(0.0), "it melts by July");

    let depths = winters(&mut Stage::new(&[SNOW, "map.size=16", "snow.variation=0.5"]).in_month(7), 20);
    assert!(
        depths.iter().any(|&depth| depth < 0.25) && depths.iter().any(|&depth| depth > 0.6),
        "{depths:?}"
    );
    let refusal = Stage::new(&[]).world.command(Command::HardWinter { snowfall: 3.0 }).unwrap_err();
    assert!(refusal.to_string().contains("`snow`"), "{refusal}");
}

#[test]
fn snow_slows_deer_more_than_wolves() {
    let speeds = |month| {
        let legs = ["deer.speed.halved_by_snow=0.5", "wolf.speed.halved_by_snow=2"];
        let mut stage = Stage::new(&[SNOW, legs[0], legs[1]]).in_month(month);
        stage.run(4 * TICKS_PER_MONTH);
        [(DEER, 20.0), (WOLF, 70.0)].map(|(species, y)| {
            let id = stage.add(species, 40.0, y);
            stage.world.command(Command::Scare { at: Vec2::new(39.0, y), radius: 2.0 }).unwrap();
            tiles_a_second(&stage.follow(id, 2 * SECOND))
        })
    };
    let (winter, summer) = (speeds(11), speeds(4));
    let [deer, wolf] = [DEER, WOLF].map(|species| winter[species] / summer[species]);
    assert!((deer - 0.5 / 0.9).abs() < 0.03 && (0.8..0.9).contains(&wolf), "{deer} and {wolf}");
}

/// A fat doe and a thin one, from the first snow to the middle of April.
fn through_a_winter(snowfall: f32, changes: &[&str]) -> (Stage, [Id; 2]) {
    let mut stage =
        Stage::new(&[&[SNOW, "snow.melt=10", "deer.body.emptying_months=6"], changes].concat()).in_month(11);
    let does = [20.0, 60.0].map(|x| stage.add(DEER, x, 40.0));
    stage.world.command(Command::HardWinter { snowfall }).unwrap();
    stage.set_hunger(does[1], 0.1);
    stage.open_the_books();
    stage.run(TICKS_PER_MONTH * 11 / 2);
    stage.assert_sound();
    (stage, does)
}

#[test]
fn a_hard_winter_buries_the_grass_and_only_the_fat_see_spring() {
    let (mild, [_, thin]) = through_a_winter(1.0, &[]);
    assert!(mild.view(thin).hunger > 0.5);
    let (hard, [fat, thin]) = through_a_winter(15.0, &[]);
    assert_eq!(hard.death_of(thin).map(|(_, cause)| cause), Some(Cause::Starvation));
    assert!(hard.is_alive(fat));

    let lichen = "lichen={ cover = 1, capacity = 200, recovery_years = 20, liking = 1, buried_at = 20 }";
    let (with_lichen, [_, thin]) = through_a_winter(15.0, &[lichen]);
    assert!(with_lichen.is_alive(thin) && with_lichen.world.ecology().lichen < Some(1.0));
}

#[test]
fn a_forest_bears_fewer_fawns_after_a_hard_winter() {
    let fawns_for_each_doe = |snowfall| {
        let mut world = World::new(forest_with(&[SNOW, "map.size=48", "wolf.founders=0"]), 1).unwrap();
        world.command(set("winter", "{ first_month = 12, months = 3, cold = 0.1 }")).unwrap();
        world.command(Command::HardWinter { snowfall }).unwrap();
        crate::fixtures::run(&mut world, TICKS_PER_MONTH * 23 / 2);
        let before = world.census().species[DEER].tally.births;
        crate::fixtures::run(&mut world, 5 * TICKS_PER_MONTH);
        let deer = world.census().species[DEER];
        (deer.tally.births - before) as f32 / deer.mature_females as f32
    };
    let [mild, hard] = [0.5, 2.3].map(fawns_for_each_doe);
    assert!(hard < 0.7 * mild, "{hard} against {mild}");
}

#[test]
fn pups_starve_before_their_parents_when_there_is_no_meat() {
    let survivors = |carcasses| {
        let mut stage = Stage::new(&["carcasses.last_months=12"]).in_month(6);
        let parents = stage.pack(2, 40.0, 40.0);
        let pack = stage.animal(parents[0]).group;
        let pups =
            [0.0, 0.5, 1.0].map(|x| stage.add_to(WOLF, pack, Sex::Male, 1.0, Vec2::new(40.0 + x, 41.0)));
        pups.iter().for_each(|&pup| stage.set_hunger(pup, 0.1));
        parents.iter().for_each(|&parent| stage.set_hunger(parent, 0.35));
        (0..carcasses).for_each(|_| stage.carcass(41.0, 40.0, 10));
        stage.run(2 * TICKS_PER_MONTH);
        [&parents[..], &pups].map(|ids| ids.iter().filter(|&&id| stage.is_alive(id)).count())
    };
    let (fed, famished) = (survivors(1), survivors(0));
    assert!(fed == [2, 3] && famished[0] == 2 && famished[1] < 3, "{fed:?} and {famished:?}");
}

#[test]
fn a_world_with_tiers_refuses_each_table_that_it_cannot_carry_by_name() {
    let tables = [
        SNOW,
        "winter={ first_month = 12, months = 3, cold = 1 }",
        "lichen={ cover = 1, capacity = 200, recovery_years = 20, liking = 1, buried_at = 2 }",
        super::disease::DISEASE,
        super::inbreeding::INBREEDING,
        super::selection::SELECTION,
        super::search_image::SEARCH_IMAGE,
        super::evolution::EVOLUTION,
    ];
    for table in tables {
        let mut settings = forest_with(&[table]);
        settings.tiers = Settings::built_in("wilderness").unwrap().tiers;
        let (refusal, key) = (settings.check().unwrap_err().to_string(), table.split('=').next().unwrap());
        assert!(refusal.contains("`tiers`") && refusal.contains(key), "{refusal}");
    }
}
