//! Gives a brain the genes that evolve when animals live by it, as far as it still solves the scenarios with them.

use super::Grades;
use super::exam::grade;
use super::layouts::Split;
use crate::contest::{on_each_seed, run, run_on};
use crate::error::{LabError, refused, species_named};
use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;
use weald_sim::Settings;
use weald_sim::brain::{Brain, GENES, Genes, Lineage};

const EVOLUTION: &str = "{ mutation = 0.12, inherited = true }";
/// Genes are averaged over this many moments in the second half of each run, since they also drift.
const SAMPLES: u64 = 8;
/// Layouts of each scenario on which genes are tried.
const LAYOUTS: u32 = 3;
/// The share of those layouts that one set of genes may cost.
const TOLERATED: f64 = 0.004;
/// The parts of a gene that are tried in turn, before it is given up.
const PARTS: [f32; 3] = [1.0, 0.6, 0.3];

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bred {
    pub brain: Brain,
    /// Each species that evolved, the genes that it came to, and those that the brain keeps of them.
    pub species: Vec<(String, Genes, Genes)>,
    /// On the test layouts, which play no part in any choice.
    pub grades: Grades,
}

/// The world's first species without prey, and its first with, each evolve on every seed for `ticks` from the world's
/// brain, while the other species keep the written controller.
pub fn breed(
    world: &Settings,
    (seeds, ticks): (&BTreeSet<u64>, u64),
    threads: usize,
    stop: &AtomicBool,
    finished: impl Fn(usize) + Sync,
) -> Result<Bred, LabError> {
    let brain = world.brain.brain().filter(Brain::is_ungated).ok_or_else(|| {
        refused("only a brain with ungated senses has genes; give one from `weald train`, or set `brain` to \"ungated\"")
    })?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build()?;
    let hunts = |name: &&String| {
        world.species[*name]
            .hunting
            .as_ref()
            .is_some_and(|it| !it.prey.is_empty() || !it.young_prey.is_empty())
    };
    let bred = [false, true].map(|is_hunter| world.species.keys().find(|name| hunts(name) == is_hunter));
    let (mut kept, mut species) = ([false, true].map(|is_hunter| brain.genes(is_hunter)), Vec::new());
    for (role, name) in bred.into_iter().enumerate().filter_map(|(role, name)| Some((role, name?))) {
        let runs = bred.iter().flatten().count();
        let changes = evolve(world, name, (seeds, ticks), threads, stop, |seeds| finished(runs * seeds))?;
        let evolved = std::array::from_fn(|gene| (kept[role][gene] + changes[gene]).clamp(-2.0, 2.0));
        kept[role] = pool.install(|| harmless_part(&brain, kept, role, evolved, stop))?;
        species.push((name.clone(), evolved, kept[role]));
    }
    let brain = brain.with_genes(kept).map_err(refused)?;
    let layouts = Split::Test.layouts(&[], super::stages::TEST_LAYOUTS, 0).map_err(refused)?;
    let grades = pool.install(|| grade(&layouts, std::slice::from_ref(&brain), stop))?.remove(0);
    Ok(Bred { brain, species, grades })
}

/// How the species' genes have changed, on average.
fn evolve(
    world: &Settings,
    name: &str,
    (seeds, ticks): (&BTreeSet<u64>, u64),
    threads: usize,
    stop: &AtomicBool,
    finished: impl Fn(usize) + Sync,
) -> Result<Genes, LabError> {
    let (mut world, species) = (world.clone(), species_named(world, name)?);
    for (other, kind) in &mut world.species {
        kind.mind.controller = if other == name { "neural" } else { "rules" }.to_owned();
    }
    if world.species[name].evolution.is_none() {
        world.set(&Settings::species_key(name, "evolution"), EVOLUTION).map_err(refused)?;
    }
    let lines = on_each_seed(seeds, threads, finished, |seed| {
        let (mut world, mut lines) = (run(&world, seed, ticks / 2, stop)?, Vec::new());
        for _ in 0..SAMPLES {
            run_on(&mut world, ticks / 2 / SAMPLES, stop)?;
            lines.extend(world.lineages(species));
        }
        Ok(lines)
    })?;
    let mean = Lineage::pooled(&lines.concat());
    mean.map(|mean| mean.genes).ok_or_else(|| refused(format!("`{name}` died out on every seed")))
}

/// Moves each of one role's genes toward its evolved value, as far as the validation layouts allow.
fn harmless_part(
    brain: &Brain,
    mut genes: [Genes; 2],
    role: usize,
    evolved: Genes,
    stop: &AtomicBool,
) -> Result<Genes, LabError> {
    let mut layouts = Split::Validation.layouts(&[], LAYOUTS, 0).map_err(refused)?;
    layouts.retain(|layout| layout.is_of_a_hunter() == (role == 1));
    let solved = |genes: [Genes; 2]| {
        let brain = brain.clone().with_genes(genes).map_err(refused)?;
        grade(&layouts, &[brain], stop).map(|grades| grades[0].all.share())
    };
    let least = solved(genes)? - TOLERATED;
    for gene in 0..GENES.len() {
        for part in PARTS {
            let mut tried = genes;
            tried[role][gene] += part * (evolved[gene] - genes[role][gene]);
            if solved(tried)? >= least {
                genes = tried;
                break;
            }
        }
    }
    Ok(genes[role])
}
