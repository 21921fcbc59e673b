//! The grass. No tile is ticked: its height follows from the sunlight since it was last bitten.

use super::{Far, PATCH, Patch};
use crate::energy::{Energy, EnergyAudit, energy, share};
use crate::settings::Settings;
use crate::terrain::{CHUNK_TILES, Estimate, Ground, Terrain, Tile};
use glam::Vec2;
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
    /// A chunk that was never grazed has an empty list, and so has one whose grass a folded patch holds.
    bare_at: Vec<Vec<i64>>,
    /// Which of those an empty list means.
    tiered: bool,
    /// Sunlight that fell on full tiles, up to each one's last bite.
    shed: i128,
    /// Where trees live, whether each tile of each chunk is under one. Otherwise empty, and all forest is shaded.
    shaded: Vec<bool>,
    /// The inflow that tiles really had, less what their present richness would have given them all along.
    inflow_correction: i128,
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
            && far.patches.iter().enumerate().all(|(index, patch)| {
                let corner = far.bounds(index, terrain.space.size).0;
                let is_kept = |step: Vec2| {
                    self.is_folded(terrain.tile_at(corner + step * 16.0)) != far.is_parked(index)
                };
                (self.sunlight - (1 << 44)..=self.sunlight).contains(&patch.sunlit)
                    && i64::from(patch.richness) <= MEADOW * i64::from(PATCH * PATCH)
                    && [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].into_iter().all(is_kept)
            })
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
        let (was, grown) = (self.richness(terrain, tile), self.grown(tile));
        self.shaded[tile.chunk * CHUNK_TILES + tile.within] = shaded;
        let is = self.richness(terrain, tile);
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

    #[inline]
    pub fn standing(&self, terrain: &Terrain, tile: Tile) -> Energy {
        self.grown(tile).min(self.tallest) * self.richness(terrain, tile)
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
        let folded = far.patches.iter().enumerate().filter(|(index, _)| !far.is_parked(*index));
        let (standing, most) = match far.patches.len() > far.parked.len() {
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

impl Patch {
    /// The grass that it can carry, as a share of what as many tiles of meadow can.
    pub fn fertility(&self, tiles: f32) -> f32 {
        self.richness as f32 / (tiles * MEADOW as f32)
    }
}

/// Grass as it passes between tiles and folded patches.
impl Pasture {
    pub fn untouched_patch(&self, land: Estimate, tiles: f32) -> Patch {
        let richness = (tiles * (land.meadow * MEADOW as f32 + land.forest * self.forest as f32)) as u32;
        let (cover, grass) = ((land.forest * 255.0) as u8, self.tallest * i64::from(richness));
        Patch { richness, cover, grass, sunlit: self.sunlight }
    }

    /// Adds the sunlight since it last had any. Gives that, and how much of it the patch had no room for.
    pub fn shine_on(&self, patch: &mut Patch) -> (Energy, Energy) {
        let grown =
            (self.sunlight - std::mem::replace(&mut patch.sunlit, self.sunlight)) * i64::from(patch.richness);
        let shed = (patch.grass + grown - self.tallest * i64::from(patch.richness)).max(0);
        patch.grass += grown - shed;
        (grown, shed)
    }

    pub fn patch_fullness(&self, patch: &Patch) -> f32 {
        (patch.grass as f32 / (self.tallest * i64::from(patch.richness)).max(1) as f32).min(1.0)
    }

    /// Spreads a patch's grass evenly over its tiles.
    pub fn scatter(&mut self, terrain: &Terrain, corner: Vec2, size: Vec2, patch: &mut Patch) {
        let richness: Energy = terrain.tiles_in(corner, size).map(|tile| self.richness(terrain, tile)).sum();
        let height = (patch.grass / richness.max(1)).min(self.tallest);
        terrain.tiles_in(corner, size).for_each(|tile| self.set_height(tile, height));
        (patch.richness, patch.grass) = (richness as u32, patch.grass - height * richness);
        self.inflow_correction -= i128::from(self.sunlight) * i128::from(richness);
    }

    /// Takes all the grass of a patch's tiles back into it.
    pub fn gather(&mut self, terrain: &Terrain, corner: Vec2, size: Vec2, patch: &mut Patch) {
        for tile in terrain.tiles_in(corner, size) {
            let (richness, standing) =
                (i128::from(self.richness(terrain, tile)), self.standing(terrain, tile));
            self.inflow_correction += i128::from(self.sunlight) * richness;
            self.shed += i128::from(self.grown(tile)) * richness - i128::from(standing);
            patch.grass += standing;
        }
        terrain.tiles_in(corner, size).for_each(|tile| self.bare_at[tile.chunk] = Vec::new());
        patch.sunlit = self.sunlight;
    }
}

/// Every tile, or an even 128×128 of them.
fn sample(terrain: &Terrain) -> impl Iterator<Item = Tile> {
    let size = terrain.space.size as u32;
    let lines = move || (0..size).step_by(size.div_ceil(128) as usize);
    lines().flat_map(move |y| lines().map(move |x| terrain.tile(x, y)))
}
