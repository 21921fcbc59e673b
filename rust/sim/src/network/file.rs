//! A brain as a safetensors file.

use super::{Brain, BrainError, PARAMETERS, TENSORS, split};
use safetensors::tensor::TensorView;
use safetensors::{Dtype, SafeTensors};

impl Brain {
    /// Reads a safetensors file that holds exactly [`TENSORS`], as 32-bit floats.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BrainError> {
        let file = SafeTensors::deserialize(bytes)
            .map_err(|cause| BrainError(format!("this is not a whole safetensors file: {cause}")))?;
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
        match extra.min() {
            Some(name) => {
                Err(BrainError(format!("`{:.64}` is no part of a brain", name.escape_debug().to_string())))
            }
            None => Self::new(&parameters),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let parameters = self.parameters();
        let bytes: [Vec<u8>; 4] =
            split(&parameters).map(|values| values.iter().flat_map(|value| value.to_le_bytes()).collect());
        let views = TENSORS.iter().zip(&bytes).map(|((name, shape), bytes)| {
            (*name, TensorView::new(Dtype::F32, shape.to_vec(), bytes).expect("the shape fits"))
        });
        safetensors::serialize(views, None).expect("four plain tensors can be written")
    }
}
