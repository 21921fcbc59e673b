//! The settings that a search may change, and how the optimiser's numbers become their values.

use crate::error::{LabError, refused};
use serde::{Deserialize, Serialize};
use toml::{Table, Value};
use weald_sim::Settings;

/// A setting and the values that it may take, both ends included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    pub key: String,
    pub low: f64,
    pub high: f64,
}

impl Range {
    /// Reads a file that is laid out like a world file, with `[low, high]` in place of each value.
    pub fn from_toml(text: &str) -> Result<Vec<Self>, LabError> {
        let table: Table = text.parse().map_err(|cause: toml::de::Error| {
            let before = text.bytes().take(cause.span().unwrap_or_default().start);
            refused(format!("line {}: {}", 1 + before.filter(|&byte| byte == b'\n').count(), cause.message()))
        })?;
        let range = |(key, value): (String, &Value)| {
            let ends = value.as_array().map(|ends| ends.iter().map(number).collect::<Vec<_>>());
            match ends.as_deref() {
                Some(&[Some(low), Some(high)]) => Ok(Self { key, low, high }),
                _ => Err(refused(format!("`{key}` must be two numbers, as in [0.5, 2]"))),
            }
        };
        leaves("", &table).into_iter().map(range).collect()
    }
}

/// Every value that is no table, under its dotted key.
fn leaves<'a>(path: &str, table: &'a Table) -> Vec<(String, &'a Value)> {
    let is_bare = |letter: char| letter.is_ascii_alphanumeric() || "_-".contains(letter);
    let under = |(name, value): (&String, &'a Value)| {
        // At the top, a whole dotted key in quotes means what it seems to.
        let key = match (path, name.chars().all(is_bare)) {
            ("", _) => name.clone(),
            (_, true) => format!("{path}.{name}"),
            (_, false) => format!("{path}.{}", Value::from(name.as_str())),
        };
        value.as_table().map_or_else(|| vec![(key.clone(), value)], |table| leaves(&key, table))
    };
    table.iter().flat_map(under).collect()
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}

/// A range that suits its world.
#[derive(Clone, Debug)]
pub(super) struct TunedSetting {
    pub range: Range,
    /// The world's own value.
    pub own: f64,
    whole: bool,
}

impl TunedSetting {
    pub fn new(mut range: Range, world: &Settings) -> Result<Self, LabError> {
        let Range { key, low, high } = &range;
        for end in [low, high] {
            world.clone().set(key, &end.to_string()).map_err(refused)?;
        }
        if low >= high {
            return Err(refused(format!("`{key}` needs a low bound under its high one, not {low}..{high}")));
        }
        // One setting has several spellings, and this finds the plain one.
        let spelling: Table = format!("{key} = 0").parse().map_err(refused)?;
        range.key = leaves("", &spelling).pop().map_or(key.clone(), |(key, _)| key);
        if range.key == "climate.month_seconds" {
            return Err(refused(
                "`climate.month_seconds` cannot be tuned, since all runs share one calendar",
            ));
        }
        let tree = Table::try_from(world).map_err(refused)?;
        let (own, whole) = match leaves("", &tree).into_iter().find(|(key, _)| *key == range.key) {
            Some((_, Value::Integer(own))) => (*own as f64, true),
            Some((_, Value::Float(own))) => (shortest(*own), false),
            _ => return Err(refused(format!("`{}` is not a number, so it cannot be tuned", range.key))),
        };
        Ok(Self { range, own, whole })
    }

    /// The world's own value, or the bound nearest to it.
    pub fn start(&self) -> f64 {
        self.own.clamp(self.range.low, self.range.high)
    }

    /// Where a value lies, from 0 at the low bound to 1 at the high one.
    pub fn place(&self, value: f64) -> f64 {
        let (low, high) = self.ends();
        if self.is_logarithmic() {
            (value / low).ln() / (high / low).ln()
        } else {
            (value - low) / (high - low)
        }
    }

    /// A place beyond a bound is reflected back, so the optimiser meets neither a wall nor a plateau.
    pub fn value(&self, place: f64) -> f64 {
        let (low, high) = self.ends();
        let share = 1.0 - (place.rem_euclid(2.0) - 1.0).abs();
        let (value, scale) = if self.is_logarithmic() {
            let value = low * (high / low).powf(share);
            (value, value.min(high - low))
        } else {
            (low + (high - low) * share, high - low)
        };
        // About three digits, so that the world file is fit to read.
        let decimals = if self.whole { 0.0 } else { (2.0 - scale.log10().floor()).clamp(0.0, 12.0) };
        let unit = 10f64.powf(decimals);
        ((value * unit).round() / unit).clamp(self.range.low, self.range.high) + 0.0
    }

    fn is_logarithmic(&self) -> bool {
        self.range.low > 0.0
    }

    /// Whole numbers at the bounds get a full share of the way.
    fn ends(&self) -> (f64, f64) {
        let margin = if self.whole { 0.5 } else { 0.0 };
        (self.range.low - margin, self.range.high + margin)
    }
}

/// Settings are `f32`, so 0.1 arrives as 0.10000000149. This gives 0.1 again.
pub(super) fn shortest(setting: f64) -> f64 {
    (setting as f32).to_string().parse().unwrap_or(setting)
}
