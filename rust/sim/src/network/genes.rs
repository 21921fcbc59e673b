//! The small part of a brain that can differ between animals, and be inherited.

/// The first two are added to an input, and the next four scale one. Choosiness takes from the appetite of a
/// well-fed hunter that sees fit prey, and haste is added to the speed.
pub const GENES: [&str; 8] =
    ["appetite", "thirst", "chewing", "fear", "company", "aggression", "choosiness", "haste"];

/// A value for each of [`GENES`], from −2 to 2. With 0 a gene changes nothing.
pub type Genes = [f32; GENES.len()];

pub(crate) const LARGEST_GENE: f32 = 2.0;

pub(crate) fn are_possible(genes: &[f32]) -> bool {
    genes.iter().all(|gene| gene.abs() <= LARGEST_GENE)
}

pub(crate) fn add(first: Genes, second: Genes) -> Genes {
    std::array::from_fn(|gene| (first[gene] + second[gene]).clamp(-LARGEST_GENE, LARGEST_GENE))
}
