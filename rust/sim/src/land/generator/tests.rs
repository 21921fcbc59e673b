use crate::tests::behaviour::stage::forest_with;
use crate::*;

fn generated(seed: u64, changes: &[&str]) -> World {
    let empty = ["map.size=128", "land={}", "deer.founders=0", "wolf.founders=0"];
    World::new(forest_with(empty.iter().chain(changes)), seed).unwrap()
}

fn tiles(world: &World) -> impl Iterator<Item = (u32, u32)> + Clone + use<> {
    let (columns, rows) = world.extent();
    (0..rows).flat_map(move |y| (0..columns).map(move |x| (x, y)))
}

fn centre((x, y): (u32, u32)) -> Vec2 {
    Vec2::new(x as f32, y as f32) + 0.5
}

fn share(world: &World, cover: Cover) -> f32 {
    mean(tiles(world).map(|(x, y)| f32::from(world.cover(x, y) == cover)))
}

fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn steepness(world: &World, point: Vec2) -> f32 {
    Vec2::from([Vec2::X, Vec2::Y].map(|step| world.height(point + step) - world.height(point - step)))
        .length()
        / 2.0
}

#[test]
fn rivers_run_downhill_and_fords_join_their_banks() {
    for seed in 1..=6 {
        let world = generated(seed, &[]);
        let flowing = tiles(&world).filter(|&(x, y)| world.current(x, y) != Vec2::ZERO);
        let falls: Vec<f32> = flowing
            .filter_map(|(x, y)| {
                let next = (centre((x, y)) + world.current(x, y) * 2.0).as_uvec2();
                let is_water = matches!(world.cover(next.x, next.y), Cover::Water | Cover::Shallows);
                is_water.then(|| world.height(centre((x, y))) - world.height(centre(next.into())))
            })
            .collect();
        let climbs = falls.iter().filter(|&&fall| fall < -0.05).count();
        assert!(
            falls.len() > 300 && climbs * 50 < falls.len(),
            "seed {seed}: {climbs} of {} climb",
            falls.len()
        );
        assert!(mean(falls.into_iter()) > 0.02, "seed {seed}");

        assert!(share(&world, Cover::Water) > 0.01, "seed {seed} has no deep water to ford");
        let country = world.book.terrain.country.as_ref().unwrap();
        let mut regions: Vec<u32> =
            (0..country.sheet.len()).filter_map(|tile| country.on_foot.region_of(tile)).collect();
        regions.sort_unstable();
        let largest = regions.chunk_by(u32::eq).map(<[u32]>::len).max().unwrap();
        assert!(largest * 100 > regions.len() * 95, "seed {seed}: {largest} of {} tiles join", regions.len());
    }
}

#[test]
fn forest_takes_the_slopes_marsh_the_flats_by_water_and_rock_the_cliffs() {
    for seed in 1..=4 {
        let world = generated(seed, &[]);
        let of = |cover, measure: &dyn Fn(Vec2) -> f32| {
            mean(tiles(&world).filter(|&(x, y)| world.cover(x, y) == cover).map(centre).map(measure))
        };
        let slopes = [Cover::Marsh, Cover::Grass, Cover::Forest, Cover::Rock]
            .map(|cover| of(cover, &|at| steepness(&world, at)));
        assert!(slopes.is_sorted() && slopes[3] > 0.8, "seed {seed}: {slopes:?}");
        let shores = [Cover::Marsh, Cover::Grass]
            .map(|cover| of(cover, &|at| f32::from(world.shore_distance(at) < 1.5)));
        assert!(shores[0] > 4.0 * shores[1], "seed {seed}: {shores:?}");
        let heights = [Cover::Grass, Cover::Dirt].map(|cover| of(cover, &|at| world.height(at)));
        assert!(heights.is_sorted(), "seed {seed}: {heights:?}");
        assert!((0.22..0.28).contains(&share(&world, Cover::Forest)), "seed {seed}");
    }
}

#[test]
fn two_seeds_are_two_places_and_the_lands_own_seed_holds_it_still() {
    let worlds = [generated(1, &[]), generated(2, &[]), generated(2, &["map.seed=1"])];
    let apart = |other: &World| {
        mean(tiles(other).map(centre).map(|at| (worlds[0].height(at) - other.height(at)).abs()))
    };
    assert!(apart(&worlds[1]) > 2.0, "{}", apart(&worlds[1]));
    assert_eq!(apart(&worlds[2]), 0.0);
}

#[test]
fn an_island_has_sea_all_round_and_fresh_water_of_its_own() {
    for seed in 1..=4 {
        let world = generated(seed, &["land.sea=0.55", "land.island=1", "land.proportions=2"]);
        assert_eq!(world.extent(), (128, 64));
        assert!((0.5..0.56).contains(&share(&world, Cover::Sea)), "seed {seed}");
        let edge = tiles(&world).filter(|&(x, y)| x % 127 == 0 || y % 63 == 0);
        assert!(mean(edge.map(|(x, y)| f32::from(world.cover(x, y) == Cover::Sea))) > 0.97, "seed {seed}");
        assert_eq!(world.notes(), [""; 0]);
    }
}

#[test]
fn a_torus_has_no_seam() {
    let world = generated(3, &["map.torus=true", "land.sea=0.3"]);
    let step_at = |x: u32| {
        mean((0..128).map(|y| (world.height(centre((x, y))) - world.height(centre((x + 1, y)))).abs()))
    };
    let steepest_inside = (0..127).map(step_at).fold(0.0, f32::max);
    assert!(
        step_at(127) > 0.0 && step_at(127) <= 1.2 * steepest_inside,
        "{} against {steepest_inside}",
        step_at(127)
    );
}

#[test]
fn the_extremes_of_every_setting_make_land_that_animals_can_live_on_for_a_while() {
    let extremes = [
        ["map.size=8", "map.size=41"],
        ["land.proportions=0.1", "map.torus=true"],
        ["land.relief=0", "land.relief=40"],
        ["land.sea=0", "land.sea=0.9"],
        ["land.rivers=0", "land.rivers=1"],
        ["land.lakes=0", "land.lakes=1"],
        ["land.cliffs=1", "land.island=1"],
    ];
    let mut founded = 0;
    for choice in 0..1 << extremes.len() {
        let mut changes: Vec<&str> =
            (0..extremes.len()).map(|nth| extremes[nth][choice >> nth & 1]).collect();
        changes.extend(["deer.founders=100", "wolf.founders=20", "deer.swimming={speed=1,range=3}"]);
        let mut world = generated(choice as u64, &changes);
        founded += world.animals().count();
        (0..60).for_each(|_| _ = world.step());
        assert!(tiles(&world).all(|tile| world.height(centre(tile)) < 100.0), "{changes:?}");
        assert_eq!(World::load(&world.save()).unwrap().hash(), world.hash(), "{changes:?}");
    }
    assert!(founded > 3000, "only {founded} animals were founded");
}
