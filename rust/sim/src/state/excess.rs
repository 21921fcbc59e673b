//! Whether a world has more animals in full detail than its `limits` allow.

use super::State;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Excess {
    InAll(u64),
    OnATile { species: usize, count: u32 },
}

impl State {
    pub fn individuals(&self) -> u64 {
        self.populations.iter().map(|population| population.len() as u64).sum()
    }

    /// As far as counts alone show it, and counting those of a folded patch as if they were spread over it.
    pub fn excess_with(&self, patch: Option<usize>) -> Option<Excess> {
        let (limits, mut in_all) = (&self.settings.limits, self.individuals());
        if let Some(patch) = patch {
            let tiles = self.far.bounds(patch, self.settings.map.size as f32).1.element_product() as u32;
            for species in 0..self.populations.len() {
                let heads = self.far.record(patch, species).count;
                if heads.div_ceil(tiles) > limits.per_tile {
                    return Some(Excess::OnATile { species, count: heads.div_ceil(tiles) });
                }
                in_all += u64::from(heads);
            }
        }
        (in_all > limits.animals.into()).then_some(Excess::InAll(in_all))
    }
}
