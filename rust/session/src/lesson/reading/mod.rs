//! Reads a lesson file and checks all of it, so that nothing can go wrong in front of a class.

mod figures;
mod inset;
mod keys;
mod steps;

use super::measure::Measure;
use super::{Landmarks, Lesson};
use crate::Refusal;
use keys::{LessonKeys, RecordKeys, Text, Year};
use std::fmt::Display;
use std::ops::RangeInclusive;
use toml::Spanned;
use toml::de::DeTable;
use weald_sim::Settings;
use weald_sim::settings::decode_text;

const FORMAT: &str = "1";
const CALENDAR: RangeInclusive<i32> = 0..=9999;
const LONGEST_TITLE: usize = 100;
const LONGEST_TEXT: usize = 2000;
const MOST_RECORDS: usize = 20;

type Read<T> = Result<T, Refusal>;

pub(super) fn read(bytes: &[u8]) -> Read<Lesson> {
    if bytes.len() as u64 > Lesson::LARGEST_FILE {
        return Err(Refusal::new("it is too large to be a lesson, which can have 500 kB"));
    }
    let source = decode_text(bytes).map_err(Refusal::new)?;
    let file = File(&source);
    let root = DeTable::parse(&source).map_err(|error| file.toml_fault(&error))?.into_inner();
    file.check_format(&root)?;
    let keys: LessonKeys = toml::from_str(&source).map_err(|error| file.toml_fault(&error))?;
    let mut lesson = Lesson {
        source: source.to_string(),
        title: file.line(&keys.title, LONGEST_TITLE)?,
        summary: keys.summary.as_ref().map_or(Ok(String::new()), |text| file.line(text, LONGEST_TEXT))?,
        first_year: keys.first_year.as_ref().map_or(Ok(1), |year| file.year(year, CALENDAR))?,
        seeds: keys.seeds.clone(),
        world: file.world(&root)?,
        records: Vec::new(),
        figures: Vec::new(),
        steps: Vec::new(),
    };
    file.at_most(MOST_RECORDS, "records", &keys.record)?;
    lesson.records =
        keys.record.iter().map(|record| file.record(record, &lesson.world)).collect::<Read<_>>()?;
    let names = file.figures(&keys, &mut lesson)?;
    file.steps(&keys, &root, &names, &mut lesson)?;
    Ok(lesson)
}

/// No world file has either of these keys.
pub(super) fn is_meant(bytes: &[u8]) -> bool {
    let has_keys = |text: &str| {
        let root = DeTable::parse_recoverable(text).0.into_inner();
        root.contains_key("format") || root.contains_key("step")
    };
    decode_text(&bytes[..bytes.len().min(Lesson::LARGEST_FILE as usize)]).is_ok_and(|text| has_keys(&text))
}

/// The start of some text, for a message.
pub(super) fn excerpt(text: &str) -> String {
    text.replace(char::is_control, " ").chars().take(40).collect()
}

#[derive(Clone, Copy)]
struct File<'a>(&'a str);

