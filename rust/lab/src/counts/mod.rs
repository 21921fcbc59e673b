//! Anyone's own head counts, from a CSV file, to hold against a run.

mod columns;
mod dates;
mod numbers;
#[cfg(test)]
mod tests;

use crate::files::rows::{Row, rows};
use columns::{Columns, Heads};
use dates::{Dates, When};
use numbers::Numbers;
use std::collections::BTreeSet;
use weald_sim::settings::decode_text;
use weald_sim::{Settings, SpeciesId};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// A smaller year is one of the world's own, as the viewer numbers them.
const FIRST_CALENDAR_YEAR: f64 = 1000.0;
/// A row that begins with one of these sums up the others.
const SUMMARIES: [&str; 8] = ["total", "totals", "sum", "mean", "average", "median", "min", "max"];

/// What is wrong with a file of counts. It names the line, if there is one to name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct CountsError(String);

/// One species at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Count {
    pub species: SpeciesId,
    /// Since the founding.
    pub years: f64,
    pub heads: f64,
}

/// The counts that a file has of one world's species.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counts {
    /// Earliest first. There is at least one.
    pub all: Vec<Count>,
    /// The year in whose April the world begins, if the file's years are those of the calendar.
    pub first_year: Option<i32>,
    /// What was left out or assumed, for the file's owner.
    pub notes: Vec<String>,
}

impl Counts {
    /// In bytes.
    pub const LARGEST_FILE: u64 = 4_000_000;
    const MOST: usize = 20_000;

    /// The world begins in April of `first_year`, or else in the last April up to the earliest count.
    pub fn from_csv(bytes: &[u8], world: &Settings, first_year: Option<i32>) -> Result<Self, CountsError> {
        if bytes.len() as u64 > Self::LARGEST_FILE {
            return Err(CountsError(
                "it is too large to be a file of counts, which can have 4 MB".to_owned(),
            ));
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Err(CountsError("this is a workbook; save its sheet as CSV UTF-8".to_owned()));
        }
        let text = decode_text(bytes).map_err(|cause| CountsError(cause.to_string()))?;
        let names: Vec<&str> = world.species.keys().map(String::as_str).collect();
        let mut table = Table::find(&text, &names)?;
        let dated = table.read(&names)?;
        Self::aligned(dated, first_year, table.columns.notes)
    }

    pub fn of(&self, species: SpeciesId) -> impl Iterator<Item = &Count> {
        self.all.iter().filter(move |count| count.species == species)
    }

    /// The time of the latest count, in years since the founding.
    pub fn years(&self) -> f64 {
        self.all.last().map_or(0.0, |count| count.years)
    }

    /// The counts come with their years as the file has them.
    fn aligned(
        mut all: Vec<Count>,
        first_year: Option<i32>,
        mut notes: Vec<String>,
    ) -> Result<Self, CountsError> {
        all.sort_by(|a, b| a.years.total_cmp(&b.years).then(a.species.cmp(&b.species)));
        let earliest = all.first().ok_or_else(|| CountsError("it has no counts".to_owned()))?.years.floor();
        let is_of_the_calendar = earliest >= FIRST_CALENDAR_YEAR;
        let start =
            first_year.unwrap_or(if is_of_the_calendar { earliest } else { earliest.min(1.0) } as i32);
        all.iter_mut().for_each(|count| count.years -= f64::from(start));
        let early = all.partition_point(|count| count.years < 0.0);
        if early == all.len() {
            return Err(CountsError(format!("all its counts are from before the world begins, in {start}")));
        }
        if early > 0 {
            notes.push(format!("the counts from before April {start} are left out"));
        }
        Ok(Self { all: all.split_off(early), first_year: is_of_the_calendar.then_some(start), notes })
    }
}

/// The rows under a heading.
struct Table {
    columns: Columns,
    heading: Row,
    rows: Vec<Row>,
    delimiter: u8,
}

