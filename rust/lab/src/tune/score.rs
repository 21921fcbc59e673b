//! One run of a candidate, and what it is worth.

use super::target::Target;
use crate::error::{LabError, unless_stopped};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use weald_sim::{SpeciesId, World};

/// At twice or half the wanted head count, about a third of the margin is left.
const HEAD_COUNT_STRICTNESS: f64 = 4.0;

/// A run that went its whole length, or stopped at a limit. Without a target it also stops at an extinction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    pub ticks: u64,
    /// Each species' lowest count at any tick.
    pub lowest: BTreeMap<String, u32>,
    /// The mean count of all species together.
    pub heads: u64,
    /// What the limit that stopped the run said.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limit_passed: Option<String>,
    /// With a target, the root mean square of the logarithms of its head counts over the target's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub misfit: Option<f64>,
}

impl Outcome {
    pub(super) fn of(
        mut world: World,
        ticks: u64,
        target: Option<&Target>,
        stop: &AtomicBool,
    ) -> Result<Self, LabError> {
        let mut lowest = vec![u32::MAX; world.settings().species.len()];
        let (mut animal_ticks, mut missed, mut limit_passed) = (0, 0.0, None);
        loop {
            for (species, lowest) in (0..=SpeciesId::MAX).zip(&mut lowest) {
                let count = world.head_count(species);
                *lowest = count.min(*lowest);
                animal_ticks += u64::from(count);
            }
            missed += target.map_or(0.0, |target| target.miss(&world));
            if world.tick() == ticks || (target.is_none() && lowest.contains(&0)) || limit_passed.is_some() {
                break;
            }
            unless_stopped(stop)?;
            world.step();
            limit_passed = world.limit_passed().map(|limit| limit.to_string());
        }
        Ok(Self {
            ticks: world.tick(),
            lowest: world.species_names().map(str::to_owned).zip(lowest).collect(),
            heads: animal_ticks / (world.tick() + 1),
            limit_passed,
            // Rounded, so that it comes back from the log of runs as it went in.
            misfit: target.map(|_| (f64::sqrt(missed) * 1e6).round() / 1e6),
        })
    }

    fn lasted(&self) -> bool {
        self.lost().is_none() && self.limit_passed.is_none()
    }

    /// The species whose extinction stopped the run.
    pub fn lost(&self) -> Option<&str> {
        let gone = self.lowest.iter().find(|(_, count)| **count == 0);
        gone.filter(|_| self.misfit.is_none()).map(|(name, _)| name.as_str())
    }

    /// The share of the time survived; for a survivor, 1 plus its margin from extinction. With a target, 1 is a perfect fit.
    pub(super) fn score(&self, ticks: u64, wanted_heads: Option<u32>) -> f64 {
        if let Some(misfit) = self.misfit {
            return if self.limit_passed.is_some() { 0.0 } else { 1.0 / (1.0 + misfit) };
        }
        if !self.lasted() {
            return self.ticks as f64 / (ticks + 1) as f64;
        }
        // The log of the harmonic mean is a soft minimum of the logs: the rarest species counts most.
        let rarity: f64 = self.lowest.values().map(|&count| 1.0 / f64::from(count)).sum();
        let margin = (self.lowest.len() as f64 / rarity).ln();
        let miss = wanted_heads.map_or(0.0, |wanted| (self.heads as f64 / f64::from(wanted)).ln());
        1.0 + margin / (1.0 + HEAD_COUNT_STRICTNESS * miss * miss)
    }
}

/// One set of values, judged on some seeds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Verdict {
    /// In the order of the request's ranges.
    pub values: Vec<f64>,
    /// The mean of its runs' scores, or −1 if its settings disagree with each other.
    pub score: f64,
    /// In order of seed; none if its settings disagree.
    pub runs: Vec<Outcome>,
}

impl Verdict {
    /// How many runs lost no species and passed no limit.
    pub fn lasted(&self) -> usize {
        self.runs.iter().filter(|run| run.lasted()).count()
    }

    /// Each species' lowest count in any run.
    pub fn lowest(&self) -> BTreeMap<&str, u32> {
        let mut lowest = BTreeMap::new();
        for (name, &count) in self.runs.iter().flat_map(|run| &run.lowest) {
            lowest.entry(name.as_str()).and_modify(|least| *least = count.min(*least)).or_insert(count);
        }
        lowest
    }

    /// The mean of its runs' misfits. `None` without a target, or if a limit cut any run short.
    pub fn misfit(&self) -> Option<f64> {
        let each = self.runs.iter().map(|run| run.misfit.filter(|_| run.limit_passed.is_none()));
        each.sum::<Option<f64>>().filter(|_| !self.runs.is_empty()).map(|sum| sum / self.runs.len() as f64)
    }

    pub fn mean_heads(&self) -> u64 {
        self.runs.iter().map(|run| run.heads).sum::<u64>() / self.runs.len().max(1) as u64
    }
}
