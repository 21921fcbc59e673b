//! `[[schedule]]` tables as someone wrote them. What they mean depends on the world that they meet.

mod keys;

pub(crate) use keys::{Keys, Line};

use super::mistakes::Typed;
use super::overlay::{Given, parse};
use super::schema::{Setting, Shape};
use super::tree::excerpt;
use super::{SettingsError, decode_text};
use serde::{Deserialize, Serialize, Serializer};
use std::fmt;
use std::ops::Range;
use toml::de::DeValue;

pub(super) const KEY: &str = "schedule";

/// Things to do to a world, each at its time. It prints as a schedule file.
///
/// Reading checks only that the text is `[[schedule]]` tables. [`Schedule::check`] and
/// [`World::apply_schedule`](crate::World::apply_schedule) judge what they say, and name the line of a fault.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Schedule {
    /// Its source, with every line that is not part of it left blank, so that the others keep their numbers.
    text: String,
}

impl Setting for Schedule {
    const SHAPE: Shape = Shape::Schedule;
}

impl Schedule {
    /// Reads a schedule file.
    pub fn from_toml(text: &str) -> Result<Self, SettingsError> {
        let schedule = Self { text: text.trim_start_matches('\u{feff}').to_owned() };
        let tables = schedule.tables()?;
        tables.map_or(Ok(Self::default()), |tables| Self::cut_from(schedule.typed(), &tables))
    }

    /// The same from a file's bytes: UTF-8, or UTF-16 as Windows PowerShell redirects it.
    pub fn from_file_bytes(bytes: &[u8]) -> Result<Self, SettingsError> {
        if bytes.starts_with(crate::units::SAVE_MAGIC) {
            return Err(SettingsError("this is a save, not a schedule".to_owned()));
        }
        Self::from_toml(&decode_text(bytes)?)
    }

    pub fn is_empty(&self) -> bool {
        self.lines().next().is_none()
    }

    /// For text that this crate has written.
    pub(crate) fn written(text: String) -> Self {
        Self { text }
    }

    /// Takes the lines of the `schedule` key out of a file.
    pub(super) fn cut_from(file: Typed, tables: &Given) -> Result<Self, SettingsError> {
        let entries = tables.get_ref().as_array();
        if !entries.is_some_and(|entries| entries.iter().all(|entry| entry.get_ref().is_table())) {
            let fault = "each entry of a schedule begins with `[[schedule]]`, in double brackets";
            return Err(file.fault(tables.span().start, fault));
        }
        let mut spans = Vec::new();
        gather_spans(tables, &mut spans);
        spans.sort_by_key(|span| span.start);
        let (mut spans, mut covered_until, mut line_start) = (spans.into_iter().peekable(), 0, 0);
        let mut text = String::new();
        for line in file.text.split_inclusive('\n') {
            while let Some(span) = spans.next_if(|span| span.start < line_start + line.len()) {
                covered_until = covered_until.max(span.end);
            }
            if covered_until > line_start {
                text += line.trim_end();
            }
            text.push('\n');
            line_start += line.len();
        }
        text.truncate(text.trim_end().len());
        Ok(Self { text })
    }

    /// Hands each entry, which may have only the `known` keys, to `read`.
    pub(crate) fn read_each(
        &self,
        known: &[&str],
        mut read: impl FnMut(&Keys) -> Result<(), SettingsError>,
    ) -> Result<(), SettingsError> {
        let Some(tables) = self.tables()? else { return Ok(()) };
        let mut entries = tables.get_ref().as_array().into_iter().flat_map(|entries| entries.iter());
        entries.try_for_each(|entry| read(&Keys::open(self.typed(), KEY, entry, known)?))
    }

    pub(crate) fn fault(&self, line: Line, message: impl fmt::Display) -> SettingsError {
        self.typed().fault(line.offset, message)
    }

    fn tables(&self) -> Result<Option<Given<'_>>, SettingsError> {
        let mut root = parse(self.typed(), "schedule")?;
        let tables = root.remove(KEY);
        match root.keys().min_by_key(|key| key.span().start) {
            None => Ok(tables),
            Some(stray) => Err(self.typed().fault(
                stray.span().start,
                format!(
                    "`{}` is outside any `[[schedule]]` table; begin each entry with that line",
                    excerpt(stray.get_ref())
                ),
            )),
        }
    }

    fn typed(&self) -> Typed<'_> {
        Typed { text: &self.text, assigned: None }
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines().filter(|line| !line.trim().is_empty())
    }
}

fn gather_spans(given: &Given, spans: &mut Vec<Range<usize>>) {
    match given.get_ref() {
        DeValue::Table(table) => table.values().for_each(|value| gather_spans(value, spans)),
        DeValue::Array(items) => items.iter().for_each(|item| gather_spans(item, spans)),
        _ => {}
    }
    spans.push(given.span());
}

impl fmt::Display for Schedule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.lines().enumerate().try_for_each(|(number, line)| {
            let gap = if number > 0 && line.starts_with("[[") { "\n" } else { "" };
            writeln!(formatter, "{gap}{line}")
        })
    }
}

/// Where in a file it stood makes no difference.
impl PartialEq for Schedule {
    fn eq(&self, other: &Self) -> bool {
        self.lines().eq(other.lines())
    }
}

impl Serialize for Schedule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
