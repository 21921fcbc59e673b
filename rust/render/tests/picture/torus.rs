use crate::studio::{Shown, Studio, view_of, world};
use std::collections::{BTreeMap, BTreeSet};
use weald_render::paint::{Globe, Role, Sprite, TEXELS_PER_TILE, to_picture};
use weald_sim::Vec2;

const SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

fn torus(size: u32) -> Studio {
    Studio::new(world(size, &[("map.torus", "true")]))
}

/// What is on screen, by where it stands from the middle, leaving out the edge where rounding decides.
fn picture(studio: &mut Studio, middle: Vec2) -> Vec<Sprite> {
    studio.view = view_of(middle, SCREEN);
    studio.paint();
    let (centre, inner) = (studio.view.rect.centre(), studio.view.rect.grown(-1.0));
    let seen = studio.painter.sprites().filter(|it| it.role != Role::Echo && inner.contains(it.foot));
    let mut sprites: Vec<Sprite> = seen.copied().collect();
    sprites.iter_mut().for_each(|sprite| sprite.foot -= centre);
    sprites
}

#[test]
fn every_lap_looks_the_same_and_is_in_order() {
    // Smaller than the view, with a narrow last chunk, and larger than the view.
    for size in [8, 41, 96] {
        let mut studio = torus(size);
        let home = picture(&mut studio, Vec2::splat(0.37));
        let sides: BTreeSet<_> = home.iter().map(|it| (it.foot.x < -99.0, it.foot.y < -99.0)).collect();
        assert_eq!(sides.len(), 4, "size {size}: something stands on every side of the corner");
        for lap in [Vec2::X, Vec2::NEG_Y, Vec2::NEG_ONE, Vec2::new(-3.0, 5.0)] {
            let away = picture(&mut studio, lap * size as f32 + 0.37);
            assert!(away.is_sorted_by(|a, b| a.foot.y <= b.foot.y + 0.01), "size {size}, lap {lap}");
            assert_eq!(away.len(), home.len(), "size {size}, lap {lap}");
            for sprite in &away {
                let twin = |it: &Sprite| it.id == sprite.id && it.foot.distance(sprite.foot) < 0.05;
                assert!(home.iter().any(twin), "size {size}, lap {lap}: {sprite:?}");
            }
        }
    }
}

#[test]
fn the_ground_in_hand_is_that_of_the_tiles_across_the_seam() {
    let mut studio = torus(105);
    for middle in [Vec2::ZERO, Vec2::new(-3.0, 50.0), Vec2::new(310.0, -99.0)] {
        picture(&mut studio, middle);
        let (region, world) = (studio.painter.region(), studio.playback.world());
        let tiles: BTreeSet<(u32, u32)> = region.tiles().collect();
        assert!(tiles.len() == region.area() && region.area() < 105 * 105 / 2);
        let mut wet = 0;
        for step in 0..21 * 21 {
            let tile = (middle + Vec2::new((step % 21) as f32, (step / 21) as f32) - 10.0)
                .rem_euclid(Vec2::splat(105.0));
            let index = region.index(tile.x as u32, tile.y as u32).expect("the view is covered") as u32;
            let [column, row] = [index % region.width, index / region.width].map(|at| at * TEXELS_PER_TILE);
            let texel = studio.painter.land()[4 * (row * region.width * TEXELS_PER_TILE + column) as usize];
            let shore = world.shore_distance(tile + 0.25);
            assert!((f32::from(texel) / 255.0 * 4.0 - 2.0 - shore).abs() < 0.01, "tile {tile}");
            wet += u32::from(shore < 0.0);
        }
        assert!(wet > 0, "no pond near {middle}");
    }
}

#[test]
fn an_animal_crosses_the_seam_without_a_jump_or_a_stumble() {
    let mut studio = torus(24);
    studio.view = view_of(Vec2::ZERO, Vec2::new(1400.0, 700.0));
    let mut before: BTreeMap<_, (_, _, Shown)> = BTreeMap::new();
    let mut crossings = 0;
    while crossings < 5 {
        assert!(studio.playback.time() < 5000.0, "only {crossings} crossings");
        studio.next_frame(1.0);
        let inner = studio.view.rect.grown(-50.0);
        let now: BTreeMap<_, _> = (studio.animals().filter(|(sprite, _)| inner.contains(sprite.foot)))
            .map(|(sprite, shown)| (sprite.id, (studio.playback.locate(sprite.id), sprite.foot, shown)))
            .collect();
        for (id, &(tile, foot, shown)) in &now {
            let (Some(tile), Some(&(Some(last_tile), last_foot, last))) = (tile, before.get(id)) else {
                continue;
            };
            if tile.distance(last_tile) > 12.0 {
                assert!(foot.distance(last_foot) < 6.0, "animal {id} jumped");
                assert!((shown.frame + 8 - last.frame) % 8 <= 1, "animal {id} skipped frames");
                crossings += 1;
            }
        }
        before = now;
    }
}

#[test]
fn the_globe_shows_each_tile_on_one_side_and_gives_it_back() {
    let size = 50;
    let facing = Vec2::new(7.0, 31.0);
    let globe = Globe::new(size, to_picture(facing));
    assert!(globe.show(facing).unwrap().distance(to_picture(facing)) < 0.1);
    // Half a turn round, and as far south as the first is north.
    let opposite = Vec2::new(50.0 - facing.y, 50.0 - facing.x) + Vec2::new(25.0, -25.0);
    let behind = Globe::new(size, to_picture(opposite));
    for tile in (0..size * size).map(|at| Vec2::new((at % size) as f32 + 0.3, (at / size) as f32 + 0.4)) {
        assert_ne!(globe.show(tile).is_some(), behind.show(tile).is_some(), "tile {tile}");
        let from_middle = |point: &Vec2| point.distance(to_picture(facing)) / globe.radius();
        if let Some(point) = globe.show(tile).filter(|point| from_middle(point) < 0.99) {
            assert!(globe.tile_at(point).unwrap().distance(tile) < 0.02, "tile {tile}");
        }
    }
    assert_eq!(globe.tile_at(to_picture(facing) + Vec2::X * 1.01 * globe.radius()), None, "space");
    let equator = to_picture(Vec2::splat(25.0));
    assert_eq!(Globe::new(size, equator).tile_at(equator - Vec2::Y * 0.97 * globe.radius()), None, "ice");
}

#[test]
fn a_turn_of_the_globe_shows_every_animal_where_it_can_be_picked() {
    let mut studio = torus(64);
    let mut seen = BTreeSet::new();
    for quarter in 0..4 {
        studio.view = view_of(Vec2::splat(32.0) + Vec2::new(16.0, -16.0) * quarter as f32, SCREEN * 5.0);
        studio.view.zoom = 0.2;
        let painted = studio.paint_globe();
        assert!(painted.animals > 0 && painted.animals < studio.playback.actors().count());
        let globe = Globe::new(64, studio.view.rect.centre());
        for sprite in studio.sprites(Role::Animal) {
            assert_eq!(globe.show(studio.playback.locate(sprite.id).unwrap()), Some(sprite.foot));
            assert_eq!(studio.painter.pick(sprite.bounds().centre(), 0.0), Some(sprite.id));
            seen.insert(sprite.id);
        }
        assert_eq!(studio.sprites(Role::Mark).count(), painted.animals);
        assert!(studio.sprites(Role::Tree).count() > 20);
    }
    assert_eq!(seen.len(), studio.playback.actors().count());
}
