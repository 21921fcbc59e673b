//! The young inherit a few genes of their parents' brains, in a species with an `evolution` table. No rule judges a gene.

use crate::network::{Genes, genes};
use crate::state::{Genome, Now, Population, Rulebook, Who};
use crate::units::chance::{Chance, Purpose};
use crate::units::{Event, EventKind};
use std::array::from_fn;

const INHERITANCE: Purpose = Purpose::named("inheritance");

/// Genes go when their table does.
pub(crate) fn fit_to_settings(book: &Rulebook, populations: &mut [Population]) {
    for (population, _) in
        populations.iter_mut().zip(&book.kinds).filter(|(_, kind)| kind.evolution.is_none())
    {
        (0..population.len()).for_each(|index| population.animals[index].genome = None);
    }
}

pub(crate) fn record_sires(now: &Now, courtships: &[(Who, usize)], populations: &mut [Population]) {
    for &(mother, father) in
        courtships.iter().filter(|(who, _)| now.book.kinds[who.species].evolution.is_some())
    {
        let population = &mut populations[mother.species];
        if population.animals[mother.index]
            .pregnancy
            .is_some_and(|young| young.father == Some(population.ids[father]))
        {
            let genome = Genome { sire: population.genome(father).genes, ..population.genome(mother.index) };
            population.animals[mother.index].genome = Some(Box::new(genome));
        }
    }
}

/// Each newborn of this tick takes each gene from one parent or the other, and then mutates.
pub(crate) fn pass_on(now: &Now, events: &[Event], populations: &mut [Population]) {
    for event in events {
        let (species, EventKind::Birth { mother }) = (usize::from(event.species), event.kind) else {
            continue;
        };
        let (Some(rules), population) = (&now.book.kinds[species].evolution, &mut populations[species])
        else {
            continue;
        };
        let Some((newborn, mother)) = population.find(event.id).zip(population.find(mother)) else {
            continue;
        };
        let (hers, dice) = (population.genome(mother), &mut now.dice(INHERITANCE, event.id));
        let drawn: Genes = from_fn(|gene| if dice.chance(0.5) { hers.genes[gene] } else { hers.sire[gene] });
        let inherited = if rules.inherited { drawn } else { Genes::default() };
        population.animals[newborn].genome = Some(Box::new(Genome {
            genes: genes::add(inherited, from_fn(|_| rules.mutation * dice.bell())),
            generation: hers.generation + 1,
            ..Genome::of_founder(hers.founder)
        }));
    }
}
