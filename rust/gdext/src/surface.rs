//! Between tiles and the picture, over hills.

use crate::convert::{vec2, vector};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_render::paint::{self, Surface};
use weald_session::Scene;

/// Converts between a [WealdWorld]'s tiles and the picture that a [WealdPainter] makes of it, where hills lift the ground.
///
/// It follows its world through every change. On level land it agrees with [method WealdPainter.to_picture] and [method WealdPainter.to_tiles].
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdSurface {
    world: Option<Gd<WealdWorld>>,
    /// With the generation of the session and the revision of the land that it is of.
    surveyed: Option<((u64, u64), Surface)>,
}

#[godot_api]
impl WealdSurface {
    /// The surface of a world.
    #[func]
    fn of(world: Option<Gd<WealdWorld>>) -> Gd<Self> {
        Gd::from_object(Self { world, surveyed: None })
    }

    /// The point of the picture that shows a position in tiles.
    #[func]
    fn show_place(&mut self, position: Vector2) -> Vector2 {
        let shown = self.read(|surface, scene| surface.show(scene, vec2(position)));
        vector(shown.unwrap_or(paint::to_picture(vec2(position))))
    }

    /// The position in tiles of the nearest ground at a point of the picture. It may be off the map.
    #[func]
    fn find_place(&mut self, point: Vector2) -> Vector2 {
        let found = self.read(|surface, scene| surface.tile_at(scene, vec2(point)));
        vector(found.unwrap_or(paint::to_tile(vec2(point))))
    }

    /// A point of the picture itself if it shows land, and otherwise one nearby at the edge of the map.
    #[func]
    fn keep_to_land(&mut self, point: Vector2) -> Vector2 {
        self.read(|surface, scene| surface.keep_to_land(scene, vec2(point))).map_or(point, vector)
    }

    /// The least and the most that the ground is lifted, in pixels of the picture. Both are 0 on level land.
    #[func]
    fn get_lifts(&mut self) -> Vector2 {
        Vector2::from_array(self.read(|surface, _| surface.lifts()).unwrap_or_default())
    }
}

impl WealdSurface {
    fn read<T>(&mut self, question: impl FnOnce(Surface, &dyn Scene) -> T) -> Option<T> {
        let node = self.world.as_ref().filter(|world| world.is_instance_valid())?.bind();
        let scene = node.session.scene()?;
        let land = (node.session.generation(), scene.land_revision());
        self.surveyed.take_if(|(of, _)| *of != land);
        Some(question(self.surveyed.get_or_insert_with(|| (land, Surface::of(scene))).1, scene))
    }
}
