//! The horizontal axis of a panel: plain numbers, or time marked with the viewer's dates.

use super::page::px;
use super::panel::number;
use crate::date::{Date, MONTHS_BEFORE_FOUNDING};
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;
use std::ops::Range;
use weald_sim::Tempo;

#[derive(Clone, Debug)]
pub(super) enum Axis {
    Numbers(Range<f64>),
    /// In years since the founding.
    Time(Range<f64>),
}

impl Default for Axis {
    fn default() -> Self {
        Self::Numbers(0.0..1.0)
    }
}

impl Axis {
    /// How many labels fit in a panel of this width.
    pub fn most_labels(&self, width: u32) -> usize {
        let each = if matches!(self, Self::Time(_)) { 100.0 } else { 60.0 };
        (width / px(each) as u32).max(3) as usize
    }

    pub fn label(&self, at: f64, most_labels: usize) -> String {
        let date = Date::at((at * 12.0).round() as u64 * Tempo::USUAL.ticks_per_month(), Tempo::USUAL);
        match self {
            Self::Numbers(_) => number(&at),
            Self::Time(_) if self.months_between_labels(most_labels) >= 12 => format!("Year {}", date.year()),
            Self::Time(_) => format!("{}, year {}", &date.month_name()[..3], date.year()),
        }
    }

    /// A part of a year, or a round number of years.
    fn months_between_labels(&self, most_labels: usize) -> u64 {
        let Range { start, end } = self.range();
        let years = (0..16).flat_map(|power| [1, 2, 5].map(|first| 12 * first * 10_u64.pow(power)));
        let fits = |&months: &u64| (months * most_labels as u64) as f64 >= (end - start) * 12.0;
        [1, 2, 3, 6].into_iter().chain(years).find(fits).unwrap_or(12)
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, limit: (i32, i32)) -> i32 {
        RangedCoordf64::from(self.range()).map(value, limit)
    }

    /// A year is marked at its first of January, as on the viewer's timeline.
    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        let Self::Time(span) = self else { return RangedCoordf64::from(self.range()).key_points(hint) };
        if hint.max_num_points() == 0 {
            return Vec::new();
        }
        let step = self.months_between_labels(hint.max_num_points());
        // Counted from the January of a year 0, the multiples of ten years are years 10, 20 and 30.
        let lead = 12 + MONTHS_BEFORE_FOUNDING;
        let [first, last] = [(span.start * 12.0).ceil(), span.end * 12.0].map(|months| months as u64 + lead);
        let marked = (first.next_multiple_of(step)..=last).step_by(step as usize);
        marked.map(|month| (month - lead) as f64 / 12.0).collect()
    }

    fn range(&self) -> Range<f64> {
        let (Self::Numbers(span) | Self::Time(span)) = self;
        span.start..span.end.max(span.start + 0.01)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(years: Range<f64>) -> Vec<String> {
        let axis = Axis::Time(years);
        axis.key_points(4_usize).into_iter().map(|at| axis.label(at, 4)).collect()
    }

    #[test]
    fn time_is_marked_with_the_years_of_the_calendar() {
        assert_eq!(labels(0.0..0.0), ["Apr, year 1"]);
        assert_eq!(labels(0.0..0.9), ["Apr, year 1", "Jul, year 1", "Oct, year 1", "Jan, year 2"]);
        assert_eq!(labels(0.0..30.0), ["Year 10", "Year 20", "Year 30"]);
        assert_eq!(Axis::Time(0.0..3.0).key_points(4_usize), [0.75, 1.75, 2.75]);
    }
}
