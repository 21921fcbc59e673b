//! Says why some text was refused, and how it should have been typed. Nothing here decides what is accepted.

pub(super) mod keys;
pub(super) mod names;
pub(super) mod syntax;
pub(super) mod values;

use super::SettingsError;
use super::tree::shortened;
use std::ops::Range;
use toml::de::{DeTable, DeValue};

/// The most characters of a corrected line that a message shows.
const LONGEST_LINE: usize = 200;

/// A world file, or one assignment as `key=value`.
#[derive(Clone, Copy)]
pub(super) struct Typed<'a> {
    pub text: &'a str,
    /// An assignment's value as it was typed, before any quotes were added.
    pub assigned: Option<&'a str>,
}

impl Typed<'_> {
    pub fn fault(&self, offset: usize, message: impl std::fmt::Display) -> SettingsError {
        SettingsError(match self.assigned {
            None => format!("line {}: {message}", self.line_number(offset)),
            Some(_) => message.to_string(),
        })
    }

    /// The line that holds `span`, with something else in its place, ready for a message.
    pub fn rewritten(&self, span: Range<usize>, replacement: &str) -> String {
        let before = &self.text[self.line_start(span.start)..span.start];
        let after = self.text[span.end..].lines().next().unwrap_or_default();
        shown(&format!("{before}{replacement}{after}"))
    }

    fn line_number(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn line_start(&self, offset: usize) -> usize {
        self.text.as_bytes()[..offset.min(self.text.len())]
            .iter()
            .rposition(|&byte| byte == b'\n')
            .map_or(0, |end| end + 1)
    }

    /// The names in the last `[table]` header above a line.
    fn table_above(&self, offset: usize) -> Vec<String> {
        let lines = self.text[..self.line_start(offset)].lines().rev();
        lines.filter(|line| line.trim_start().starts_with('[')).find_map(names_in).unwrap_or_default()
    }

    /// The line on which a key or a table is first named.
    fn line_of(&self, path: &[String]) -> Option<usize> {
        let root = DeTable::parse(self.text).ok()?;
        let (last, tables) = path.split_last()?;
        let table = tables
            .iter()
            .try_fold(root.get_ref(), |table, name| table.get(name.as_str())?.get_ref().as_table())?;
        Some(self.line_number(table.get_key_value(last.as_str())?.0.span().start))
    }
}

fn shown(line: &str) -> String {
    format!("`{}`", shortened(without_comment(line).trim(), LONGEST_LINE))
}

/// The names in a header such as `[a.b]`, or in the key of `a.b = 0`.
fn names_in(line: &str) -> Option<Vec<String>> {
    let root = DeValue::Table(DeTable::parse(line).ok()?.into_inner());
    let mut names = Vec::new();
    let mut value = &root;
    while let Some((name, inner)) = value.as_table().and_then(|table| table.iter().next()) {
        names.push(name.get_ref().to_string());
        value = inner.get_ref();
    }
    Some(names)
}

fn names_of_key(key: &str) -> Vec<String> {
    names_in(&format!("{key} = 0")).unwrap_or_default()
}

fn dotted(names: &[String]) -> String {
    names.iter().fold(String::new(), |path, name| super::tree::join(&path, name))
}

/// The characters that are not inside a pair of quotes, with their places.
fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut quote_ends = 0;
    text.char_indices().filter(move |&(place, letter)| {
        if place >= quote_ends
            && matches!(letter, '"' | '\'')
            && let Some(length) = text[place + 1..].find(letter)
        {
            quote_ends = place + length + 2;
        }
        place >= quote_ends
    })
}

fn split_unquoted(text: &str, separator: char) -> Option<(&str, &str)> {
    let (place, _) = unquoted(text).find(|&(_, letter)| letter == separator)?;
    Some((&text[..place], &text[place + separator.len_utf8()..]))
}

fn without_comment(line: &str) -> &str {
    split_unquoted(line, '#').map_or(line, |(before, _)| before)
}
