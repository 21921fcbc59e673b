use crate::studio::{Studio, view_of, world};
use std::collections::BTreeMap;
use weald_render::paint::{Role, Sprite, to_picture, to_tile};
use weald_sim::Vec2;

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

#[test]
fn order_holds_and_cost_follows_the_view_at_every_corner_of_any_map() {
    let sparse = [("species.deer.founders", "0.1"), ("species.wolf.founders", "0.1")];
    for (size, changes) in [(8, &[][..]), (97, &[]), (2048, &sparse)] {
        let mut studio = Studio::new(world(size, changes));
        for corner in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner * size as f32) {
            studio.view = view_of(corner, SCREEN);
            studio.paint();
            let standing: Vec<&Sprite> =
                studio.painter.sprites().filter(|sprite| sprite.role != Role::Echo).collect();
            assert!(standing.len() > 5, "size {size}, corner {corner}");
            assert!(standing.is_sorted_by(|a, b| a.foot.y <= b.foot.y), "size {size}, corner {corner}");
            assert!(standing.iter().all(|sprite| sprite.bounds().grown(8.0).overlaps(studio.view.rect)));
            assert!(studio.painter.region().area() <= 64 * 64);
        }
    }
}

#[test]
fn culling_drops_nothing_that_is_in_view() {
    let mut studio = Studio::new(world(64, &[]));
    studio.paint();
    let everything: Vec<Sprite> = studio.painter.sprites().copied().collect();
    for step in 0..20 {
        studio.view = view_of(Vec2::new(3.1, 2.3) * step as f32, SCREEN);
        studio.paint();
        let seen = |sprite: &&Sprite| sprite.role != Role::Echo && sprite.bounds().overlaps(studio.view.rect);
        let expected: Vec<&Sprite> = everything.iter().filter(seen).collect();
        assert!(!expected.is_empty());
        assert!(studio.painter.sprites().filter(seen).eq(expected), "view {step}");
    }
}

#[test]
fn carcasses_lie_under_everything_that_stands_and_no_tree_stands_in_water() {
    let mut studio = Studio::new(world(64, &[]));
    while studio.sprites(Role::Flat).count() < 2 {
        assert!(studio.playback.time() < 20_000.0, "nothing died");
        studio.playback.step(200, |_, _| {});
        studio.paint();
    }
    assert!(studio.painter.sprites().is_sorted_by_key(|sprite| sprite.role != Role::Flat));
    assert!(studio.sprites(Role::Tree).count() > 100);
    assert!(studio.sprites(Role::Tree).all(|tree| !studio.playback.world().is_water(to_tile(tree.foot))));
}

#[test]
fn an_animal_passes_from_behind_a_tree_to_its_front_without_a_pop() {
    let mut studio = Studio::new(world(32, &[("map.forest", "0.7")]));
    let (mut before, mut passes) = (BTreeMap::new(), 0);
    while passes < 20 {
        assert!(studio.playback.time() < 2000.0, "only {passes} passes");
        studio.next_frame(1.0);
        let sprites: Vec<&Sprite> =
            studio.painter.sprites().filter(|sprite| sprite.role != Role::Herb).collect();
        let mut now = BTreeMap::new();
        for animal in studio.sprites(Role::Animal) {
            let near = |tree: &Sprite| tree.role == Role::Tree && tree.foot.distance(animal.foot) < 30.0;
            for (index, tree) in sprites.iter().enumerate().filter(|(_, tree)| near(tree)) {
                let over = sprites[index..].iter().filter(|sprite| sprite.id == animal.id);
                let hidden: f32 = over.map(|sprite| 1.0 - sprite.alpha).product();
                now.insert((animal.id, tree.foot.x.to_bits()), (hidden, animal.foot.y < tree.foot.y));
            }
        }
        for (pair, (hidden, behind)) in &now {
            let Some((was_hidden, was_behind)) = before.get(pair) else { continue };
            if behind != was_behind {
                assert!(
                    f32::abs(hidden - was_hidden) < 0.2,
                    "{pair:?}: from {was_hidden} hidden to {hidden}"
                );
                passes += 1;
            }
        }
        assert!(now.values().all(|&(hidden, behind)| behind || hidden == 0.0));
        before = now;
    }
}

#[test]
fn only_the_trees_that_hide_the_animal_in_focus_fade() {
    let mut studio = Studio::new(world(32, &[("map.forest", "0.7")]));
    studio.paint();
    let hides = |tree: &Sprite, animal: &Sprite| {
        tree.depth > animal.depth + 30.0 && tree.bounds().grown(-25.0).contains(animal.foot)
    };
    let mut animals = studio.sprites(Role::Animal);
    let animal = *animals.find(|animal| studio.sprites(Role::Tree).any(|tree| hides(tree, animal))).unwrap();
    drop(animals);
    assert!(studio.sprites(Role::Tree).all(|tree| tree.alpha == 1.0));
    studio.view.focus = Some(animal.id);
    studio.paint();
    for tree in studio.sprites(Role::Tree) {
        if hides(tree, &animal) {
            assert!(tree.alpha < 0.3);
        } else if tree.depth < animal.depth || !tree.bounds().grown(80.0).contains(animal.foot) {
            assert_eq!(tree.alpha, 1.0);
        }
    }
}

#[test]
fn grass_shrinks_only_once_the_deer_is_seen_there_and_then_regrows() {
    let mut studio = Studio::new(world(16, &[]));
    // The tick at which the world last had each tile bitten, from a copy that keeps the shown time.
    let mut shown_world = studio.playback.world().clone();
    let mut bitten = BTreeMap::new();
    let (mut shrunk, mut regrown) = (0, 0);
    studio.paint();
    let tiles: Vec<(u32, u32)> = studio.painter.region().tiles().collect();
    for _ in 0..6000 {
        let before = studio.painter.grass().to_vec();
        studio.next_frame(2.0);
        while shown_world.tick() < studio.playback.time() as u64 {
            let levels: Vec<f32> = tiles.iter().map(|&(x, y)| shown_world.grass(x, y)).collect();
            shown_world.step();
            for (&(x, y), _) in
                tiles.iter().zip(levels).filter(|((x, y), was)| shown_world.grass(*x, *y) < *was)
            {
                let centre = Vec2::new(x as f32, y as f32) + 0.5;
                let near = |deer: &Sprite| deer.foot.distance(to_picture(centre)) < 200.0;
                assert!(studio.sprites(Role::Animal).any(near), "nobody is drawn at {centre}");
                bitten.insert((x, y), shown_world.tick());
            }
        }
        for ((tile, was), now) in tiles.iter().zip(before).zip(studio.painter.grass()) {
            if *now < was {
                let since = bitten.get(tile).map(|tick| shown_world.tick() - tick);
                assert!(
                    since.is_some_and(|ticks| ticks < 90),
                    "{tile:?} shrank at {}",
                    studio.playback.time()
                );
                assert!(was - now < 24, "{tile:?} blinked from {was} to {now}");
            }
            shrunk += usize::from(*now < was);
            regrown += usize::from(*now > was && bitten.contains_key(tile));
        }
    }
    assert!(shrunk > 0 && regrown > 0, "{shrunk} shrank, {regrown} regrew");
}
