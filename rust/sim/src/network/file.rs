//! A brain as a safetensors file.

use super::{Brain, BrainError, GENES, Genes, PARAMETERS, TENSORS, split};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

/// The key, among a file's metadata, of the genes of a brain with ungated senses. They are numbers with spaces between.
const GENES_KEY: &str = "weald.genes";

impl Brain {
    /// Reads a safetensors file that holds exactly [`TENSORS`], as 32-bit floats.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BrainError> {
        let damaged = |cause| BrainError(format!("this is not a whole safetensors file: {cause}"));
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
        let genes = header.metadata().as_ref().and_then(|notes| notes.get(GENES_KEY));
        let mut parameters = Vec::with_capacity(PARAMETERS);
        for (name, shape) in TENSORS {
            let refuse = |fault: String| BrainError(format!("`{name}` {fault}"));
            let tensor =
                file.tensor(name).map_err(|_| refuse("is missing, so this is no brain".to_owned()))?;
            if tensor.shape() != shape {
                return Err(refuse(format!("has the shape {:?}, and must have {shape:?}", tensor.shape())));
            }
            if tensor.dtype() != Dtype::F32 {
                return Err(refuse(format!("holds {}, and must hold F32", tensor.dtype())));
            }
            parameters.extend(tensor.data().as_chunks().0.iter().copied().map(f32::from_le_bytes));
        }
        let extra = file.names().into_iter().filter(|name| TENSORS.iter().all(|(known, _)| known != name));
        match (extra.min(), genes) {
            (Some(name), _) => {
                Err(BrainError(format!("`{:.64}` is no part of a brain", name.escape_debug().to_string())))
            }
            (None, None) => Self::new(&parameters),
            (None, Some(genes)) => Self::new(&parameters)?.with_genes(read_genes(genes)?),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let parameters = self.parameters();
        let bytes: [Vec<u8>; 4] =
            split(&parameters).map(|values| values.iter().flat_map(|value| value.to_le_bytes()).collect());
        let views = TENSORS.iter().zip(&bytes).map(|((name, shape), bytes)| {
            (*name, TensorView::new(Dtype::F32, shape.to_vec(), bytes).expect("the shape fits"))
        });
        let genes =
            self.genes.map(|genes| Vec::from_iter(genes.as_flattened().iter().map(f32::to_string)).join(" "));
        let notes = genes.map(|genes| [(GENES_KEY.to_owned(), genes)].into());
        safetensors::serialize(views, notes).expect("four plain tensors can be written")
    }
}

fn read_genes(text: &str) -> Result<[Genes; 2], BrainError> {
    let numbers: Vec<f32> =
        text.split_whitespace().map(str::parse).collect::<Result<_, _>>().unwrap_or_default();
    match numbers.as_chunks() {
        (&[others, hunters], []) => Ok([others, hunters]),
        _ => {
            Err(BrainError(format!("`{GENES_KEY}` must be {} numbers with spaces between", 2 * GENES.len())))
        }
    }
}
