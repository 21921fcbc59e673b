//! A sentence about a student's runs, and when it is true.

use super::figure::Values;
use super::reading::excerpt;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// The longer signs come first, because the others are parts of them.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
    ("=", &[Equal]),
];

/// Gives a name back if the lesson has it, and otherwise says what is wrong.
pub(super) type Known<'a> = &'a dyn Fn(&str) -> Result<String, String>;

#[derive(Clone, Debug)]
pub(super) struct Finding {
    pub conditions: Vec<Condition>,
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug)]
pub(super) enum Condition {
    Absent(String),
    Compared(Operand, &'static [Ordering], Operand),
}

#[derive(Clone, Debug)]
pub(super) enum Operand {
    Number(f64),
    Named(String),
}

#[derive(Clone, Debug)]
pub(super) enum Piece {
    Words(String),
    /// With the singular and the plural of a noun to follow it.
    Named(String, Option<[String; 2]>),
}

impl Finding {
    /// `None` if a condition fails, or the runs do not give a figure that it needs.
    pub fn said(&self, values: &Values) -> Option<String> {
        let holds = self.conditions.iter().all(|condition| condition.holds(values) == Some(true));
        holds.then(|| self.pieces.iter().map(|piece| piece.said(values)).collect())?
    }
}

impl Condition {
    /// Reads such as "herd > 0 and no cycle".
    pub fn read_all(text: &str, known: Known) -> Result<Vec<Self>, String> {
        text.split(" and ").map(|one| Self::read(one.trim(), known)).collect()
    }

    fn read(text: &str, known: Known) -> Result<Self, String> {
        if let Some(name) = text.strip_prefix("no ") {
            return known(name.trim()).map(Self::Absent);
        }
        let split = SIGNS.iter().find_map(|&(sign, orders)| Some((text.split_once(sign)?, orders)));
        let Some(((left, right), orders)) = split else {
            return Err(format!("`{}` is not a condition such as `herd > 100` or `no herd`", excerpt(text)));
        };
        let operand = |text: &str| match text.trim().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(Operand::Number(number)),
            _ => known(text.trim()).map(Operand::Named),
        };
        Ok(Self::Compared(operand(left)?, orders, operand(right)?))
    }

    fn holds(&self, values: &Values) -> Option<bool> {
        let number = |operand: &Operand| match operand {
            Operand::Number(number) => Some(*number),
            Operand::Named(name) => values.get(name)?.number,
        };
        Some(match self {
            Self::Absent(name) => !values.contains_key(name),
            Self::Compared(left, orders, right) => {
                orders.contains(&number(left)?.partial_cmp(&number(right)?)?)
            }
        })
    }
}

impl Piece {
    /// Reads such as "It has {pack wolf/wolves} in {year}."
    pub fn read_all(mut text: &str, known: Known) -> Result<Vec<Self>, String> {
        let mut pieces = Vec::new();
        while let Some((words, rest)) = text.split_once('{') {
            let (inside, rest) = rest.split_once('}').ok_or("a `{` has no `}` after it")?;
            let (name, noun) = inside.trim().split_once(' ').unwrap_or((inside.trim(), ""));
            let forms = noun.split_once('/').map(|(one, many)| [one, many].map(str::to_owned));
            if forms.is_none() && !noun.is_empty() {
                let inside = excerpt(inside);
                return Err(format!("`{{{inside}}}` must be like `{{pack}}` or `{{pack wolf/wolves}}`"));
            }
            pieces.extend([Self::Words(words.to_owned()), Self::Named(known(name)?, forms)]);
            text = rest;
        }
        pieces.push(Self::Words(text.to_owned()));
        Ok(pieces)
    }

    fn said(&self, values: &Values) -> Option<String> {
        Some(match self {
            Self::Words(words) => words.clone(),
            Self::Named(name, None) => values.get(name)?.text.clone(),
            Self::Named(name, Some([one, many])) => {
                let value = values.get(name)?;
                format!("{} {}", value.text, if value.number == Some(1.0) { one } else { many })
            }
        })
    }
}
