//! Whom the steps of life look at in a beat. Most animals have nothing due for seconds on end.

use super::nursing;
use crate::state::{Animal, Kind, Now, Population, Who, visits};
use crate::units::Activity;
use crate::units::time::{BEAT, Tick};

/// The most beats between two checkups, which is how late a change of settings or a gift of food can tell.
const LONGEST_WAIT: Tick = 100;

/// Lists the living whose turn it is, with their upkeep paid.
pub(crate) fn call(now: &Now, populations: &mut [Population], due: &mut Vec<Who>) {
    due.clear();
    for population in &mut *populations {
        due.extend(population.check_in.few_due().map(|index| population.who(index)));
        population.check_in.count_down();
    }
    visits::for_each(
        due,
        |&who| who,
        populations,
        |who, populations| populations[who.species].pay_upkeep(who.index, now),
    );
    due.retain(|&who| {
        // The coarse model lives a distant animal's life for it.
        let is_distant = populations[who].activity == Activity::Distant;
        if is_distant {
            populations[who.species].check_in[who.index] = LONGEST_WAIT as u8;
        }
        !is_distant && !populations[who].dead
    });
}

/// Each is next seen on the first beat at which anything could be due.
pub(crate) fn book_the_next(now: &Now, due: &[Who], populations: &mut [Population]) {
    for &who in due {
        let ticks = ticks_until_due(&populations[who], &now.book.kinds[who.species], now.tick);
        populations[who.species].check_in[who.index] = ((ticks - 1) / BEAT).clamp(0, LONGEST_WAIT) as u8;
    }
}

fn ticks_until_due(animal: &Animal, kind: &Kind, now: Tick) -> Tick {
    let fastest_burn = (animal.upkeep as f32 * kind.body.running_cost).max(1.0);
    let dates = [
        Some(animal.next_month),
        Some(now + (animal.reserve as f32 / fastest_burn) as Tick),
        animal.wound.map(|wound| wound.ends),
        animal.pregnancy.map(|pregnancy| pregnancy.due),
        kind.drinking.as_ref().map(|drinking| animal.drank + kind.tempo.months(drinking.fatal_months)),
        (!animal.is_weaned(kind, now)).then(|| now + nursing::ticks_until_needed(animal, kind)),
    ];
    dates.into_iter().flatten().min().unwrap_or(now) - now
}
