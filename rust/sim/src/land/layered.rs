//! Making terrain of layers, and changing it.

use super::{Country, Rock, Terrain, generator};
use crate::settings::{Map, Settings};
use crate::tiles::{Change, Cover, Land, Shape, Sheet, is_on_line};
use crate::units::space::Space;
use glam::Vec2;
use std::sync::{Arc, OnceLock};

impl Terrain {
    /// `None` for a flat map.
    pub(super) fn of_layers(settings: &Settings, seed: u64) -> Option<Self> {
        let map = &settings.map;
        let generated = || settings.land.as_ref().map(|rules| generator::generate(rules, map, seed));
        let (mut land, currents) = map.layers.land().map(|land| (land, Vec::new())).or_else(generated)?;
        draw_by_hand(&mut land, map);
        Some(Self::flat(map, seed).with_layers(land, currents.into()))
    }

    fn with_layers(&self, land: Land, currents: Arc<[Vec2]>) -> Self {
        let space = Space::new(land.extent(), self.space.torus);
        Self {
            space,
            country: Some(Arc::new(Country::new(land, currents, space))),
            map: Map { rocks: 0.0, layers: Default::default(), ..self.map.clone() },
            walls: Vec::new(),
            pools: Vec::new(),
            rough: false,
            chunks: vec![OnceLock::new(); self.chunks.len()],
            ..*self
        }
    }

    pub fn sheet(&self) -> Sheet {
        Sheet {
            columns: self.space.extent.x as u32,
            rows: self.space.extent.y as u32,
            torus: self.space.torus,
        }
    }

    pub fn cover(&self, x: u32, y: u32) -> Cover {
        match &self.country {
            Some(country) => country.land.cover(x, y),
            None if self.is_walled(Vec2::new(x as f32, y as f32) + 0.5) => Cover::Rock,
            None => self.ground(self.tile(x, y)).into(),
        }
    }

    /// A wall along the border between two tiles covers neither's centre, and must still take one of them.
    fn is_walled(&self, centre: Vec2) -> bool {
        self.walls.iter().any(|wall| {
            let ((from, to), near) = (wall.ends(), wall.middle + self.space.offset(wall.middle, centre));
            from != to && is_on_line(from, to, 2.0 * Rock::RADIUS, near)
        })
    }

    /// A copy of its layers. A flat map's ponds and rocks become tiles.
    pub fn layers(&self) -> Land {
        if let Some(country) = &self.country {
            return country.land.clone();
        }
        let sheet = self.sheet();
        let cover = sheet.each(|tile| self.cover(tile as u32 % sheet.columns, tile as u32 / sheet.columns));
        Land::unchecked(sheet.columns, sheet.rows, cover, &vec![0.0; sheet.len()])
    }

    /// This land with some tiles changed. `None` if it is too large for layers, or would have nowhere to stand.
    pub fn changed(&self, changes: &[Change]) -> Option<Self> {
        (self.map.size <= Land::LARGEST).then_some(())?;
        let mut land = self.layers();
        land.change(changes);
        let currents = self.country.as_ref().map(|country| country.currents.clone());
        land.has_ground().then(|| self.with_layers(land, currents.unwrap_or_default()))
    }
}

fn draw_by_hand(land: &mut Land, map: &Map) {
    let mut draw = |shape: Shape, cover: Cover| {
        let mut changes = land.changes_by(&shape, cover, map.torus);
        // As on a flat map, plants give way to water and rock.
        let is_soil = |old: Cover| old.is_walkable() && !old.is_wet();
        changes.retain(|change| !cover.is_green() || is_soil(land.cover[change.tile as usize]));
        land.change(&changes);
    };
    for (circles, cover) in
        [(&map.meadows, Cover::Grass), (&map.groves, Cover::Forest), (&map.pools, Cover::Water)]
    {
        circles.iter().for_each(|&[x, y, radius]| draw(Shape::Circle { at: Vec2::new(x, y), radius }, cover));
    }
    for &[x1, y1, x2, y2] in &map.walls {
        let points = vec![Vec2::new(x1, y1), Vec2::new(x2, y2)];
        draw(Shape::Line { points, width: 2.0 * Rock::RADIUS }, Cover::Rock);
    }
}
