//! From a trial in full detail to the model's rates, in two steps. First each rate takes the value at which the model,
//! shown the trial's months, expects the total that the trial had. Then the model lives those years by itself, and a
//! few rates are nudged until its numbers follow the trial's.

mod diary;
mod rehearsal;
mod totals;

pub(crate) use diary::Diary;

use crate::state::{Rates, Rulebook};

pub(crate) fn rates(book: &Rulebook, diary: &Diary) -> Rates {
    rehearsal::refine(book, diary, totals::matching(book, diary))
}
