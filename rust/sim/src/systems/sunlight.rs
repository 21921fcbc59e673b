//! The world's one inflow of energy, shaped by the season and the year's weather.

use crate::state::{Now, Pasture, Weather};
use crate::units::chance::{Chance, Purpose, rotation};
use crate::units::energy::energy;
use crate::units::time::BEAT;

const WEATHER: Purpose = Purpose::named("weather");
/// Growth peaks in the middle of July.
const PEAK_OF_YEAR: f32 = 6.5 / 12.0;
/// A year's weather sets in with the spring.
const WEATHER_MONTH: u32 = 3;

/// Gives this moment's plant growth as a multiple of the mean.
pub(crate) fn shine(now: &Now, weather: &mut Weather, pasture: &mut Pasture) -> f32 {
    let (settings, climate) = (&now.book.settings, &now.book.settings.climate);
    if now.tempo.since_month_began(now.tick, WEATHER_MONTH) < BEAT {
        let mut dice = now.dice(WEATHER, 0);
        if !dice.chance(climate.weather_persistence) {
            // Spells are more often clearly good or bad than middling.
            let draw = dice.between(-1.0, 1.0);
            weather.spell = 1.0 + climate.weather * draw.abs().sqrt().copysign(draw);
        }
        weather.growth += (weather.spell - weather.growth).clamp(-climate.weather_step, climate.weather_step);
    }
    let season = 1.0 + climate.seasons * rotation(360.0 * (now.calendar.year_phase - PEAK_OF_YEAR)).x;
    pasture.shine(energy(settings.grass.growth * season * weather.growth) * BEAT / now.tempo.month());
    season * weather.growth
}
