//! Commands that change the land of a living world.

use super::maps::flat;
use super::stage::*;
use crate::fixtures::assert_books_balance;
use crate::*;

fn reshape(world: &mut World, shape: Shape, cover: Cover) {
    world.command(Command::Reshape { shape, cover }).unwrap();
    world.step();
}

fn run_months(world: &mut World, months: u64) {
    (0..months * world.tempo().ticks_per_month()).for_each(|_| _ = world.step());
}

#[test]
fn grass_recovers_inside_a_fence_that_keeps_deer_out() {
    let (from, to) = (Vec2::splat(16.0), Vec2::splat(26.0));
    let inside = |at: Vec2| at.cmpgt(from + 0.5).all() && at.cmplt(to - 0.5).all();
    let grass_in_the_plot = |fenced: bool| {
        let mut world =
            World::new(forest_with(&["map.size=48", "wolf.founders=0", "deer.founders=60"]), 3).unwrap();
        run_months(&mut world, 6);
        if fenced {
            reshape(&mut world, Shape::Box { from, to }, Cover::Fence);
            reshape(&mut world, Shape::Box { from: from + 1.0, to: to - 1.0 }, Cover::Grass);
        } else {
            reshape(&mut world, Shape::Box { from, to }, Cover::Grass);
        }
        let mut visits = 0;
        for _ in 0..10 * world.tempo().ticks_per_month() {
            world.step();
            visits += world.animals().filter(|deer| inside(deer.position)).count();
        }
        assert_eq!(visits == 0, fenced);
        assert_books_balance(&world);
        (17..25).flat_map(|x| (17..25).map(move |y| (x, y))).map(|(x, y)| world.grass(x, y)).sum::<f32>()
            / 64.0
    };
    let [open, fenced] = [false, true].map(grass_in_the_plot);
    assert!(fenced > 0.9 && open < 0.5, "{fenced} inside a fence and {open} without one");
}

#[test]
fn a_dug_pond_lies_level_moves_animals_ashore_and_is_drunk_from() {
    let land = super::maps::painted(32, 32, |x, _| (Cover::Grass, 0.2 * x as f32));
    let (mut stage, at) = (Stage::on(&land, &[]), Vec2::splat(16.0));
    let deer = stage.add(DEER, 17.0, 16.0);
    assert_eq!((stage.world.notes().len(), stage.world.land_revision()), (1, 0));
    reshape(&mut stage.world, Shape::Circle { at, radius: 4.0 }, Cover::Water);
    assert!(stage.world.notes().is_empty() && stage.world.land_revision() != 0);
    assert_eq!(stage.world.height(at - Vec2::X * 2.0), stage.world.height(at + Vec2::X * 2.0));
    assert!(stage.world.water_depth(at) > 1.0 && !stage.world.is_water(stage.view(deer).position));
    assert!(stage.run_until(90 * SECOND, |stage| stage.view(deer).activity == Activity::Drink).is_some());
}

#[test]
fn clearing_a_wood_fells_its_trees_and_planting_one_sets_seedlings() {
    let mut settings = Settings::built_in("planet@1").unwrap();
    settings.set("map.size", "48").unwrap();
    let (mut world, west) =
        (World::new(settings, 1).unwrap(), Shape::Box { from: Vec2::ZERO, to: Vec2::new(24.0, 48.0) });
    let trees = |world: &World| {
        [true, false].map(|west| world.trees().filter(|tree| (tree.position.x < 24.0) == west).count())
    };
    let before = trees(&world);
    reshape(&mut world, west.clone(), Cover::Grass);
    assert!(before[0] > 20 && trees(&world) == [0, before[1]], "{before:?} became {:?}", trees(&world));
    reshape(&mut world, west, Cover::Forest);
    assert!(
        trees(&world)[0] > 250 && world.trees().all(|tree| tree.position.x >= 24.0 || tree.growth < 0.01)
    );
    run_months(&mut world, 2);
    assert_books_balance(&world);
}

