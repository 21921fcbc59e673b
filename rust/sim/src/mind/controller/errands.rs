//! An animal that a host has sent to a place.

use super::{Action, Intent, Pace, Pointer, Senses, wayfinding};
use crate::state::Errand;
use crate::units::Motive;

/// Nearer than this, it has arrived.
const THERE: f32 = 0.3;

/// It stands once it is there, and while there is no way.
#[cold]
pub(crate) fn run(senses: &mut Senses, errand: &mut Errand) -> Intent {
    let is_on_its_way = senses.destination(errand.to).is_some_and(|distance| distance > THERE);
    let pace = if is_on_its_way { errand.pace } else { Pace::Still };
    let intent =
        Intent { pointer: Pointer::Home, pace, action: Action::None, motive: Motive::Content, until: None };
    if senses.feels_its_way() { wayfinding::find_way(senses, &mut errand.route, intent) } else { intent }
}
