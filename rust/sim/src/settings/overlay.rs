//! Lays the keys of a world file, or one assignment, over other settings.

use super::check::{check_species_count, check_species_name};
use super::mistakes::{Typed, keys, names, syntax, values};
use super::schema::{Field, Section, Shape};
use super::tree::{excerpt, join, quoted};
use super::{Editions, Schedule, Settings, SettingsError, schedule};
use std::collections::BTreeSet;
use std::ops::Range;
use toml::de::{DeString, DeTable, DeValue};
use toml::{Spanned, Table, Value};

/// Keys that steer the reading and are not settings.
pub(super) const BASE: &str = "base";
pub(super) const ONLY_LISTED: &str = "only_listed";
pub(super) const LIKE: &str = "like";

const LONGEST_FILE: usize = 8 << 20;

pub(super) type Key<'a> = Spanned<DeString<'a>>;
pub(super) type Given<'a> = Spanned<DeValue<'a>>;

/// TOML text on its way to being settings.
pub(super) struct Source<'a> {
    typed: Typed<'a>,
    editions: &'a Editions,
    only_listed: bool,
}

/// `key` and `value` come from a command line, where quotes are a nuisance.
pub(super) fn assign(settings: &Settings, key: &str, value: &str) -> Result<Settings, SettingsError> {
    if key.contains(['\n', '\r'])
        || DeTable::parse(&format!("{key} = 0")).map_or(true, |root| root.get_ref().is_empty())
    {
        return Err(syntax::explain_key(key, value));
    }
    let attempt = |spelt: &str| {
        let typed = Typed { text: &format!("{key}={spelt}"), assigned: Some(value) };
        Source { typed, editions: Editions::shipped(), only_listed: false }.read_over(settings.tree())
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
    pub fn file(text: &'a str, editions: &'a Editions) -> Self {
        let typed = Typed { text: text.trim_start_matches('\u{feff}'), assigned: None };
        Self { typed, editions, only_listed: false }
    }

    /// Reads it over its base, and checks the result.
    pub fn read(mut self) -> Result<Settings, SettingsError> {
        let mut root = self.parse()?;
        let base = match root.remove(BASE) {
            None => self.editions.default_base(),
            Some(given) => {
                let name = self.name(BASE, &given)?;
                // A bare name is the first edition, so it is no cure for an unknown later one.
                let worlds = self.editions.worlds().filter(|_| !name.contains('@'));
                let unknown = |fault| self.no_such(&given, fault, name, worlds);
                self.editions.first(name).map_err(unknown)?
            }
        };
        if let Some(given) = root.remove(ONLY_LISTED) {
            let refusal = || self.refuse(ONLY_LISTED, &Field::plain(Shape::Switch), &given);
            self.only_listed = given.get_ref().as_bool().ok_or_else(refusal)?;
        }
        let tables = root.remove(schedule::KEY);
        let mut settings = self.finish(&root, base.settings.tree())?;
        match tables {
            Some(tables) => settings.schedule = Schedule::cut_from(self.typed, &tables)?,
            None if self.only_listed => settings.schedule = Schedule::default(),
            None => {}
        }
        settings.check().map(|()| settings)
    }

    pub fn read_over(&self, tree: Table) -> Result<Settings, SettingsError> {
        self.finish(&self.parse()?, tree)
    }

    fn parse(&self) -> Result<DeTable<'a>, SettingsError> {
        parse(self.typed, "world file")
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
            let field = field.ok_or_else(|| keys::explain(self.typed, path, fields, (name, value), table))?;
            self.lay(path, field.name, field, value, table)?;
        }
        let mut missing = Vec::new();
        for field in fields.iter().filter(|field| !given.contains_key(field.name)) {
            if self.only_listed && field.optional {
                table.remove(field.name);
            } else if !field.optional && !field.has_default && !table.contains_key(field.name) {
                missing.push(field.name);
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        Err(self
            .typed
            .fault(span.start, format!("`{path}` is new, so it also needs: {}", missing.join(", "))))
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
            (Shape::Table(_) | Shape::Seed, DeValue::Boolean(false)) if field.optional => {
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
                .ok_or_else(|| self.refuse(key, field, given))?,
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
        for (key, value) in in_file_order(given) {
            let (name, mut value) = (key.get_ref().as_ref(), value.clone());
            check_species_name(name).map_err(|fault| self.typed.fault(key.span().start, fault))?;
            let is_table = value.get_ref().is_table();
            let keys = if let DeValue::Table(keys) = value.get_mut() { keys } else { &mut DeTable::new() };
            if let Some(like) = keys.remove(LIKE) {
                let model = self.name(LIKE, &like)?;
                let copy = match base.get(model) {
                    Some(own) => own.clone(),
                    None => {
                        self.borrow(model, &like, base, |other| {
                            // What it ate at home may not live here.
                            match given.get(other).map(Spanned::get_ref) {
                                Some(DeValue::Boolean(false)) => false,
                                Some(_) => other != name,
                                None => all.contains_key(other),
                            }
                        })?
                    }
                };
                all.insert(name.to_owned(), copy);
            } else if !all.contains_key(name)
                && !base.is_empty()
                && !self.only_listed
                && is_scant(keys, fields)
            {
                return Err(keys::explain_species(self.typed, key, is_table, base, self.editions));
            }
            self.lay(path, name, &Field::named_table(fields), &value, &mut all)?;
        }
        if all.len() > Settings::MOST_SPECIES {
            check_species_count(all.len()).map_err(SettingsError)?;
        }
        Ok(all)
    }

    /// A species of another built-in world, which eats only those that `lives_here`.
    fn borrow(
        &self,
        model: &str,
        like: &Given,
        base: &Table,
        lives_here: impl Fn(&str) -> bool,
    ) -> Result<Value, SettingsError> {
        let Some(mut species) = self.editions.species(model).cloned() else {
            let known = base.keys().map(String::as_str).chain(self.editions.species_names());
            let known: Vec<&str> = known.collect::<BTreeSet<_>>().into_iter().collect();
            let fault =
                format!("there is no species `{}`; the choices are: {}", excerpt(model), known.join(", "));
            return Err(self.no_such(like, fault, model, known));
        };
        if let Some(hunting) = &mut species.hunting {
            for eaten in [&mut hunting.prey, &mut hunting.young_prey, &mut hunting.carrion] {
                eaten.retain(|name| lives_here(name));
            }
        }
        Ok(Value::try_from(species).expect("a species is tables of plain values"))
    }

    fn name<'g>(&self, key: &str, given: &'g Given) -> Result<&'g str, SettingsError> {
        given.get_ref().as_str().ok_or_else(|| self.refuse(key, &Field::plain(Shape::Text), given))
    }

    fn refuse(&self, key: &str, field: &Field, given: &Given) -> SettingsError {
        values::explain(self.typed, key, field, given)
    }

    /// A fault in a value that should be one of the `known` names.
    fn no_such<'k>(
        &self,
        given: &Given,
        fault: impl std::fmt::Display,
        name: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> SettingsError {
        let hint = names::closest(name, known).map(|meant| {
            format!(". Did you mean `{meant}`? Write {}", self.typed.rewritten(given.span(), &quoted(meant)))
        });
        self.typed.fault(given.span().start, format!("{fault}{}", hint.unwrap_or_default()))
    }
}

