//! The numbers that a lesson works out from a student's runs.

use super::cycles;
use super::measure::Measure;
use super::runs::{Run, Runs};
use serde::Deserialize;
use std::collections::BTreeMap;

/// What findings can speak of, by name. A figure that the runs do not give is absent.
pub(super) type Values = BTreeMap<String, Value>;

#[derive(Clone, Debug)]
pub(super) struct Value {
    pub text: String,
    /// As rounded in the text, so that a condition cannot disagree with what the student reads.
    pub number: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Take {
    First,
    Last,
    Lowest,
    Highest,
    Mean,
    Total,
    YearOfLowest,
    YearOfHighest,
    YearGone,
    Variation,
    Period,
    Lag,
    Percent,
    Ratio,
    Difference,
}

#[derive(Clone, Debug)]
pub(super) enum Figure {
    Measured {
        take: Take,
        of: Measure,
        against: Option<Measure>,
        run: Run,
        from: i32,
        to: Option<i32>,
    },
    /// Of two earlier figures or answers.
    Derived {
        take: Take,
        of: String,
        against: String,
    },
}

impl Figure {
    pub fn value(&self, runs: &Runs, earlier: &Values) -> Option<Value> {
        let (take, number) = match *self {
            Self::Derived { take, ref of, ref against } => {
                let (of, against) = (earlier.get(of)?.number?, earlier.get(against)?.number?);
                let number = match take {
                    Take::Percent => 100.0 * of / against,
                    Take::Ratio => of / against,
                    _ => of - against,
                };
                (take, number)
            }
            Self::Measured { take, of, against, run, from, to } => {
                let reached = runs.horizon(run)?;
                let to = Some(to.unwrap_or(reached)).filter(|&to| to <= reached)?;
                let within = |measure| {
                    let mut yearly = runs.yearly(run, measure);
                    yearly.retain(|(year, _)| (from..=to).contains(year));
                    yearly
                };
                (take, measure(take, &within(of), &against.map(within).unwrap_or_default(), [from, to])?)
            }
        };
        let is_a_year = matches!(take, Take::YearOfLowest | Take::YearOfHighest | Take::YearGone);
        let year = || Value { text: number.to_string(), number: Some(number) };
        number.is_finite().then(|| if is_a_year { year() } else { Value::rounded(number) })
    }
}

fn measure(take: Take, yearly: &[(i32, f64)], against: &[(i32, f64)], [from, to]: [i32; 2]) -> Option<f64> {
    let bare = |yearly: &[(i32, f64)]| yearly.iter().map(|&(_, value)| value).collect::<Vec<_>>();
    let in_year = |wanted| yearly.iter().find(|&&(year, _)| year == wanted).map(|&(_, value)| value);
    let lowest = yearly.iter().min_by(|a, b| a.1.total_cmp(&b.1))?;
    let highest = yearly.iter().min_by(|a, b| b.1.total_cmp(&a.1))?;
    Some(match take {
        Take::First => in_year(from)?,
        Take::Last => in_year(to)?,
        Take::Lowest => lowest.1,
        Take::Highest => highest.1,
        Take::Mean => cycles::mean(&bare(yearly)),
        Take::Total => bare(yearly).iter().sum(),
        Take::YearOfLowest => lowest.0.into(),
        Take::YearOfHighest => highest.0.into(),
        Take::YearGone => yearly.get(yearly.iter().rposition(|&(_, value)| value > 0.0)? + 1)?.0.into(),
        Take::Variation => 100.0 * cycles::variation(&bare(yearly)),
        Take::Period => cycles::period(&bare(yearly))? as f64,
        Take::Lag => cycles::lag(&bare(yearly), &bare(against))?.into(),
        Take::Percent | Take::Ratio | Take::Difference => return None,
    })
}

impl Value {
    /// Whole from 10 up, and otherwise to one decimal place.
    pub fn rounded(number: f64) -> Self {
        // Adding zero takes the sign off a negative one.
        let number = if number.abs() < 10.0 { (10.0 * number).round() / 10.0 } else { number.round() } + 0.0;
        let mut text = number.abs().to_string();
        if number.abs() >= 1000.0 {
            (1..text.len()).rev().skip(2).step_by(3).for_each(|place| text.insert(place, ','));
        }
        Self { text: if number < 0.0 { format!("−{text}") } else { text }, number: Some(number) }
    }

    /// A number as a student types it, such as "6,000" or "2.5". `None` if it is not plainly one.
    pub fn typed(text: &str) -> Option<Self> {
        let mut groups = text.trim().trim_end_matches(['%', ' ']).split([',', ' ']);
        let mut digits = groups.next()?.to_owned();
        for group in groups {
            digits +=
                Some(group).filter(|group| group.split('.').next().is_some_and(|whole| whole.len() == 3))?;
        }
        digits.parse().ok().filter(|number: &f64| number.abs() < 1e12).map(Self::rounded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_and_read_as_people_do() {
        let written = [0.04, -0.04, 2.46, 12.5, 999.6, -1234567.0].map(|number| Value::rounded(number).text);
        assert_eq!(written, ["0", "0", "2.5", "13", "1,000", "−1,234,567"]);
        let read = ["6,000", " 6 000 ", "2.5", "40 %", "1,5", "lots", "NaN", ""]
            .map(|text| Value::typed(text)?.number);
        assert_eq!(read, [Some(6000.0), Some(6000.0), Some(2.5), Some(40.0), None, None, None, None]);
    }

    #[test]
    fn a_species_is_gone_only_if_it_was_there_and_has_not_come_back() {
        let gone =
            |values: [f64; 4]| measure(Take::YearGone, &(1..).zip(values).collect::<Vec<_>>(), &[], [1, 4]);
        assert_eq!([[0.0, 3.0, 0.0, 0.0], [3.0, 0.0, 0.0, 2.0], [0.0; 4]].map(gone), [Some(3.0), None, None]);
    }
}
