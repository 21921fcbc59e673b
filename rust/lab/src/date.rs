//! Dates, as the viewer shows them.

use std::fmt;
use weald_sim::Tempo;

pub(crate) const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
/// Worlds are founded on the first of April.
pub(crate) const MONTHS_BEFORE_FOUNDING: u64 = 3;

/// The month in which a tick falls. It prints as "April, year 1".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    months_since_first_january: u64,
}

impl Date {
    pub fn at(tick: u64, tempo: Tempo) -> Self {
        Self { months_since_first_january: tick / tempo.ticks_per_month() + MONTHS_BEFORE_FOUNDING }
    }

    /// From 1; it changes in January.
    pub(crate) fn year(self) -> u64 {
        self.months_since_first_january / 12 + 1
    }

    /// 1 is January.
    pub(crate) fn month(self) -> u64 {
        self.months_since_first_january % 12 + 1
    }

    pub(crate) fn month_name(self) -> &'static str {
        MONTHS[self.month() as usize - 1]
    }
}

impl fmt::Display for Date {
    fn fmt(&self, text: &mut fmt::Formatter) -> fmt::Result {
        write!(text, "{}, year {}", self.month_name(), self.year())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use weald_sim::{Calendar, Settings};

    #[test]
    fn dates_agree_with_the_worlds_calendar() {
        let mut settings = Settings::built_in("forest").unwrap();
        settings.set("climate.month_seconds", "180").unwrap();
        for tick in (1..30).flat_map(|month| [month * 2700 - 1, month * 2700]) {
            let (date, calendar) = (Date::at(tick, settings.tempo()), Calendar::at(tick, &settings.climate));
            assert_eq!((date.year(), date.month()), (calendar.year, u64::from(calendar.month) + 1));
        }
        assert_eq!(Date::at(0, settings.tempo()).to_string(), "April, year 1");
    }
}
