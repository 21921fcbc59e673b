//! A neural animal's mind, for an inspector.

use super::choice::odds;
use super::inputs::RAYS;
use crate::brain::{POINTERS, REGISTERS};
use crate::mind::{Controller, Memory, Pointer, Senses};
use crate::scratch::Scratch;
use crate::{Id, World};
use glam::Vec2;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thought {
    /// Where each ray ends now, from the animal, and whether on an obstacle. A species with no
    /// `wayfinding` has none.
    pub rays: Vec<(Vec2, bool)>,
    /// Each pointer's name, and its probability at the last thought.
    pub pointers: [(&'static str, f32); POINTERS],
    pub registers: [f32; REGISTERS],
}

impl World {
    /// `None` unless this animal is alive, and a brain has thought for it.
    pub fn thought(&self, id: Id) -> Option<Thought> {
        let (species, index) = self.state.locate(id)?;
        let Memory::Neural(cues) = self.state.populations[species].animals[index].memory else { return None };
        (self.book.kinds[species].character.controller == Controller::Neural).then_some(())?;
        // Rays need no survey of the other animals.
        let mut scratch = Scratch::default();
        scratch.surveys.resize_with(species + 1, Default::default);
        let senses = Senses::new(self.state.surroundings(), &self.book, &scratch, species, index);
        let ray = |pointer| {
            let (way, reach) = (senses.way(pointer), senses.ray_reach());
            senses.ray(way * reach).map_or((way * reach, false), |free| (way * free, true))
        };
        let total: f32 = cues.shortfalls.into_iter().map(odds).sum();
        Some(Thought {
            rays: RAYS.into_iter().filter(|_| senses.ray_reach() > 0.0).map(ray).collect(),
            pointers: Pointer::ALL
                .map(|pointer| (pointer.name(), odds(cues.shortfalls[pointer as usize]) / total)),
            registers: cues.registers,
        })
    }
}
