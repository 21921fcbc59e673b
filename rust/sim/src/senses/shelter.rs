//! What an animal knows of its own thicket.

use super::{Senses, Subject};
use crate::state::Pointer;
use crate::units::chance::quirk;

/// Those that share a thicket lie this far from its middle.
const BEDS: f32 = 0.2;

impl Senses<'_> {
    /// The distance to its place in the thicket that it, or one of its young, holds. It aims [`Pointer::Home`].
    pub fn shelter(&mut self) -> Option<f32> {
        let view = &self.view;
        view.kind.shelter.as_ref()?;
        let offset = Some(view.toward(view.animal.shelter?)).filter(|&offset| view.can_reach(offset))?;
        self.notice(Pointer::Home, offset + quirk(view.id) * BEDS, Subject::Place)
    }

    pub fn can_hide(&self) -> bool {
        self.view.animal.can_hide(self.view.kind, self.now())
    }

    pub fn is_hidden(&self) -> bool {
        self.view.animal.is_hidden(self.view.kind, self.view.space, self.now(), self.view.position)
    }

    /// Whether what [`Pointer::Group`] points at lies beyond the range that it keeps to round its thicket.
    pub fn has_group_strayed(&self) -> bool {
        let view = &self.view;
        let strayed = || {
            let (range, thicket) = (view.kind.shelter.as_ref()?.range, view.toward(view.animal.shelter?));
            Some(self.resolve(Pointer::Group).offset.distance(thicket) > range)
        };
        strayed() == Some(true)
    }
}
