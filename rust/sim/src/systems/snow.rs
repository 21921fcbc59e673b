//! Snow falls and melts, in a world with a `snow` table. It slows those who wade through it.

use crate::settings::Snow;
use crate::state::{Individual, Now, Rulebook, Snowpack};
use crate::units::chance::{Chance, Purpose};
use crate::units::time::{BEAT, Tick};

const SNOWFALL: Purpose = Purpose::named("snowfall");

pub(crate) fn fit_to_settings(book: &Rulebook, snow: &mut Snowpack) {
    if book.settings.snow.is_none() {
        *snow = Snowpack::NONE;
    }
}

/// Deeper snow also lies longer.
pub(crate) fn fall(now: &Now, snow: &mut Snowpack) {
    let Some(rules) = &now.book.settings.snow else { return };
    if since_first_snow(now, rules) < BEAT {
        // The second term keeps the mean of all winters near 1.
        let luck = rules.variation * now.dice(SNOWFALL, 0).bell() - rules.variation * rules.variation / 2.0;
        snow.severity = snow.ordered.take().unwrap_or(libm::expf(luck));
    }
    let monthly =
        if is_falling(now, rules) { rules.depth * snow.severity / rules.months } else { -rules.melt };
    snow.depth = (snow.depth + monthly * now.tempo.in_months(BEAT)).clamp(0.0, Snowpack::DEEPEST);
}

/// Sets the fall for the rest of this winter or, if no snow is falling, for the next.
pub(crate) fn order(now: &Now, severity: f32, snow: &mut Snowpack) {
    let Some(rules) = &now.book.settings.snow else { return };
    // The first beat of a winter, which draws its fall, is its tick 1.
    if is_falling(now, rules) && since_first_snow(now, rules) > 1 {
        snow.severity = severity;
    } else {
        snow.ordered = Some(severity);
    }
}

/// The share of its speed that the snow leaves an animal.
#[inline]
pub(super) fn going(me: &Individual) -> f32 {
    if me.now.snow == 0.0 || me.kind.speed.halved_by_snow == 0.0 {
        return 1.0;
    }
    let legs = me.kind.speed.halved_by_snow * me.animal.stature.sqrt();
    1.0 / (1.0 + me.now.snow_at(me.position) / legs)
}

fn since_first_snow(now: &Now, rules: &Snow) -> Tick {
    now.tempo.since_month_began(now.tick, rules.first_month)
}

fn is_falling(now: &Now, rules: &Snow) -> bool {
    since_first_snow(now, rules) < now.tempo.months(rules.months)
}
