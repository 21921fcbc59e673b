//! The few places that a wayfinding animal remembers.

use glam::Vec2;
use serde::{Deserialize, Serialize};

const CRUMBS: usize = 6;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Recall {
    /// Where it last drank.
    pub water: Option<Vec2>,
    /// Where it last ate, or last saw prey.
    pub food: Option<Vec2>,
    /// Places that it passed, the latest first.
    crumbs: [Vec2; CRUMBS],
    dropped: u8,
}

impl Recall {
    pub fn crumbs(&self) -> &[Vec2] {
        &self.crumbs[..usize::from(self.dropped).min(CRUMBS)]
    }

    pub fn drop_crumb(&mut self, at: Vec2) {
        self.crumbs.rotate_right(1);
        self.crumbs[0] = at;
        self.dropped = self.dropped.saturating_add(1);
    }
}
