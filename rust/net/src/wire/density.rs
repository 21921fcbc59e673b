//! The whole of a tiered world at one texel a patch. It reads records only, and makes no land.

use super::land::{DEFLATE_LEVEL, unpack};
use super::{Decoded, Description};
use miniz_oxide::deflate::compress_to_vec;
use weald_sim::World;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DensityMap {
    /// Texels along each side.
    pub side: u32,
    /// Row by row: the share of forest, fertility, and standing grass.
    pub land: Vec<[u8; 3]>,
    /// For each species, its heads on each patch, row by row. Individuals count where they stand.
    pub heads: Vec<Vec<u32>>,
}

impl DensityMap {
    pub fn of(world: &World) -> Self {
        let side = world.settings().map.size.div_ceil(World::PATCH);
        let patches = || (0..side).flat_map(|row| (0..side).map(move |column| (column, row)));
        let land = patches().filter_map(|(column, row)| {
            let patch = world.patch(column, row)?;
            let middle = |line: u32| line * World::PATCH + World::PATCH / 2;
            let grass = if patch.folded { patch.grass } else { world.grass(middle(column), middle(row)) };
            Some([patch.forest, patch.fertility, grass].map(|share| (share * 255.0) as u8))
        });
        let count =
            |species| move |(column, row)| world.record(column, row, species).map_or(0, |it| it.count);
        let all = (0..=u8::MAX).take(world.settings().species.len());
        let mut heads: Vec<Vec<u32>> = all.map(|species| patches().map(count(species)).collect()).collect();
        for animal in world.animals() {
            let [column, row] = animal.position.to_array().map(|at| (at as u32 / World::PATCH).min(side - 1));
            heads[usize::from(animal.species)][(row * side + column) as usize] += 1;
        }
        Self { side, land: land.collect(), heads }
    }

    /// Like bytes lie together, which packs them smaller.
    pub(crate) fn encode(&self) -> Vec<u8> {
        let land = (0..3).flat_map(|channel| self.land.iter().map(move |texel| texel[channel]));
        let heads = (0..2).flat_map(|byte| {
            self.heads.iter().flatten().map(move |&count| count.min(u16::MAX.into()).to_le_bytes()[byte])
        });
        compress_to_vec(&land.chain(heads).collect::<Vec<_>>(), DEFLATE_LEVEL)
    }

    pub(crate) fn decode(bytes: &[u8], world: &Description) -> Decoded<Self> {
        let side = world.size.div_ceil(World::PATCH);
        let (texels, species) = ((side * side) as usize, world.species.len());
        let plain = unpack(bytes, texels * (3 + 2 * species))?;
        let plane = |number: usize| &plain[number * texels..][..texels];
        let heads = |number: usize| {
            let pairs = plane(3 + number).iter().zip(plane(3 + species + number));
            pairs.map(|(&low, &high)| u16::from_le_bytes([low, high]).into()).collect()
        };
        let land = (0..texels).map(|texel| [0, 1, 2].map(|channel| plane(channel)[texel]));
        Ok(Self { side, land: land.collect(), heads: (0..species).map(heads).collect() })
    }

    /// A species' heads as bytes, and the number on a patch that 255 stands for. That is a round number well
    /// above most patches', so that one crowded patch does not flatten the rest.
    pub fn shades(heads: &[u32]) -> (Vec<u8>, u32) {
        let mean_of = |power| {
            heads.iter().map(|&count| f64::from(count).powi(power)).sum::<f64>() / heads.len().max(1) as f64
        };
        let mean = mean_of(1);
        let high = (mean + 2.0 * (mean_of(2) - mean * mean).max(0.0).sqrt()).max(1.5 * mean).max(1.0);
        let unit = 10_f64.powf((high / 2.0).log10().floor()).max(1.0);
        let fullest = (high / unit).ceil() * unit;
        let scale = (255.0 / fullest) as f32;
        (heads.iter().map(|&count| (count as f32 * scale + 0.5) as u8).collect(), fullest as u32)
    }
}
