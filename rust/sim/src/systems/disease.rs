//! An illness that passes between neighbours, in a species with a `disease` table.

use super::death::Deaths;
use crate::senses::Survey;
use crate::settings::Disease;
use crate::state::{Ailment, Health, Now, Population, Rulebook};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::{BEAT, Tick};

const CONTAGION: Purpose = Purpose::named("contagion");
const CRISIS: Purpose = Purpose::named("crisis");
const OUTBREAK: Purpose = Purpose::named("outbreak");
/// Contacts are counted once in this many beats.
const ROUND_BEATS: Tick = 10;

/// Illness and immunity go when their table does.
pub(crate) fn fit_to_settings(book: &Rulebook, populations: &mut [Population]) {
    for (population, _) in populations.iter_mut().zip(&book.kinds).filter(|(_, kind)| kind.disease.is_none())
    {
        (0..population.len()).for_each(|index| population.animals[index].health = Health::Susceptible);
    }
}

/// The ill expose their neighbours. At the end of its illness an animal dies or becomes immune.
pub(crate) fn spread(now: &Now, survey: &Survey, populations: &mut [Population], deaths: &mut Deaths) {
    if now.tick / BEAT % ROUND_BEATS != 0 {
        return;
    }
    for (species, kind) in now.book.kinds.iter().enumerate() {
        let Some(rules) = &kind.disease else { continue };
        for (index, contacts) in
            ill_neighbours(now, rules, survey, &populations[species]).into_iter().enumerate()
        {
            let population = &mut populations[species];
            let (animal, id) = (&population.animals[index], population.ids[index]);
            match animal.health {
                Health::Susceptible if contacts > 0 || rules.from_outside > 0.0 => {
                    let monthly = rules.spread * contacts as f32 + rules.from_outside;
                    let dice = &mut now.dice(CONTAGION, id);
                    if dice.rare_chance(-libm::expm1f(-monthly * now.tempo.in_months(ROUND_BEATS * BEAT))) {
                        population.animals[index].health = illness(now, rules, dice);
                    }
                }
                Health::Ill { until } if until <= now.tick => {
                    let is_frail = animal.is_young() || animal.is_old(kind, now.tick);
                    if now.dice(CRISIS, id).chance(if is_frail { rules.fatal_to_frail } else { rules.fatal })
                    {
                        let who = population.who(index);
                        deaths.add_ailing(populations, who, Ailment::Disease);
                    } else {
                        let until = now.tick + now.tempo.months(rules.immune_months);
                        population.animals[index].health = Health::Immune { until };
                    }
                }
                Health::Immune { until } if until <= now.tick => {
                    population.animals[index].health = Health::Susceptible
                }
                _ => {}
            }
        }
    }
}

/// Makes up to `count` animals ill, chosen by lot from those that can catch it.
pub(crate) fn infect(now: &Now, count: u32, population: &mut Population) {
    let Some(rules) = &now.kind_of(population).disease else { return };
    let susceptible =
        (0..population.len()).filter(|&index| population.animals[index].health == Health::Susceptible);
    let mut lots: Vec<_> =
        susceptible.map(|index| (now.dice(OUTBREAK, population.ids[index]).bits(), index)).collect();
    lots.sort_unstable();
    for &(_, index) in lots.iter().take(count as usize) {
        population.animals[index].health =
            illness(now, rules, &mut now.dice(CONTAGION, population.ids[index]));
    }
}

/// For each animal, how many of the ill are in contact with it.
fn ill_neighbours(now: &Now, rules: &Disease, survey: &Survey, population: &Population) -> Vec<u32> {
    let (grid, mut counts) =
        (&survey.species[usize::from(population.species)].grid, vec![0; population.len()]);
    for index in (0..population.len()).filter(|&index| population.animals[index].health.is_ill()) {
        grid.for_each_near(now.space, population.bodies.position(index), rules.contact, |near| {
            counts[near.index] += 1
        });
    }
    counts
}

fn illness(now: &Now, rules: &Disease, dice: &mut impl Chance) -> Health {
    Health::Ill { until: now.tick + now.tempo.months(rules.ill_months * dice.between(0.5, 1.5)) }
}