#[test]
fn a_reshaped_world_resumes_and_replays_exactly_without_its_source() {
    let mut imported = forest_with(&[]);
    imported.set_land(&super::maps::narrow_fords().placed(Place {
        crs: "EPSG:26912".into(),
        corner: [1.5, 2.5],
        tile: [30.0, -30.0],
    }));
    for settings in [forest_with(&["map.size=48"]), forest_with(&["map.size=64", "land={}"]), imported] {
        assert_eq!(Settings::from_toml(&settings.to_toml()).as_ref(), Ok(&settings));
        let mut world = World::new(settings, 5).unwrap();
        let road = Shape::Line { points: vec![Vec2::new(0.0, 10.0), Vec2::new(48.0, 30.0)], width: 2.0 };
        let pen = Shape::Outline { from: Vec2::splat(5.0), to: Vec2::splat(30.0) };
        for (tick, shape, cover) in [(100, road, Cover::Road), (200, pen, Cover::Fence)] {
            world.command_at(tick, Command::Reshape { shape, cover }).unwrap();
        }
        world
            .command_at(300, Command::Set(vec![("species.deer.swimming".into(), "{speed=1,range=2}".into())]))
            .unwrap();
        let mut reloaded = world.clone();
        for tick in 1..=900 {
            world.step();
            reloaded.step();
            if tick % 75 == 0 {
                reloaded = World::load(&reloaded.save()).unwrap();
                assert_eq!(reloaded.hash(), world.hash(), "tick {tick}");
            }
        }
        assert_eq!((reloaded.cover(5, 20), reloaded.cover(40, 26)), (Cover::Fence, Cover::Road));
        assert_eq!((reloaded.land_revision(), reloaded.place()), (world.land_revision(), world.place()));
        let mut replayed = world.refound().unwrap();
        (0..900).for_each(|_| _ = replayed.step());
        assert_eq!(replayed.hash(), world.hash());
    }
}

#[test]
fn a_line_has_no_gap_at_any_angle() {
    for degrees in (0..180).step_by(5) {
        let mut stage = Stage::on(&flat(24, 24, |_, _| Cover::Grass), &[]);
        let (middle, along) = (Vec2::splat(12.0), crate::units::chance::rotation(degrees as f32));
        let end = (along * 12.0 / along.abs().max_element()).clamp(Vec2::splat(-12.0), Vec2::splat(12.0));
        let line = Shape::Line { points: vec![middle - end, middle + end], width: 0.0 };
        assert!((24..=50).contains(&stage.world.tiles_in(&line).len()), "{degrees}°");
        reshape(&mut stage.world, line, Cover::Fence);
        let ways = &stage.world.book.terrain.country.as_ref().unwrap().on_foot;
        assert!(!ways.connects(middle + along.perp() * 4.0, middle - along.perp() * 4.0), "{degrees}°");
    }
}

#[test]
fn a_change_that_cannot_be_made_names_its_cause_or_changes_nothing() {
    let mut world = Stage::on(&flat(32, 16, |_, _| Cover::Grass), &[]).world;
    let circle = |x, y, radius| Shape::Circle { at: Vec2::new(x, y), radius };
    for (shape, cause) in [
        (circle(8.0, 20.0, 2.0), "32 by 16"),
        (circle(8.0, 8.0, f32::NAN), "radius"),
        (Shape::Line { points: vec![Vec2::ONE], width: 1.0 }, "2 to 256 points"),
    ] {
        assert_eq!(world.tiles_in(&shape), []);
        let refusal = world.command(Command::Reshape { shape, cover: Cover::Water }).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    reshape(&mut world, circle(16.0, 8.0, 32.0), Cover::Water);
    assert_eq!((world.land_revision(), world.cover(16, 8)), (0, Cover::Grass));

    for (changes, cause) in
        [(["map.size=64"], "32 by 16"), (["map.torus=true"], "square"), (["land={}"], "set `land` to false")]
    {
        let mut settings = world.settings().clone();
        let (key, value) = changes[0].split_once('=').unwrap();
        settings.set(key, value).unwrap();
        assert!(settings.check().unwrap_err().to_string().contains(cause), "{changes:?}");
    }
    assert!(
        forest_with(&[]).set("map.layers", "AQAgABAAeJw=").unwrap_err().to_string().contains("weald import")
    );
}
