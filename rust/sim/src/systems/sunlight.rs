//! The world's one inflow of energy, shaped by the season and the year's weather.

use crate::state::{Drought, Now, Pasture, Weather};
use crate::units::chance::{Chance, Purpose, rotation};
use crate::units::energy::energy;
use crate::units::time::{BEAT, Tick};

const WEATHER: Purpose = Purpose::named("weather");
/// Growth peaks in the middle of July.
const PEAK_OF_YEAR: f32 = 6.5 / 12.0;
/// A year's weather sets in with the spring.
const WEATHER_MONTH: u32 = 3;

/// Gives this moment's plant growth as a multiple of the mean.
pub(crate) fn shine(now: &Now, weather: &mut Weather, pasture: &mut Pasture) -> f32 {
    let (settings, climate) = (&now.book.settings, &now.book.settings.climate);
    let drought = lift_drought(weather);
    if now.tempo.since_month_began(now.tick, WEATHER_MONTH) < BEAT {
        let mut dice = now.dice(WEATHER, 0);
        if !dice.chance(climate.weather_persistence) {
            // Spells are more often clearly good or bad than middling.
            let draw = dice.between(-1.0, 1.0);
            weather.spell = 1.0 + climate.weather * draw.abs().sqrt().copysign(draw);
        }
        weather.growth += (weather.spell - weather.growth).clamp(-climate.weather_step, climate.weather_step);
    }
    if let Some(Drought { ends, severity, .. }) = drought.filter(|drought| now.tick < drought.ends) {
        bring_drought(ends, severity, weather);
    }
    let season = 1.0 + climate.seasons * rotation(360.0 * (now.calendar.year_phase - PEAK_OF_YEAR)).x;
    pasture.shine(energy(settings.grass.growth * season * weather.growth) * BEAT / now.tempo.month());
    season * weather.growth
}

/// It takes the place of any that is under way. The year's own weather goes on beneath it.
pub(crate) fn bring_drought(ends: Tick, severity: f32, weather: &mut Weather) {
    lift_drought(weather);
    weather.drought = Some(Drought { ends, severity, usual_growth: weather.growth });
    weather.growth *= 1.0 - severity;
}

fn lift_drought(weather: &mut Weather) -> Option<Drought> {
    weather.drought.take().inspect(|drought| weather.growth = drought.usual_growth)
}
