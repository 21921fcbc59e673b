//! The cost of keeping warm, in a world with a `winter` table.

use crate::state::{Now, Population, Snowpack, Who};
use crate::units::energy::energy;
use crate::units::time::Tick;

/// In each month of winter an animal burns some of its reserve, so those that go in thin may not see spring.
pub(crate) fn chill(now: &Now, snow: &Snowpack, a_month_older: &[Who], populations: &mut [Population]) {
    let Some(winter) = &now.book.settings.winter else { return };
    if now.tempo.since_month_began(now.tick, winter.first_month)
        >= Tick::from(winter.months) * now.tempo.month()
    {
        return;
    }
    for &who in a_month_older {
        let (upkeep, animal) = (now.book.kinds[who.species].body.upkeep, &mut populations[who]);
        // Heat is lost through the skin, which shrinks more slowly than the appetite.
        let burnt = energy(upkeep * winter.cold * snow.severity * animal.stature.sqrt()).min(animal.reserve);
        animal.reserve -= burnt;
        populations[who.species].lost += i128::from(burnt);
    }
}
