//! Two minds share one world, and the one whose carriers leave more grandchildren wins.

mod bout;
#[cfg(test)]
mod tests;

use crate::error::{refused, species_named, unless_stopped};
use crate::{Estimate, LabError};
use bout::Entrants;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use weald_sim::brain::{Brain, Genes, Lineage};
use weald_sim::{Settings, SpeciesId, World};

/// Begin with [`Request::new`], and change what matters.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request {
    pub species: String,
    pub seeds: BTreeSet<u64>,
    /// The world runs this long before half of the species changes its mind.
    pub settling_ticks: u64,
    /// Grandchildren are then counted for this long.
    pub ticks: u64,
    /// With 0 there is one for each core.
    pub threads: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The females that took part on each side, over all seeds.
    pub mothers: u64,
    /// The grandchildren of the challengers, and then of the residents.
    pub grandchildren: [u64; 2],
    /// The first over the second, with an interval over the seeds. `None` if the residents left none.
    pub ratio: Option<Estimate>,
}

/// How one kind of descendant did against its ancestors.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Descendants {
    /// The means over the seeds on which the species lasted.
    pub generations: f32,
    pub genes: Genes,
    pub score: Score,
}

impl Request {
    pub fn new(species: &str, seeds: BTreeSet<u64>, ticks: u64) -> Self {
        Self { species: species.to_owned(), seeds, settling_ticks: 0, ticks, threads: 0 }
    }

    fn check(&self, world: &Settings) -> Result<SpeciesId, LabError> {
        world.check().map_err(refused)?;
        if world.tiers.is_some() {
            return Err(refused("a contest follows families, so it needs a world without `tiers`"));
        }
        if self.seeds.is_empty() || self.ticks == 0 {
            return Err(refused("there must be a seed to run, and some time to count grandchildren in"));
        }
        species_named(world, &self.species)
    }
}

/// A brain against the species' own controller. `finished` is told how many seeds there are, each time that one ends.
pub fn challenge(
    world: &Settings,
    challenger: &Brain,
    request: &Request,
    stop: &AtomicBool,
    finished: impl Fn(usize) + Sync,
) -> Result<Score, LabError> {
    let entrants = Entrants { species: request.check(world)?, brain: challenger, genes: &[Genes::default()] };
    let bouts = on_each_seed(&request.seeds, request.threads, finished, |seed| {
        entrants.meet(&run(world, seed, request.settling_ticks, stop)?, request.ticks, stop)
    })?;
    Ok(bout::score(&bouts))
}

/// The species evolves for `ticks`, and its survivors then meet their ancestors in a fresh world. The second result
/// is the control, in which the young mutate as much but inherit nothing.
pub fn against_ancestors(
    world: &Settings,
    ticks: u64,
    request: &Request,
    stop: &AtomicBool,
    finished: impl Fn(usize) + Sync,
) -> Result<[Descendants; 2], LabError> {
    let (species, name) = (request.check(world)?, &request.species);
    let kind = &world.species[name];
    if kind.evolution.is_none() || kind.mind.controller != "neural" {
        return Err(refused(format!(
            "to evolve, `{name}` needs an `evolution` table and the controller `neural`"
        )));
    }
    let with = |key: &str, value: &str| {
        let mut changed = world.clone();
        changed.set(&Settings::species_key(name, key), value).map(|()| changed).map_err(refused)
    };
    let (ancestral, brain) =
        (with("evolution", "false")?, world.brain.brain().ok_or(refused("there is no brain"))?);
    let worlds = [with("evolution.inherited", "true")?, with("evolution.inherited", "false")?];
    let results = on_each_seed(&request.seeds, request.threads, finished, |seed| {
        let arena = run(&ancestral, seed, request.settling_ticks, stop)?;
        let meet = |world: &Settings| -> Result<_, LabError> {
            let survivors = survivors(&run(world, seed, ticks, stop)?, species);
            let genes: Vec<Genes> = survivors.iter().map(|animal| animal.genes).collect();
            let bout =
                Entrants { species, brain: &brain, genes: &genes }.meet(&arena, request.ticks, stop)?;
            Ok((Lineage::pooled(&survivors), bout))
        };
        Ok([meet(&worlds[0])?, meet(&worlds[1])?])
    })?;
    Ok([0, 1].map(|side| {
        let (means, bouts): (Vec<_>, Vec<_>) = results.iter().map(|sides| sides[side]).unzip();
        let mean = Lineage::pooled(&means.into_iter().flatten().collect::<Vec<_>>());
        let (generations, genes) = mean.map(|mean| (mean.generation, mean.genes)).unwrap_or_default();
        Descendants { generations, genes, score: bout::score(&bouts) }
    }))
}

fn survivors(world: &World, species: SpeciesId) -> Vec<Lineage> {
    world
        .animals()
        .filter(|animal| animal.species == species)
        .filter_map(|animal| world.lineage(animal.id))
        .collect()
}

pub(crate) fn run(settings: &Settings, seed: u64, ticks: u64, stop: &AtomicBool) -> Result<World, LabError> {
    let mut world = World::new(settings.clone(), seed).map_err(refused)?;
    run_on(&mut world, ticks, stop).map(|()| world)
}

pub(crate) fn run_on(world: &mut World, ticks: u64, stop: &AtomicBool) -> Result<(), LabError> {
    (0..ticks).try_for_each(|_| {
        unless_stopped(stop)?;
        world.step();
        Ok(world.limit_passed().map_or(Ok(()), Err)?)
    })
}

pub(crate) fn on_each_seed<T: Send>(
    seeds: &BTreeSet<u64>,
    threads: usize,
    finished: impl Fn(usize) + Sync,
    work: impl Fn(u64) -> Result<T, LabError> + Sync,
) -> Result<Vec<T>, LabError> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(seeds.len())).build()?;
    let (seeds, work) =
        (Vec::from_iter(seeds), |&&seed: &&u64| work(seed).inspect(|_| finished(seeds.len())));
    pool.install(|| seeds.par_iter().with_max_len(1).map(work).collect())
}
