//! What a host needs in order to steer animals, and to be among them.

use super::World;
use crate::mind::Percept;
use crate::senses::{Senses, Survey};
use crate::state::{Bite, Individual, Now, Presence};
use crate::units::time::BEAT;
use crate::units::{Id, Workers};

impl World {
    /// What each of these animals would sense if it thought now. Those that are not alive are left out.
    /// Each call surveys the whole world, so ask for all of them at once.
    pub fn perceive(&self, ids: &[Id]) -> Vec<Percept> {
        let (state, mut survey) = (&self.state, Survey::default());
        let now = Now::new(state, &self.book, &Workers::ONE);
        survey.take(&now, state);
        let mut percepts = Vec::with_capacity(ids.len());
        for (species, index) in ids.iter().filter_map(|&id| state.locate(id)) {
            let me = Individual::new(&now, &state.populations[species], index);
            percepts.push(Percept::of(&mut Senses::new(&me, state, &survey), me.animal.memory));
        }
        percepts
    }

    /// In order of id.
    pub fn presences(&self) -> &[Presence] {
        &self.state.presences.all
    }

    /// The bites that presences took in the step just made.
    pub fn bites(&self) -> &[Bite] {
        &self.state.presences.bites
    }

    /// The next tick on which animals sense anything. To move a presence any sooner only lengthens the log.
    pub fn next_beat(&self) -> u64 {
        self.tick().next_multiple_of(BEAT as u64) + 1
    }
}
