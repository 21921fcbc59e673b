//! A neural animal's mind, for an inspector.

use super::choice::odds;
use super::inputs::RAYS;
use crate::network::{POINTERS, REGISTERS};
use crate::senses::Senses;
use crate::state::{Cues, Pointer};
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

impl Thought {
    pub(crate) fn of(senses: &Senses, cues: &Cues) -> Self {
        let ray = |pointer| {
            let (way, reach) = (senses.way(pointer), senses.ray_reach());
            senses.ray(way * reach).map_or((way * reach, false), |free| (way * free, true))
        };
        let total: f32 = cues.shortfalls.into_iter().map(odds).sum();
        Self {
            rays: RAYS.into_iter().filter(|_| senses.ray_reach() > 0.0).map(ray).collect(),
            pointers: Pointer::ALL
                .map(|pointer| (pointer.name(), odds(cues.shortfalls[pointer as usize]) / total)),
            registers: cues.registers,
        }
    }
}