pub(super) fn parse<'a>(typed: Typed<'a>, kind: &str) -> Result<DeTable<'a>, SettingsError> {
    if typed.text.len() > LONGEST_FILE {
        return Err(SettingsError(format!("a {kind} has at most {LONGEST_FILE} bytes")));
    }
    let (root, errors) = DeTable::parse_recoverable(typed.text);
    match errors.iter().min_by_key(|error| error.span().map_or(usize::MAX, |span| span.start)) {
        Some(first) => Err(syntax::explain(typed, first)),
        None => Ok(root.into_inner()),
    }
}

/// Whether these keys are too few to be meant as a whole new table, so that its name is likelier a typo.
fn is_scant(keys: &DeTable, fields: &[Field]) -> bool {
    2 * keys.len() < fields.iter().filter(|field| !field.optional).count()
}

/// So that the fault reported is the first in the file.
pub(super) fn in_file_order<'t, 'a>(table: &'t DeTable<'a>) -> Vec<(&'t Key<'a>, &'t Given<'a>)> {
    let mut entries: Vec<_> = table.iter().collect();
    entries.sort_by_key(|(name, _)| name.span().start);
    entries
}

/// Takes `18` for `18.0` and the reverse, and one name for a list of one.
pub(super) fn plain_value(shape: Shape, given: &DeValue) -> Option<Value> {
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
        (Shape::Text | Shape::Brain | Shape::Layers, _) => text(given),
        (Shape::Seed, DeValue::Integer(whole)) => {
            Some(u64::from_str_radix(whole.as_str(), whole.radix()).ok()?.to_string().into())
        }
        (Shape::Seed, _) => Some(given.as_str()?.parse::<u64>().ok()?.to_string().into()),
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
        (Shape::Table(_) | Shape::NamedTables(_) | Shape::Schedule, _) => None,
    }
}
