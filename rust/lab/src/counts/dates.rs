//! Years and dates, as people and spreadsheets spell them.

use super::quoted;
use crate::date::{MONTHS, MONTHS_BEFORE_FOUNDING};

const LAST_YEAR: f64 = 9999.0;
const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
/// What follows the number in "1st of April".
const ORDINALS: [&str; 5] = ["st", "nd", "rd", "th", "of"];

#[derive(Clone, Copy)]
pub(super) enum When {
    /// It stands for that year's April, the month in which worlds begin.
    Year(f64),
    Date {
        year: u32,
        month: u32,
        day: u32,
    },
    /// As in 01/04/1959, where only other rows can tell which is the month.
    Either {
        year: u32,
        first: u32,
        second: u32,
    },
}

impl When {
    pub fn read(cell: &str) -> Result<Self, String> {
        let year = cell.to_lowercase().trim_start_matches("year").trim().replace(',', ".").parse::<f64>();
        // "1,959" and "04.1959" are no fractions of a year.
        let is_a_fraction = cell.rsplit_once(['.', ',']).is_none_or(|(whole, part)| {
            !(whole.len() == 1 && part.len() == 3 || whole.len() <= 2 && part.len() == 4)
        });
        match year {
            Ok(year) if is_a_fraction && (0.0..=LAST_YEAR).contains(&year) => Ok(Self::Year(year)),
            _ if cell.is_empty() => Err("this row has no year or date".to_owned()),
            _ => Self::date(cell).ok_or_else(|| {
                format!("{} is not a year such as 1959, or a date such as 1959-04-30", quoted(cell))
            }),
        }
    }

    /// For a file with a column of months.
    pub fn in_month(year: f64, month: &str) -> Result<Self, String> {
        let number = month.parse().ok().or_else(|| month_called(&month.to_lowercase()));
        number
            .and_then(|month| Self::on(year as u32, month, 1))
            .ok_or_else(|| format!("{} is no month", quoted(month)))
    }

    fn on(year: u32, month: u32, day: u32) -> Option<Self> {
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then_some(Self::Date { year, month, day })
    }

    fn date(cell: &str) -> Option<Self> {
        // The time of day makes no difference.
        let day_only = match cell.split_once(':') {
            Some((before, _)) => {
                before.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end_matches('T')
            }
            None => cell,
        };
        let text = day_only.to_lowercase();
        let parts =
            |is: fn(&char) -> bool| text.split(move |letter| !is(&letter)).filter(|part| !part.is_empty());
        let is_filler =
            |word: &str| ORDINALS.contains(&word) || WEEKDAYS.iter().any(|day| word.starts_with(day));
        let named = parts(|letter| letter.is_alphabetic()).filter(|word| !is_filler(word)).map(month_called);
        let numbers = parts(char::is_ascii_digit).map(|digits| Some((digits.len(), digits.parse().ok()?)));
        let (named, numbers): (Vec<u32>, Vec<(usize, u32)>) =
            (named.collect::<Option<_>>()?, numbers.collect::<Option<_>>()?);
        match (&named[..], &numbers[..]) {
            (&[], &[(8, all)]) => Self::on(all / 10_000, all / 100 % 100, all % 100),
            (&[], &[(4, year), (_, month)] | &[(_, month), (4, year)]) | (&[month], &[(4, year)]) => {
                Self::on(year, month, 1)
            }
            (&[], &[(4, year), (_, month), (_, day)])
            | (&[month], &[(4, year), (_, day)] | &[(_, day), (4, year)]) => Self::on(year, month, day),
            (&[], &[(_, day), (_, month), (4, year)]) if text.contains('.') => Self::on(year, month, day),
            (&[], &[(_, first), (_, second), (4, year)]) => {
                Self::on(year, first.min(second), first.max(second)).map(|_| Self::Either {
                    year,
                    first,
                    second,
                })
            }
            _ => None,
        }
    }
}

fn month_called(word: &str) -> Option<u32> {
    let fits = |name: &&str| word.len() >= 3 && name.to_lowercase().starts_with(word);
    MONTHS.iter().position(fits).map(|place| place as u32 + 1)
}

/// How one file orders the day and the month.
pub(super) struct Dates {
    /// `None` unless its dates allow just one order.
    day_is_first: Option<bool>,
}

impl Dates {
    pub fn among(all: impl Iterator<Item = When> + Clone) -> Self {
        let day_first = all.clone().any(|when| matches!(when, When::Either { first: 13.., .. }));
        let month_first = all.clone().any(|when| matches!(when, When::Either { second: 13.., .. }));
        Self { day_is_first: (day_first != month_first).then_some(day_first) }
    }

    /// On a scale where each whole number is that year's first of April.
    pub fn years(&self, when: When) -> Result<f64, String> {
        let (year, month, day) = match (when, self.day_is_first) {
            (When::Year(year), _) => return Ok(year),
            (When::Date { year, month, day }, _) => (year, month, day),
            (When::Either { year, first, second }, Some(true)) => (year, second, first),
            (When::Either { year, first, second }, Some(false)) => (year, first, second),
            (When::Either { year, first, second }, None) if first == second => (year, first, second),
            (When::Either { year, first, second }, None) => {
                return Err(format!(
                    "in `{first}/{second}/{year}` it is not clear which is the month; write the dates as \
                     {year}-MM-DD"
                ));
            }
        };
        let months = f64::from(month - 1) - MONTHS_BEFORE_FOUNDING as f64 + f64::from(day - 1) / 31.0;
        Ok(f64::from(year) + months / 12.0)
    }
}
