//! The settings that a living world can change, listed for someone to choose from.

use super::Settings;
use super::schema::{Field, Shape};
use super::tree::{Node, nodes, spell};
use toml::{Table, Value};

/// One key, as [`Command::Set`](crate::Command::Set) or [`Settings::set`] takes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LiveSetting {
    /// Its dotted path.
    pub key: String,
    pub description: &'static str,
    /// As a world file has it. An optional table is on one line, or `false` while it is left out.
    pub value: String,
    /// The least and greatest value of a number.
    pub range: Option<(f64, f64)>,
    /// Whether it is a number that takes no fraction.
    pub is_whole: bool,
    /// For a switch or an optional table, a value that turns it the other way.
    pub opposite: Option<String>,
}

impl Settings {
    /// In the order of a world file. The brain and the schedule are left out, since they are files.
    pub fn live(&self) -> Vec<LiveSetting> {
        self.list(false)
    }

    /// The same, with those that can be set only before the founding.
    pub fn listed(&self) -> Vec<LiveSetting> {
        self.list(true)
    }

    fn list(&self, with_fixed: bool) -> Vec<LiveSetting> {
        let tree = self.tree();
        let is_listed = |node: &Node| match node.field.shape {
            Shape::Brain | Shape::Schedule | Shape::Layers | Shape::NamedTables(_) => false,
            Shape::Table(_) if !node.field.optional || (!with_fixed && self.is_permanent(&node.key)) => false,
            _ => (with_fixed || !self.is_fixed(&node.key)) && (node.value.is_some() || node.field.is_table()),
        };
        nodes(&tree).iter().filter(|node| is_listed(node)).map(|node| self.describe(node)).collect()
    }

    fn describe(&self, node: &Node) -> LiveSetting {
        let shape = node.field.shape;
        let opposite = match (shape, node.value) {
            (Shape::Switch, Some(Value::Boolean(is_on))) => Some((!is_on).to_string()),
            (Shape::Table(_), Some(_)) => Some(false.to_string()),
            (Shape::Table(fields), None) => Some(self.first_values(&node.key, fields)),
            _ => None,
        };
        LiveSetting {
            key: node.key.clone(),
            description: node.field.doc.trim(),
            value: node.value.map_or(false.to_string(), on_one_line),
            range: matches!(shape, Shape::Number | Shape::Whole).then(|| node.field.limits()),
            is_whole: matches!(shape, Shape::Whole),
            opposite,
        }
    }

    /// A table to begin from: its defaults, or else a built-in world's, or else the least of each number.
    fn first_values(&self, key: &str, fields: &[Field]) -> String {
        let find = |settings: &Settings| {
            nodes(&settings.tree()).iter().find(|node| node.key == key)?.value.map(on_one_line)
        };
        let mut with_defaults = self.clone();
        let least = |field: &Field| Some((field.name.to_owned(), Value::Float(field.range?.0)));
        (with_defaults.set(key, "{}").ok().and_then(|()| find(&with_defaults)))
            .or_else(|| Self::built_in_names().find_map(|name| find(&Self::built_in(name).ok()?)))
            .unwrap_or_else(|| on_one_line(&fields.iter().filter_map(least).collect::<Table>().into()))
    }
}

fn on_one_line(value: &Value) -> String {
    let Value::Table(table) = value else { return spell(value) };
    let keys: Vec<String> =
        table.iter().map(|(key, value)| format!("{key} = {}", on_one_line(value))).collect();
    format!("{{ {} }}", keys.join(", "))
}
