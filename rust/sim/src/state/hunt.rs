//! Chases in progress, and the carcasses on the ground.

use super::Ailment;
use crate::units::energy::Energy;
use crate::units::time::Tick;
use crate::units::{Cause, Id, Sex, SpeciesId};
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Carcass {
    pub id: Id,
    pub species: SpeciesId,
    pub sex: Sex,
    pub position: Vec2,
    pub heading: Vec2,
    pub growth: f32,
    pub cause: Cause,
    pub ailment: Option<Ailment>,
    pub died: Tick,
    /// The group of the hunter that killed it.
    pub claimed_by: Option<Id>,
    pub meat: Energy,
    pub whole: Energy,
}

/// The pursuit of one animal, by however many hunters.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Chase {
    pub prey: Id,
    pub prey_position: Vec2,
    pub begun_by: Id,
    pub hunter_species: SpeciesId,
    pub lunges: u32,
    pub next_lunge: Tick,
    /// The nearest that a hunter has come since the last lunge.
    pub closest: f32,
    pub last_progress: Tick,
    /// How long it has lasted, and the most hunters that have run in it at once.
    pub beats: u32,
    pub hunters: u32,
    /// For a pack with `teamwork`: the bites so far, and when there is next room to lunge from behind and from each flank.
    pub bites: u32,
    pub sides_free: [Tick; 3],
}

#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Chases {
    /// In order of the prey's id.
    pub running: Vec<Chase>,
    /// Those that ended in this tick. Like its events, they do not outlive it.
    #[serde(skip)]
    pub ended: Vec<Chase>,
}

impl std::ops::Deref for Chases {
    type Target = [Chase];

    fn deref(&self) -> &[Chase] {
        &self.running
    }
}

/// Whether an animal at bay that faces one way can kick at what lies at an offset from it.
pub(crate) fn is_in_front(heading: Vec2, offset: Vec2) -> bool {
    heading.dot(offset) > 0.4 * offset.length()
}

impl Carcass {
    pub fn find(carcasses: &[Self], id: Id) -> Option<usize> {
        carcasses.binary_search_by_key(&id, |carcass| carcass.id).ok()
    }
}

impl Chase {
    /// Where the chase of this prey is in a list that is in order of prey, or where it would go.
    pub fn find(chases: &[Self], prey: Id) -> Result<usize, usize> {
        chases.binary_search_by_key(&prey, |chase| chase.prey)
    }
}
