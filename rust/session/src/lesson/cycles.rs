//! Whether yearly values rise and fall with a steady beat.

/// A weaker likeness than this between a series and its own past is no cycle.
const CLEAR: f64 = 0.3;

/// The years after which the values first repeat themselves. It takes two and a half cycles to tell.
pub(super) fn period(values: &[f64]) -> Option<usize> {
    let longest = values.len() * 2 / 5;
    let likeness: Vec<f64> = (0..=longest + 1).map(|years| correlation(values, values, years)).collect();
    let first_trough = likeness.iter().position(|&likeness| likeness < 0.0)?;
    (first_trough + 1..=longest)
        .find(|&years| likeness[years] >= CLEAR && likeness[years] >= likeness[years + 1])
}

/// The years by which one series follows the cycle of another. It is negative if it goes ahead.
pub(super) fn lag(follower: &[f64], leader: &[f64]) -> Option<i32> {
    let half = period(leader)? as i32 / 2;
    let likeness = |years: i32| match years {
        0.. => correlation(leader, follower, years as usize),
        _ => correlation(follower, leader, -years as usize),
    };
    (-half..=half)
        .filter(|&years| likeness(years) >= CLEAR)
        .max_by(|&a, &b| likeness(a).total_cmp(&likeness(b)))
}

/// The standard deviation over the mean.
pub(super) fn variation(values: &[f64]) -> f64 {
    let middle = mean(values);
    mean(&values.iter().map(|value| (value - middle).powi(2)).collect::<Vec<_>>()).sqrt() / middle
}

pub(super) fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Of `earlier` with `later` so many years on. It is 0 if either stands still.
fn correlation(earlier: &[f64], later: &[f64], years: usize) -> f64 {
    let later = later.get(years..).unwrap_or_default();
    let length = earlier.len().min(later.len());
    let [earlier, later] = [&earlier[..length], &later[..length]].map(|values| {
        let middle = mean(values);
        values.iter().map(|value| value - middle).collect::<Vec<_>>()
    });
    let product = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let scale = (product(&earlier, &earlier) * product(&later, &later)).sqrt();
    if scale > 0.0 { product(&earlier, &later) / scale } else { 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wave(length: f64, delay: f64) -> Vec<f64> {
        (0..40).map(|year| 2.0 + ((f64::from(year) - delay) / length * std::f64::consts::TAU).sin()).collect()
    }

    #[test]
    fn a_wave_has_a_period_and_a_lag_where_a_trend_or_a_flat_line_has_none() {
        assert_eq!((period(&wave(10.0, 0.0)), period(&wave(7.0, 3.0))), (Some(10), Some(7)));
        assert_eq!(lag(&wave(10.0, 2.0), &wave(10.0, 0.0)), Some(2));
        assert_eq!(lag(&wave(10.0, 0.0), &wave(10.0, 3.0)), Some(-3));
        let trend: Vec<f64> = (0..40).map(f64::from).collect();
        assert_eq!([period(&trend), period(&[5.0; 40]), period(&[]), period(&wave(30.0, 0.0))], [None; 4]);
        assert_eq!(lag(&[0.0; 40], &wave(10.0, 0.0)), None);
    }
}
