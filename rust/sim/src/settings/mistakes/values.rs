//! Values as people type them, rewritten as their key takes them.

use super::{Typed, shown};
use crate::settings::SettingsError;
use crate::settings::overlay::{Given, plain_value};
use crate::settings::schema::{Field, Shape};
use crate::settings::tree::quoted;
use toml::de::DeValue;

/// What was wrong with a value, and the value as it should be.
pub(super) struct Mended {
    pub cause: &'static str,
    pub value: String,
    /// What else it may have meant.
    pub or: Option<String>,
}

fn mended(cause: &'static str, value: impl ToString) -> Mended {
    Mended { cause, value: value.to_string(), or: None }
}

/// `given` is good TOML, but not what the `field` takes.
pub(in crate::settings) fn explain(typed: Typed, key: &str, field: &Field, given: &Given) -> SettingsError {
    let written = match given.get_ref() {
        DeValue::Table(_) => "a table",
        _ => typed
            .assigned
            .filter(|_| given.span().end == typed.text.len())
            .unwrap_or(&typed.text[given.span()]),
    };
    let cure = if field.is_table() && written.starts_with("[[") {
        let header = written.lines().next().unwrap_or_default().replace("[[", "[").replace("]]", "]");
        Some(format!("; a table has single brackets. Write {}", shown(&header)))
    } else {
        mend(field, written).filter(|_| !given.get_ref().is_table()).map(|Mended { cause, value, or }| {
            let line = |value: String| typed.rewritten(given.span(), &value);
            let or = or.map(|other| format!(" or {}", line(other))).unwrap_or_default();
            format!("; {cause}. Write {}{or}", line(value))
        })
    };
    typed.fault(given.span().start, field.refusal(key, written) + &cure.unwrap_or_default())
}

/// `None` unless the result is a value that the `field` allows.
pub(super) fn mend(field: &Field, written: &str) -> Option<Mended> {
    let bare = written.trim().trim_matches(['"', '\'']).trim();
    let mut readings = match field.shape {
        Shape::Number | Shape::Whole => numbers(field, bare),
        Shape::Switch | Shape::Table(_) => switch(bare).into_iter().collect(),
        Shape::Text | Shape::Brain | Shape::Layers => {
            vec![mended("text goes between two plain quotes", quoted(bare))]
        }
        Shape::Names => names(written).into_iter().collect(),
        Shape::Rows(_) => rows(bare).into_iter().collect(),
        Shape::NamedTables(_) | Shape::Seed | Shape::Schedule => Vec::new(),
    };
    readings.retain(|reading| is_allowed(field, &reading.value));
    let mut readings = readings.into_iter();
    let first = readings.next()?;
    Some(Mended { or: readings.next().map(|other| other.value), ..first })
}

fn is_allowed(field: &Field, value: &str) -> bool {
    let Ok(value) = DeValue::parse(value) else { return false };
    match field.shape {
        Shape::Table(_) => field.optional && value.get_ref().as_bool() == Some(false),
        shape => plain_value(shape, value.get_ref()).is_some_and(|value| field.allows(&value)),
    }
}

/// Every reading of a number, such as both 1500 and 1.5 for `1,500`.
fn numbers(field: &Field, bare: &str) -> Vec<Mended> {
    const PERCENT: &str = "a share is a fraction of 1, not a percentage";
    let is_share = field.range.is_none_or(|(_, most)| most <= 1.0);
    let number = |text: &str| {
        text.trim().replace('\u{2212}', "-").parse::<f64>().ok().filter(|number| number.is_finite())
    };
    let decimal = |text: &str| number(&text.replace(',', "."));
    // As an `f32`, which prints with no more digits than a setting keeps.
    let reading = |cause, number: Option<f64>| number.map(|number| mended(cause, number as f32));
    if let Some(percent) = bare.strip_suffix('%') {
        return reading(PERCENT, decimal(percent).filter(|_| is_share).map(|percent| percent / 100.0))
            .into_iter()
            .collect();
    }
    if let Some(plain) = number(bare) {
        let cause = match bare.as_bytes() {
            _ if DeValue::parse(bare).is_ok() => "a number has no quotes",
            [b'0', b'0'..=b'9', ..] => "a whole number does not begin with 0",
            _ => "a number is plain digits, with a digit on each side of any point",
        };
        let as_a_share = (is_share && field.range.is_some() && plain >= 2.0).then(|| plain / 100.0);
        return Some(mended(cause, plain)).into_iter().chain(reading(PERCENT, as_a_share)).collect();
    }
    let ungrouped =
        [(",", '.'), (".", ','), (" ", ','), (" ", '.'), ("'", '.')].into_iter().find_map(|(gap, point)| {
            let (whole, fraction) = bare.split_once(point).unwrap_or((bare, "0"));
            let (first, rest) = whole.split_once(gap)?;
            let is_grouped =
                first.len() <= 3 && !first.starts_with('0') && rest.split(gap).all(|group| group.len() == 3);
            number(&format!("{}.{fraction}", whole.replace(gap, ""))).filter(|_| is_grouped)
        });
    let fraction = bare.split_once('/').and_then(|(above, below)| Some(number(above)? / number(below)?));
    // Any other unit would need converting.
    let without_unit = bare.split_once(' ').filter(|(_, unit)| {
        let unit = unit.trim().trim_end_matches('s');
        unit == "tile" || field.name.split('_').any(|word| word.trim_end_matches('s') == unit)
    });
    [
        reading("a number has nothing between its thousands, and a point before its decimals", ungrouped),
        reading(
            "decimals follow a point, not a comma",
            decimal(bare).filter(|_| ungrouped.is_none() || matches!(field.shape, Shape::Number)),
        ),
        reading("a fraction is written as a decimal", fraction),
        reading("a number has no unit after it", without_unit.and_then(|(amount, _)| decimal(amount))),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn switch(bare: &str) -> Option<Mended> {
    let is_on = match bare.to_lowercase().as_str() {
        "true" | "yes" | "on" | "1" => true,
        "false" | "no" | "off" | "none" | "null" | "0" => false,
        _ => return None,
    };
    Some(mended("a switch is `true` or `false`, in small letters and without quotes", is_on))
}

fn names(written: &str) -> Option<Mended> {
    let names = written.split([',', ';', '"', '\'', '[', ']', '(', ')', '{', '}']).map(str::trim);
    let names: Vec<String> = names.filter(|name| !name.is_empty()).map(quoted).collect();
    let cause = "a list is names in quotes, with commas between them and square brackets round them";
    written.contains(char::is_alphabetic).then(|| mended(cause, format!("[{}]", names.join(", "))))
}

fn rows(bare: &str) -> Option<Mended> {
    let row = |text: &str| {
        let numbers = text.split([',', ';', ' ', '\t', '\r', '\n']).filter(|number| !number.is_empty());
        numbers
            .map(|number| number.parse::<f32>().ok().map(|number| number.to_string()))
            .collect::<Option<Vec<_>>>()
    };
    let rows = bare.split(['[', ']', '(', ')', '{', '}']).map(row).collect::<Option<Vec<_>>>()?;
    let rows: Vec<String> =
        rows.iter().filter(|row| !row.is_empty()).map(|row| format!("[{}]", row.join(", "))).collect();
    let cause = "each one has its own square brackets inside the list's, with commas between";
    (!rows.is_empty()).then(|| mended(cause, format!("[{}]", rows.join(", "))))
}
