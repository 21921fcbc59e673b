//! Head counts, with whichever marks for decimals and thousands their file uses.

use super::quoted;

const MISSING: [&str; 12] = ["", "-", "–", "—", "?", ".", "na", "n/a", "#n/a", "nan", "null", "none"];
const MOST_HEADS: f64 = 1e12;

pub(super) fn is_missing(cell: &str) -> bool {
    MISSING.contains(&cell.to_lowercase().as_str())
}

pub(super) struct Numbers {
    /// `None` if nothing in the file tells.
    decimal_mark: Option<char>,
}

impl Numbers {
    pub fn among<'a>(mut cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let only_mark = |cell| match ['.', ','].map(|mark| parse(cell, mark).is_some()) {
            [true, false] => Some('.'),
            [false, true] => Some(','),
            _ => None,
        };
        // Where decimals have commas, spreadsheets divide the cells by something else.
        Self { decimal_mark: cells.find_map(only_mark).or((delimiter == b',').then_some('.')) }
    }

    pub fn read(&self, cell: &str) -> Result<f64, String> {
        let readings = match self.decimal_mark {
            Some(mark) => [parse(cell, mark); 2],
            None => ['.', ','].map(|mark| parse(cell, mark)),
        };
        match readings {
            [Some(one), Some(other)] if one != other => Err(format!(
                "{} could be {} or {}; write the counts with no mark between the thousands",
                quoted(cell),
                one.min(other),
                one.max(other)
            )),
            [Some(heads), _] if (0.0..=MOST_HEADS).contains(&heads) => Ok(heads),
            _ => Err(format!("{} is not a count; write a number of 0 or more, or nothing", quoted(cell))),
        }
    }
}

fn parse(cell: &str, decimal_mark: char) -> Option<f64> {
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((cell, ""));
    let groups: Vec<&str> =
        whole.split(|letter: char| ".,'’".contains(letter) || letter.is_whitespace()).collect();
    let is_grouped_well = match &groups[..] {
        [first, rest @ ..] if !rest.is_empty() => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && rest.iter().all(|group| group.len() == 3)
        }
        _ => true,
    };
    let point = if fraction.is_empty() { "" } else { "." };
    [&groups.concat(), point, fraction].concat().parse().ok().filter(|_| is_grouped_well)
}
