//! The brain in candle, which gives the gradients.

use crate::error::{LabError, unless_stopped};
use candle_core::{Device, Result, Tensor, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use rand::Rng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use std::f64::consts::PI;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, HIDDEN, INPUTS, Lesson, POINTERS, TENSORS, VALUES};

/// A batch is always in this many shards of this many lessons, so that no sum depends on the threads.
const SHARDS: usize = 4;
const SHARD: usize = 192;
const WEIGHT_DECAY: f64 = 0.01;
/// The share of the steps over which the rate rises to its peak.
const WARM_UP: f64 = 0.03;
/// What each value's squared error counts for, beside the pointer's cross-entropy.
const WORTH: [f32; VALUES] = [2.0, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.3, 0.3];

/// The training library's copy of a brain. It is public only to be compared with the simulation's.
#[doc(hidden)]
pub struct Model([Var; 4]);

impl Model {
    pub fn of(brain: &Brain) -> Result<Self> {
        Self::from_parameters(brain.parameters().into_iter())
    }

    /// Each weight is within the square root of 3 over its layer's inputs.
    pub(super) fn at_random(rng: &mut impl Rng) -> Result<Self> {
        let spreads = [(3.0 / INPUTS as f32).sqrt(), 0.1, (3.0 / HIDDEN as f32).sqrt(), 0.1];
        let sizes = TENSORS.map(|(_, shape)| shape.iter().product());
        let spreads =
            spreads.into_iter().zip(sizes).flat_map(|(spread, size)| std::iter::repeat_n(spread, size));
        Self::from_parameters(spreads.map(|spread| rng.random_range(-spread..spread)))
    }

    fn from_parameters(mut parameters: impl Iterator<Item = f32>) -> Result<Self> {
        let [a, b, c, d] = TENSORS.map(|(_, shape)| {
            Var::from_vec(parameters.by_ref().take(shape.iter().product()).collect(), shape, &Device::Cpu)
        });
        Ok(Self([a?, b?, c?, d?]))
    }

    pub(super) fn brain(&self) -> Result<Brain> {
        let tensors = self.0.iter().map(|tensor| tensor.flatten_all()?.to_vec1());
        Brain::new(&tensors.collect::<Result<Vec<_>>>()?.concat()).map_err(candle_core::Error::wrap)
    }

    /// One row of outputs for each row of inputs, all end to end.
    pub fn forward(&self, inputs: &[[f32; INPUTS]]) -> Result<Vec<f32>> {
        self.outputs(inputs.as_flattened().to_vec())?.flatten_all()?.to_vec1()
    }

    fn outputs(&self, inputs: Vec<f32>) -> Result<Tensor> {
        let [hidden_weight, hidden_bias, output_weight, output_bias] = &self.0;
        let rows = inputs.len() / INPUTS;
        let inputs = Tensor::from_vec(inputs, (rows, INPUTS), &Device::Cpu)?;
        let hidden = inputs.matmul(&hidden_weight.t()?)?.broadcast_add(hidden_bias)?.tanh()?;
        hidden.matmul(&output_weight.t()?)?.broadcast_add(output_bias)
    }

    /// The mean of the pointer's cross-entropy and the values' squared errors.
    pub(super) fn loss(&self, lessons: &[&Lesson]) -> Result<Tensor> {
        let outputs = self.outputs(lessons.iter().flat_map(|lesson| lesson.inputs).collect())?;
        let table = |row: fn(&Lesson) -> [f32; VALUES]| {
            let cells: Vec<f32> = lessons.iter().flat_map(|lesson| row(lesson)).collect();
            Tensor::from_vec(cells, (lessons.len(), VALUES), &Device::Cpu)
        };
        let worth =
            table(|lesson| std::array::from_fn(|value| WORTH[value] * f32::from(lesson.counts[value])))?;
        let errors = (outputs.narrow(1, POINTERS, VALUES)? - table(|lesson| lesson.values)?)?;
        let pointers =
            Tensor::from_iter(lessons.iter().map(|lesson| u32::from(lesson.pointer)), &Device::Cpu)?;
        let entropy =
            candle_nn::loss::cross_entropy(&outputs.narrow(1, 0, POINTERS)?.contiguous()?, &pointers)?;
        entropy + ((errors.sqr()? * worth)?.sum_all()? / lessons.len() as f64)?
    }

    /// AdamW on random batches, at a rate that rises to `peak` and eases to nothing.
    pub(super) fn fit(
        &self,
        lessons: &[Lesson],
        steps: u32,
        peak: f64,
        rng: &mut impl Rng,
        stop: &AtomicBool,
    ) -> std::result::Result<(), LabError> {
        let settings = ParamsAdamW { weight_decay: WEIGHT_DECAY, beta2: 0.99, ..Default::default() };
        let mut optimiser = AdamW::new(self.0.to_vec(), settings)?;
        for step in 0..steps {
            unless_stopped(stop)?;
            let gone = (f64::from(step) + 0.5) / f64::from(steps);
            optimiser.set_learning_rate(peak * (gone / WARM_UP).min(1.0) * (1.0 + (PI * gone).cos()) / 2.0);
            let batch: Vec<&Lesson> = (0..SHARDS * SHARD).filter_map(|_| lessons.choose(rng)).collect();
            let shards = batch.par_chunks(SHARD).map(|shard| self.loss(shard)?.backward());
            let mut shards = shards.collect::<Result<Vec<_>>>()?;
            let Some(mut gradients) = shards.pop() else { break };
            for tensor in &self.0 {
                let parts: Vec<_> =
                    shards.iter().chain([&gradients]).filter_map(|of| of.get(tensor)).collect();
                let sum = parts[1..].iter().try_fold(parts[0].clone(), |sum, &part| sum + part)?;
                gradients.insert(tensor, sum);
            }
            optimiser.step(&gradients)?;
        }
        Ok(())
    }
}
