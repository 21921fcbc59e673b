//! Grass as it passes between tiles and folded patches.

use super::{MEADOW, Pasture};
use crate::land::{Estimate, Terrain, Tile};
use crate::state::{Far, PATCH, Patch};
use crate::units::energy::Energy;
use glam::Vec2;

impl Patch {
    /// The grass that it can carry, as a share of what as many tiles of meadow can.
    pub fn fertility(&self, tiles: f32) -> f32 {
        self.richness as f32 / (tiles * MEADOW as f32)
    }
}

impl Pasture {
    /// Whether just the unfolded patches have their grass on their tiles.
    pub(super) fn fits_patches(&self, terrain: &Terrain, far: &Far) -> bool {
        far.patches.iter().enumerate().all(|(index, patch)| {
            let corner = far.bounds(index, terrain.space.size).0;
            let chunks =
                [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| corner + step * (PATCH / 2) as f32);
            (self.sunlight - (1 << 44)..=self.sunlight).contains(&patch.sunlit)
                && i64::from(patch.richness) <= MEADOW * i64::from(PATCH * PATCH)
                && chunks
                    .iter()
                    .all(|&chunk| self.is_folded(terrain.tile_at(chunk)) != far.is_unfolded(index))
        })
    }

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

    /// Takes at least this part of the grass on each of some tiles, and gives how much that was.
    pub fn mow(&mut self, terrain: &Terrain, tiles: &[Tile], part: f64) -> Energy {
        let mow = |&tile: &Tile| {
            let wanted = (self.standing(terrain, tile) as f64 * part.min(1.0)) as Energy;
            self.bite(terrain, tile, wanted + MEADOW, 1.0)
        };
        tiles.iter().map(mow).sum()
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
