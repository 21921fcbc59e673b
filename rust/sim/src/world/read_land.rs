//! Ways to look at a world's land.

use super::{World, habitat};
use crate::land::Country;
use crate::tiles::{Cover, Place, Shape};
use glam::Vec2;

impl World {
    /// The map's columns and rows. The setting `map.size` is the larger of the two.
    pub fn extent(&self) -> (u32, u32) {
        self.book.terrain.space.extent.as_uvec2().into()
    }

    /// Whether its land is in layers: generated, imported, or a flat map that a command has reshaped.
    pub fn has_relief(&self) -> bool {
        self.country().is_some()
    }

    /// Where an imported land lies on Earth.
    pub fn place(&self) -> Option<&Place> {
        self.country()?.land.place()
    }

    /// What lies on a tile. [`Self::ground`] gives the nearest of the five older kinds.
    pub fn cover(&self, x: u32, y: u32) -> Cover {
        let (columns, rows) = self.extent();
        if x < columns && y < rows { self.book.terrain.cover(x, y) } else { Cover::Outside }
    }

    /// In tiles above the lowest ground. Over water it is the height of the surface.
    pub fn height(&self, point: Vec2) -> f32 {
        self.country().map_or(0.0, |country| country.height(self.wrapped(point)))
    }

    /// In tiles. It is 0 on land, and 0.2 at most where any animal can wade.
    pub fn water_depth(&self, point: Vec2) -> f32 {
        match self.country() {
            Some(country) => country.water_depth(self.wrapped(point)),
            None => (-self.shore_distance(point)).max(0.0),
        }
    }

    /// Which way a tile's water flows, with a length of up to 1. It is zero for still water and for land.
    pub fn current(&self, x: u32, y: u32) -> Vec2 {
        let of =
            |country: &Country| Some(country.current(country.sheet.tile(glam::UVec2::new(x, y).as_ivec2())?));
        self.country().and_then(of).unwrap_or_default()
    }

    /// A digest of what commands have done to the land. It is 0 until one has done anything.
    pub fn land_revision(&self) -> u64 {
        self.book.land_revision
    }

    /// The tiles that a shape covers on this map, by rows. There are none if it is not on the map.
    pub fn tiles_in(&self, shape: &Shape) -> Vec<(u32, u32)> {
        let sheet = self.book.terrain.sheet();
        let is_sound = super::command::check_reshaping(shape, self.settings()).is_ok();
        let tiles = if is_sound { shape.tiles(sheet) } else { Vec::new() };
        tiles.into_iter().map(|tile| sheet.spot(tile).as_uvec2().into()).collect()
    }

    /// One line for each thing about its land that will kill a species, although the world will run.
    pub fn notes(&self) -> Vec<String> {
        let Some(country) = self.country() else { return Vec::new() };
        let all = || self.species_names().zip(&self.book.kinds);
        let mut notes = Vec::new();
        if !country.land.cover.iter().any(|cover| cover.is_green()) {
            notes.push("this land has no grass, forest or marsh, so nothing grows on it".to_owned());
        }
        let thirsty =
            all().filter(|(_, kind)| kind.drinking.is_some() && habitat::lacks_water(country, kind));
        let thirsty: Vec<&str> = thirsty.map(|(name, _)| name).collect();
        if !thirsty.is_empty() {
            notes.push(format!(
                "this land has no drinkable water within reach, so these species will die of thirst: {}. \
                 Give it some water, shallows or marsh; nobody drinks from the sea",
                thirsty.join(", ")
            ));
        }
        notes
    }

    fn country(&self) -> Option<&Country> {
        self.book.terrain.country.as_deref()
    }

    fn wrapped(&self, point: Vec2) -> Vec2 {
        let space = self.book.terrain.space;
        if space.torus { space.contain(point) } else { point }
    }
}
