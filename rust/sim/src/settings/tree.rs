//! Settings as a tree of values beside their schema, so that no code here names them one by one.

use super::schema::{Field, Section, Shape};
use super::{BrainText, LayersText, Settings};
use toml::{Table, Value};

/// The most characters in a name.
const LONGEST_TEXT: usize = 64;
/// Every animal consults every drawn feature, so there cannot be many.
const MOST_ROWS: usize = 64;

/// One key that a tree has or could have.
pub(super) struct Node<'a> {
    /// Its dotted path.
    pub key: String,
    pub field: Field,
    pub value: Option<&'a Value>,
}

impl Settings {
    pub(super) fn tree(&self) -> Table {
        Table::try_from(self).expect("settings are tables of plain values")
    }
}

/// Every key in the order of the schema, each table before what it holds.
pub(super) fn nodes(tree: &Table) -> Vec<Node<'_>> {
    let mut nodes = Vec::new();
    collect("", Settings::FIELDS, tree, &mut nodes);
    nodes
}

fn collect<'a>(path: &str, fields: &[Field], table: &'a Table, nodes: &mut Vec<Node<'a>>) {
    for &field in fields {
        let (key, value) = (join(path, field.name), table.get(field.name));
        nodes.push(Node { key: key.clone(), field, value });
        match (field.shape, value) {
            (Shape::Table(fields), Some(Value::Table(table))) => collect(&key, fields, table, nodes),
            (Shape::NamedTables(fields), Some(Value::Table(named))) => {
                for (name, value) in named {
                    let key = join(&key, name);
                    nodes.push(Node {
                        key: key.clone(),
                        field: Field::named_table(fields),
                        value: Some(value),
                    });
                    if let Value::Table(table) = value {
                        collect(&key, fields, table, nodes);
                    }
                }
            }
            _ => {}
        }
    }
}

/// The keys whose values differ, and the tables that only one of the two has.
pub(super) fn differences(path: &str, ours: &Table, theirs: &Table) -> Vec<String> {
    let names = ours.keys().chain(theirs.keys().filter(|name| !ours.contains_key(*name)));
    let under = |name: &String| match (ours.get(name), theirs.get(name)) {
        (ours, theirs) if ours == theirs => Vec::new(),
        (Some(Value::Table(ours)), Some(Value::Table(theirs))) => {
            differences(&join(path, name), ours, theirs)
        }
        _ => vec![join(path, name)],
    };
    names.flat_map(under).collect()
}

/// Whether TOML takes this name without quotes.
pub(super) fn is_bare(name: &str) -> bool {
    !name.is_empty() && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "_-".contains(letter))
}

/// Adds a name to a dotted path, in quotes if TOML needs them.
pub(super) fn join(path: &str, name: &str) -> String {
    let name = if is_bare(name) { name.to_owned() } else { quoted(name) };
    if path.is_empty() { name } else { format!("{path}.{name}") }
}

/// A TOML string on one line.
pub(crate) fn quoted(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => format!("\\u{:04X}", u32::from(letter)),
        _ => letter.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// A value as a world file has it. A number takes the fewest digits that give the same `f32`.
pub(super) fn spell(value: &Value) -> String {
    match value {
        Value::Float(number) => (*number as f32).to_string(),
        Value::String(text) => quoted(text),
        Value::Array(items) => format!("[{}]", items.iter().map(spell).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}

pub(super) fn is_a_name(text: &str) -> bool {
    !text.trim().is_empty() && text.chars().count() <= LONGEST_TEXT && !text.chars().any(char::is_control)
}

pub(super) fn a_name() -> String {
    format!("a name of 1 to {LONGEST_TEXT} printable characters")
}

impl Field {
    /// One of the tables of a [`Shape::NamedTables`].
    pub(super) fn named_table(fields: &'static [Field]) -> Self {
        Self {
            name: "",
            doc: "",
            shape: Shape::Table(fields),
            range: None,
            optional: true,
            has_default: false,
        }
    }

    /// Any value of this shape.
    pub(super) fn plain(shape: Shape) -> Self {
        Self { shape, optional: false, ..Self::named_table(&[]) }
    }

    pub(super) fn is_table(&self) -> bool {
        matches!(self.shape, Shape::Table(_) | Shape::NamedTables(_))
    }

    /// The least and greatest value of a number.
    pub(super) fn limits(&self) -> (f64, f64) {
        self.range.unwrap_or(match self.shape {
            Shape::Whole => (0.0, u32::MAX.into()),
            _ => (f32::MIN.into(), f32::MAX.into()),
        })
    }

    pub(super) fn allows(&self, value: &Value) -> bool {
        let (low, high) = self.limits();
        let in_range = |number: f64| (low as f32..=high as f32).contains(&(number as f32));
        match (self.shape, value) {
            (Shape::Number, Value::Float(number)) => in_range(*number),
            (Shape::Rows(width), Value::Array(rows)) => {
                let fits = |row: &Vec<Value>| {
                    row.len() == width && row.iter().all(|number| number.as_float().is_some_and(in_range))
                };
                rows.len() <= MOST_ROWS && rows.iter().all(|row| row.as_array().is_some_and(fits))
            }
            (Shape::Whole, Value::Integer(number)) => (low..=high).contains(&(*number as f64)),
            (Shape::Text, Value::String(text)) => is_a_name(text),
            (Shape::Brain, Value::String(text)) => BrainText::is_sound(text),
            (Shape::Layers, Value::String(text)) => LayersText::is_sound(text),
            (Shape::Names, Value::Array(names)) => {
                names.iter().all(|name| name.as_str().is_some_and(is_a_name))
            }
            (Shape::Seed, Value::String(text)) => text.parse::<u64>().is_ok(),
            (Shape::Switch, Value::Boolean(_)) | (Shape::Schedule, Value::String(_)) => true,
            (Shape::Table(_) | Shape::NamedTables(_), Value::Table(_)) => true,
            _ => false,
        }
    }

    /// The complaint about a value that it does not allow.
    pub(super) fn refusal(&self, key: &str, given: &str) -> String {
        let (low, high) = self.limits();
        let wanted = match self.shape {
            Shape::Number => format!("a number from {low} to {high}"),
            Shape::Whole => format!("a whole number from {low} to {high}"),
            Shape::Switch => "true or false".to_owned(),
            Shape::Text => format!("{} in quotes", a_name()),
            Shape::Brain => BrainText::wanted(),
            Shape::Seed => format!("a whole number from 0 to {}", u64::MAX),
            Shape::Schedule => "`[[schedule]]` tables in a world file or a schedule file".to_owned(),
            Shape::Layers => "empty or a sound land in Base64 (weald import writes it)".to_owned(),
            Shape::Names => "a list of names in quotes".to_owned(),
            Shape::Rows(width) => {
                format!("a list of up to {MOST_ROWS} lists, each of {width} numbers from {low} to {high}")
            }
            Shape::Table(_) if self.optional => "a table, or false to remove it".to_owned(),
            Shape::Table(_) | Shape::NamedTables(_) => "a table".to_owned(),
        };
        format!("`{key}` must be {wanted}, not {}", excerpt(given))
    }
}

/// As much of someone's text as suits a message of one line.
pub(super) fn excerpt(text: &str) -> String {
    shortened(text, LONGEST_TEXT)
}

pub(super) fn shortened(text: &str, longest: usize) -> String {
    let text = text.replace('\t', " ");
    let shown: String = text.chars().take_while(|letter| !letter.is_control()).take(longest).collect();
    if shown.len() < text.len() { shown + "…" } else { shown }
}
