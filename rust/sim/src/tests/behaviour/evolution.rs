//! Ungated senses, genes, and their inheritance.

use super::stage::Stage;
use crate::brain::{Brain, GENES, Genes, Lineage};
use crate::fixtures::{run, set};
use crate::settings::BrainText;
use crate::*;

pub const EVOLUTION: &str = "deer.evolution={ mutation = 0.1, inherited = true }";

/// The setting for the bred brain's network with only one gene.
fn with_gene(name: &str, value: f32) -> String {
    let genes: Genes = GENES.map(|gene| if gene == name { value } else { 0.0 });
    format!("brain={}", BrainText::from(&Brain::bred().with_genes([genes; 2]).unwrap()))
}

fn evolving(inherited: bool) -> World {
    let file = format!(
        "brain = 'ungated'\nmap.size = 32\nspecies.wolf.founders = 0\n[species.deer]\nmind.controller = 'neural'\n\
         evolution = {{ mutation = 0.05, inherited = {inherited} }}"
    );
    World::new(Settings::from_toml(&file).unwrap(), 1).unwrap()
}

#[test]
fn only_a_brain_with_ungated_senses_can_drink_before_it_is_thirsty() {
    let drinks = |brain: &str, gene: f32| {
        let mut stage =
            Stage::planet(&["deer.mind.controller=neural", EVOLUTION, "map.pools=[[16, 10, 2]]", brain]);
        let deer = stage.place("deer", 10.0, 10.0, |deer| deer.thirst = 0.3);
        let genes = GENES.map(|name| if name == "thirst" { gene } else { 0.0 });
        let genome = crate::state::Genome { genes, ..crate::state::Genome::of_founder(deer) };
        let species = usize::from(stage.species("deer"));
        stage.world.state.populations[species].animals[0].genome = Some(Box::new(genome));
        stage.until_it(deer, Activity::Drink, 300).is_some()
    };
    assert!(drinks("brain=ungated", 1.5));
    assert!(!drinks("brain=ungated", 0.0) && !drinks("brain=built-in", 1.5));
}

#[test]
fn a_choosy_wolf_leaves_a_fit_deer_alone_and_hunts_a_fawn() {
    let chases = |choosiness: f32, age_months: f32| {
        let brain = with_gene("choosiness", choosiness);
        let mut stage = Stage::planet(&["wolf.mind.controller=neural", "deer.mind.controller=still", &brain]);
        stage.place("deer", 18.0, 10.0, |deer| deer.age_months = Some(age_months));
        let wolf = stage.place("wolf", 10.0, 10.0, |wolf| wolf.hunger = 0.6);
        stage.until_it(wolf, Activity::Chase, 200).is_some()
    };
    assert_eq!([chases(0.0, 40.0), chases(1.8, 40.0), chases(1.8, 6.0)], [true, false, true]);
}

#[test]
fn the_young_take_each_gene_from_a_parent_and_their_line_from_their_mother() {
    let mut world = evolving(true);
    run(&mut world, 3 * TICKS_PER_YEAR);
    world.command(set("species.deer.evolution.mutation", "0")).unwrap();
    let mut from_each = [0; 2];
    for _ in 0..2 * TICKS_PER_YEAR {
        for event in world.step().to_vec().iter().filter(|event| event.kind.name() == "birth") {
            let vitals = world.vitals(event.id).unwrap();
            let [Some(mother), Some(father)] = [vitals.mother, vitals.father].map(|id| world.lineage(id?))
            else {
                continue;
            };
            let young = world.lineage(event.id).unwrap();
            assert_eq!((young.founder, young.generation), (mother.founder, mother.generation + 1.0));
            for gene in (0..GENES.len()).filter(|&gene| mother.genes[gene] != father.genes[gene]) {
                let parent =
                    [mother, father].iter().position(|parent| parent.genes[gene] == young.genes[gene]);
                from_each[parent.expect("it has a gene of neither parent")] += 1;
            }
        }
    }
    assert!(from_each.iter().all(|&count| count > 20), "{from_each:?}");
}

#[test]
fn without_inheritance_no_gene_is_further_than_one_mutation_from_the_brains() {
    let furthest = |inherited| {
        let mut world = evolving(inherited);
        run(&mut world, 10 * TICKS_PER_YEAR);
        let lines = world.lineages(0);
        assert!(lines.is_sorted_by(|a, b| a.living >= b.living));
        assert_eq!(Lineage::pooled(&lines).unwrap().living, world.head_count(0));
        let genes = world.animals().flat_map(|deer| world.lineage(deer.id).unwrap().genes);
        genes.map(f32::abs).fold(0.0, f32::max)
    };
    // A mutation is at most three of its standard deviations.
    assert!((0.05..=0.15).contains(&furthest(false)) && furthest(true) > 0.2);
}

#[test]
fn genes_survive_a_save_and_go_with_their_table() {
    let mut world = evolving(true);
    run(&mut world, 2 * TICKS_PER_YEAR);
    let mut loaded = World::load(&world.save()).unwrap();
    assert_eq!(run(&mut loaded, TICKS_PER_YEAR), run(&mut world, TICKS_PER_YEAR));
    assert!(loaded.hash() == world.hash() && loaded.lineages(0)[0].generation > 0.0);

    world.command(set("species.deer.evolution", "false")).unwrap();
    world.step();
    assert!(
        world.lineages(0).is_empty()
            && world.state.populations[0].animals.iter().all(|it| it.genome.is_none())
    );
}
