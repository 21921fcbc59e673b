//! A hunter gets its eye in for the prey that it last ate, in a species with a `search_image` table.

use super::plan::MealClaim;
use crate::state::{Carcass, Now, Population, Rulebook, Who};

/// An image goes when its table does, and so does one of a species that is no longer hunted.
pub(crate) fn fit_to_settings(book: &Rulebook, populations: &mut [Population]) {
    for (population, kind) in populations.iter_mut().zip(&book.kinds) {
        for index in 0..population.len() {
            population.animals[index]
                .search_image
                .take_if(|prey| kind.search_image.is_none() || !kind.prey.contains(prey));
        }
    }
}

pub(crate) fn learn(
    now: &Now,
    meals: &[(Who, MealClaim)],
    carcasses: &[Carcass],
    populations: &mut [Population],
) {
    for &(who, claim) in meals {
        let (kind, MealClaim::Swallow { carcass }) = (&now.book.kinds[who.species], claim) else { continue };
        if kind.search_image.is_some() && kind.prey.contains(&carcasses[carcass].species) {
            populations[who].search_image = Some(carcasses[carcass].species);
        }
    }
}
