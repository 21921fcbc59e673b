//! For each animal, the beats to skip before something is due.

use serde::Serialize;
use std::ops::{Deref, DerefMut, Range};

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Countdowns(pub Vec<u8>);

impl Countdowns {
    /// Fills `due` with those in a range whose count has run out.
    pub fn list_due(&self, among: Range<usize>, due: &mut Vec<u32>) {
        due.clear();
        due.resize(among.len(), 0);
        // Nobody can predict who is due, so every index is written and only the count depends on it.
        let mut count = 0;
        for (index, &beats) in (among.start as u32..).zip(&self.0[among]) {
            due[count] = index;
            count += usize::from(beats == 0);
        }
        due.truncate(count);
    }

    /// The same for everyone, and quicker when few are due.
    pub fn few_due(&self) -> impl Iterator<Item = usize> {
        memchr::memchr_iter(0, &self.0)
    }

    pub fn count_down(&mut self) {
        self.0.iter_mut().for_each(|beats| *beats = beats.saturating_sub(1));
    }
}

impl Deref for Countdowns {
    type Target = Vec<u8>;

    fn deref(&self) -> &Vec<u8> {
        &self.0
    }
}

impl DerefMut for Countdowns {
    fn deref_mut(&mut self) -> &mut Vec<u8> {
        &mut self.0
    }
}
