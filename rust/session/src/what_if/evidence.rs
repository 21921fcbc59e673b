//! An interval for a mean that may be looked at after every new value.
//!
//! An ordinary 95% interval misses one time in twenty at each look, so someone who waits for it to exclude
//! zero is fooled far more often. This one is a confidence sequence. Its measure of evidence against a mean
//! is a likelihood ratio, averaged over every variance and over effects of about one standard deviation.
//! For normal values that ratio is a fair bet, and so passes `1 / risk` with no more than that chance, ever.

/// The means that `values` do not rule out. `None` while there are too few to rule out any.
pub(super) fn plausible_means(values: &[f64], risk: f64) -> Option<(f64, f64)> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let scatter: f64 = values.iter().map(|value| (value - mean).powi(2)).sum();
    // With S the sum of the values less a supposed mean, and V the sum of their squares, the ratio is
    // (1 - S² / ((count + 1) V))^(-count / 2) / √(count + 1). It reaches 1 / risk where S² / V is this.
    let threshold = (count + 1.0) * (1.0 - (risk / (count + 1.0).sqrt()).powf(2.0 / count));
    (threshold < count).then(|| {
        let reach = (threshold * scatter / (count * (count - threshold))).sqrt();
        (mean - reach, mean + reach)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::Dice;

    const SERIES: u32 = 4000;

    /// The share of series of twenty values in which `is_clear` holds at any look.
    fn ever_clear(draw: impl Fn(&mut Dice) -> f64, is_clear: impl Fn(&[f64]) -> bool) -> f64 {
        let is_ever_clear = |&number: &u32| {
            let mut dice = Dice::new(1, number, 0);
            let values: Vec<f64> = (0..20).map(|_| draw(&mut dice)).collect();
            (2..=20).any(|look| is_clear(&values[..look]))
        };
        (0..SERIES).filter(is_ever_clear).count() as f64 / f64::from(SERIES)
    }

    fn bell(dice: &mut Dice) -> f64 {
        (0..12).map(|_| f64::from(dice.roll())).sum::<f64>() - 6.0
    }

    fn excludes_zero(values: &[f64]) -> bool {
        plausible_means(values, 0.05).is_some_and(|(low, high)| low > 0.0 || high < 0.0)
    }

    #[test]
    fn looking_after_every_value_raises_a_false_alarm_in_under_one_series_in_twenty() {
        assert!(ever_clear(bell, excludes_zero) < 0.05);
        // As when a species dies out on one side or the other.
        let two_humps = |dice: &mut Dice| 0.5 * bell(dice) + if dice.chance(0.5) { 1.0 } else { -1.0 };
        assert!(ever_clear(two_humps, excludes_zero) < 0.05);

        let is_two_errors_out = |values: &[f64]| {
            let (count, sum) = (values.len() as f64, values.iter().sum::<f64>());
            values.len() >= 5 && sum.abs() > 1.96 * count.sqrt()
        };
        assert!(ever_clear(bell, is_two_errors_out) > 0.12, "an ordinary interval is fooled by these series");
    }

    #[test]
    fn an_effect_of_one_standard_deviation_is_usually_found() {
        assert!(ever_clear(|dice| bell(dice) + 1.0, excludes_zero) > 0.85);
    }

    #[test]
    fn a_few_values_decide_nothing_however_alike() {
        assert!((0..5).all(|count| plausible_means(&[3.0; 5][..count], 0.05).is_none()));
        assert_eq!(plausible_means(&[3.0; 5], 0.05), Some((3.0, 3.0)));
    }
}
