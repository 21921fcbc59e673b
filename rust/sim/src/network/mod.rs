//! The neural controller's network, and its files.

mod file;
pub(crate) mod genes;
mod layers;
#[cfg(test)]
mod tests;

pub use genes::{GENES, Genes};

use layers::Network;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// What an animal senses and remembers, and then its registers.
pub const INPUTS: usize = SENSED + REGISTERS;
pub const HIDDEN: usize = 96;
/// A score for each pointer, and then the values.
pub const OUTPUTS: usize = POINTERS + VALUES;
pub const POINTERS: usize = 17;
/// Speed, eat, drink, mate and sleep, and then the next registers.
pub const VALUES: usize = 5 + REGISTERS;
pub(crate) const SENSED: usize = 59;
pub(crate) const REGISTERS: usize = 4;

/// The name and shape of each tensor, in the order of [`Brain::parameters`]. A weight has a row for each unit.
pub const TENSORS: [(&str, &[usize]); 4] = [
    ("hidden.weight", &[HIDDEN, INPUTS]),
    ("hidden.bias", &[HIDDEN]),
    ("output.weight", &[OUTPUTS, HIDDEN]),
    ("output.bias", &[OUTPUTS]),
];
pub const PARAMETERS: usize = HIDDEN * (INPUTS + 1) + OUTPUTS * (HIDDEN + 1);

/// With larger ones a sum could overflow, and processors disagree on the bits of NaN.
const LARGEST_PARAMETER: f32 = 1e6;

/// The weights of a network, which copies share, and which senses it has.
#[derive(Clone, Serialize, Deserialize)]
#[serde(into = "Vec<f32>", try_from = "Vec<f32>")]
pub struct Brain {
    network: Arc<Network>,
    /// For animals that hunt nothing, and for hunters. A brain with gated senses has none.
    genes: Option<[Genes; 2]>,
}

/// What is wrong with a brain, in one line that names the tensor.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BrainError(String);

impl Brain {
    /// The trained brain that comes with Weald.
    pub fn built_in() -> Self {
        Self::from_bytes(include_bytes!("../../brains/evolved.safetensors"))
            .expect("the built-in brain is sound")
    }

    /// The brain that comes with Weald and beats the written controller.
    pub fn bred() -> Self {
        Self::from_bytes(include_bytes!("../../brains/bred.safetensors")).expect("the bred brain is sound")
    }

    /// From all of [`TENSORS`], one after another and row by row. Its senses are gated: it is shown food and water
    /// only when the written controller would look for them.
    pub fn new(parameters: &[f32]) -> Result<Self, BrainError> {
        if parameters.len() != PARAMETERS {
            return Err(BrainError(format!("a brain has {PARAMETERS} parameters, not {}", parameters.len())));
        }
        let tensors = split(parameters);
        for ((name, _), values) in TENSORS.iter().zip(tensors) {
            if let Some(value) = values.iter().find(|value| value.is_nan() || value.abs() > LARGEST_PARAMETER)
            {
                return Err(BrainError(format!(
                    "`{name}` holds {value}, and a brain's numbers must be from -{LARGEST_PARAMETER} to {LARGEST_PARAMETER}"
                )));
            }
        }
        Ok(Self { network: Arc::new(Network::new(tensors)), genes: None })
    }

    /// The same network, which is always shown the food and water in range, with every gene at 0.
    pub fn ungated(self) -> Self {
        Self { genes: Some(Default::default()), ..self }
    }

    pub fn is_ungated(&self) -> bool {
        self.genes.is_some()
    }

    /// The genes that it gives to species with prey, or to the others.
    #[inline]
    pub fn genes(&self, of_hunters: bool) -> Genes {
        self.genes.map_or_else(Genes::default, |genes| genes[usize::from(of_hunters)])
    }

    /// The same network with ungated senses, and these genes for species without prey and for those with.
    pub fn with_genes(self, genes: [Genes; 2]) -> Result<Self, BrainError> {
        let most = genes::LARGEST_GENE;
        genes::are_possible(genes.as_flattened())
            .then_some(Self { genes: Some(genes), ..self })
            .ok_or_else(|| BrainError(format!("a gene must be from -{most} to {most}")))
    }

    pub fn parameters(&self) -> Vec<f32> {
        self.network.parameters()
    }

    /// One forward pass. It allocates nothing, and gives the same bits on every platform.
    #[inline]
    pub fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        self.network.forward(inputs)
    }
}

fn split(mut parameters: &[f32]) -> [&[f32]; 4] {
    TENSORS.map(|(_, shape)| parameters.split_off(..shape.iter().product()).unwrap_or_default())
}

impl From<Brain> for Vec<f32> {
    fn from(brain: Brain) -> Self {
        brain.parameters().into_iter().chain(brain.genes.into_iter().flatten().flatten()).collect()
    }
}

impl TryFrom<Vec<f32>> for Brain {
    type Error = BrainError;

    fn try_from(parameters: Vec<f32>) -> Result<Self, BrainError> {
        match parameters.split_at_checked(PARAMETERS).map(|(weights, genes)| (weights, genes.as_chunks())) {
            Some((weights, (&[others, hunters], []))) => Self::new(weights)?.with_genes([others, hunters]),
            _ => Self::new(&parameters),
        }
    }
}

impl PartialEq for Brain {
    fn eq(&self, other: &Self) -> bool {
        self.parameters() == other.parameters() && self.genes == other.genes
    }
}

impl std::fmt::Debug for Brain {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "Brain({:016x})", xxhash_rust::xxh3::xxh3_64(&self.to_bytes()))
    }
}
