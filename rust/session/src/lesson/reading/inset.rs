//! A part of a lesson as a TOML file of its own, with each key still on its line. The simulation then reads a
//! lesson's world and schedules as it reads any others, and its messages name the lesson's lines.

use toml::Spanned;
use toml::de::{DeString, DeValue};

type Entry<'a> = (&'a Spanned<DeString<'a>>, &'a Spanned<DeValue<'a>>);

pub(super) fn file_of<'a>(entries: impl IntoIterator<Item = Entry<'a>>, source: &str) -> String {
    let mut inset = Inset { source, text: String::new(), reached: 0, lines_owed: 0 };
    inset.entries(entries, "\n");
    inset.text
}

struct Inset<'a> {
    source: &'a str,
    text: String,
    /// The lines of the source have been counted up to this byte.
    reached: usize,
    /// How many lines the text is behind that.
    lines_owed: isize,
}

impl Inset<'_> {
    fn entries<'a>(&mut self, entries: impl IntoIterator<Item = Entry<'a>>, between: &str) {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            self.catch_up(key.span().start);
            self.write(&self.source[key.span()]);
            self.write(" = ");
            self.value(value);
            self.write(between);
        }
    }

    fn value<'a>(&mut self, value: &'a Spanned<DeValue<'a>>) {
        match value.get_ref() {
            DeValue::Table(table) => {
                self.write("{ ");
                self.entries(table, ", ");
                self.write("}");
            }
            DeValue::Array(items) => {
                self.write("[");
                for item in items.iter() {
                    self.catch_up(item.span().start);
                    self.value(item);
                    self.write(", ");
                }
                self.write("]");
            }
            _ => self.write(&self.source[value.span()]),
        }
    }

    fn catch_up(&mut self, offset: usize) {
        if offset > self.reached {
            self.lines_owed += self.source[self.reached..offset].matches('\n').count() as isize;
            self.reached = offset;
        }
        self.write(&"\n".repeat(self.lines_owed.max(0) as usize));
    }

    fn write(&mut self, text: &str) {
        self.lines_owed -= text.matches('\n').count() as isize;
        self.text += text;
    }
}
