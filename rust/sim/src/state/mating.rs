//! Who may mate, and when. Senses and rules both ask.

use super::{Kind, Population};
use crate::units::Sex;
use crate::units::time::Tick;

/// Whether it is a female in season that may breed.
#[inline]
pub(crate) fn wants_a_sire(population: &Population, species: &Kind, index: usize, now: Tick) -> bool {
    let animal = &population.animals[index];
    is_time_to_mate(species, animal.mated, now) && may_breed(population, species, index, now)
}

/// Whether it is the season, and a part of it that began after the last mating.
pub(crate) fn is_time_to_mate(species: &Kind, mated: Tick, now: Tick) -> bool {
    let rules = &species.breeding;
    let (since, season) =
        (species.tempo.since_month_began(now, rules.first_month), species.tempo.months(rules.season_months));
    let matings = Tick::from(rules.matings);
    since < season && mated < now - since * matings % season / matings
}

/// Whether a female's age, state and place in her pack let her breed.
pub(crate) fn may_breed(population: &Population, species: &Kind, index: usize, now: Tick) -> bool {
    let animal = &population.animals[index];
    let pack_allows = || match (&species.pack, population.packs.get(animal.group)) {
        (Some(rules), Some(pack)) => {
            (pack.settled || !rules.needs_territory)
                && (!rules.one_pair || pack.is_in_pair(population.ids[index]))
        }
        _ => true,
    };
    animal.sex == Sex::Female && animal.pregnancy.is_none() && animal.is_mature(species, now) && pack_allows()
}

pub(crate) fn are_a_match(
    population: &Population,
    species: &Kind,
    first: usize,
    second: usize,
    now: Tick,
) -> bool {
    let (a, b) = (&population.animals[first], &population.animals[second]);
    a.sex != b.sex
        && a.is_mature(species, now)
        && b.is_mature(species, now)
        && (species.breeding.kin_may_mate || !population.are_kin(first, second))
}
