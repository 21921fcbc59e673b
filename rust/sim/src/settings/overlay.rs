//! Lays the keys of a world file, or one assignment, over other settings.

use super::check::{check_species_count, check_species_name};
use super::schema::{Field, Section, Shape};
use super::suggest::nearest_key;
use super::tree::{excerpt, join, quoted};
use super::{BUILT_IN, Settings, SettingsError};
use std::ops::Range;
use toml::de::{DeString, DeTable, DeValue};
use toml::{Spanned, Table, Value};

/// Keys that steer the reading and are not settings.
const BASE: &str = "base";
pub(super) const ONLY_LISTED: &str = "only_listed";
const LIKE: &str = "like";

const LONGEST_FILE: usize = 1 << 20;

type Key<'a> = Spanned<DeString<'a>>;
type Given<'a> = Spanned<DeValue<'a>>;

/// TOML text on its way to being settings.
pub(super) struct Source<'a> {
    text: &'a str,
    /// A file has lines to point at, and may name a base.
    is_file: bool,
    only_listed: bool,
}

/// `key` and `value` come from a command line, where quotes are a nuisance.
pub(super) fn assign(settings: &Settings, key: &str, value: &str) -> Result<Settings, SettingsError> {
    if key.contains(['\n', '\r'])
        || DeTable::parse(&format!("{key} = 0")).map_or(true, |root| root.get_ref().is_empty())
    {
        return Err(SettingsError(format!("`{}` is not a key; keys look like `map.size`", excerpt(key))));
    }
    let attempt = |value: &str| {
        Source { text: &format!("{key} = {value}"), is_file: false, only_listed: false }
            .read_over(settings.tree())
    };
    let as_text = || attempt(&quoted(value));
    if DeValue::parse(value).is_ok() {
        return attempt(value).or_else(|error| {
            if value.starts_with(['"', '\'']) { Err(error) } else { as_text().or(Err(error)) }
        });
    }
    // TOML has no `.5` or `05`.
    match value.parse::<f64>() {
        Ok(number) => as_text().or_else(|_| attempt(&Value::Float(number).to_string())),
        // A shell has eaten the quotes of a list.
        Err(_) => match value.strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
            Some(list) => {
                let names: Vec<String> = list.split(',').map(|name| quoted(name.trim())).collect();
                attempt(&format!("[{}]", names.join(", "))).or_else(|_| as_text())
            }
            None => as_text(),
        },
    }
}

impl<'a> Source<'a> {
    pub fn file(text: &'a str) -> Self {
        Self { text: text.trim_start_matches('\u{feff}'), is_file: true, only_listed: false }
    }

    pub fn read_over_its_base(mut self) -> Result<Settings, SettingsError> {
        let mut root = self.parse()?;
        let base = match root.remove(BASE) {
            None => Settings::built_in(BUILT_IN[0].0)?,
            Some(given) => Settings::built_in(self.name(BASE, &given)?)
                .map_err(|error| self.fault(given.span(), error))?,
        };
        if let Some(given) = root.remove(ONLY_LISTED) {
            let refusal = || self.fault(given.span(), format!("`{ONLY_LISTED}` must be true or false"));
            self.only_listed = given.get_ref().as_bool().ok_or_else(refusal)?;
        }
        self.finish(&root, base.tree())
    }

    pub fn read_over(&self, tree: Table) -> Result<Settings, SettingsError> {
        self.finish(&self.parse()?, tree)
    }

