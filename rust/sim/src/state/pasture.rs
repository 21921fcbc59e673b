//! The grass. No tile is ticked: its height follows from the sunlight since it was last bitten.

use crate::energy::{Energy, EnergyAudit, energy, share};
use crate::settings::Grass;
use crate::terrain::{CHUNK_TILES, Ground, Terrain, Tile};
use serde::{Deserialize, Serialize};

/// Energy per unit of height on a meadow. Poorer ground has less, in whole steps.
const MEADOW: Energy = 20;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pasture {
    /// The height that grass would have reached by now with no limit and no grazing.
    sunlight: i64,
    tallest: i64,
    forest: Energy,
    /// For each tile of each grazed chunk, the `sunlight` at which its grass had no height.
    /// A chunk that was never grazed has an empty list.
    bare_at: Vec<Vec<i64>>,
    /// Sunlight that fell on full tiles, up to each one's last bite.
    shed: i128,
}

impl Pasture {
    pub fn new(grass: &Grass, terrain: &Terrain) -> Self {
        let tallest = energy(grass.capacity) / MEADOW;
        let forest = (MEADOW as f32 * grass.forest_share + 0.5) as Energy;
        Self { sunlight: tallest, tallest, forest, bare_at: vec![Vec::new(); terrain.chunk_count()], shed: 0 }
    }

    /// Whether these settings and this land could have led to it. Saves are held to that.
    pub fn fits(&self, grass: &Grass, terrain: &Terrain) -> bool {
        let new = Self::new(grass, terrain);
        (self.tallest, self.forest, self.bare_at.len()) == (new.tallest, new.forest, new.bare_at.len())
            && self.sunlight >= self.tallest
            && self.bare_at.iter().all(|chunk| chunk.is_empty() || chunk.len() == CHUNK_TILES)
            && self.bare_at.iter().flatten().all(|bare_at| (0..=self.sunlight).contains(bare_at))
    }

    /// Gives this much energy to every tile of meadow, and its share to the forest.
    pub fn shine(&mut self, amount: Energy) {
        self.sunlight += amount / MEADOW;
    }

    #[inline]
    fn richness(&self, terrain: &Terrain, tile: Tile) -> Energy {
        [MEADOW, self.forest, 0, 0][terrain.ground(tile) as usize]
    }

    /// Height with no limit.
    #[inline]
    fn grown(&self, tile: Tile) -> i64 {
        self.sunlight - self.bare_at[tile.chunk].get(tile.within).unwrap_or(&0)
    }

    #[inline]
    pub fn standing(&self, terrain: &Terrain, tile: Tile) -> Energy {
        self.grown(tile).min(self.tallest) * self.richness(terrain, tile)
    }

    /// From 0 when bare to 1 when full.
    pub fn fullness(&self, terrain: &Terrain, tile: Tile) -> f32 {
        match terrain.ground(tile) {
            Ground::Dirt | Ground::Water => 0.0,
            Ground::Grass | Ground::Forest => self.grown(tile).min(self.tallest) as f32 / self.tallest as f32,
        }
    }

    /// Takes up to `most`, and up to `part` of what stands there.
    pub fn bite(&mut self, terrain: &Terrain, tile: Tile, most: Energy, part: f32) -> Energy {
        let (richness, grown) = (self.richness(terrain, tile), self.grown(tile));
        if richness == 0 {
            return 0;
        }
        let height = grown.min(self.tallest);
        let cropped = share(height, part).min(most / richness);
        self.shed += i128::from(grown - height) * i128::from(richness);
        let chunk = &mut self.bare_at[tile.chunk];
        chunk.resize(CHUNK_TILES, 0);
        chunk[tile.within] = self.sunlight - (height - cropped);
        cropped * richness
    }

    /// Standing grass as a share of the most there can be, from a sample of tiles on a large map.
    pub fn mean_fullness(&self, terrain: &Terrain) -> f32 {
        let size = terrain.space.size as u32;
        let lines = || (0..size).step_by(size.div_ceil(128) as usize);
        let (mut standing, mut most) = (0, 0);
        for tile in lines().flat_map(|y| lines().map(move |x| terrain.tile(x, y))) {
            standing += self.standing(terrain, tile);
            most += self.tallest * self.richness(terrain, tile);
        }
        standing as f32 / most.max(1) as f32
    }

    pub fn audit(&self, terrain: &Terrain) -> EnergyAudit {
        let mut audit = EnergyAudit { inflow: 0, stored: 0, lost: self.shed };
        for tile in terrain.tiles() {
            let richness = i128::from(self.richness(terrain, tile));
            audit.inflow += i128::from(self.sunlight) * richness;
            audit.stored += i128::from(self.standing(terrain, tile));
            audit.lost += i128::from((self.grown(tile) - self.tallest).max(0)) * richness;
        }
        audit
    }
}