impl Table {
    /// A title can name a species too, so a heading with a date under it is preferred.
    fn find(text: &str, names: &[&str]) -> Result<Self, CountsError> {
        const LATEST_HEADING: usize = 50;
        let mut doubtful = None;
        for delimiter in DELIMITERS.into_iter().filter(|delimiter| text.as_bytes().contains(delimiter)) {
            let rows = rows(text, delimiter).map_err(|cause| CountsError(cause.to_string()))?;
            for (place, heading) in rows.iter().enumerate().take(LATEST_HEADING) {
                let Some(columns) = Columns::named_in(&heading.1, names) else { continue };
                let columns = columns.map_err(|cause| on_line(heading.0, cause));
                let is_dated = |row: &Row| match &columns {
                    Ok(columns) => columns.when(&row.1).is_ok(),
                    Err(_) => row.1.iter().any(|cell| When::read(cell).is_ok()),
                };
                let is_sure = rows.get(place + 1).is_some_and(is_dated);
                let table = columns.map(|columns| Self {
                    columns,
                    heading: heading.clone(),
                    rows: rows[place + 1..].to_vec(),
                    delimiter,
                });
                if is_sure {
                    return table;
                }
                doubtful.get_or_insert(table);
            }
        }
        doubtful.unwrap_or_else(|| {
            Err(CountsError(format!(
                "no line names the columns; it needs one for the year or the date, and one for a species of \
                 this world: {}",
                names.join(", ")
            )))
        })
    }

    fn read(&mut self, names: &[&str]) -> Result<Vec<Count>, CountsError> {
        let mut found = Vec::new();
        let mut strangers = BTreeSet::new();
        for (line, cells) in self.rows.iter().filter(|(_, cells)| !self.is_aside(cells)) {
            if let Some(extra) = cells.iter().skip(self.heading.1.len()).find(|cell| !cell.is_empty()) {
                let fault = format!(
                    "{} has no heading above it; a number with a comma in it needs double quotes round it",
                    quoted(extra)
                );
                return Err(on_line(*line, fault));
            }
            let when = self.columns.when(cells).map_err(|cause| on_line(*line, cause))?;
            let mut take = |species, column| found.push((*line, when, species, cell(cells, column)));
            match self.columns.heads {
                Heads::Across(ref columns) => {
                    columns.iter().for_each(|&(species, column)| take(species, column))
                }
                Heads::Down { species, count } => {
                    match columns::species_called(cell(cells, species), names) {
                        Some(species) => take(species, count),
                        None => _ = strangers.insert(cell(cells, species)),
                    }
                }
            }
            if found.len() > Counts::MOST {
                return Err(CountsError(format!("it has more than {} counts", Counts::MOST)));
            }
        }
        self.columns.notes.extend(left_out("rows", strangers));
        found.retain(|(.., heads)| !numbers::is_missing(heads));
        let dates = Dates::among(found.iter().map(|&(_, when, ..)| when));
        let numbers = Numbers::among(found.iter().map(|&(.., heads)| heads), self.delimiter);
        let count = |&(line, when, species, heads)| {
            let years = dates.years(when).map_err(|cause| on_line(line, cause))?;
            Ok(Count { species, years, heads: numbers.read(heads).map_err(|cause| on_line(line, cause))? })
        };
        found.iter().map(count).collect()
    }

    /// A remark, a row of units or of totals, or the heading over again.
    fn is_aside(&self, cells: &[String]) -> bool {
        let first = cells.iter().find(|cell| !cell.is_empty()).map(|cell| cell.to_lowercase());
        let has_digit =
            |&column: &usize| cell(cells, column).contains(|letter: char| letter.is_ascii_digit());
        let has_count = match &self.columns.heads {
            Heads::Across(columns) => columns.iter().map(|(_, column)| column).any(has_digit),
            Heads::Down { count, .. } => has_digit(count),
        };
        first.is_some_and(|first| first.starts_with('#') || SUMMARIES.contains(&first.trim_end_matches(':')))
            || cells == self.heading.1
            || (!has_count && self.columns.when(cells).is_err())
    }
}

fn cell(cells: &[String], column: usize) -> &str {
    cells.get(column).map_or("", String::as_str)
}

fn on_line(line: usize, fault: String) -> CountsError {
    CountsError(format!("line {line}: {fault}"))
}

/// Short and on one line, whatever the cell holds.
fn quoted(cell: &str) -> String {
    format!("`{}`", cell.replace(char::is_control, " ").chars().take(40).collect::<String>())
}

fn left_out<'a>(what: &str, names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    const MOST_NAMED: usize = 6;
    let names: Vec<_> = names.into_iter().take(MOST_NAMED + 1).map(quoted).collect();
    let more = if names.len() > MOST_NAMED { " and more" } else { "" };
    let listed = names[..names.len().min(MOST_NAMED)].join(", ");
    (!names.is_empty()).then(|| format!("these {what} are left out: {listed}{more}"))
}
