//! The lichen on the ground, and a grazer's choice between it and the grass.

use super::{Now, Rulebook};
use crate::land::noise::Noise;
use crate::tiles::Cover;
use crate::units::energy::{Energy, EnergyAudit, energy, share};
use glam::Vec2;
use serde::Serialize;

/// In a world without lichen it has no tiles.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Mats {
    /// What stands on each tile, row by row.
    pub tiles: Vec<Energy>,
    /// The first lichen, and all its growth since.
    pub inflow: i128,
    pub lost: i128,
}

/// The plant that a grazer would bite at some spot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Forage {
    pub is_lichen: bool,
    /// The share of it that the snow leaves, and the energy in that share.
    pub unburied: f32,
    pub food: Energy,
    pub liking: f32,
}

impl Mats {
    pub fn tile_at(book: &Rulebook, point: Vec2) -> usize {
        let side = book.settings.map.size;
        ((point.y as u32).min(side - 1) * side + (point.x as u32).min(side - 1)) as usize
    }

    /// The most that a tile can hold.
    pub fn room(book: &Rulebook, tile: usize) -> Energy {
        let (Some(rules), side) = (&book.settings.lichen, book.settings.map.size) else { return 0 };
        let (x, y) = (tile as u32 % side, tile as u32 / side);
        let middle = Vec2::new(x as f32, y as f32) + 0.5;
        let patches = Noise { seed: book.land_seed, layer: 401, map_size: side as f32, feature_size: 12.0 };
        let is_land = middle.cmplt(book.terrain.space.extent).all()
            && matches!(book.terrain.cover(x, y), Cover::Grass | Cover::Forest | Cover::Dirt);
        if is_land && patches.is_below(middle, rules.cover) { energy(rules.capacity) } else { 0 }
    }

    /// `grass` is what stands at that spot.
    #[inline]
    pub fn or_grass(&self, now: &Now, spot: Vec2, grass: Energy) -> Forage {
        let settings = &now.book.settings;
        if now.snow == 0.0 && self.tiles.is_empty() {
            return Forage { is_lichen: false, unburied: 1.0, food: grass, liking: 1.0 };
        }
        let unburied = settings.snow.as_ref().map_or(1.0, |snow| now.unburied(spot, snow.buries_grass));
        let grass = Forage { is_lichen: false, unburied, food: share(grass, unburied), liking: 1.0 };
        let Some(rules) = &settings.lichen else { return grass };
        let unburied = now.unburied(spot, rules.buried_at);
        let food = share(self.tiles[Self::tile_at(now.book, spot)], unburied);
        match food as f32 * rules.liking > grass.food as f32 {
            true => Forage { is_lichen: true, unburied, food, liking: rules.liking },
            false => grass,
        }
    }

    /// Whether these settings could have led to it. Saves are held to that.
    pub fn fits(&self, book: &Rulebook) -> bool {
        let tiles = book.settings.lichen.as_ref().map_or(0, |_| (book.settings.map.size as usize).pow(2));
        self.tiles.len() == tiles && self.tiles.iter().all(|standing| (0..1 << 44).contains(standing))
    }

    pub fn audit(&self) -> EnergyAudit {
        let stored = self.tiles.iter().map(|&standing| i128::from(standing)).sum();
        EnergyAudit { inflow: self.inflow, stored, lost: self.lost }
    }
}
