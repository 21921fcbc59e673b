//! Ways to look at evolving brains.

use super::World;
use crate::network::Genes;
use crate::units::{Id, SpeciesId};
use std::collections::BTreeMap;

/// One animal, or all the living that descend from one female through their mothers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lineage {
    /// The first of the line. She may be long dead.
    pub founder: Id,
    pub living: u32,
    /// The mean number of births since the founder's.
    pub generation: f32,
    /// How their genes differ from those of the world's brain, on average.
    pub genes: Genes,
}

impl World {
    /// One animal's place in its line. `None` unless it is alive, and its species has an `evolution` table.
    pub fn lineage(&self, id: Id) -> Option<Lineage> {
        let (species, index) = self.state.locate(id)?;
        self.book.kinds[species].evolution.as_ref()?;
        let genome = self.state.populations[species].genome(index);
        Some(Lineage {
            founder: genome.founder,
            living: 1,
            generation: genome.generation as f32,
            genes: genome.genes,
        })
    }

    /// A species' lines, the largest first. It has none without an `evolution` table.
    pub fn lineages(&self, species: SpeciesId) -> Vec<Lineage> {
        let mut lines: BTreeMap<Id, Vec<Lineage>> = BTreeMap::new();
        let ids = self.state.populations.get(usize::from(species)).into_iter().flat_map(|all| all.ids.iter());
        for animal in ids.filter_map(|&id| self.lineage(id)) {
            lines.entry(animal.founder).or_default().push(animal);
        }
        let mut lines: Vec<Lineage> = lines.values().filter_map(|members| Lineage::pooled(members)).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.living));
        lines
    }
}

impl Lineage {
    /// Several as one, under the first one's founder. `None` if there are none.
    pub fn pooled(lines: &[Self]) -> Option<Self> {
        let (founder, living) = (lines.first()?.founder, lines.iter().map(|line| line.living).sum::<u32>());
        let mean = |of: &dyn Fn(&Self) -> f32| {
            lines.iter().map(|line| of(line) * line.living as f32).sum::<f32>() / living.max(1) as f32
        };
        let genes = std::array::from_fn(|gene| mean(&|line| line.genes[gene]));
        Some(Self { founder, living, generation: mean(&|line| line.generation), genes })
    }
}
