//! Terrain, grass, weather, founders and the geometry under them.

use super::stage::*;
use crate::senses::grid::Grid;
use crate::units::chance::{Chance, FoundingDice};
use crate::units::space::Space;
use crate::*;

fn forest(size: u32, seed: u64) -> World {
    World::new(forest_with(&[format!("map.size={size}").as_str()]), seed).unwrap()
}

fn share_of(world: &World, ground: Ground) -> f32 {
    let size = world.settings().map.size;
    (0..size * size).filter(|tile| world.ground(tile % size, tile / size) == ground).count() as f32
        / (size * size) as f32
}

#[test]
fn all_land_is_reachable_at_any_size() {
    for (seed, size) in (0..40).zip([8, 9, 17, 24, 41, 96, 100, 131].into_iter().cycle()) {
        let world = forest(size, seed);
        let mut unreached: Vec<bool> =
            (0..size * size).map(|tile| world.ground(tile % size, tile / size) != Ground::Water).collect();
        assert!(unreached.contains(&false), "size {size}, seed {seed} has no water");
        let mut frontier = vec![(0u32, 0u32)];
        while let Some((x, y)) = frontier.pop() {
            if x < size && y < size && std::mem::take(&mut unreached[(y * size + x) as usize]) {
                frontier.extend([(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))]);
            }
        }
        assert!(!unreached.contains(&true), "size {size}, seed {seed}");
    }
}

#[test]
fn features_and_founders_keep_their_density() {
    for (size, plots) in [(24, 1), (96, 16), (240, 100), (480, 400)] {
        let world = forest(size, 3);
        assert_eq!((world.head_count(0), world.head_count(1)), (14 * plots, 6 * plots));
        assert_eq!(world.territories().count() as u32, plots);
        if size > 24 {
            let shares = [Ground::Forest, Ground::Dirt, Ground::Water].map(|ground| share_of(&world, ground));
            assert!(
                (0.17..0.32).contains(&shares[0])
                    && (0.04..0.13).contains(&shares[1])
                    && (0.03..0.08).contains(&shares[2]),
                "{shares:?}"
            );
        }
    }
}

#[test]
fn terrain_follows_the_seed_and_not_the_order_of_looking() {
    let forward =
        |world: World| (0..96 * 96).map(|tile| world.ground(tile % 96, tile / 96)).collect::<Vec<_>>();
    let empty = World::new(forest_with(&["deer.founders=0", "wolf.founders=0"]), 5).unwrap();
    let mut backward: Vec<_> = (0..96 * 96).rev().map(|tile| empty.ground(tile % 96, tile / 96)).collect();
    backward.reverse();
    assert_eq!(forward(forest(96, 5)), backward);
    assert_ne!(forward(forest(96, 6)), backward);
}

#[test]
fn the_first_minute_has_young_and_old_a_hunt_and_a_kill() {
    for seed in 1..=8 {
        let mut stage = Stage { world: forest(96, seed), events: Vec::new() };
        let founders: Vec<_> =
            stage.world.animals().map(|animal| stage.world.inspect(animal.id).unwrap()).collect();
        assert!(
            founders.iter().any(|animal| animal.view.growth < 0.5)
                && founders.iter().any(|animal| animal.age_months > 60.0)
        );
        stage.run(60 * SECOND);
        assert!(stage.count("hunt_began") >= 3 && stage.count("feed_began") > 0, "seed {seed}");
    }
}

#[test]
fn sunlight_follows_the_seasons_and_each_years_weather() {
    let inflows = |changes: &[&str], period: u64| {
        let mut stage = Stage::new(changes);
        let mut inflow = || {
            let before = stage.world.audit_energy().inflow;
            stage.run(period);
            (stage.world.audit_energy().inflow - before) as f64
        };
        let all: Vec<f64> = (0..12).map(|_| inflow()).collect();
        all.iter().copied().fold(0.0, f64::max) / all.iter().copied().fold(f64::MAX, f64::min)
    };
    assert!((3.5..4.1).contains(&inflows(&["climate.weather=0", "climate.seasons=0.6"], TICKS_PER_MONTH)));
    assert_eq!(inflows(&["climate.weather=0"], TICKS_PER_YEAR), 1.0);
    assert!(inflows(&["climate.weather_persistence=0"], TICKS_PER_YEAR) > 1.2);
}

#[test]
fn bitten_grass_regrows() {
    let mut stage = Stage::new(&[]);
    let (terrain, pasture) = (&stage.world.book.terrain, &mut stage.world.state.pasture);
    pasture.bite(terrain, terrain.tile(5, 5), i64::MAX, 1.0);
    assert_eq!((stage.world.grass(5, 5), stage.world.grass(6, 5)), (0.0, 1.0));
    stage.run(TICKS_PER_MONTH);
    assert!((0.05..0.5).contains(&stage.world.grass(5, 5)));
    stage.run(2 * TICKS_PER_YEAR);
    assert_eq!(stage.world.grass(5, 5), 1.0);
}

#[test]
fn energy_and_heads_balance_exactly() {
    let mut stage = Stage { world: forest(48, 2), events: Vec::new() };
    let founders = stage.world.census();
    for _ in 0..150 {
        stage.run(211);
        let audit = stage.world.audit_energy();
        assert_eq!(audit.inflow, audit.stored + audit.lost, "tick {}", stage.world.tick());
    }
    for (before, after) in founders.species.iter().zip(stage.world.census().species) {
        let deaths: u64 = after.tally.deaths.iter().sum();
        assert!(after.tally.births > 0 && deaths > 0 && after.tally.eaten > 0);
        assert_eq!(u64::from(before.count) + after.tally.births - deaths, u64::from(after.count));
    }
}

#[test]
fn neighbours_and_directions_match_brute_force_at_seams_and_midlines() {
    let mut dice = FoundingDice::new(1, "test");
    for torus in [false, true] {
        let space = Space::new((40, 40), torus);
        let points: Vec<Vec2> =
            (0..300).map(|_| Vec2::new(dice.between(0.0, 40.0), dice.between(0.0, 40.0))).collect();
        let mut grid = Grid::default();
        grid.map_points(space, points.iter().copied());
        for centre in
            [0.0, 0.5, 19.9, 20.0, 39.9].into_iter().flat_map(|x| [0.1, 20.0, 39.5].map(|y| Vec2::new(x, y)))
        {
            let shifts = if torus { vec![-40.0, 0.0, 40.0] } else { vec![0.0] };
            let shortest = |along: f32| {
                shifts.iter().map(|shift| along + shift).min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
            };
            let offsets: Vec<Vec2> = points.iter().map(|&point| (point - centre).map(shortest)).collect();
            for radius in [2.0, 7.0, 19.0] {
                let mut found = Vec::new();
                grid.for_each_near(space, centre, radius, |near| {
                    assert!(near.offset.distance(offsets[near.index]) < 1e-4);
                    assert!(space.offset(centre, points[near.index]).distance(near.offset) < 1e-4);
                    found.push(near.index);
                });
                found.sort_unstable();
                assert_eq!(
                    found,
                    (0..300).filter(|&index| offsets[index].length() <= radius).collect::<Vec<_>>()
                );
                let nearest = found
                    .iter()
                    .copied()
                    .min_by(|&a, &b| offsets[a].length().total_cmp(&offsets[b].length()));
                assert_eq!(grid.nearest(space, centre, radius, |_| true).map(|near| near.index), nearest);
            }
        }
    }
}
