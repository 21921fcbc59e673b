//! The few places that a wayfinding animal remembers.

use glam::Vec2;
use serde::Serialize;
use std::ops::{Deref, DerefMut};

const CRUMBS: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Recall {
    /// Where it last drank.
    pub water: Option<Vec2>,
    /// Where it last ate, or last saw prey.
    pub food: Option<Vec2>,
    /// Places that it passed, the latest first.
    pub crumbs: [Vec2; CRUMBS],
    pub dropped: u8,
}

/// A [`Recall`] that takes room only once it is written to, since most species remember no places.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "Recall")]
pub(crate) struct LazyRecall(Option<Box<Recall>>);

const BLANK: Recall = Recall { water: None, food: None, crumbs: [Vec2::ZERO; CRUMBS], dropped: 0 };

impl Deref for LazyRecall {
    type Target = Recall;

    #[inline]
    fn deref(&self) -> &Recall {
        self.0.as_deref().unwrap_or(&BLANK)
    }
}

impl DerefMut for LazyRecall {
    #[inline]
    fn deref_mut(&mut self) -> &mut Recall {
        self.0.get_or_insert_default()
    }
}

impl From<Recall> for LazyRecall {
    fn from(recall: Recall) -> Self {
        Self((recall != BLANK).then(|| Box::new(recall)))
    }
}

impl From<LazyRecall> for Recall {
    fn from(recall: LazyRecall) -> Self {
        *recall
    }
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
