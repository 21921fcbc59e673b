//! Growing up and growing old, once a month on the day of each animal's birth.

use super::death::Deaths;
use crate::settings::Life;
use crate::state::{Now, Population, Who};
use crate::units::Cause;
use crate::units::chance::{Chance, Purpose};

const OLD_AGE: Purpose = Purpose::named("old age");
/// The young grow only on what they can spare above this hunger.
const GROWS_ABOVE: f32 = 0.3;

/// `a_month_older` gets those that survive it, for the other monthly steps.
pub(crate) fn pass_month(
    now: &Now,
    due: &[Who],
    populations: &mut [Population],
    deaths: &mut Deaths,
    a_month_older: &mut Vec<Who>,
) {
    a_month_older.clear();
    for &who in due {
        if populations[who].dead || now.tick < populations[who].next_month {
            continue;
        }
        let (kind, population) = (&now.book.kinds[who.species], &mut populations[who.species]);
        let animal = &mut population.animals[who.index];
        animal.next_month += now.tempo.month();
        let wanted = animal.proper_flesh(kind, now.tick) - animal.flesh;
        let growth = wanted.clamp(0, animal.spare(GROWS_ABOVE, now.tick));
        animal.flesh += growth;
        animal.reserve -= growth;
        animal.fit_to_age(kind, now.tick);
        let (block, lane) = population.bodies.at_mut(who.index);
        block.young[lane] = animal.is_young();

        let months_old = animal.age_months(kind, now.tick) - kind.life.old_months;
        let mut dice = now.dice(OLD_AGE, population.ids[who.index]);
        if months_old >= 0.0 && dice.chance(old_age_risk(&kind.life, months_old)) {
            deaths.add(populations, who, Cause::OldAge, None);
        } else {
            a_month_older.push(who);
        }
    }
}

fn old_age_risk(life: &Life, months_old: f32) -> f32 {
    life.old_age_risk * libm::exp2f((months_old / life.risk_doubling_months).min(64.0))
}
