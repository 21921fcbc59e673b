//! The patterns: how each follows from the runs, what it must be, and what was found in the field.

use super::sample::{Sample, Share, Treatment};
use super::series::{self, mean, ratio};
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::RangeBounds;
use weald_sim::TICKS_PER_SECOND;

/// Fewer hunts than this, of one size, say little of its success.
const FEWEST_HUNTS: u64 = 20;
const PREY: usize = 0;
const HUNTER: usize = 1;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    pub key: &'static str,
    pub label: String,
    /// `None` if the runs gave nothing to measure.
    pub value: Option<f64>,
    /// What it must be at least, and at most.
    pub least: Option<f64>,
    pub most: Option<f64>,
    /// `None` without a value, or with nothing that it must be.
    pub met: Option<bool>,
    /// What was measured in nature, and by whom. Some patterns have no such figure.
    pub field: Option<&'static str>,
    pub source: Option<&'static str>,
    /// A history is judged seed by seed, and `value` is then the median of these.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_seed: Vec<Option<f64>>,
    /// On how many of those seeds it is what it must be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holds_on: Option<usize>,
}

pub(super) const ISLE_ROYALE: &str = "Vucetich and Peterson, Isle Royale";
pub(super) const ELK: &str =
    "Tallian et al. 2017, Smith et al. 2022, and Mosley and Mundinger 2018, Yellowstone";
pub(super) const ASPEN: &str = "Ripple and Beschta 2011, Yellowstone";
const GROUPS: &str = "MacNulty et al., Yellowstone";
const KILL_RATES: &str = "Metz et al., Yellowstone";

impl Pattern {
    pub(super) fn new(key: &'static str, label: &str, value: Option<f64>) -> Self {
        let value = value.map(|value| (value * 1e4).round() / 1e4);
        Self {
            key,
            label: label.to_owned(),
            value,
            least: None,
            most: None,
            met: None,
            field: None,
            source: None,
            by_seed: Vec::new(),
            holds_on: None,
        }
    }

    pub(super) fn within(self, range: impl RangeBounds<f64>) -> Self {
        let end = |bound: std::ops::Bound<&f64>| match bound {
            std::ops::Bound::Included(&end) | std::ops::Bound::Excluded(&end) => Some(end),
            std::ops::Bound::Unbounded => None,
        };
        let met = self.value.map(|value| range.contains(&value));
        Self { least: end(range.start_bound()), most: end(range.end_bound()), met, ..self }
    }

    pub(super) fn beside(self, field: &'static str, source: &'static str) -> Self {
        Self { field: Some(field), source: Some(source), ..self }
    }
}

