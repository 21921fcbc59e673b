//! Reads the values of one table in a schedule. Each refusal names its line.

use crate::settings::SettingsError;
use crate::settings::mistakes::{Typed, names, values};
use crate::settings::overlay::{Given, in_file_order, plain_value};
use crate::settings::schema::{Field, Shape};
use crate::settings::tree::{excerpt, join, quoted};
use glam::Vec2;
use std::fmt::Display;
use std::ops::RangeInclusive;
use toml::de::{DeTable, DeValue};

type Read<T> = Result<Option<T>, SettingsError>;

/// A place in a schedule's text, for a fault that is found later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Line {
    pub(super) offset: usize,
}

pub(crate) struct Keys<'a> {
    typed: Typed<'a>,
    name: &'a str,
    table: &'a DeTable<'a>,
    start: Line,
}

impl<'a> Keys<'a> {
    pub(super) fn open(
        typed: Typed<'a>,
        name: &'a str,
        given: &'a Given<'a>,
        known: &[&str],
    ) -> Result<Self, SettingsError> {
        let start = Line { offset: given.span().start };
        let Some(table) = given.get_ref().as_table() else {
            let fault = format!("`{name}` must be a table in braces, with keys among: {}", known.join(", "));
            return Err(typed.fault(start.offset, fault));
        };
        let keys = in_file_order(table);
        if let Some((key, _)) = keys.iter().find(|(key, _)| !known.contains(&key.get_ref().as_ref())) {
            let hint = match names::closest(key.get_ref(), known.iter().copied()) {
                Some(meant) => format!("did you mean `{meant}`?"),
                None => format!("the choices there are: {}", known.join(", ")),
            };
            let fault = format!("unknown key `{}` in `{name}`; {hint}", excerpt(key.get_ref()));
            return Err(typed.fault(key.span().start, fault));
        }
        Ok(Self { typed, name, table, start })
    }

