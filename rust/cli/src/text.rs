//! Printing. Unlike `print!`, nothing here panics at a closed pipe or a full disk.

use crate::failure::Unfinished;
use anyhow::{Context, Result};
use serde_json::Value;
use std::io::{self, Write};

/// A result, for standard output.
pub fn print(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot write to standard output")
}

/// A result as one line of JSON, which says so if it is of unfinished work.
pub fn print_json(mut result: Value, unfinished: Option<&Unfinished>) -> Result<()> {
    if let Some(unfinished) = unfinished {
        result["stopped"] = unfinished.name().into();
    }
    print(&format!("{result}\n"))
}

/// A line for standard error. If nobody is listening there, the work goes on.
pub fn remark(text: &str) {
    let _ = writeln!(io::stderr(), "{text}");
}

/// Columns, the first set to the left and the others to the right.
pub fn table(rows: &[Vec<String>], indent: &str) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
        0 => format!("{indent}{text:<width$}"),
        _ => format!("   {text:>width$}"),
    };
    rows.iter().map(|row| row.iter().zip(&widths).enumerate().map(cell).collect::<String>() + "\n").collect()
}

/// Rounded down, so that 100% means all.
pub fn percent(part: u64, whole: u64) -> String {
    format!("{:.1}%", (1000 * part / whole.max(1)) as f64 / 10.0)
}
