//! The files that record a run.

mod census;
mod events;
mod individuals;
pub(crate) mod rows;
mod trace;

pub use census::CensusWriter;
pub use events::EventWriter;
pub use individuals::IndividualWriter;
pub use trace::{Locate, TraceFilter, TraceWriter};

use std::borrow::Cow;

/// A spreadsheet runs a cell that starts with one of these as a formula, quoted or not.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// Text for a CSV cell. It is unchanged unless a spreadsheet would run it, and then gets the
/// apostrophe that marks a cell as text.
pub(crate) fn text_cell(text: &str) -> Cow<'_, str> {
    if text.starts_with(FORMULA_STARTS) { format!("'{text}").into() } else { text.into() }
}

/// Keeps the kind of an I/O error, which `csv`'s own conversion loses.
pub(crate) fn io_error(error: csv::Error) -> std::io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => std::io::Error::new(cause.kind(), error),
        _ => std::io::Error::other(error),
    }
}
