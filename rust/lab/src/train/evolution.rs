//! The genetic algorithm.

use rand::Rng;
use rand_distr::StandardNormal;
use weald_sim::brain::{Brain, BrainError, HIDDEN, INPUTS, OUTPUTS};

/// The fittest pass into the next generation unchanged.
const ELITE: usize = 2;
const TOURNAMENT: usize = 3;
/// The share of a child's parameters that mutate.
const MUTATED: f64 = 0.1;
/// Each child draws one of these standard deviations. Beyond the largest, nearly all are less fit than their parents.
const SPREADS: [f32; 4] = [0.003, 0.006, 0.012, 0.024];

/// `parents` are in order of fitness, the fittest first.
pub(super) fn breed(parents: &[Brain], size: usize, rng: &mut impl Rng) -> Result<Vec<Brain>, BrainError> {
    let mut next: Vec<Brain> = parents.iter().take(ELITE.min(size - 1)).cloned().collect();
    while next.len() < size {
        let [mother, father] = [(); 2].map(|()| {
            let entrants = (0..TOURNAMENT).map(|_| rng.random_range(0..parents.len() as u32));
            &parents[entrants.min().unwrap_or(0) as usize]
        });
        let mut child = cross(mother, father, rng);
        let spread = SPREADS[rng.random_range(0..SPREADS.len() as u32) as usize];
        for parameter in &mut child {
            if rng.random_bool(MUTATED) {
                *parameter += spread * rng.sample::<f32, _>(StandardNormal);
            }
        }
        next.push(Brain::new(&child)?.ungated());
    }
    Ok(next)
}

/// A hidden unit comes whole from one parent, with its weights in and out, since they only work together.
pub(super) fn cross(mother: &Brain, father: &Brain, rng: &mut impl Rng) -> Vec<f32> {
    let is_fathers: Vec<bool> = (0..HIDDEN + OUTPUTS).map(|_| rng.random()).collect();
    let units = ((0..HIDDEN).flat_map(|unit| [unit; INPUTS]))
        .chain((0..=OUTPUTS).flat_map(|_| 0..HIDDEN))
        .chain(HIDDEN..HIDDEN + OUTPUTS);
    let pairs = mother.parameters().into_iter().zip(father.parameters());
    units.zip(pairs).map(|(unit, (hers, his))| if is_fathers[unit] { his } else { hers }).collect()
}
