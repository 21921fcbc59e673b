//! Living trees, and those that eat them.

use super::stage::*;
use crate::fixtures::assert_books_balance;
use crate::*;

const GROVE: [&str; 2] = ["map.groves=[[24,24,10]]", "map.clearings=0"];
/// Trees that live a whole life in a few years.
const QUICK: [&str; 4] =
    ["trees.grown_years=1", "trees.old_years=3", "trees.seeding=0.6", "trees.snag_years=0.3"];

fn living(stage: &Stage) -> usize {
    stage.world.trees().filter(|tree| !tree.dead).count()
}

fn grove_after(years: u64, changes: &[&str]) -> Stage {
    let mut stage = Stage::planet(&[&GROVE[..], &QUICK, changes].concat());
    stage.run(years * TICKS_PER_YEAR);
    assert_books_balance(&stage.world);
    stage
}

#[test]
fn a_grove_outlives_its_first_trees_only_by_seed() {
    let (first, seeded, barren) =
        (grove_after(0, &[]), grove_after(12, &[]), grove_after(12, &["trees.seeding=0"]));
    assert!(living(&first) > 50 && living(&seeded) > 50, "{} then {}", living(&first), living(&seeded));
    assert!(seeded.world.trees().any(|tree| tree.dead) && seeded.world.trees().any(|tree| tree.growth < 0.2));
    assert_eq!(barren.world.trees().count(), 0);
}

#[test]
fn shade_kills_saplings_and_meadow_takes_few_seeds() {
    let inside = |tree: &TreeView| tree.position.distance(Vec2::splat(24.0)) < 10.0;
    let canopy = |stage: &Stage| stage.world.trees().filter(|tree| !tree.dead && tree.growth >= 0.5).count();
    let [light, dark] = ["trees.shade_risk=0", "trees.shade_risk=1"]
        .map(|risk| grove_after(6, &[risk, "trees.meadow_share=0"]));
    assert!(canopy(&dark) * 3 < canopy(&light) * 2, "{} against {}", canopy(&dark), canopy(&light));
    assert!(light.world.trees().all(|tree| tree.position.distance(Vec2::splat(24.0)) < 11.0));
    assert!(
        grove_after(6, &["trees.meadow_share=1"]).world.trees().filter(|tree| !inside(tree)).count() > 50
    );
}

#[test]
fn grass_thins_under_a_tree_and_comes_back_when_it_dies() {
    let standing = |stage: &Stage, point| {
        let terrain = &stage.world.book.terrain;
        stage.world.state.pasture.standing(terrain, terrain.tile_at(point)) as f32
    };
    let young = grove_after(0, &["trees.seeding=0"]);
    let trunk = young.world.trees().find(|tree| tree.growth == 1.0).unwrap().position;
    let meadow = standing(&young, Vec2::ONE);
    assert!((standing(&young, trunk) / meadow - 0.4).abs() < 0.01);
    assert_eq!(standing(&grove_after(14, &["trees.seeding=0"]), trunk), meadow);
}

#[test]
fn each_herbivore_eats_its_own_plants_and_only_moose_strip_a_tree() {
    let feed = |species: &str, changes: &[&str]| {
        let lone_trees =
            ["map.groves=[[24,24,2.3]]", "trees.growth=0", "trees.grown_years=0.1", "trees.seeding=0"];
        let mut stage = Stage::planet(&[&lone_trees[..], changes].concat());
        for _ in 0..3 {
            stage.place(species, 22.0, 24.0, |it| it.hunger = 0.3);
        }
        stage.run(40 * SECOND);
        assert_books_balance(&stage.world);
        (stage.intake(species), stage.world.trees().map(|tree| tree.foliage).fold(1.0, f32::min))
    };
    let ((bison, untouched), (moose, stripped)) = (feed("bison", &[]), feed("moose", &[]));
    assert!(bison.grass > 0.0 && bison.trees == 0.0 && untouched == 1.0, "{bison:?}");
    assert!(moose.grass == 0.0 && moose.trees > 0.0 && stripped < 0.3, "{moose:?} left {stripped}");
    let (deer, nibbled) = feed("deer", &[]);
    assert!(
        deer.grass > 0.0 && deer.trees > 0.0 && (0.64..1.0).contains(&nibbled),
        "{deer:?} left {nibbled}"
    );
}

#[test]
fn stripped_saplings_die() {
    let survivors = |risk| {
        let mut stage = Stage::planet(&[
            GROVE[0],
            "trees.grown_years=1000",
            "trees.shade_risk=0",
            "trees.growth=0",
            "trees.old_years=400",
            risk,
        ]);
        stage.world.state.woods.sites.iter_mut().flatten().for_each(|tree| tree.leaves = 0);
        stage.run(TICKS_PER_YEAR);
        living(&stage)
    };
    assert!(survivors("trees.browsing_risk=0.3") * 5 < survivors("trees.browsing_risk=0"));
}
