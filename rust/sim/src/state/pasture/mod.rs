//! The grass. No tile is ticked: its height follows from the sunlight since it was last bitten.

mod patches;

use super::Far;
use crate::land::{CHUNK_TILES, Ground, Terrain, Tile};
use crate::settings::Settings;
use crate::units::cache;
use crate::units::energy::{Energy, EnergyAudit, energy, share};
use glam::Vec2;
use serde::Serialize;

/// Energy per unit of height on a meadow. Poorer ground has less, in whole steps.
const MEADOW: Energy = 20;

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Pasture {
    /// The height that grass would have reached by now with no limit and no grazing.
    pub sunlight: i64,
    pub tallest: i64,
    pub forest: Energy,
    /// For each tile of each grazed chunk, the `sunlight` at which its grass had no height.
    /// A chunk that was never grazed has an empty list, and so has one whose grass a folded patch holds.
    pub bare_at: Vec<Vec<i64>>,
    /// Which of those an empty list means.
    pub tiered: bool,
    /// Sunlight that fell on full tiles, up to each one's last bite.
    pub shed: i128,
    /// Where trees live, whether each tile of each chunk is under one. Otherwise empty, and all forest is shaded.
    pub shaded: Vec<bool>,
    /// The inflow that tiles really had, less what their present richness would have given them all along.
    pub inflow_correction: i128,
}

impl Pasture {
    pub fn new(settings: &Settings, terrain: &Terrain) -> Self {
        let tallest = energy(settings.grass.capacity) / MEADOW;
        let shadeable = settings.trees.as_ref().map_or(0, |_| terrain.chunk_count() * CHUNK_TILES);
        Self {
            sunlight: tallest,
            tallest,
            forest: (MEADOW as f32 * settings.grass.forest_share + 0.5) as Energy,
            bare_at: vec![Vec::new(); terrain.chunk_count()],
            tiered: settings.tiers.is_some(),
            shed: 0,
            shaded: vec![false; shadeable],
            inflow_correction: 0,
        }
    }

    /// Whether these settings and this land could have led to it. Saves are held to that.
    pub fn fits(&self, settings: &Settings, terrain: &Terrain, far: &Far) -> bool {
        let shape = |of: &Self| (of.tallest, of.forest, of.bare_at.len(), of.tiered, of.shaded.len());
        shape(self) == shape(&Self::new(settings, terrain))
            && self.sunlight >= self.tallest
            && self.fits_patches(terrain, far)
            && self.bare_at.iter().all(|chunk| chunk.is_empty() || chunk.len() == CHUNK_TILES)
            && self.bare_at.iter().flatten().all(|bare_at| (0..=self.sunlight).contains(bare_at))
    }

    /// Gives this much energy to every tile of meadow, and its share to the forest.
    pub fn shine(&mut self, amount: Energy) {
        self.sunlight += amount / MEADOW;
    }

    #[inline]
    fn richness(&self, terrain: &Terrain, tile: Tile) -> Energy {
        let ground = terrain.ground(tile) as usize;
        match self.shaded.get(tile.chunk * CHUNK_TILES + tile.within) {
            None => [MEADOW, self.forest, 0, 0, 0][ground],
            Some(&shaded) => [1, 1, 0, 0, 0][ground] * if shaded { self.forest } else { MEADOW },
        }
    }

    /// Whether a tile is under trees.
    #[inline]
    pub fn is_shaded(&self, terrain: &Terrain, tile: Tile) -> bool {
        let living = self.shaded.get(tile.chunk * CHUNK_TILES + tile.within);
        living.map_or_else(|| terrain.ground(tile) == Ground::Forest, |&shaded| shaded)
    }

    /// New shade thins the grass at once. New light adds none at once.
    pub fn set_shade(&mut self, terrain: &Terrain, tile: Tile, shaded: bool) {
        let was = self.richness(terrain, tile);
        self.shaded[tile.chunk * CHUNK_TILES + tile.within] = shaded;
        self.change_richness(tile, was, self.richness(terrain, tile));
    }

    /// The same goes for poorer and richer ground.
    pub fn change_ground(&mut self, [before, after]: [&Terrain; 2], tile: Tile) {
        self.change_richness(tile, self.richness(before, tile), self.richness(after, tile));
    }

    fn change_richness(&mut self, tile: Tile, was: Energy, is: Energy) {
        let grown = self.grown(tile);
        let height = grown.min(self.tallest) * was.min(is) / is.max(1);
        self.inflow_correction += i128::from(self.sunlight) * i128::from(was - is);
        self.shed += i128::from(grown) * i128::from(was) - i128::from(height * is);
        self.set_height(tile, height);
    }

    fn set_height(&mut self, tile: Tile, height: i64) {
        let chunk = &mut self.bare_at[tile.chunk];
        chunk.resize(CHUNK_TILES, 0);
        chunk[tile.within] = self.sunlight - height;
    }

    /// Height with no limit.
    #[inline]
    fn grown(&self, tile: Tile) -> i64 {
        match self.bare_at[tile.chunk].get(tile.within) {
            Some(bare_at) => self.sunlight - bare_at,
            None if self.tiered => 0,
            None => self.sunlight,
        }
    }

