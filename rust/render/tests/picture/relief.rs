//! Land in layers: a ridge with a steep back, a ford and fences.

use crate::studio::{Studio, view_of, world};
use weald_render::minimap::Minimap;
use weald_render::paint::{FLOATS_PER_SPRITE, Role, Sprite, Surface, to_picture};
use weald_sim::{Command, Cover, Id, Land, Placement, Settings, Shape, Vec2, World};

const EXTENT: (u32, u32) = (48, 32);
const PIXELS_PER_HEIGHT: f32 = 78.38;
/// The roles of the buffer that have no picture.
const TIMBER: u32 = 7;
const RIPPLES: u32 = 9;

const IN_FRONT: Vec2 = Vec2::new(22.5, 17.5);
const BEHIND: Vec2 = Vec2::new(13.5, 13.5);
const IN_THE_FORD: Vec2 = Vec2::new(42.5, 24.5);

/// The ridge lies across the picture, where x + y is 32. Its back is steeper than the line of sight.
fn ridge(animals: &[Vec2]) -> World {
    let (columns, rows) = EXTENT;
    let tiles = || (0..columns * rows).map(move |tile| (tile % columns, tile / columns));
    let height = |(x, y): (u32, u32)| match (x + y) as f32 - 31.0 {
        back @ ..0.0 => (5.0 + back * 0.6).max(0.0),
        front => (5.0 - front * 0.25).max(0.0),
    };
    let cover = |(x, y)| if x >= 40 && y >= 20 { Cover::Shallows } else { Cover::Grass };
    let land = Land::new(columns, rows, tiles().map(cover).collect(), Some(tiles().map(height).collect()));
    let mut settings = Settings::built_in("forest").unwrap();
    settings.set_land(&land.unwrap());
    settings.species.values_mut().for_each(|species| species.founders = 0.0);
    let mut world = World::new(settings, 3).unwrap();
    animals.iter().for_each(|&at| world.command(Command::Place(Placement::new(0, at))).unwrap());
    world.step();
    world
}

fn sprite_of(studio: &Studio, role: Role, id: Id) -> Option<Sprite> {
    studio.sprites(role).find(|sprite| sprite.id == id).copied()
}

/// The numbers in the buffer of each sprite that passes a test.
fn packed(studio: &Studio, wanted: impl Fn(&Sprite, u32) -> bool) -> Vec<&[f32]> {
    let all = studio.painter.sprites().zip(studio.painter.buffer().chunks(FLOATS_PER_SPRITE));
    all.filter(|(sprite, floats)| wanted(sprite, floats[8] as u32 / 64)).map(|(_, floats)| floats).collect()
}

fn reshape(studio: &mut Studio, shape: Shape, cover: Cover) {
    let mut world = studio.playback.world().clone();
    world.command(Command::Reshape { shape, cover }).unwrap();
    world.step();
    studio.playback = weald_session::Playback::new(world);
}

#[test]
fn everything_stands_at_the_height_of_its_ground_and_is_sorted_by_its_place() {
    let mut studio = Studio::new(ridge(&[IN_FRONT, BEHIND]));
    studio.paint();
    let world = studio.playback.world();
    for animal in world.animals() {
        let (sprite, level) =
            (sprite_of(&studio, Role::Animal, animal.id).unwrap(), to_picture(animal.position));
        let lift = world.height(animal.position) * PIXELS_PER_HEIGHT;
        assert!(lift > 100.0 && sprite.foot.abs_diff_eq(level - Vec2::Y * lift, 0.1), "{sprite:?}");
        assert_eq!(sprite.depth, level.y);
    }
    let herbs: Vec<_> = studio.sprites(Role::Herb).collect();
    assert!(herbs.is_sorted_by_key(|herb| herb.depth) && !herbs.is_sorted_by_key(|herb| herb.foot.y));
    for herb in herbs {
        let place = weald_render::paint::to_tile(herb.foot.with_y(herb.depth));
        assert!((herb.depth - herb.foot.y - world.height(place) * PIXELS_PER_HEIGHT).abs() < 0.1, "{place}");
    }
}

#[test]
fn a_close_view_of_a_hilltop_holds_what_stands_there() {
    let top = Vec2::new(20.5, 12.5);
    let mut studio = Studio::new(ridge(&[top]));
    let point = Surface::of(studio.playback.world()).show(studio.playback.world(), top);
    studio.view = view_of(weald_render::paint::to_tile(point), Vec2::splat(120.0));
    assert_eq!(studio.paint().animals, 1);
    studio.view = view_of(top, Vec2::splat(120.0));
    assert_eq!(studio.paint().animals, 0, "on level ground it would be here");
}

#[test]
fn a_point_of_the_picture_is_the_nearest_ground_that_is_drawn_there() {
    let world = ridge(&[]);
    let surface = Surface::of(&world);
    let seen_at = |place| surface.tile_at(&world, surface.show(&world, place));
    for place in [IN_FRONT, IN_THE_FORD, Vec2::new(16.5, 16.0), Vec2::new(2.0, 3.0)] {
        assert!(seen_at(place).distance(place) < 0.01, "{place} gave {}", seen_at(place));
    }
    let hillside = seen_at(BEHIND);
    assert!(hillside.element_sum() > 32.0, "{hillside} is not on the front of the ridge");
    assert!(surface.show(&world, hillside).distance(surface.show(&world, BEHIND)) < 0.5);
}

