//! Measures of a series of yearly figures. Each is `None` where there is nothing to measure.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

pub(super) fn ratio(above: Option<f64>, below: Option<f64>) -> Option<f64> {
    Some(above? / below.filter(|&below| below > 0.0)?)
}

pub(super) fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(Some(sum), Some(count))
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}

/// The standard deviation over the mean. Dying out is no cycle, so a series with a 0 in it has none.
pub(super) fn variation(counts: &[f64]) -> Option<f64> {
    let swings = swings(counts)?;
    Some(mean(swings.iter().map(|swing| swing * swing))?.sqrt())
}

/// The sine wave that fits best, of those with a period in some range of years.
pub(super) struct Wave {
    pub period: f64,
    /// As a share of the series' mean.
    pub amplitude: f64,
}

/// The highest point of the periodogram, to a tenth of a year.
pub(super) fn strongest_wave(counts: &[f64], periods: RangeInclusive<u32>) -> Option<Wave> {
    let swings = swings(counts)?;
    let wave = |tenths: u32| {
        let period = f64::from(tenths) / 10.0;
        let part = |shape: fn(f64) -> f64| {
            (0..).zip(&swings).map(|(year, swing)| swing * shape(TAU * f64::from(year) / period)).sum::<f64>()
        };
        Wave { period, amplitude: 2.0 * part(f64::sin).hypot(part(f64::cos)) / swings.len() as f64 }
    };
    (10 * periods.start()..=10 * periods.end()).map(wave).max_by(|a, b| a.amplitude.total_cmp(&b.amplitude))
}

/// The shift, of up to `most` years either way, at which one series is most like another that it follows.
pub(super) fn lag(leader: &[f64], follower: &[f64], most: i32) -> Option<f64> {
    let (leader, follower) = (swings(leader)?, swings(follower)?);
    let likeness = |shift: i32| {
        let later = |year: usize| follower.get(year.checked_add_signed(shift as isize)?);
        leader.iter().enumerate().filter_map(|(year, swing)| Some(swing * later(year)?)).sum::<f64>()
    };
    (-most..=most).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).map(f64::from)
}

/// How far each count lies from the mean, as a share of it.
fn swings(counts: &[f64]) -> Option<Vec<f64>> {
    let middle = mean(counts.iter().copied()).filter(|_| counts.len() > 1 && !counts.contains(&0.0))?;
    Some(counts.iter().map(|count| count / middle - 1.0).collect())
}
