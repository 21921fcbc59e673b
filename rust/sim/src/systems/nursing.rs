//! The unweaned take food and drink from their mother or, in a pack, from the best-fed adult near by.

use crate::state::{Individual, Now, Population, Who};
use crate::units::energy::{Energy, share};

/// They are fed when their hunger is under the first value, up to the second.
const NURSED: (f32, f32) = (0.4, 0.55);
const REACH: f32 = 3.0;
const MILK_KEPT: f32 = 0.9;

pub(crate) fn nurse(now: &Now, due: &[Who], populations: &mut [Population]) {
    for &who in due {
        if populations[who].dead || populations[who].is_weaned(&now.book.kinds[who.species], now.tick) {
            continue;
        }
        let population = &mut populations[who.species];
        population.animals[who.index].drank = now.tick;
        let Some((given, provider)) = offer_to(&Individual::new(now, population, who.index)) else {
            continue;
        };
        population.pay_upkeep(provider, now);
        population.animals[provider].reserve -= given;
        population.animals[who.index].reserve += share(given, MILK_KEPT);
        population.lost += i128::from(given - share(given, MILK_KEPT));
    }
}

/// What a hungry one gets, and the index of its provider.
fn offer_to(young: &Individual) -> Option<(Energy, usize)> {
    let &Individual { now, population, kind, animal, .. } = young;
    if animal.hunger(now.tick) >= NURSED.0 {
        return None;
    }
    let family = population.packs.get(animal.group).map_or(animal.mother.as_slice(), |pack| &pack.members);
    let (spare, provider) = (family.iter().filter_map(|&id| population.find(id)))
        .filter(|&index| !population.animals[index].is_young() && !population.animals[index].dead)
        .filter(|&index| young.toward(population.bodies.position(index)).length() <= REACH)
        .map(|index| (population.animals[index].spare(kind.breeding.gives_above, now.tick), index))
        .max()?;
    Some(((share(animal.sated, NURSED.1) - animal.reserve).clamp(0, spare), provider))
}
