//! The whole map as a small picture: the map as the viewer turns it, in rows of RGBA pixels. The picture is
//! twice as wide as it is high, whatever the map's proportions.

use crate::paint::{extent, on_map};
use weald_session::{Scene, Showing};
use weald_sim::{Cover, Vec2, World};

pub type Rgba = [u8; 4];

const OUTLINE: Rgba = [24, 28, 22, 255];
/// High ground tends to this colour.
const UPLAND: [f32; 3] = [176.0, 170.0, 120.0];
/// Radii of dots, as shares of the picture's width.
const GRAZER_RADIUS: f32 = 0.0026;
const HUNTER_RADIUS: f32 = 0.0042;
const OUTLINE_WIDTH: f32 = 0.0032;
/// A wider world with tiers is painted from its patches, so that its land need not be made.
const WIDEST_BY_TILES: f32 = 512.0;

pub struct Minimap {
    width: usize,
    pixels: Vec<Rgba>,
}

impl Minimap {
    pub const WIDEST: usize = 1024;

    /// The ground, in muted colours that leave the bright ones to the animals.
    pub fn of_land(world: &dyn Scene, width: usize) -> Self {
        let mut map = Self::blank(width);
        let (extent, size) = (extent(world), world.settings().map.size as f32);
        // The pixels that the picture goes across for one tile along x.
        let scale = map.width as f32 / extent.element_sum();
        for (index, pixel) in map.pixels.iter_mut().enumerate() {
            let point = (Vec2::new((index % map.width) as f32, (index / map.width) as f32) + 0.5) / scale;
            let tile = point.y + Vec2::new(1.0, -1.0) * (point.x - extent.y) / 2.0;
            let inside = tile.min(extent - tile).min_element() * scale;
            let tile = tile.clamp(Vec2::ZERO, extent - 0.01);
            let [red, green, blue] = match world.tiered().filter(|_| size > WIDEST_BY_TILES) {
                Some(world) => patch_colour(world, tile),
                None => shaded(world, tile, scale.recip().max(0.5)),
            };
            *pixel = [red, green, blue, ((inside + 0.5).clamp(0.0, 1.0) * 255.0) as u8];
        }
        map
    }

