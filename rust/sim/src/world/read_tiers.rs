//! Ways to look at a world that has tiers.

use super::World;
use crate::state::{PATCH, Traits};
use crate::units::{Activity, Id, SpeciesId};
use glam::Vec2;

/// How a tiered world's animals are simulated at this moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct TierCounts {
    pub active: u64,
    pub distant: u64,
    pub far: u64,
    /// Patches folded and rebuilt since the founding.
    pub folds: u64,
    pub rebuilds: u64,
}

/// A square of [`World::PATCH`] tiles a side.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PatchView {
    /// Whether its animals are records. Otherwise they are among [`World::animals`].
    pub folded: bool,
    /// The share of it that is forest.
    pub forest: f32,
    /// The grass that it can carry, as a share of what as much meadow can.
    pub fertility: f32,
    /// While it is folded, its standing grass as a share of what it can carry.
    pub grass: f32,
}

/// The animals of one species on a folded patch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordView {
    pub count: u32,
    /// Those of them under breeding age.
    pub young: u32,
    /// Their mean, from 0 when starved to 1 when full.
    pub hunger: f32,
    pub mean_traits: Traits,
    /// Standard deviations.
    pub spread: Traits,
}

impl World {
    /// Tiles along the side of a patch.
    pub const PATCH: u32 = PATCH;

    /// `None` in a world without tiers.
    pub fn tiers(&self) -> Option<TierCounts> {
        let far = &self.state.far;
        let animals = self.state.populations.iter().flat_map(|population| population.animals.iter());
        self.settings().tiers.as_ref().map(|_| {
            let distant = animals.filter(|animal| animal.activity == Activity::Distant).count() as u64;
            let active = self.individuals() - distant;
            TierCounts {
                active,
                distant,
                far: far.heads.iter().sum(),
                folds: far.folds,
                rebuilds: far.rebuilds,
            }
        })
    }

    /// How many [`Self::animals`] there are: all the living but those in far records.
    pub fn individuals(&self) -> u64 {
        self.state.individuals()
    }

    /// The point round which the world lives in full.
    pub fn wanderer(&self) -> Option<Vec2> {
        self.book.wanderer.as_ref().map(|wanderer| wanderer.at(self.state.tick))
    }

    /// `None` beyond the map, and in a world without tiers.
    pub fn patch(&self, column: u32, row: u32) -> Option<PatchView> {
        let (far, index) = (&self.state.far, self.patch_index(column, row)?);
        let (patch, size) = (&far.patches[index], far.bounds(index, self.book.terrain.space.size).1);
        Some(PatchView {
            folded: !far.is_unfolded(index),
            forest: f32::from(patch.cover) / 255.0,
            fertility: patch.fertility(size.element_product()),
            grass: self.state.pasture.patch_fullness(patch),
        })
    }

    /// `None` where there are none of that species, as on any patch that is not folded.
    pub fn record(&self, column: u32, row: u32, species: SpeciesId) -> Option<RecordView> {
        let kind = self.book.kinds.get(usize::from(species))?;
        let record = self.state.far.record(self.patch_index(column, row)?, species.into());
        (record.count > 0).then(|| RecordView {
            count: record.count,
            young: record.young,
            hunger: record.hunger(kind, self.state.tick).clamp(0.0, 1.0),
            mean_traits: record.mean,
            spread: record.spread,
        })
    }

    /// Each shepherded line: the animal that was marked, which may be dead, and its living members.
    pub fn shepherded(&self) -> impl Iterator<Item = (Id, Vec<Id>)> {
        self.state.far.lines.iter().filter_map(|line| {
            let living: Vec<Id> =
                line.members.iter().copied().filter(|&id| self.state.locate(id).is_some()).collect();
            (!living.is_empty()).then_some((line.founder, living))
        })
    }

    fn patch_index(&self, column: u32, row: u32) -> Option<usize> {
        let side = self.state.far.side;
        (column < side && row < side).then(|| (row * side + column) as usize)
    }
}
