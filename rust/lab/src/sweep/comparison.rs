//! A comparison is a sweep whose first cell is a control and whose others are treatments, paired by seed.

use super::{Plan, Run, ScheduleFile};
use crate::Estimate;
use crate::error::{LabError, refused};
use crate::measures::SpeciesMeasures;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The name of the cell that nothing is done to.
pub const CONTROL: &str = "control";
const LONGEST_NAME: usize = 64;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Treatment {
    pub name: String,
    #[serde(flatten)]
    pub file: ScheduleFile,
}

/// What became of one species under the control or one treatment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    pub treatment: String,
    pub species: String,
    pub runs: usize,
    /// The seeds that have a run of the control as well. It is 0 for the control itself.
    pub pairs: usize,
    /// Its head count, averaged over each run.
    pub mean: Figure,
    /// Its head count at the end of each run.
    pub end: Figure,
    /// The chance that it dies out during a run, or is absent at the end.
    pub extinction: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The mean over the seeds.
    pub level: Estimate,
    /// From the control, seed by seed. `None` where there are no pairs.
    pub difference: Option<Estimate>,
}

/// By treatment, with the control first, and then by species. `runs` must be in order of cell.
pub fn compare(plan: &Plan, runs: &[Run]) -> Vec<Outcome> {
    let controls: BTreeMap<u64, &Run> =
        runs.iter().filter(|run| run.job.cell == 0).map(|run| (run.job.seed, run)).collect();
    let mut outcomes = Vec::new();
    for runs in runs.chunk_by(|a, b| a.job.cell == b.job.cell) {
        let treated = runs.iter().filter(|run| run.job.cell > 0);
        let pairs: Vec<_> = treated.filter_map(|run| Some((*controls.get(&run.job.seed)?, run))).collect();
        for species in plan.base().species.keys() {
            let figure = |measure: fn(&SpeciesMeasures) -> f64| {
                let of = |run: &Run| run.measures.species.get(species).map_or(0.0, measure);
                let (control, treated): (Vec<_>, Vec<_>) =
                    pairs.iter().map(|(control, run)| (of(control), of(run))).unzip();
                Figure {
                    level: Estimate::mean_count(&runs.iter().map(of).collect::<Vec<_>>()),
                    difference: (!pairs.is_empty()).then(|| Estimate::paired_difference(&control, &treated)),
                }
            };
            let own = runs.iter().filter_map(|run| run.measures.species.get(species));
            let losses = own.filter(|own| own.extinct_tick.is_some() || own.last == 0).count();
            outcomes.push(Outcome {
                treatment: plan.label(runs[0].job.cell),
                species: species.clone(),
                runs: runs.len(),
                pairs: pairs.len(),
                mean: figure(|own| own.mean.unwrap_or_default()),
                end: figure(|own| own.last.into()),
                extinction: Estimate::share(losses, runs.len()),
            });
        }
    }
    outcomes
}

impl Plan {
    pub fn is_a_comparison(&self) -> bool {
        !self.extras.treatments.is_empty()
    }

    /// `None` for the control, and in a plain sweep.
    pub(crate) fn treatment(&self, cell: usize) -> Option<&Treatment> {
        self.extras.treatments.get(cell.checked_sub(1)?)
    }

    pub(super) fn check_treatments(&self) -> Result<(), LabError> {
        if self.is_a_comparison() && (self.values(0).next().is_some() || !self.stop_rules().is_empty()) {
            return Err(refused(
                "a comparison varies only its treatments, and runs each for its full length",
            ));
        }
        let mut taken = BTreeSet::new();
        for Treatment { name, .. } in &self.extras.treatments {
            if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
                return Err(refused(format!(
                    "a treatment needs a name of 1 to {LONGEST_NAME} printable characters"
                )));
            } else if name == CONTROL {
                return Err(refused(format!("`{CONTROL}` is always run, so a treatment needs another name")));
            } else if !taken.insert(name) {
                return Err(refused(format!("two treatments are called `{name}`")));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sweep::{Extras, Request, execute};
    use weald_sim::{Schedule, Settings};

    const COMPARISONS: u64 = 200;
    const SEEDS_EACH: u64 = 5;

    /// The share of many separate comparisons that find a clear difference in the deer, and the share of pairs that differ.
    fn alarms(action: &str, comparisons: u64) -> (f64, f64) {
        let mut world = Settings::built_in("forest@1").unwrap();
        (world.map.size, world.climate.month_seconds) = (24, 10);
        let ticks = 4 * world.tempo().ticks_per_month();
        let request = Request {
            world: String::new(),
            changes: Vec::new(),
            brain: None,
            axes: Vec::new(),
            ticks,
            settling_ticks: 0,
        };
        let file = ScheduleFile {
            path: String::new(),
            schedule: Schedule::from_toml(&format!("[[schedule]]\n{action}")).unwrap(),
        };
        let extras =
            Extras { treatments: vec![Treatment { name: "other".to_owned(), file }], ..Extras::default() };
        let plan =
            Plan::with_extras(world, request, extras, (0..comparisons * SEEDS_EACH).collect()).unwrap();
        let runs = execute(&plan, &plan.jobs(None), None, 0, |_| {}).unwrap();
        let deer_difference = |seeds: u64, nth: u64| {
            let own: Vec<_> = runs.iter().filter(|run| run.job.seed / seeds == nth).cloned().collect();
            compare(&plan, &own)[2].mean.difference.unwrap()
        };
        let clear = (0..comparisons).filter(|&nth| deer_difference(SEEDS_EACH, nth).is_clear()).count();
        let differing = (0..comparisons).filter(|&seed| deer_difference(1, seed).value != 0.0).count();
        (clear as f64 / comparisons as f64, differing as f64 / comparisons as f64)
    }

    #[test]
    fn a_change_of_luck_alone_is_called_clear_about_one_time_in_twenty() {
        let (false_alarms, differing) = alarms("new_luck = 1", COMPARISONS);
        assert!(differing > 0.6, "new luck changed only {differing} of the runs");
        // A true rate of 5% gives from 3 to 19 in 200 more than 99 times in 100.
        assert!((0.015..=0.095).contains(&false_alarms), "{false_alarms}");
        assert!(alarms("cull = { species = 'deer', share = 0.7 }", 10).0 >= 0.9, "a real effect was missed");
    }
}