    /// A dot for each animal in its species' colour, with alpha premultiplied. Hunters are larger,
    /// outlined and on top, so that they stand out to an eye that cannot tell the colours apart.
    pub fn of_animals(playback: &Showing, width: usize, colours: &[Rgba]) -> Self {
        let mut map = Self::blank(width);
        let settings = playback.world().settings();
        let hunts: Vec<bool> = settings.species.values().map(|species| species.grazing.is_none()).collect();
        let extent = extent(playback.world());
        let passes = [
            (false, GRAZER_RADIUS, None),
            (true, HUNTER_RADIUS + OUTLINE_WIDTH, Some(OUTLINE)),
            (true, HUNTER_RADIUS, None),
        ];
        for (hunters, radius, ink) in passes {
            for actor in playback.actors_where(|view| hunts[usize::from(view.species)] == hunters) {
                let colour = ink.or(colours.get(usize::from(actor.view.species)).copied());
                let centre = map.place(actor.view.position, extent);
                map.dot(centre, radius * map.width as f32, colour.unwrap_or([255; 4]));
            }
        }
        map
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    fn blank(width: usize) -> Self {
        let width = width.clamp(2, Self::WIDEST) / 2 * 2;
        Self { width, pixels: vec![[0; 4]; width * width / 2] }
    }

    /// The point that shows a position in tiles.
    fn place(&self, tile: Vec2, extent: Vec2) -> Vec2 {
        Vec2::new(extent.y + tile.x - tile.y, (tile.x + tile.y) / 2.0) * self.width as f32
            / extent.element_sum()
    }

    fn dot(&mut self, centre: Vec2, radius: f32, colour: Rgba) {
        let (first, last) = (centre - radius, centre + radius + 1.0);
        for y in first.y as usize..(last.y as usize).min(self.width / 2) {
            for x in first.x as usize..(last.x as usize).min(self.width) {
                let distance = (Vec2::new(x as f32, y as f32) + 0.5).distance(centre);
                let cover = (radius + 0.5 - distance).clamp(0.0, 1.0);
                for (old, new) in self.pixels[y * self.width + x].iter_mut().zip(colour) {
                    *old = (f32::from(*old) * (1.0 - cover) + f32::from(new) * cover + 0.5) as u8;
                }
            }
        }
    }
}

/// A tile's colour, lit from the picture's left and paler with height. A pixel spans `reach` tiles.
fn shaded(world: &dyn Scene, tile: Vec2, reach: f32) -> [u8; 3] {
    let cover = world.cover(tile.x as u32, tile.y as u32);
    if !world.has_relief() || matches!(cover, Cover::Water | Cover::Shallows | Cover::Sea | Cover::Outside) {
        return colour_of(cover);
    }
    let height = |offset: Vec2| world.height(on_map(world, tile + offset));
    let sunward = Vec2::new(-0.9, 0.45) * reach;
    let light = 1.0 + ((height(-sunward) - height(sunward)) / (2.0 * reach)).tanh() * 0.75;
    let paleness = (height(Vec2::ZERO) / extent(world).max_element() * 8.0).tanh().max(0.0) * 0.3;
    let own = colour_of(cover);
    std::array::from_fn(|at| ((f32::from(own[at]) * (1.0 - paleness) + UPLAND[at] * paleness) * light) as u8)
}

fn colour_of(cover: Cover) -> [u8; 3] {
    match cover {
        Cover::Forest => [52, 80, 50],
        Cover::Dirt => [122, 108, 76],
        Cover::Water => [52, 96, 128],
        Cover::Rock => [132, 130, 124],
        Cover::Shallows => [84, 132, 148],
        Cover::Marsh => [70, 102, 84],
        Cover::Sea => [38, 72, 112],
        Cover::Road => [168, 154, 124],
        Cover::Fence => [74, 48, 30],
        Cover::Outside => [44, 52, 50],
        _ => [88, 116, 62],
    }
}

fn patch_colour(world: &World, tile: Vec2) -> [u8; 3] {
    let patch = world.patch(tile.x as u32 / World::PATCH, tile.y as u32 / World::PATCH);
    let (forest, fertility) = patch.map_or((0.0, 0.0), |patch| (patch.forest, patch.fertility));
    let mix = |from: [u8; 3], to: [u8; 3], share: f32| {
        std::array::from_fn(|at| (f32::from(from[at]) * (1.0 - share) + f32::from(to[at]) * share) as u8)
    };
    let open = mix(colour_of(Cover::Dirt), colour_of(Cover::Grass), (fertility * 4.0 - 2.0).clamp(0.0, 1.0));
    mix(open, colour_of(Cover::Forest), (forest * 2.0).min(1.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use weald_session::Playback;
    use weald_sim::{Ground, Settings, World};

    const WIDTH: usize = Minimap::WIDEST;
    const SIZE: u32 = 32;

    fn world() -> World {
        let mut settings = Settings::built_in("forest").unwrap();
        settings.set("map.size", &SIZE.to_string()).unwrap();
        World::new(settings, 3).unwrap()
    }

    fn pixel_at(map: &Minimap, position: Vec2) -> Rgba {
        let picture = crate::paint::to_picture(position) * WIDTH as f32 / (128.0 * SIZE as f32);
        map.pixels[picture.y as usize * WIDTH + (picture.x + WIDTH as f32 / 2.0) as usize]
    }

    #[test]
    fn ponds_lie_where_the_picture_has_them() {
        let world = world();
        let map = Minimap::of_land(&world, WIDTH);
        let mut wet = 0;
        for (x, y) in (0..SIZE * SIZE).map(|tile| (tile % SIZE, tile / SIZE)) {
            let [_, green, blue, _] = pixel_at(&map, Vec2::new(x as f32, y as f32) + 0.5);
            assert_eq!(blue > green, world.ground(x, y) == Ground::Water, "tile {x}, {y}");
            wet += u32::from(blue > green);
        }
        assert!(wet > 0, "the world has no pond");
        assert_eq!(map.pixels[0][3], 0, "the corner beside the diamond is clear");
    }

    #[test]
    fn every_animal_has_a_dot_and_no_hunter_is_covered() {
        let playback = Playback::new(world());
        let colours = [[255, 0, 0, 255], [0, 0, 255, 255]];
        let map = Minimap::of_animals(&playback, WIDTH, &colours);
        assert!(playback.head_count(0) > 0 && playback.head_count(1) > 0);
        for view in playback.world().animals() {
            let pixel = pixel_at(&map, view.position);
            assert_eq!(pixel[3], 255, "animal {}", view.id);
            assert!(view.species == 0 || pixel == colours[1], "hunter {}", view.id);
        }
        assert!(map.pixels.iter().filter(|pixel| pixel[3] > 0).count() < map.pixels.len() / 10);
    }

    #[test]
    fn any_width_gives_a_bounded_picture() {
        let playback = Playback::new(world());
        for width in [0, 1, 3, usize::MAX] {
            let bytes = Minimap::of_animals(&playback, width, &[]).bytes().len();
            assert!((8..=2 * Minimap::WIDEST * Minimap::WIDEST).contains(&bytes), "width {width}");
        }
    }
}
