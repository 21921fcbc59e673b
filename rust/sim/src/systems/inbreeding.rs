//! The pedigree and the cost of mating with relatives, in a species with an `inbreeding` table.

use super::death::Deaths;
use crate::state::{Ailment, Ancestor, Animal, Now, Pedigree, Population, Rulebook, Who};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::BEAT;
use crate::units::{Event, EventKind};

const DEFECT: Purpose = Purpose::named("defect");

/// A pedigree goes when its table does.
pub(crate) fn fit_to_settings(book: &Rulebook, populations: &mut [Population]) {
    for (population, _) in
        populations.iter_mut().zip(&book.kinds).filter(|(_, kind)| kind.inbreeding.is_none())
    {
        population.pedigree = Pedigree::default();
        (0..population.len()).for_each(|index| population.animals[index].inbreeding = 0.0);
    }
}

/// A father enters the pedigree when he mates, since he may not live to the birth.
pub(crate) fn record_sires(now: &Now, courtships: &[(Who, usize)], populations: &mut [Population]) {
    for &(mother, father) in courtships {
        if now.book.kinds[mother.species].inbreeding.is_some() && populations[mother].pregnancy.is_some() {
            enrol(&mut populations[mother.species], father);
        }
    }
}

/// Each newborn of this tick is as inbred as its parents are related.
pub(crate) fn record_births(now: &Now, events: &[Event], populations: &mut [Population]) {
    let mut last_litter = None;
    for event in events.iter().filter(|event| now.book.kinds[usize::from(event.species)].inbreeding.is_some())
    {
        let EventKind::Birth { mother } = event.kind else { continue };
        let population = &mut populations[usize::from(event.species)];
        let Some(newborn) = population.find(event.id) else { continue };
        let Some(father) = population.animals[newborn].father else { continue };
        for parent in [mother, father].map(|id| population.find(id)).into_iter().flatten() {
            enrol(population, parent);
        }
        let sibling = last_litter.filter(|&(known, _)| known == mother);
        let (_, kinship) = sibling.unwrap_or_else(|| (mother, population.pedigree.kinship(mother, father)));
        (population.animals[newborn].inbreeding, last_litter) = (kinship, Some((mother, kinship)));
    }
}

/// The risk is spread evenly over the months of growing up.
pub(crate) fn take_toll(
    now: &Now,
    a_month_older: &[Who],
    populations: &mut [Population],
    deaths: &mut Deaths,
) {
    for &who in a_month_older {
        let kind = &now.book.kinds[who.species];
        let Some(rules) = &kind.inbreeding else { continue };
        let (animal, months) = (&populations[who], kind.life.grown_months.ceil());
        let risk = -libm::expm1f(-rules.lethal_equivalents * animal.inbreeding / months);
        let id = populations[who.species].ids[who.index];
        if animal.age_months(kind, now.tick) < months + 0.5 && now.dice(DEFECT, id).chance(risk) {
            deaths.add_ailing(populations, who, Ailment::Inbreeding);
        }
    }
}

/// Once a year, so that a pedigree does not grow for ever.
pub(crate) fn forget_distant_ancestors(now: &Now, populations: &mut [Population]) {
    if now.tick % now.tempo.year() >= BEAT {
        return;
    }
    for population in populations {
        let Some(rules) = &now.kind_of(population).inbreeding else { continue };
        let kin =
            |animal: &Animal| [animal.mother, animal.father, animal.pregnancy.and_then(|young| young.father)];
        let parents = population.animals.iter().flat_map(kin).flatten();
        population.pedigree.prune(population.ids.iter().copied().chain(parents), rules.generations);
    }
}

fn enrol(population: &mut Population, index: usize) {
    let Animal { mother, father, inbreeding, .. } = population.animals[index];
    // A damaged save could name a parent that is younger than its child.
    let id = population.ids[index];
    let [mother, father] = [mother, father].map(|parent| parent.filter(|&parent| parent < id));
    population.pedigree.enrol(Ancestor { id, mother, father, inbreeding });
}