#[test]
fn a_point_beside_a_long_map_is_brought_back_to_it() {
    let world = ridge(&[]);
    let surface = Surface::of(&world);
    let on_land = surface.show(&world, IN_FRONT);
    assert_eq!(surface.keep_to_land(&world, on_land), on_land);
    for turn in 0..16 {
        let kept = surface.keep_to_land(&world, on_land + Vec2::from_angle(turn as f32 * 0.4) * 4000.0);
        let place = surface.tile_at(&world, kept + Vec2::Y);
        assert!(place.distance(place.clamp(Vec2::ZERO, Vec2::new(48.0, 32.0))) < 0.1, "turn {turn}: {place}");
        assert_eq!(surface.keep_to_land(&world, kept), kept, "turn {turn}");
    }
}

#[test]
fn an_animal_behind_the_ridge_shows_faintly_and_can_be_picked_unless_another_is_in_front() {
    let alone = ridge(&[BEHIND]);
    let surface = Surface::of(&alone);
    let body = surface.show(&alone, BEHIND) - Vec2::Y * 16.0;
    let hillside = surface.tile_at(&alone, body + Vec2::new(6.0, 16.0));
    let mut studio = Studio::new(alone);
    studio.paint();
    assert!(sprite_of(&studio, Role::Echo, 1).is_some_and(|echo| echo.alpha < 0.5));
    assert_eq!(studio.painter.pick(body, 0.0), Some(1));

    let mut studio = Studio::new(ridge(&[BEHIND, hillside]));
    studio.paint();
    assert_eq!(studio.painter.pick(body, 0.0), Some(2));
}

#[test]
fn the_horizon_is_made_again_only_when_the_view_leaves_it() {
    let mut studio = Studio::new(ridge(&[]));
    let mut is_new_at = |place| {
        studio.view = view_of(place, Vec2::new(1280.0, 720.0));
        studio.paint();
        studio.painter.new_horizon().is_some()
    };
    assert_eq!([IN_FRONT, IN_FRONT + 0.5, BEHIND].map(&mut is_new_at), [true, false, true]);
}

#[test]
fn a_wader_stands_in_the_water_among_ripples() {
    let mut studio = Studio::new(ridge(&[IN_FRONT, IN_THE_FORD]));
    studio.paint();
    let under_water = |id| packed(&studio, |sprite, _| sprite.id == id && sprite.role == Role::Animal)[0][6];
    assert!(under_water(1) == 0.0 && (0.2..0.7).contains(&under_water(2)), "{}", under_water(2));
    assert_eq!(packed(&studio, |_, role| role == RIPPLES).len(), 1);
}

#[test]
fn a_low_animal_swims_with_its_back_above_the_water() {
    let (mut world, mut pup) = (ridge(&[]), Placement::new(1, IN_THE_FORD));
    pup.age_months = Some(0.0);
    world.command(Command::Place(pup)).unwrap();
    world.step();
    let mut studio = Studio::new(world);
    studio.paint();
    let (sprite, shown) = studio.animals().next().unwrap();
    // The model is 0.35 tiles high, and its frames end 4 pixels below its feet.
    let sunk = (sprite.bounds().max.y - sprite.foot.y) / shown.scale - 4.0;
    let share = sunk / PIXELS_PER_HEIGHT / 0.35;
    assert!(shown.model == "pup" && (0.45..0.6).contains(&share), "{share} of {shown:?}");
}

#[test]
fn a_fence_joins_up_and_comes_and_goes_with_the_land() {
    let mut studio = Studio::new(world(32, &[("map.ponds", "0")]));
    studio.paint();
    assert!(studio.painter.layers().is_none() && studio.painter.new_horizon().is_none());
    assert!(packed(&studio, |_, _| true).iter().all(|floats| floats[2] == 0.0 && floats[6] == 0.0));

    let (from, to) = (Vec2::splat(12.0), Vec2::splat(20.0));
    reshape(&mut studio, Shape::Outline { from, to }, Cover::Fence);
    assert!(studio.paint().land_changed && studio.painter.layers().is_some());
    let timbers = |studio: &Studio| packed(studio, |_, role| role == TIMBER).len();
    assert_eq!(timbers(&studio), 28 * 4, "a ring has as many lengths of three rails as it has posts");

    reshape(&mut studio, Shape::Box { from, to }, Cover::Grass);
    studio.paint();
    assert_eq!(timbers(&studio), 0);
}

#[test]
fn a_slanting_fence_runs_straight() {
    let mut studio = Studio::new(world(32, &[("map.ponds", "0")]));
    let points = vec![Vec2::new(6.3, 25.5), Vec2::new(25.3, 6.5)];
    reshape(&mut studio, Shape::Line { points, width: 0.1 }, Cover::Fence);
    studio.paint();
    // It lies across the picture, so its rails are level there and its posts are upright.
    let timbers = packed(&studio, |_, role| role == TIMBER);
    let slanting = timbers.iter().filter(|floats| floats[0].abs().min(floats[4].abs()) > 4.0).count();
    assert!(timbers.len() > 100 && slanting <= 6, "{slanting} of {}", timbers.len());
}

#[test]
fn the_minimap_has_the_maps_proportions_and_shades_its_slopes() {
    const WIDTH: usize = 320;
    let map = Minimap::of_land(&ridge(&[]), WIDTH);
    let pixel_at = |place: Vec2| {
        let point = (to_picture(place) + Vec2::X * 32.0 * 64.0) * WIDTH as f32 / (80.0 * 64.0);
        map.bytes().as_chunks::<4>().0[point.y as usize * WIDTH + point.x as usize]
    };
    assert_eq!([Vec2::new(47.0, 31.0), Vec2::new(20.0, 34.0)].map(|place| pixel_at(place)[3]), [255, 0]);
    let [back, level, front] = [BEHIND, Vec2::splat(4.0), IN_FRONT].map(|place| pixel_at(place)[1]);
    assert!(back.abs_diff(level) > 8 && back.abs_diff(front) > 12, "{back}, {level} and {front}");
    assert!(pixel_at(IN_THE_FORD)[2] > pixel_at(IN_THE_FORD)[1]);
}
