//! The unweaned take food and drink from their mother or, in a pack, from the best-fed adult near by.

use crate::state::{Animal, Individual, Kind, Now, Population, Who};
use crate::units::energy::{Energy, share};
use crate::units::time::{Tick, seconds};

/// They are fed when their hunger is under the first value, up to the second.
const NURSED: (f32, f32) = (0.4, 0.55);
/// At a den they fill up while they can, since the adults are soon gone again.
const AT_A_DEN: (f32, f32) = (0.8, 1.0);
const REACH: f32 = 3.0;
const MILK_KEPT: f32 = 0.9;
/// A hungry one looks for a provider this often.
const BEGGING_SECONDS: f32 = 1.6;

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

/// How long one of the unweaned can go before it is hungry, or halfway to thirsty.
pub(super) fn ticks_until_needed(young: &Animal, kind: &Kind) -> Tick {
    let hungry_in = (young.reserve - share(young.sated, appetite(kind).0)) / young.upkeep.max(1);
    let thirsty_in =
        kind.drinking.as_ref().map_or(Tick::MAX, |drinking| kind.tempo.months(drinking.every_months) / 2);
    hungry_in.min(thirsty_in).max(seconds(BEGGING_SECONDS))
}

/// What a hungry one gets, and the index of its provider.
fn offer_to(young: &Individual) -> Option<(Energy, usize)> {
    let &Individual { now, population, kind, animal, .. } = young;
    if animal.hunger(now.tick) >= appetite(kind).0 {
        return None;
    }
    let family = population.packs.get(animal.group).map_or(animal.mother.as_slice(), |pack| &pack.members);
    let (spare, provider) = (family.iter().filter_map(|&id| population.find(id)))
        .filter(|&index| !population.animals[index].is_young() && !population.animals[index].dead)
        .filter(|&index| young.toward(population.bodies.position(index)).length() <= REACH)
        .map(|index| (population.animals[index].spare(kind.breeding.gives_above, now.tick), index))
        .max()?;
    Some(((share(animal.sated, appetite(kind).1) - animal.reserve).clamp(0, spare), provider))
}

fn appetite(kind: &Kind) -> (f32, f32) {
    if kind.den.is_some() { AT_A_DEN } else { NURSED }
}
