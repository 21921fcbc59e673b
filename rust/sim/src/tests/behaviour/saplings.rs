//! Browsed saplings, against saplings that forget and saplings that nobody eats.

use super::stage::*;
use crate::fixtures::set;
use crate::*;

const SAPLINGS: &str = "{ escape_height = 0.45, setback = 0.9, liking = 8 }";

/// A grove in a meadow after some years, in which a herd of deer that neither breeds nor ages may have lived.
fn grove(years: u64, deer: u32, saplings: &str) -> Stage {
    let mut stage = Stage::planet(&[
        "map.size=24",
        "map.clearings=0",
        "map.groves=[[12,12,5]]",
        "grass.growth=8",
        "trees={ grown_years = 4, old_years = 10, seeding = 0.3, meadow_share = 0.5, growth = 40, browsing_risk = 0 }",
        "deer.drinking=false",
        "deer.breeding.conception=0",
        "deer.life.old_months=6000",
    ]);
    stage.world.command(set("saplings", saplings)).unwrap();
    if deer > 0 {
        let herd = Command::Release { species: stage.species("deer"), at: Vec2::splat(12.0), count: deer };
        stage.world.command(herd).unwrap();
    }
    stage.run(years * TICKS_PER_YEAR);
    stage.assert_sound();
    stage
}

fn canopy(stage: &Stage) -> usize {
    stage.world.trees().filter(|tree| !tree.dead && tree.growth >= 0.5).count()
}

#[test]
fn browsed_saplings_stay_short_and_grow_up_once_the_browsers_have_gone() {
    let height = |stage: &Stage| stage.world.ecology().browse.unwrap();
    let (mut browsed, left_alone, forgetful) =
        (grove(6, 40, SAPLINGS), grove(6, 0, SAPLINGS), grove(6, 40, "false"));
    let heights = [&browsed, &left_alone, &forgetful].map(height);
    assert!(2.0 * heights[0] < heights[1].min(heights[2]), "{heights:?}");

    let is_stunted = |sapling: &SaplingView| sapling.age_years > 4.0 && sapling.within_reach;
    let stunted: Vec<_> = browsed.world.saplings().filter(is_stunted).map(|sapling| sapling.id).collect();
    assert!(stunted.len() > 3 && !left_alone.world.saplings().any(|sapling| is_stunted(&sapling)));
    for id in browsed.world.animals().map(|deer| deer.id).collect::<Vec<_>>() {
        browsed.world.command(Command::Remove { id }).unwrap();
    }
    browsed.run(3 * TICKS_PER_YEAR);
    let escaped =
        browsed.world.trees().filter(|tree| stunted.contains(&tree.id) && tree.growth >= 0.5).count();
    assert!(2 * escaped > stunted.len(), "{escaped} of {}", stunted.len());
}

#[test]
fn a_wood_retreats_under_browsing_and_advances_without_it() {
    let [first, browsed, left_alone] =
        [(0, 0), (12, 40), (12, 0)].map(|(years, deer)| canopy(&grove(years, deer, SAPLINGS)));
    assert!(2 * browsed < first && 2 * first < left_alone, "{first}, then {browsed} or {left_alone}");
}

#[test]
fn saplings_need_living_trees() {
    let refusal = Stage::new(&[]).world.command(set("saplings", SAPLINGS)).unwrap_err();
    assert!(refusal.to_string().contains("`trees`"), "{refusal}");
}
