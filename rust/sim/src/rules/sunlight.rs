//! The world's one inflow of energy, shaped by the season and the year's weather.

use super::Turn;
use crate::Calendar;
use crate::energy::energy;
use crate::random::rotation;
use crate::time::{BEAT, MONTH, since_month_began};

/// Growth peaks in the middle of July.
const PEAK_OF_YEAR: f32 = 6.5 / 12.0;
/// A year's weather sets in with the spring.
const WEATHER_MONTH: u32 = 3;

/// Gives this moment's plant growth as a multiple of the mean.
pub(super) fn shine(turn: &mut Turn) -> f32 {
    let (settings, weather) = (&turn.book.settings, &mut turn.state.weather);
    let climate = &settings.climate;
    if since_month_began(turn.now, WEATHER_MONTH) < BEAT {
        if !weather.dice.chance(climate.weather_persistence) {
            // Spells are more often clearly good or bad than middling.
            let draw = weather.dice.between(-1.0, 1.0);
            weather.spell = 1.0 + climate.weather * draw.abs().sqrt().copysign(draw);
        }
        weather.growth += (weather.spell - weather.growth).clamp(-climate.weather_step, climate.weather_step);
    }
    let calendar = Calendar::at(turn.now as u64, climate);
    let season = 1.0 + climate.seasons * rotation(360.0 * (calendar.year_phase - PEAK_OF_YEAR)).x;
    turn.state.pasture.shine(energy(settings.grass.growth * season * weather.growth) * BEAT / MONTH);
    turn.scratch.night = calendar.night;
    season * weather.growth
}
