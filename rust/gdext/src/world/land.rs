//! Reading the land.

use super::WealdWorld;
use crate::convert::vec2;
use godot::prelude::*;
use weald_session::Scene;
use weald_sim::{Ground, World};

#[godot_api(secondary)]
impl WealdWorld {
    /// The map's tiles from west to east and from north to south. [method get_map_size] is the greater.
    #[func]
    fn get_map_extent(&self) -> Vector2i {
        let (columns, rows) = self.session.scene().map_or((0, 0), Scene::extent);
        Vector2i::new(columns as i32, rows as i32)
    }

    /// A sentence for each thing about the land that will kill a species, such as that it has nothing to drink.
    #[func]
    fn get_land_notes(&self) -> PackedStringArray {
        self.session.world().map(World::notes).unwrap_or_default().iter().map(GString::from).collect()
    }

    /// A number that changes whenever the land does. Compare it only for equality.
    #[func]
    fn get_land_revision(&self) -> i64 {
        self.session.scene().map_or(0, |world| world.land_revision().cast_signed())
    }

    /// `grass`, `forest`, `dirt`, `water` or `rock`, whichever is most like [method get_cover]; or `""` off the map.
    #[func]
    fn get_ground(&self, tile: Vector2i) -> GString {
        GString::from(match self.on_map(tile).map(|(world, x, y)| world.cover(x, y).ground()) {
            Some(Ground::Grass) => "grass",
            Some(Ground::Forest) => "forest",
            Some(Ground::Dirt) => "dirt",
            Some(Ground::Water) => "water",
            Some(Ground::Rock) => "rock",
            None => "",
        })
    }

    /// What covers a tile, such as `grass`, `shallows`, `marsh`, `sea`, `road` or `fence`; or `""` off the map.
    #[func]
    fn get_cover(&self, tile: Vector2i) -> GString {
        GString::from(self.on_map(tile).map_or("", |(world, x, y)| world.cover(x, y).name()))
    }

    /// The height of the ground, or of the water's surface, in tiles. It is 0 on level land and off the map.
    #[func]
    fn get_height(&self, position: Vector2) -> f32 {
        self.on_map(position.floor().to_vector2i()).map_or(0.0, |(world, ..)| world.height(vec2(position)))
    }

    /// The grass on a tile, from 0 when bare to 1 when full.
    #[func]
    fn get_grass(&self, tile: Vector2i) -> f32 {
        self.on_map(tile).map_or(0.0, |(world, x, y)| world.grass(x, y))
    }

    /// The lichen on a tile, from 0 where there is none to 1 when full.
    #[func]
    fn get_lichen(&self, tile: Vector2i) -> f32 {
        self.on_map(tile).map_or(0.0, |(world, x, y)| world.lichen(x, y))
    }

    /// The depth of the snow on a tile, in metres.
    #[func]
    fn get_snow_depth(&self, tile: Vector2i) -> f32 {
        self.on_map(tile)
            .map_or(0.0, |(world, x, y)| world.snow_depth(weald_sim::Vec2::new(x as f32, y as f32)))
    }
}

impl WealdWorld {
    fn on_map(&self, tile: Vector2i) -> Option<(&dyn Scene, u32, u32)> {
        let (world, x, y) = (self.session.scene()?, u32::try_from(tile.x).ok()?, u32::try_from(tile.y).ok()?);
        let (columns, rows) = world.extent();
        (x < columns && y < rows).then_some((world, x, y))
    }
}
