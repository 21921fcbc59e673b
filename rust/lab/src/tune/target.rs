//! Counts that a search is to come near, and how far a run is from them.

use crate::counts::Counts;
use crate::error::{LabError, refused};
use serde_json::{Value, json};
use weald_sim::{SpeciesId, Tempo, World};

/// In order of tick.
pub(super) struct Target(Vec<Aim>);

struct Aim {
    tick: u64,
    species: SpeciesId,
    heads: f64,
    /// Each species weighs the same, however often it was counted.
    weight: f64,
}

impl Target {
    /// It has the counts that fall within a run of so many ticks.
    pub fn new(counts: &Counts, tempo: Tempo, ticks: u64) -> Result<Self, LabError> {
        let dated = counts.all.iter().map(|count| (tempo.ticks_in_years(count.years), count));
        let within: Vec<_> = dated.filter(|&(tick, _)| tick <= ticks).collect();
        if within.iter().all(|&(tick, _)| tick == 0) {
            return Err(refused("the target has no count between the founding and the end of a run"));
        }
        let mut times_counted = [0.0; SpeciesId::MAX as usize + 1];
        within.iter().for_each(|(_, count)| times_counted[usize::from(count.species)] += 1.0);
        let kinds = times_counted.iter().filter(|&&times| times > 0.0).count() as f64;
        let aims = within.into_iter().map(|(tick, count)| {
            let weight = 1.0 / (kinds * times_counted[usize::from(count.species)]);
            Aim { tick, species: count.species, heads: count.heads, weight }
        });
        Ok(Self(aims.collect()))
    }

    /// What this tick adds to the square of a run's misfit. One is added to each count, so that none has a logarithm too.
    pub fn miss(&self, world: &World) -> f64 {
        let due = self.0[self.0.partition_point(|aim| aim.tick < world.tick())..].iter();
        let miss = |aim: &Aim| ((f64::from(world.head_count(aim.species)) + 1.0) / (aim.heads + 1.0)).ln();
        due.take_while(|aim| aim.tick == world.tick()).map(|aim| aim.weight * miss(aim).powi(2)).sum()
    }

    /// For a folder to tell whether it holds a search for this target.
    pub fn fingerprint(&self) -> Value {
        let aims: String =
            self.0.iter().map(|aim| format!("{} {} {};", aim.tick, aim.species, aim.heads)).collect();
        json!(format!("{:016x}", xxhash_rust::xxh3::xxh3_64(aims.as_bytes())))
    }
}