    fn parse(&self) -> Result<DeTable<'a>, SettingsError> {
        if self.text.len() > LONGEST_FILE {
            return Err(SettingsError(format!("a world file has at most {LONGEST_FILE} bytes")));
        }
        DeTable::parse(self.text).map(Spanned::into_inner).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.text.lines().nth(self.line(&span) - 1).unwrap_or_default().trim();
            // These come with text that is copied from a page, and look right.
            let cause = match line.chars().find(|letter| "\u{a0}\u{202f}\u{200b}‘’“”".contains(*letter))
            {
                Some(letter) => {
                    format!("; TOML needs plain spaces and quotes, not {}", letter.escape_unicode())
                }
                None => String::new(),
            };
            self.fault(
                span,
                format!("{}, in `{}`{cause}", error.message().replace('\n', "; "), excerpt(line)),
            )
        })
    }

    fn finish(&self, root: &DeTable, mut tree: Table) -> Result<Settings, SettingsError> {
        self.lay_table("", Settings::FIELDS, root, 0..0, &mut tree)?;
        tree.try_into().map_err(|error: toml::de::Error| SettingsError(error.message().to_owned()))
    }

    fn lay_table(
        &self,
        path: &str,
        fields: &[Field],
        given: &DeTable,
        span: Range<usize>,
        table: &mut Table,
    ) -> Result<(), SettingsError> {
        for (name, value) in in_file_order(given) {
            let field = fields.iter().find(|field| field.name == name.get_ref());
            let field = field.ok_or_else(|| self.unknown(path, name, fields))?;
            self.lay(path, field.name, field, value, table)?;
        }
        let mut missing = Vec::new();
        for field in fields.iter().filter(|field| !given.contains_key(field.name)) {
            if self.only_listed && field.optional {
                table.remove(field.name);
            } else if !field.optional && !table.contains_key(field.name) {
                missing.push(field.name);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        Err(self.fault(span, format!("`{path}` is new, so it also needs: {}", missing.join(", "))))
    }

    fn lay(
        &self,
        path: &str,
        name: &str,
        field: &Field,
        given: &Given,
        parent: &mut Table,
    ) -> Result<(), SettingsError> {
        let key = &join(path, name);
        let mut table = || parent.remove(name).and_then(|old| old.try_into().ok()).unwrap_or_default();
        let value = match (field.shape, given.get_ref()) {
            (Shape::Table(_), DeValue::Boolean(false)) if field.optional => {
                parent.remove(name);
                return Ok(());
            }
            (Shape::Table(fields), DeValue::Table(keys)) => {
                let mut table = table();
                self.lay_table(key, fields, keys, given.span(), &mut table)?;
                Value::Table(table)
            }
            (Shape::NamedTables(fields), DeValue::Table(keys)) => {
                Value::Table(self.lay_species(key, fields, keys, &table())?)
            }
            (shape, value) => plain_value(shape, value)
                .filter(|value| field.allows(value))
                .ok_or_else(|| self.fault(given.span(), field.refusal(key, self.written(given))))?,
        };
        parent.insert(name.to_owned(), value);
        Ok(())
    }

    fn lay_species(
        &self,
        path: &str,
        fields: &'static [Field],
        given: &DeTable,
        base: &Table,
    ) -> Result<Table, SettingsError> {
        let mut all = base.clone();
        if self.only_listed {
            all.retain(|name, _| given.contains_key(name));
        }
        let no_such = |span, name: &str| {
            let known = base.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            self.fault(span, format!("there is no species `{}`; the choices are: {known}", excerpt(name)))
        };
        for (key, value) in in_file_order(given) {
            let (name, mut value) = (key.get_ref().as_ref(), value.clone());
            check_species_name(name).map_err(|fault| self.fault(key.span(), fault))?;
            let keys = if let DeValue::Table(keys) = value.get_mut() { keys } else { &mut DeTable::new() };
            if let Some(like) = keys.remove(LIKE) {
                let model = self.name(LIKE, &like)?;
                all.insert(
                    name.to_owned(),
                    base.get(model).ok_or_else(|| no_such(like.span(), model))?.clone(),
                );
            } else if !all.contains_key(name)
                && !base.is_empty()
                && !self.only_listed
                && is_scant(keys, fields)
            {
                let SettingsError(fault) = no_such(key.span(), name);
                return Err(SettingsError(format!(
                    "{fault}. A new one needs every key, or `{LIKE}` and one of those"
                )));
            }
            self.lay(path, name, &Field::named_table(fields), &value, &mut all)?;
        }
        if all.len() > Settings::MOST_SPECIES {
            check_species_count(all.len()).map_err(SettingsError)?;
        }
        Ok(all)
    }

    fn name<'g>(&self, key: &str, given: &'g Given) -> Result<&'g str, SettingsError> {
        given
            .get_ref()
            .as_str()
            .ok_or_else(|| self.fault(given.span(), format!("`{key}` must be a name in quotes")))
    }

    fn written(&self, given: &Given) -> &str {
        match given.get_ref() {
            DeValue::Table(_) => "a table",
            _ => self.text.get(given.span()).unwrap_or_default(),
        }
    }

    fn unknown(&self, path: &str, name: &Key, fields: &[Field]) -> SettingsError {
        let steering: &[&str] = match path.rsplit_once('.') {
            None if path.is_empty() && self.is_file => &[BASE, ONLY_LISTED],
            Some(("species", _)) => &[LIKE],
            _ => &[],
        };
        let neighbours = fields.iter().map(|field| field.name).chain(steering.iter().copied());
        let hint = match name.get_ref().as_ref() {
            "seed" => "the seed is not a setting, and is given apart from them".to_owned(),
            name => format!("did you mean `{}`?", nearest_key(path, name, neighbours)),
        };
        self.fault(name.span(), format!("unknown key `{}`; {hint}", excerpt(&join(path, name.get_ref()))))
    }

    fn line(&self, span: &Range<usize>) -> usize {
        1 + self.text.bytes().take(span.start).filter(|&byte| byte == b'\n').count()
    }

    fn fault(&self, span: Range<usize>, message: impl std::fmt::Display) -> SettingsError {
        SettingsError(if self.is_file {
            format!("line {}: {message}", self.line(&span))
        } else {
            message.to_string()
        })
    }
}