    #[inline(always)]
    pub fn standing(&self, terrain: &Terrain, tile: Tile) -> Energy {
        self.grown(tile).min(self.tallest) * self.richness(terrain, tile)
    }

    pub fn capacity(&self, terrain: &Terrain, tile: Tile) -> Energy {
        self.tallest * self.richness(terrain, tile)
    }

    /// What stands on several tiles. With no branch between them, a crowd waits for memory once.
    #[inline]
    pub fn standing_at(&self, terrain: &Terrain, points: &[Vec2], standing: &mut [Energy]) {
        for (&point, standing) in points.iter().zip(standing) {
            *standing = self.standing(terrain, terrain.tile_at(point));
        }
    }

    /// The grass of the tiles beside a point.
    #[inline]
    pub(super) fn fetch_round(&self, terrain: &Terrain, point: Vec2) {
        let (x, y) = (point.x as u32, point.y as u32);
        for row in [y.saturating_sub(1), y, y + 1] {
            let tile = terrain.tile(x, row);
            cache::fetch_start(
                &self.bare_at[tile.chunk],
                tile.within.saturating_sub(1),
                3 * size_of::<i64>(),
            );
        }
    }

    /// Makes ready for a bite at each of some spots.
    pub fn expect_bites(&self, terrain: &Terrain, spots: impl ExactSizeIterator<Item = Vec2>) {
        if spots.len() >= super::visits::LONG {
            for tile in spots.map(|spot| terrain.tile_at(spot)) {
                cache::fetch(&self.bare_at[tile.chunk], tile.within);
                terrain.fetch(tile);
            }
        }
    }

    /// Whether a patch holds this tile's grass.
    #[inline]
    pub fn is_folded(&self, tile: Tile) -> bool {
        self.tiered && self.bare_at[tile.chunk].is_empty()
    }

    /// From 0 when bare to 1 when full.
    pub fn fullness(&self, terrain: &Terrain, tile: Tile) -> f32 {
        match terrain.ground(tile) {
            Ground::Dirt | Ground::Water | Ground::Rock => 0.0,
            Ground::Grass | Ground::Forest => self.grown(tile).min(self.tallest) as f32 / self.tallest as f32,
        }
    }

    /// Takes up to `most`, and up to `part` of what stands there.
    pub fn bite(&mut self, terrain: &Terrain, tile: Tile, most: Energy, part: f32) -> Energy {
        let (richness, grown) = (self.richness(terrain, tile), self.grown(tile));
        if richness == 0 || self.is_folded(tile) {
            return 0;
        }
        let height = grown.min(self.tallest);
        let cropped = share(height, part).min(most / richness);
        self.shed += i128::from(grown - height) * i128::from(richness);
        self.set_height(tile, height - cropped);
        cropped * richness
    }

    /// Standing grass as a share of the most there can be: of the folded patches, if there are any, and
    /// otherwise from a sample of tiles on a large map.
    pub fn mean_fullness(&self, terrain: &Terrain, far: &Far) -> f32 {
        let add = |(standing, most): (i128, i128), (grass, richness): (Energy, Energy)| {
            (standing + i128::from(grass), most + i128::from(self.tallest * richness))
        };
        let folded = far.patches.iter().enumerate().filter(|(index, _)| !far.is_unfolded(*index));
        let (standing, most) = match far.patches.len() > far.unfolded.len() {
            true => folded.map(|(_, patch)| (patch.grass, patch.richness.into())).fold((0, 0), add),
            false => sample(terrain)
                .map(|tile| (self.standing(terrain, tile), self.richness(terrain, tile)))
                .fold((0, 0), add),
        };
        standing as f32 / most.max(1) as f32
    }

    /// The first grass and all sunlight on grass since, from the same sample.
    pub fn inflow(&self, terrain: &Terrain) -> f64 {
        let (tiles, richness) = sample(terrain)
            .fold((0, 0), |(tiles, sum), tile| (tiles + 1, sum + self.richness(terrain, tile)));
        let unsampled = f64::from(terrain.space.size * terrain.space.size) / f64::from(tiles);
        self.sunlight as f64 * richness as f64 * unsampled + self.inflow_correction as f64
    }

    pub fn audit(&self, terrain: &Terrain) -> EnergyAudit {
        let mut audit = EnergyAudit { inflow: self.inflow_correction, stored: 0, lost: self.shed };
        let chunks = (0..self.bare_at.len()).filter(|&chunk| !self.is_folded(Tile { chunk, within: 0 }));
        for tile in chunks.flat_map(|chunk| terrain.tiles_of_chunk(chunk)) {
            let richness = i128::from(self.richness(terrain, tile));
            audit.inflow += i128::from(self.sunlight) * richness;
            audit.stored += i128::from(self.standing(terrain, tile));
            audit.lost += i128::from((self.grown(tile) - self.tallest).max(0)) * richness;
        }
        audit
    }
}

/// Every tile, or an even 128×128 of them.
fn sample(terrain: &Terrain) -> impl Iterator<Item = Tile> {
    let size = terrain.space.size as u32;
    let lines = move || (0..size).step_by(size.div_ceil(128) as usize);
    lines().flat_map(move |y| lines().map(move |x| terrain.tile(x, y)))
}
