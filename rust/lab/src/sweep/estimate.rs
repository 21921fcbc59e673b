//! Figures from a sample of seeds, with their 95% confidence intervals.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The share of a distribution that lies below the top of a 95% interval.
const UPPER_QUANTILE: f64 = 0.975;
/// That quantile of the normal distribution.
const NORMAL_REACH: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    pub value: f64,
    /// The ends of its 95% interval. A mean of one run has none.
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Estimate {
    /// By Wilson's method, which gives a useful interval even when all runs agree.
    pub(crate) fn share(successes: usize, trials: usize) -> Self {
        let (trials, square) = (trials as f64, NORMAL_REACH * NORMAL_REACH);
        let share = successes as f64 / trials;
        let centre = (successes as f64 + square / 2.0) / (trials + square);
        let reach = NORMAL_REACH * (trials * share * (1.0 - share) + square / 4.0).sqrt() / (trials + square);
        Self::rounded(share, Some((centre - reach, centre + reach)))
    }

    /// By Student's t.
    pub(crate) fn mean_count(counts: &[f64]) -> Self {
        let samples = counts.len() as f64;
        let mean = counts.iter().sum::<f64>() / samples;
        let interval = StudentsT::new(0.0, 1.0, samples - 1.0).ok().map(|student| {
            let variance = counts.iter().map(|count| (count - mean).powi(2)).sum::<f64>() / (samples - 1.0);
            let reach = student.inverse_cdf(UPPER_QUANTILE) * (variance / samples).sqrt();
            (mean - reach, mean + reach)
        });
        Self::rounded(mean, interval)
    }

    /// Neither a share nor a count can be under 0.
    fn rounded(value: f64, interval: Option<(f64, f64)>) -> Self {
        let round = |figure: f64| (figure.max(0.0) * 1e4).round() / 1e4;
        let (low, high) = interval.map(|(low, high)| (round(low), round(high))).unzip();
        Self { value: round(value), low, high }
    }
}

#[cfg(test)]
mod tests {
    use super::Estimate;

    #[test]
    fn intervals_match_those_worked_by_hand() {
        let figures = |Estimate { value, low, high }| (value, low.zip(high));
        assert_eq!(figures(Estimate::share(8, 10)), (0.8, Some((0.4902, 0.9433))));
        assert_eq!(figures(Estimate::share(0, 4)), (0.0, Some((0.0, 0.4899))));
        assert_eq!(figures(Estimate::share(4, 4)), (1.0, Some((0.5101, 1.0))));
        // With four degrees of freedom t is 2.7764, and the standard error is the root of 2.
        assert_eq!(
            figures(Estimate::mean_count(&[6.0, 8.0, 10.0, 12.0, 14.0])),
            (10.0, Some((6.0735, 13.9265)))
        );
        assert_eq!(figures(Estimate::mean_count(&[7.0])), (7.0, None));
    }
}