/// Whether these keys are too few to be meant as a whole new table, so that its name is likelier a typo.
fn is_scant(keys: &DeTable, fields: &[Field]) -> bool {
    2 * keys.len() < fields.iter().filter(|field| !field.optional).count()
}

/// So that the fault reported is the first in the file.
fn in_file_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Given<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

/// Takes `18` for `18.0` and the reverse, and one name for a list of one.
fn plain_value(shape: Shape, given: &DeValue) -> Option<Value> {
    let text = |given: &DeValue| given.as_str().map(Value::from);
    let whole = |given: &DeValue| {
        given.as_integer().and_then(|whole| i64::from_str_radix(whole.as_str(), whole.radix()).ok())
    };
    match (shape, given) {
        // Straight to `f32`, so that it is rounded once. Adding 0 turns −0 into 0.
        (Shape::Number, DeValue::Float(number)) => Some((number.as_str().parse::<f32>().ok()? + 0.0).into()),
        (Shape::Number, _) => Some((whole(given)? as f32).into()),
        (Shape::Whole, DeValue::Float(number)) => number
            .as_str()
            .parse::<f64>()
            .ok()
            .filter(|number| number % 1.0 == 0.0)
            .map(|number| (number as i64).into()),
        (Shape::Whole, _) => whole(given).map(Value::from),
        (Shape::Switch, _) => given.as_bool().map(Value::from),
        (Shape::Text | Shape::Brain, _) => text(given),
        (Shape::Names, DeValue::Array(names)) => {
            names.iter().map(|name| text(name.get_ref())).collect::<Option<_>>().map(Value::Array)
        }
        (Shape::Names, _) => Some(Value::Array(vec![text(given)?])),
        (Shape::Rows(_), _) => {
            let number = |given: &Given| plain_value(Shape::Number, given.get_ref());
            let row = |given: &Given| given.get_ref().as_array()?.iter().map(number).collect::<Option<_>>();
            given
                .as_array()?
                .iter()
                .map(|given| row(given).map(Value::Array))
                .collect::<Option<_>>()
                .map(Value::Array)
        }
        (Shape::Table(_) | Shape::NamedTables(_), _) => None,
    }
}
