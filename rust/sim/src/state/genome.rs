//! What an animal has inherited of its parents' brains, in a species with an `evolution` table.

use crate::network::{Genes, genes};
use crate::units::Id;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Genome {
    /// How its genes differ from its world's brain's.
    pub genes: Genes,
    /// The first of its mothers' line, and how many births lie between them.
    pub founder: Id,
    pub generation: u32,
    /// The genes of the father of her unborn young, since he may not live to the birth.
    pub sire: Genes,
}

impl Genome {
    /// That of an animal that was not born under the table.
    pub fn of_founder(id: Id) -> Self {
        Self { genes: Genes::default(), founder: id, generation: 0, sire: Genes::default() }
    }

    pub fn is_possible(&self) -> bool {
        genes::are_possible(&self.genes) && genes::are_possible(&self.sire)
    }
}
