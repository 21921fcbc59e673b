//! The forward pass. Each lane of a vector is one unit, and sums its inputs in order with no fused
//! multiply-add, so no width of vector can change a result.

use super::{HIDDEN, INPUTS, OUTPUTS};
use std::array::from_fn;
use wide::f32x4;

const LANES: usize = 4;
/// The hidden layer is summed in parts of this many vectors, which fit in the processor's registers.
const PART: usize = 12;
const PARTS: usize = HIDDEN / LANES / PART;
const OUTPUT_VECTORS: usize = OUTPUTS.div_ceil(LANES);

pub(super) struct Network {
    hidden: [Layer<INPUTS, PART>; PARTS],
    output: Layer<HIDDEN, OUTPUT_VECTORS>,
}

struct Layer<const FROM: usize, const VECTORS: usize> {
    weights: [[f32x4; VECTORS]; FROM],
    bias: [f32x4; VECTORS],
}

impl Network {
    pub fn new([hidden_weight, hidden_bias, output_weight, output_bias]: [&[f32]; 4]) -> Self {
        let part = |first: usize| Layer::new(&hidden_weight[first * INPUTS..], &hidden_bias[first..]);
        Self {
            hidden: from_fn(|number| part(number * PART * LANES)),
            output: Layer::new(output_weight, output_bias),
        }
    }

    pub fn parameters(&self) -> Vec<f32> {
        let hidden = self.hidden.iter();
        (hidden.clone().flat_map(Layer::rows))
            .chain(hidden.flat_map(Layer::biases))
            .chain(self.output.rows().take(OUTPUTS * HIDDEN))
            .chain(self.output.biases().take(OUTPUTS))
            .collect()
    }

    pub fn forward(&self, inputs: &[f32; INPUTS]) -> [f32; OUTPUTS] {
        // Most inputs are zero, and are listed out without a branch.
        let (mut live, mut count) = ([0_u8; INPUTS + 1], 0);
        for (input, &value) in (0..).zip(inputs) {
            live[count % (INPUTS + 1)] = input;
            count += usize::from(value != 0.0);
        }
        let mut units = [[[0.0; LANES]; PART]; PARTS];
        for (units, part) in units.iter_mut().zip(&self.hidden) {
            let live = live[..count].iter().map(|&input| (input.into(), inputs[usize::from(input)]));
            for (units, sum) in units.iter_mut().zip(part.sum(live)) {
                *units = tanh(sum).to_array();
            }
        }
        let sums = self.output.sum(units.as_flattened().as_flattened().iter().copied().enumerate());
        let sums = sums.map(f32x4::to_array);
        from_fn(|output| sums.as_flattened()[output])
    }
}

impl<const FROM: usize, const VECTORS: usize> Layer<FROM, VECTORS> {
    /// Units beyond the last row are zero.
    fn new(rows: &[f32], biases: &[f32]) -> Self {
        let across = |values: &[f32], stride: usize| {
            let unit = |unit: usize| values.get(unit * stride).copied().unwrap_or(0.0);
            from_fn(|vector| f32x4::new(from_fn(|lane| unit(vector * LANES + lane))))
        };
        Self { weights: from_fn(|input| across(&rows[input..], FROM)), bias: across(biases, 1) }
    }

    fn rows(&self) -> impl Iterator<Item = f32> {
        let row = |unit: usize| self.weights.iter().map(move |of| of[unit / LANES].to_array()[unit % LANES]);
        (0..VECTORS * LANES).flat_map(row)
    }

    fn biases(&self) -> impl Iterator<Item = f32> {
        self.bias.into_iter().flat_map(f32x4::to_array)
    }

    #[inline]
    fn sum(&self, inputs: impl Iterator<Item = (usize, f32)>) -> [f32x4; VECTORS] {
        let mut sums = self.bias;
        for (input, value) in inputs {
            let value = f32x4::splat(value);
            for (sum, weight) in sums.iter_mut().zip(&self.weights[input]) {
                *sum += *weight * value;
            }
        }
        sums
    }
}

/// Lambert's continued fraction, to seven terms. It is within 0.0001 of the true value.
#[inline]
fn tanh(x: f32x4) -> f32x4 {
    /// Where the fraction reaches 1.
    const END: f32 = 4.97;
    let x = x.max(f32x4::splat(-END)).min(f32x4::splat(END));
    let square = x * x;
    let above = ((square + 378.0) * square + 17325.0) * square + 135_135.0;
    let below = ((square * 28.0 + 3150.0) * square + 62370.0) * square + 135_135.0;
    x * above / below
}