impl File<'_> {
    fn fault<T>(self, place: &Spanned<T>, message: impl Display) -> Refusal {
        self.fault_at(place.span().start, message)
    }

    fn fault_at(self, offset: usize, message: impl Display) -> Refusal {
        let line = 1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        Refusal::new(format!("line {line}: {message}"))
    }

    fn toml_fault(self, error: &toml::de::Error) -> Refusal {
        let message: String = error.message().replace(char::is_control, " ").chars().take(400).collect();
        let message = message.replace("unknown field", "unknown key").replace("missing field", "missing key");
        self.fault_at(
            error.span().map_or(0, |span| span.start),
            message.replace("unknown variant", "unknown word"),
        )
    }

    /// The simulation names a line itself, unless the fault lies between several.
    fn inner_fault<T>(self, part: &Spanned<T>, error: impl Display) -> Refusal {
        let message = error.to_string();
        if message.starts_with("line ") { Refusal::new(message) } else { self.fault(part, message) }
    }

    fn check_format(self, root: &DeTable) -> Read<()> {
        match root.get("format") {
            None => Err(self.fault_at(0, format!("a lesson begins with `format = {FORMAT}`"))),
            Some(format) if &self.0[format.span()] == FORMAT => Ok(()),
            Some(format) => {
                Err(self.fault(format, format!("this Weald reads only lessons with `format = {FORMAT}`")))
            }
        }
    }

    fn world(self, root: &DeTable) -> Read<Settings> {
        let Some(world) = root.get("world") else { return Settings::from_toml("").map_err(Refusal::new) };
        let Some(table) = world.get_ref().as_table() else {
            return Err(self.fault(world, "`world` is a table, as in `world.base = \"valley\"`"));
        };
        Settings::from_toml(&inset::file_of(table, self.0)).map_err(|error| self.inner_fault(world, error))
    }

    fn record(self, record: &Spanned<RecordKeys>, world: &Settings) -> Read<Landmarks> {
        let keys = record.get_ref();
        let (of, title) = match (&keys.of, &keys.title, &keys.divided_by) {
            (Some(of), None, _) => (Some(self.measure(of, world)?), String::new()),
            (None, Some(title), None) => (None, self.line(title, LONGEST_TITLE)?),
            (None, Some(_), Some(divisor)) => return Err(self.fault(divisor, "`divided_by` goes with `of`")),
            _ => {
                let fault =
                    "a record needs either `of`, to go on a measure's chart, or `title`, to have its own";
                return Err(self.fault(record, fault));
            }
        };
        let divided_by = match &keys.divided_by {
            Some(divisor) if !(0.1..=1e6).contains(divisor.get_ref()) => {
                return Err(self.fault(divisor, "`divided_by` must be from 0.1 to 1000000"));
            }
            divisor => divisor.as_ref().map_or(1.0, |divisor| *divisor.get_ref()),
        };
        let mut values = Vec::new();
        for (key, &value) in &keys.values {
            let year = key.get_ref().parse().ok().filter(|year| CALENDAR.contains(year));
            let fault =
                || self.fault(key, "each of `values` is a year and a number of 0 or more, as in `1944 = 29`");
            values.push((year.filter(|_| (0.0..=1e9).contains(&value)).ok_or_else(fault)?, value));
        }
        if values.is_empty() {
            return Err(self.fault(record, "this record has no `values`"));
        }
        values.sort_by_key(|&(year, _)| year);
        Ok(Landmarks { of, title, source: self.line(&keys.source, 3 * LONGEST_TITLE)?, divided_by, values })
    }

    fn measure(self, name: &Text, world: &Settings) -> Read<Measure> {
        let said = excerpt(name.get_ref());
        let Some(measure) = Measure::named(name.get_ref(), world) else {
            let choices = Measure::choices(world);
            return Err(self.fault(name, format!("there is no measure `{said}`; the choices are: {choices}")));
        };
        match measure.lacking_table(world) {
            Some(table) => Err(self.fault(name, format!("`{said}` needs a world with the table `{table}`"))),
            None => Ok(measure),
        }
    }

    fn year(self, year: &Year, allowed: RangeInclusive<i32>) -> Read<i32> {
        let fault =
            || self.fault(year, format!("this year must be from {} to {}", allowed.start(), allowed.end()));
        Some(*year.get_ref()).filter(|year| allowed.contains(year)).ok_or_else(fault)
    }

    /// An empty line parts two paragraphs, and any other line break is a space.
    fn prose(self, text: &Text, longest: usize) -> Read<String> {
        let lines: Vec<_> = text.get_ref().lines().map(|line| line.replace(char::is_control, " ")).collect();
        let paragraphs = lines.split(|line| line.trim().is_empty()).filter(|lines| !lines.is_empty());
        let flowed = paragraphs.map(|lines| lines.join(" ").split_whitespace().collect::<Vec<_>>().join(" "));
        let prose = flowed.collect::<Vec<_>>().join("\n\n");
        match prose.chars().count() {
            0 => Err(self.fault(text, "this text is empty")),
            length if length > longest => {
                Err(self.fault(text, format!("this text has {length} characters, and can have {longest}")))
            }
            _ => Ok(prose),
        }
    }

    fn line(self, text: &Text, longest: usize) -> Read<String> {
        Ok(self.prose(text, longest)?.replace("\n\n", " "))
    }

    fn at_most<'a, T: 'a>(
        self,
        most: usize,
        what: &str,
        all: impl IntoIterator<Item = &'a Spanned<T>>,
    ) -> Read<()> {
        let too_many = |extra| Err(self.fault(extra, format!("there can be at most {most} {what}")));
        all.into_iter().nth(most).map_or(Ok(()), too_many)
    }
}
