//! A trait that evolves under hunting, against the same world without hunters and without the table.

use super::stage::*;
use crate::*;

pub const SELECTION: &str = "deer.selection={ running = 0.5, speed = 8, wariness = 0, size = 0 }";

/// The mean traits of short-lived deer after some years, over two seeds.
fn traits_after_some_years(changes: &[&str]) -> Traits {
    let brisk = [
        "map.size=48",
        "climate.weather=0",
        "deer.life={ mature_months = 5, grown_months = 5, old_months = 36, old_age_risk = 0.1 }",
        "deer.breeding={ litter = 2.5, well_fed = 0.3 }",
        "deer.heredity={ mutation = 0.08, strain = 1, speed_cost = 0.05 }",
        "wolf.body.upkeep=30",
        "wolf.hunting={ healthy_factor = 0.6, vulnerable_factor = 0.6, injury = 0 }",
        "wolf.breeding.litter=2",
        "wolf.founders=3",
    ];
    let [first, second] = [1, 2].map(|seed| {
        let mut world = World::new(forest_with(brisk.iter().chain(changes)), seed).unwrap();
        (0..12 * TICKS_PER_YEAR).for_each(|_| _ = world.step());
        let deer = world.census().species[DEER];
        assert!(deer.count > 30, "seed {seed}: {deer:?}");
        deer.mean_traits
    });
    first.combine(second, f32::midpoint)
}

#[test]
fn speed_evolves_with_hunters_and_not_without() {
    let hunted = traits_after_some_years(&[SELECTION]);
    let (safe, usual) =
        (traits_after_some_years(&[SELECTION, "wolf.founders=0"]), traits_after_some_years(&[]));
    let all = format!("{hunted:?}, {safe:?} and {usual:?}");
    assert!(hunted.speed > 1.05 && hunted.speed > usual.speed + 0.04, "{all}");
    assert!((safe.speed - 1.0).abs() < 0.04, "{all}");
}