pub(super) fn judge(samples: &[Sample], lasting_years: f64) -> Vec<Pattern> {
    let [usual, safe, calm, harvested] =
        Treatment::ALL.map(|treatment| Runs(samples.iter().filter(|it| it.treatment == treatment).collect()));
    let has_hunter = !safe.0.is_empty();
    let kills = usual.pooled(|run| run.vulnerable_kills);
    let kills_a_year = ratio(Some(12.0 * kills.whole as f64), usual.sum_of_counts(HUNTER));
    let success =
        |hunters| Some(usual.hunts_by(hunters)).filter(|it| it.whole >= FEWEST_HUNTS).and_then(fraction);
    let [alone, few, many] = [1..=1, 3..=5, 6..=u32::MAX].map(success);
    let together =
        Share { part: usual.hunts_by(2..=u32::MAX).whole, whole: usual.hunts_by(0..=u32::MAX).whole };
    let lasting = format!("Seeds on which they last {} years", (lasting_years * 10.0).round() / 10.0);
    vec![
        Pattern::new(
            "prey_with_hunters",
            "Prey with hunters, as a share of without",
            ratio(usual.mean_count(PREY), safe.mean_count(PREY)),
        )
        .within(..=0.65)
        .beside("0.21 after wolves returned, not by wolves alone", ELK),
        Pattern::new(
            "browse_gain",
            "Saplings' height with hunters, against without",
            ratio(usual.browse(), safe.browse()),
        )
        .within(2.0..)
        .beside("browsed aspen fell from 100% to under 25%", ASPEN),
        Pattern::new("browse", "Saplings' height, as a share of a tree's", usual.browse()).within(0.3..),
        Pattern::new(
            "prey_per_hunter",
            "Prey for each hunter",
            ratio(usual.mean_count(PREY), usual.mean_count(HUNTER)),
        )
        .within(15.0..)
        .beside("37.5", ISLE_ROYALE),
        Pattern::new("kills_per_hunter", "Kills for each hunter in a year", kills_a_year)
            .beside("6.7 to 18.5 elk", KILL_RATES),
        Pattern::new("prey_variation", "Yearly variation of prey", usual.variation(PREY))
            .within(0.3..=0.6)
            .beside("0.43", ISLE_ROYALE),
        Pattern::new("hunter_variation", "Yearly variation of hunters", usual.variation(HUNTER))
            .within(0.3..=0.6)
            .beside("0.37", ISLE_ROYALE),
        Pattern::new("calm_prey_variation", "Variation of prey with no weather", calm.variation(PREY))
            .within(0.2..),
        Pattern::new("calm_hunter_variation", "Variation of hunters with no weather", calm.variation(HUNTER))
            .within(0.2..),
        Pattern::new("joint_hunts", "Share of hunts by two or more", fraction(together)).within(0.6..),
        Pattern::new("kill_seconds", "Median seconds from first run to kill", usual.median_kill_seconds())
            .within(8.0..),
        Pattern::new("lone_success", "Success of one hunter", alone).within(0.001..),
        Pattern::new("group_gain", "Success of 3 to 5 hunters, against one", ratio(few, alone))
            .within(1.5..)
            .beside("it rises with the first few wolves", GROUPS),
        Pattern::new("large_group_gain", "Success of 6 or more, against 3 to 5", ratio(many, few))
            .within(0.7..=1.4)
            .beside("it levels off at 2 to 6 wolves, for elk", GROUPS),
        Pattern::new(
            "young_survival",
            "Share of hunters' young that reach a year",
            fraction(usual.pooled(|run| run.first_year_deaths)).map(|dead| 1.0 - dead),
        )
        .within(0.3..=0.75),
        Pattern::new("vulnerable_kills", "Share of kills young, old or weak", fraction(kills)).within(0.5..),
        Pattern::new(
            "harvest",
            "Seeds on which hunters bear a 20% harvest",
            harvested.share_of_seeds(|last| last[HUNTER] > 0),
        )
        .within(0.875..),
        Pattern::new(
            "lasting",
            &lasting,
            usual.share_of_seeds(|last| last[PREY] > 0 && (last[HUNTER] > 0 || !has_hunter)),
        )
        .within(0.875..),
    ]
}

/// The runs of one treatment, one for each seed.
struct Runs<'a>(Vec<&'a Sample>);

impl Runs<'_> {
    fn counts(&self, species: usize) -> impl Iterator<Item = f64> {
        self.0.iter().flat_map(|run| &run.monthly).map(move |counts| counts[species].into())
    }

    fn mean_count(&self, species: usize) -> Option<f64> {
        mean(self.counts(species))
    }

    fn sum_of_counts(&self, species: usize) -> Option<f64> {
        Some(self.counts(species).sum())
    }

    fn browse(&self) -> Option<f64> {
        mean(self.0.iter().flat_map(|run| &run.browse).map(|&height| height.into()))
    }

    /// A run in which the species was ever gone is left out.
    fn variation(&self, species: usize) -> Option<f64> {
        let of_run = |run: &&Sample| {
            series::variation(&run.yearly.iter().map(|counts| counts[species].into()).collect::<Vec<_>>())
        };
        mean(self.0.iter().filter_map(of_run))
    }

    fn pooled(&self, of_run: impl Fn(&Sample) -> Share) -> Share {
        total(self.0.iter().map(|run| of_run(run)))
    }

    fn hunts_by(&self, hunters: std::ops::RangeInclusive<u32>) -> Share {
        self.pooled(|run| total(run.kills_by_hunters.range(hunters.clone()).map(|(_, &share)| share)))
    }

    fn median_kill_seconds(&self) -> Option<f64> {
        let mut lengths = BTreeMap::<u64, u64>::new();
        for (&ticks, kills) in self.0.iter().flat_map(|run| &run.kill_lengths) {
            *lengths.entry(ticks).or_default() += kills;
        }
        let (kills, mut seen) = (lengths.values().sum::<u64>(), 0);
        let median = lengths.into_iter().find(|(_, count)| {
            seen += count;
            2 * seen >= kills
        });
        median.map(|(ticks, _)| ticks as f64 / TICKS_PER_SECOND as f64)
    }

    fn share_of_seeds(&self, holds: impl Fn([u32; 2]) -> bool) -> Option<f64> {
        mean(self.0.iter().map(|run| holds(run.last_counts).into()))
    }
}

fn total(shares: impl Iterator<Item = Share>) -> Share {
    shares.fold(Share::default(), |sum, it| Share { part: sum.part + it.part, whole: sum.whole + it.whole })
}

fn fraction(Share { part, whole }: Share) -> Option<f64> {
    ratio(Some(part as f64), Some(whole as f64))
}
