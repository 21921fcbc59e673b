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
    pub fn share(successes: usize, trials: usize) -> Self {
        let (trials, square) = (trials as f64, NORMAL_REACH * NORMAL_REACH);
        let share = successes as f64 / trials.max(1.0);
        let centre = (successes as f64 + square / 2.0) / (trials + square);
        let reach = NORMAL_REACH * (trials * share * (1.0 - share) + square / 4.0).sqrt() / (trials + square);
        Self::rounded(share, Some((centre - reach, centre + reach))).at_least_zero()
    }

    /// The mean of some head counts, by Student's t. Its interval does not reach below 0.
    pub fn mean_count(counts: &[f64]) -> Self {
        Self::mean(counts).at_least_zero()
    }

    /// The mean of `treated` less `control`, where the runs at the same place in each share their luck.
    /// Runs beyond the end of the shorter list are left out.
    pub fn paired_difference(control: &[f64], treated: &[f64]) -> Self {
        Self::mean(
            &control.iter().zip(treated).map(|(control, treated)| treated - control).collect::<Vec<_>>(),
        )
    }

    /// One total over another, where the counts at the same place in each are from one run.
    #[cfg(feature = "sweep")]
    pub(crate) fn ratio(above: &[f64], below: &[f64]) -> Option<Self> {
        let usual = Some(below.iter().sum::<f64>() / below.len() as f64).filter(|&usual| usual > 0.0)?;
        let ratio = above.iter().sum::<f64>() / below.iter().sum::<f64>();
        let by_run = above.iter().zip(below).map(|(above, below)| ratio + (above - ratio * below) / usual);
        Some(Self::mean_count(&by_run.collect::<Vec<_>>()))
    }

    /// Whether its interval leaves out 0.
    pub fn is_clear(&self) -> bool {
        self.low.is_some_and(|low| low > 0.0) || self.high.is_some_and(|high| high < 0.0)
    }

    fn mean(values: &[f64]) -> Self {
        let samples = values.len() as f64;
        let mean = values.iter().sum::<f64>() / samples.max(1.0);
        let interval = StudentsT::new(0.0, 1.0, samples - 1.0).ok().map(|student| {
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (samples - 1.0);
            let reach = student.inverse_cdf(UPPER_QUANTILE) * (variance / samples).sqrt();
            (mean - reach, mean + reach)
        });
        Self::rounded(mean, interval)
    }

    fn rounded(value: f64, interval: Option<(f64, f64)>) -> Self {
        // Adding 0 turns −0 into 0.
        let round = |figure: f64| (figure * 1e4).round() / 1e4 + 0.0;
        let (low, high) = interval.map(|(low, high)| (round(low), round(high))).unzip();
        Self { value: round(value), low, high }
    }

    fn at_least_zero(self) -> Self {
        Self { low: self.low.map(|low| low.max(0.0)), ..self }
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
        let paired =
            Estimate::paired_difference(&[106.0, 8.0, 510.0, 12.0, 14.0], &[100.0, 0.0, 500.0, 0.0, 0.0]);
        assert_eq!((figures(paired), paired.is_clear()), ((-10.0, Some((-13.9265, -6.0735))), true));
        // The ratio is 2, and the runs stand for 2 + (a − 2b) ÷ 10, which are 1.8, 2 and 2.2. Here t is 4.3027.
        #[cfg(feature = "sweep")]
        assert_eq!(
            Estimate::ratio(&[8.0, 20.0, 32.0], &[5.0, 10.0, 15.0]).map(figures),
            Some((2.0, Some((1.5032, 2.4968))))
        );
        assert!(!Estimate::paired_difference(&[1.0, 2.0], &[1.0, 2.0]).is_clear());
    }
}
