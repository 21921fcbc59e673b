//! Holds a world to the patterns of real hunters and prey, each beside its figure from the field.

mod histories;
mod patterns;
mod sample;
mod series;
#[cfg(test)]
mod tests;

pub use histories::History;
pub use patterns::Pattern;

use crate::LabError;
use crate::error::{refused, species_named};
use rayon::prelude::*;
use sample::{Sample, Treatment};
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use weald_sim::{Settings, SpeciesId};

/// Begin with [`Request::new`], and change what matters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    pub seeds: BTreeSet<u64>,
    /// Patterns are measured from `settling_ticks` to `ticks`.
    pub ticks: u64,
    pub settling_ticks: u64,
    /// The untouched world runs this long, if that is longer, to see whether both species last.
    pub lasting_ticks: u64,
    /// By default the first hunter that lives in packs, or else the first hunter, and the first of its prey.
    pub hunter: Option<String>,
    pub prey: Option<String>,
    /// With 0 there is one for each core.
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// A world may have no hunter, and then most patterns have no value.
    pub hunter: Option<String>,
    pub prey: String,
    pub patterns: Vec<Pattern>,
}

/// The two species whose patterns are measured.
#[derive(Clone, Copy, Debug)]
struct Pair {
    hunter: Option<SpeciesId>,
    prey: SpeciesId,
}

impl Request {
    pub fn new(seeds: BTreeSet<u64>, ticks: u64) -> Self {
        Self { seeds, ticks, settling_ticks: 0, lasting_ticks: 0, hunter: None, prey: None, threads: 0 }
    }
}

/// Runs each seed as it is, without the hunter, without weather, and with a yearly harvest of the hunter.
/// `finished` is told how many runs there are in all, each time that one ends.
pub fn validate(
    world: &Settings,
    request: &Request,
    stop: &AtomicBool,
    finished: impl Fn(usize) + Sync,
) -> Result<Report, LabError> {
    world.check().map_err(refused)?;
    if request.seeds.is_empty() || request.settling_ticks >= request.ticks {
        return Err(refused("there must be a seed to run, and some time left to measure after the settling"));
    }
    let pair = Pair::choose(world, request)?;
    let treatments = Treatment::ALL.into_iter().filter(|it| pair.hunter.is_some() || !it.needs_a_hunter());
    let jobs: Vec<_> = treatments.flat_map(|it| request.seeds.iter().map(move |&seed| (it, seed))).collect();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(request.threads.min(jobs.len())).build()?;
    let run = |&(treatment, seed): &(Treatment, u64)| {
        Sample::take(world, seed, treatment, pair, request, stop).inspect(|_| finished(jobs.len()))
    };
    let samples: Vec<Sample> =
        pool.install(|| jobs.par_iter().with_max_len(1).map(run).collect::<Result<_, _>>())?;
    let name = |species: SpeciesId| world.species.keys().nth(species.into()).cloned();
    let lasting_years = world.tempo().years(request.ticks.max(request.lasting_ticks));
    Ok(Report {
        hunter: pair.hunter.and_then(name),
        prey: name(pair.prey).unwrap_or_default(),
        patterns: patterns::judge(&samples, lasting_years),
    })
}

/// Turns the weather off, and gives every winter the same snow.
fn calm(world: &mut Settings) {
    world.climate.weather = 0.0;
    world.snow.iter_mut().for_each(|snow| snow.variation = 0.0);
}

impl Pair {
    fn choose(world: &Settings, request: &Request) -> Result<Self, LabError> {
        let all = || (0..=SpeciesId::MAX).zip(&world.species);
        let find = |name: &String| species_named(world, name);
        let asked_prey = request.prey.as_ref().map(find).transpose()?;
        let prey_of = |species: &weald_sim::settings::Species| {
            let names =
                species.hunting.iter().flat_map(|hunting| hunting.prey.iter().chain(&hunting.young_prey));
            names.filter_map(|name| find(name).ok()).find(|&id| asked_prey.is_none_or(|asked| asked == id))
        };
        if let Some(name) = &request.hunter {
            let (hunter, species) = (find(name)?, &world.species[name]);
            let victim = request.prey.as_ref().map_or("anything".to_owned(), |prey| format!("`{prey}`"));
            let prey = prey_of(species).ok_or_else(|| refused(format!("`{name}` does not hunt {victim}")))?;
            return Ok(Self { hunter: Some(hunter), prey });
        }
        let hunters =
            all().filter_map(|(id, (_, species))| Some((species.pack.is_none(), id, prey_of(species)?)));
        Ok(match hunters.min() {
            Some((_, hunter, prey)) => Self { hunter: Some(hunter), prey },
            None => Self { hunter: None, prey: asked_prey.unwrap_or(0) },
        })
    }
}
