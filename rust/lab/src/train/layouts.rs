//! Which layouts are for training, which for choosing among brains, and which for the final test.

use crate::scenarios::{Scenario, ScenarioError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Split {
    Training,
    Validation,
    Test,
}

impl Split {
    /// It follows from the layout alone, so no seed or setting can move one to another split.
    pub fn of(scenario: &Scenario) -> Self {
        match scenario.layout_hash() % 4 {
            0 => Self::Test,
            1 => Self::Validation,
            _ => Self::Training,
        }
    }

    /// For every scenario, the first `each` of its layouts in this split, counting seeds up from `first_seed`.
    pub fn layouts(
        self,
        filters: &[String],
        each: u32,
        first_seed: u64,
    ) -> Result<Vec<Scenario>, ScenarioError> {
        let of_one = |base: Scenario| {
            let variations = (0..).map(move |later| base.varied(first_seed.wrapping_add(later)));
            variations.filter(|layout| Self::of(layout) == self).take(each as usize)
        };
        Ok(Scenario::matching(filters, None)?.into_iter().flat_map(of_one).collect())
    }
}
