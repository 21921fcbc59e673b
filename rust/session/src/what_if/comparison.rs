//! How two branches differ, from their censuses.

use crate::history::{Branch, Record};
use weald_sim::{Census, SpeciesId, World};

/// Mean numbers that are nearer than this ratio count as alike.
const NOTABLE_RATIO: f64 = 1.05;

/// Two branches, from when they parted up to some tick.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The last tick that they have in common. `None` if they are given the same commands throughout.
    pub parted_at: Option<u64>,
    /// The monthly censuses since then that both have.
    pub months: usize,
    /// One for each species, the largest difference first.
    pub differences: Vec<Difference>,
}

/// One species on two branches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Difference {
    pub species: SpeciesId,
    /// The mean head counts over those months. Until there is one, the latest counts stand in.
    pub means: [f64; 2],
    /// The head counts at the latest census of each.
    pub latest: [u32; 2],
}

impl Comparison {
    /// `world` is of the same history, and says how far to look.
    pub fn new(branches: [Branch; 2], world: &World) -> Self {
        let parted_at = branches[0].parts_from(&branches[1]);
        let month = world.tempo().ticks_per_month();
        let until = world.tick().min(branches[0].end).min(branches[1].end);
        let is_shared = |tick: u64| branches.iter().all(|branch| branch.record.has(tick));
        let is_counted = |census: &&Census| {
            parted_at.is_some_and(|parted| (parted + 1..=until).contains(&census.tick))
                && census.tick.is_multiple_of(month)
                && is_shared(census.tick)
        };
        let counted = branches.map(|branch| branch.record.censuses().filter(is_counted).collect::<Vec<_>>());
        let latest = branches.map(|branch| latest_census(branch.record, until));
        let months = counted[0].len();
        let difference = |species: SpeciesId| {
            let count =
                |census: &Census| census.species.get(usize::from(species)).map_or(0, |kind| kind.count);
            let latest = latest.map(|census| census.map_or(0, count));
            let total = |side: &Vec<&Census>| side.iter().map(|census| f64::from(count(census))).sum::<f64>();
            let means = match months {
                0 => latest.map(f64::from),
                _ => counted.each_ref().map(|side| total(side) / months as f64),
            };
            Difference { species, means, latest }
        };
        let mut differences: Vec<_> =
            (0..=SpeciesId::MAX).take(world.settings().species.len()).map(difference).collect();
        differences.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
        Self { parted_at, months, differences }
    }
}

impl Difference {
    /// Whether it is worth telling: the species lives on only one branch, or its means are 5% apart.
    pub fn is_notable(&self) -> bool {
        self.ratio() >= NOTABLE_RATIO
    }

    /// At least 1. Half an animal is added to each mean, so that a handful cannot outweigh a herd.
    fn ratio(&self) -> f64 {
        let [first, second] = self.means.map(|mean| mean + 0.5);
        let lives_on_one = (self.latest[0] == 0) != (self.latest[1] == 0);
        if lives_on_one { f64::INFINITY } else { first.max(second) / first.min(second) }
    }
}

fn latest_census(record: &Record, until: u64) -> Option<&Census> {
    record.censuses().rfind(|census| census.tick <= until)
}