    /// In the order in which they were written.
    pub fn names(&self) -> impl Iterator<Item = &'a str> {
        in_file_order(self.table).into_iter().map(|(key, _)| key.get_ref().as_ref())
    }

    pub fn has(&self, key: &str) -> bool {
        self.table.contains_key(key)
    }

    /// That of the table itself if it lacks the key.
    pub fn line(&self, key: &str) -> Line {
        self.table.get(key).map_or(self.start, |given| Line { offset: given.span().start })
    }

    pub fn fault(&self, key: &str, message: impl Display) -> SettingsError {
        self.typed.fault(self.line(key).offset, message)
    }

    pub fn missing(&self, key: &str) -> SettingsError {
        self.fault(key, format!("`{}` needs `{key}`", self.name))
    }

    /// Reads a key that must be there.
    pub fn need<T>(&self, key: &str, read: impl FnOnce(&Self, &str) -> Read<T>) -> Result<T, SettingsError> {
        read(self, key)?.ok_or_else(|| self.missing(key))
    }

    pub fn table(&self, key: &'a str, known: &[&str]) -> Result<Self, SettingsError> {
        Self::open(self.typed, key, self.table.get(key).ok_or_else(|| self.missing(key))?, known)
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f64>) -> Read<f64> {
        self.ranged(key, Shape::Number, range, exact)
    }

    /// Rounded only once, so that a number which was printed from an `f32` reads back as that.
    pub fn amount(&self, key: &str, range: RangeInclusive<f64>) -> Read<f32> {
        self.ranged(key, Shape::Number, range, exact::<f32>)
    }

    pub fn whole(&self, key: &str, range: RangeInclusive<u32>) -> Read<u32> {
        let range = f64::from(*range.start())..=f64::from(*range.end());
        self.ranged(key, Shape::Whole, range, |given| {
            plain_value(Shape::Whole, given)?.as_integer()?.try_into().ok()
        })
    }

    fn ranged<T: Copy + Into<f64>>(
        &self,
        key: &str,
        shape: Shape,
        range: RangeInclusive<f64>,
        read: fn(&DeValue) -> Option<T>,
    ) -> Read<T> {
        let field = Field { range: Some((*range.start(), *range.end())), ..Field::plain(shape) };
        self.value(key, &field, |given| read(given).filter(|&number| range.contains(&number.into())))
    }

    /// Any whole number below 2⁶⁴.
    pub fn wide(&self, key: &str) -> Read<u64> {
        self.value(key, &Field::plain(Shape::Seed), |given| {
            plain_value(Shape::Seed, given)?.as_str()?.parse().ok()
        })
    }

    fn value<T>(&self, key: &str, field: &Field, read: impl Fn(&DeValue) -> Option<T>) -> Read<T> {
        let checked = |given: &Given| {
            read(given.get_ref()).ok_or_else(|| values::explain(self.typed, key, field, given))
        };
        self.table.get(key).map(checked).transpose()
    }

    /// Its place among the `choices`.
    pub fn choice(&self, key: &str, choices: &[&str]) -> Read<usize> {
        let name = self.value(key, &Field::plain(Shape::Text), |given| given.as_str().map(str::to_owned))?;
        name.map(|name| self.place_among(choices, &name, [key, key])).transpose()
    }

    /// The places among the `known` species of those in a list.
    pub fn species(&self, key: &str, known: &[&str]) -> Result<Vec<usize>, SettingsError> {
        let name = |item: &Given| item.get_ref().as_str().map(str::to_owned);
        let all = |given: &DeValue| given.as_array()?.iter().map(name).collect::<Option<Vec<_>>>();
        let names = self.shaped(key, "a list of species, as in `[\"deer\"]`", all)?.unwrap_or_default();
        names.iter().map(|name| self.place_among(known, name, [key, "species"])).collect()
    }

    fn place_among(
        &self,
        choices: &[&str],
        name: &str,
        [key, what]: [&str; 2],
    ) -> Result<usize, SettingsError> {
        choices.iter().position(|&choice| choice == name).ok_or_else(|| {
            let (hint, choices) = (names::hint_for_list(name, choices), choices.join(", "));
            self.fault(
                key,
                format!("there is no {what} `{}`; the choices are: {choices}{hint}", excerpt(name)),
            )
        })
    }

    pub fn point(&self, key: &str) -> Read<Vec2> {
        self.shaped(key, "a point, as in `[24, 12.5]`", point)
    }

    pub fn points(&self, key: &str) -> Read<Vec<Vec2>> {
        let all = |given: &DeValue| given.as_array()?.iter().map(|item| point(item.get_ref())).collect();
        self.shaped(key, "a list of points, as in `[[0, 10], [24, 12.5]]`", all)
    }

    pub fn ids(&self, key: &str) -> Read<Vec<u32>> {
        let all = |given: &DeValue| given.as_array()?.iter().map(|item| exact(item.get_ref())).collect();
        self.shaped(key, "a list of animals' ids, as in `[4, 17]`", all)
    }

    pub fn switch(&self, key: &str) -> Read<bool> {
        self.value(key, &Field::plain(Shape::Switch), |given| given.as_bool())
    }

    fn shaped<T>(&self, key: &str, wanted: &str, read: impl Fn(&DeValue) -> Option<T>) -> Read<T> {
        let checked = |given: &Given| {
            let written = excerpt(&self.typed.text[given.span()]);
            read(given.get_ref())
                .ok_or_else(|| self.fault(key, format!("`{key}` must be {wanted}, not {written}")))
        };
        self.table.get(key).map(checked).transpose()
    }

    /// Pairs as [`Settings::set`](crate::Settings::set) takes them, from a table or from a list of tables.
    pub fn assignments(&self, key: &str) -> Read<Vec<(String, String)>> {
        self.shaped(key, "a table of settings, as in `{ \"grass.growth\" = 6 }`", |given| {
            let tables: Vec<&DeTable> = match given {
                DeValue::Array(items) => {
                    items.iter().map(|item| item.get_ref().as_table()).collect::<Option<_>>()?
                }
                _ => vec![given.as_table()?],
            };
            let pairs = tables.into_iter().flat_map(in_file_order);
            Some(pairs.map(|(key, value)| self.assignment(key.get_ref().to_string(), value)).collect())
        })
    }

    fn assignment(&self, key: String, value: &Given) -> (String, String) {
        match value.get_ref() {
            DeValue::String(text) => (key, text.to_string()),
            DeValue::Table(table) if let [(name, inner)] = in_file_order(table)[..] => {
                self.assignment(join(&key, name.get_ref()), inner)
            }
            _ => (key, self.on_one_line(value)),
        }
    }

    fn on_one_line(&self, value: &Given) -> String {
        let list = |items: Vec<String>| items.join(", ");
        match value.get_ref() {
            DeValue::String(text) => quoted(text),
            DeValue::Array(items) => {
                format!("[{}]", list(items.iter().map(|item| self.on_one_line(item)).collect()))
            }
            DeValue::Table(table) => {
                let pairs = in_file_order(table).into_iter();
                let pairs = pairs
                    .map(|(key, value)| format!("{} = {}", join("", key.get_ref()), self.on_one_line(value)));
                format!("{{ {} }}", list(pairs.collect()))
            }
            _ => self.typed.text[value.span()].to_owned(),
        }
    }
}

fn exact<T: std::str::FromStr>(given: &DeValue) -> Option<T> {
    match given {
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => plain_value(Shape::Whole, given)?.to_string().parse().ok(),
    }
}

fn point(given: &DeValue) -> Option<Vec2> {
    let [x, y] = &given.as_array()?[..] else { return None };
    Some(Vec2::new(exact(x.get_ref())?, exact(y.get_ref())?))
}
