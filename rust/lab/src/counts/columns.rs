//! Which column holds what, going by a row of headings.

use super::dates::When;
use super::{cell, left_out, quoted};
use weald_sim::SpeciesId;

/// These say only that a column is a count, as in "Number of wolves".
const COUNT_WORDS: [&str; 9] =
    ["count", "counts", "number", "n", "population", "abundance", "total", "heads", "of"];
/// A bare number under one of these is no year.
const OTHER_UNITS: [&str; 8] = ["tick", "ticks", "day", "days", "week", "weeks", "month", "months"];

pub(super) struct Columns {
    time: usize,
    /// The heading of the time, if it counts something other than years.
    other_unit: Option<String>,
    month: Option<usize>,
    pub heads: Heads,
    pub notes: Vec<String>,
}

pub(super) enum Heads {
    /// A column for each species.
    Across(Vec<(SpeciesId, usize)>),
    /// A row for each species, as in Weald's own census.
    Down { species: usize, count: usize },
}

impl Columns {
    /// `None` if this is no row of headings.
    pub fn named_in(row: &[String], species: &[&str]) -> Option<Result<Self, String>> {
        let headings: Vec<_> = row.iter().map(|heading| words(heading)).collect();
        let find = |is: &dyn Fn(&[String]) -> bool| headings.iter().position(|heading| is(heading));
        let is_of_a_species = |heading: &[String]| species.iter().any(|name| mentions(heading, name));
        let has = |heading: &[String], any: &[&str]| {
            !is_of_a_species(heading) && heading.iter().any(|word| any.contains(&word.as_str()))
        };
        let is_a_count = |heading: &[String]| !heading.is_empty() && bare(heading).is_empty();
        let down = find(&|heading| heading == ["species"]).zip(find(&is_a_count));
        if down.is_none() && find(&is_of_a_species).is_none() {
            return None;
        }
        let named_time = find(&|heading| heading == ["date"])
            .or_else(|| find(&|heading| heading == ["year"]))
            .or_else(|| find(&|heading| has(heading, &["date", "year", "years", "time"])));
        let time = named_time.or_else(|| {
            find(&|heading| {
                !heading.is_empty()
                    && !is_of_a_species(heading)
                    && heading != ["species"]
                    && !is_a_count(heading)
            })
        })?;
        // Where each species has its own rows, those name one too.
        if When::read(&row[time]).is_ok() {
            return None;
        }
        let month = find(&|heading| heading == ["month"]).filter(|&month| month != time);
        let other_unit = has(&headings[time], &OTHER_UNITS).then(|| quoted(&row[time]));
        let mut notes = Vec::new();
        notes.extend(named_time.is_none().then(|| format!("{} is taken as the time", quoted(&row[time]))));
        let heads = match down {
            Some((species, count)) => Ok(Heads::Down { species, count }),
            None => across(row, species, &[Some(time), month], &mut notes).map(Heads::Across),
        };
        Some(heads.map(|heads| Self { time, other_unit, month, heads, notes }))
    }

    pub fn when(&self, row: &[String]) -> Result<When, String> {
        let month = self.month.map(|month| cell(row, month)).filter(|month| !month.is_empty());
        match (When::read(cell(row, self.time))?, month, &self.other_unit) {
            (When::Year(_), _, Some(unit)) => Err(format!("the times must be years or dates, not {unit}")),
            (When::Year(year), Some(month), _) => When::in_month(year, month),
            (when, ..) => Ok(when),
        }
    }
}

/// The species that a cell names, in the singular or the plural.
pub(super) fn species_called(cell: &str, species: &[&str]) -> Option<SpeciesId> {
    let said = words(cell);
    (0..=SpeciesId::MAX).zip(species).find(|(_, name)| is_name(&said, name)).map(|(id, _)| id)
}

/// A heading that is just a species' name wins over those that only mention it, such as `elk_low`.
fn across(
    row: &[String],
    species: &[&str],
    times: &[Option<usize>],
    notes: &mut Vec<String>,
) -> Result<Vec<(SpeciesId, usize)>, String> {
    let headings: Vec<_> = row.iter().map(|heading| words(heading)).collect();
    let is_just = |column: usize, name: &str| {
        is_name(&headings[column], name) || is_name(&bare(&headings[column]), name)
    };
    let mut columns = Vec::new();
    for (id, name) in (0..=SpeciesId::MAX).zip(species) {
        let mut fitting: Vec<_> = (0..row.len()).filter(|&column| is_just(column, name)).collect();
        let is_exact = !fitting.is_empty();
        if !is_exact {
            let is_free = |column: usize| !species.iter().any(|other| is_just(column, other));
            fitting.extend(
                (0..row.len()).filter(|&column| is_free(column) && mentions(&headings[column], name)),
            );
        }
        match fitting[..] {
            [] => {}
            [column] if columns.iter().any(|&(_, taken)| taken == column) => {
                return Err(format!("{} names two species; give each a column", quoted(&row[column])));
            }
            [column] => {
                notes.extend((!is_exact).then(|| format!("{} is taken as `{name}`", quoted(&row[column]))));
                columns.push((id, column));
            }
            [one, other, ..] => {
                let [one, other] = [one, other].map(|column| quoted(&row[column]));
                return Err(format!(
                    "{one} and {other} could each be the count; call just one of them `{name}`"
                ));
            }
        }
    }
    let is_used = |column| times.contains(&Some(column)) || columns.iter().any(|&(_, used)| used == column);
    let unused = row.iter().enumerate().filter(|(column, heading)| !is_used(*column) && !heading.is_empty());
    notes.extend(left_out("columns", unused.map(|(_, heading)| heading.as_str())));
    Ok(columns)
}

/// In lower case. "WolfCount" and "wolf_count" have the same two.
fn words(heading: &str) -> Vec<String> {
    let mut spaced = String::new();
    for letter in heading.chars() {
        if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

fn bare(heading: &[String]) -> Vec<String> {
    heading.iter().filter(|word| !COUNT_WORDS.contains(&word.as_str())).cloned().collect()
}

fn mentions(heading: &[String], name: &str) -> bool {
    heading.windows(words(name).len().max(1)).any(|part| is_name(part, name))
}

fn is_name(said: &[String], name: &str) -> bool {
    let (said, name) = (said.join(" "), words(name).join(" "));
    let endings = [("", ""), ("", "s"), ("", "es"), ("f", "ves"), ("y", "ies")];
    let fits =
        |(one, many): (&str, &str)| name.strip_suffix(one).is_some_and(|stem| said == [stem, many].concat());
    !name.is_empty() && endings.into_iter().any(fits)
}
