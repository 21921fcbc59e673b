//! Training's way into a world: a brain drives, and the written controller says what it would have done.

use super::choice::{PACE_STEP, carry_out};
use super::{expression, inputs};
use crate::mind::{Action, Intent, advise};
use crate::network::{Brain, Genes, INPUTS, OUTPUTS, POINTERS, VALUES};
use crate::senses::Senses;
use crate::state::{Cues, Pointer};
use crate::units::chance::{Dice, Purpose};
use crate::units::{Id, SpeciesId};
use std::array::from_fn;
use std::collections::BTreeMap;

/// A score that leaves no other pointer in contention.
const CERTAIN: f32 = 100.0;
const ADVICE: Purpose = Purpose::named("advice");

/// Takes over animals for [`World::step_coached`](crate::World::step_coached).
#[derive(Clone, Debug)]
pub struct Coach {
    pupil: Option<Brain>,
    species: Option<SpeciesId>,
    /// The lessons, and a seed of its own, so that taking notes does not change what the pupil does.
    notes: Option<(Vec<Lesson>, u64)>,
    is_ungated: bool,
    /// If it drives only some animals, those and how their genes differ from the pupil's.
    chosen: Option<BTreeMap<Id, Genes>>,
}

/// What one animal sensed at one thought, and the written controller's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lesson {
    pub species: SpeciesId,
    pub inputs: [f32; INPUTS],
    /// An index into the scores.
    pub pointer: u8,
    pub values: [f32; VALUES],
    /// Which of the values have any effect along with that pointer.
    pub counts: [bool; VALUES],
}

impl Coach {
    /// A brain drives one species, or all of them, exactly as the neural controller would.
    pub fn driving(pupil: Brain, species: Option<SpeciesId>) -> Self {
        Self { notes: None, ..Self::teaching(Some(pupil), species, 0) }
    }

    /// The same, and every thought leaves a lesson. With no pupil, the lessons' answers drive.
    pub fn teaching(pupil: Option<Brain>, species: Option<SpeciesId>, seed: u64) -> Self {
        let is_ungated = pupil.as_ref().is_some_and(Brain::is_ungated);
        Self { pupil, species, notes: Some((Vec::new(), seed)), is_ungated, chosen: None }
    }

    /// Its lessons are for a brain with ungated senses. With a pupil, they are for that one's senses anyway.
    pub fn ungated(self) -> Self {
        Self { is_ungated: self.is_ungated || self.pupil.is_none(), ..self }
    }

    /// From now on it drives only the animals that are chosen. `genes` are added to the pupil's for this one.
    pub fn choose(&mut self, id: Id, genes: Genes) {
        self.chosen.get_or_insert_default().insert(id, genes);
    }

    /// Hands over the lessons so far.
    pub fn lessons(&mut self) -> impl Iterator<Item = Lesson> {
        self.notes.iter_mut().flat_map(|(lessons, _)| lessons.drain(..))
    }

    pub(crate) fn drives(&self, senses: &Senses) -> bool {
        self.species.is_none_or(|own| own == senses.species())
            && self.chosen.as_ref().is_none_or(|chosen| chosen.contains_key(&senses.id()))
    }

    pub(crate) fn decide(&mut self, senses: &mut Senses, cues: &mut Cues, dice: &mut Dice) -> Intent {
        let mut teachers = senses.clone();
        let inputs = inputs::read(senses, cues, self.is_ungated);
        let genes = self.chosen.as_ref().map_or(senses.genes(), |chosen| chosen.get(&senses.id()).copied());
        let lesson = self.notes.as_mut().map(|(lessons, seed)| {
            let dice = &mut Dice::new(*seed, ADVICE, senses.id(), senses.now());
            lessons.push(Lesson::new(&mut teachers, cues, inputs, dice));
            &lessons[lessons.len() - 1]
        });
        let outputs = match &self.pupil {
            Some(pupil) => expression::answer(pupil, senses, genes, inputs),
            None => lesson.map_or([0.0; OUTPUTS], Lesson::as_outputs),
        };
        carry_out(senses, cues, &outputs, dice)
    }
}

impl Lesson {
    fn new(senses: &mut Senses, cues: &Cues, inputs: [f32; INPUTS], dice: &mut Dice) -> Self {
        let (intent, [starving, resting, zig, dodging]) = advise(senses, cues, dice);
        let aim = cues.aim_of(intent.pointer, intent.pace);
        let [eat, drink, mate, sleep] = [Action::Eat, Action::Drink, Action::Mate, Action::Sleep]
            .map(|action| f32::from(intent.action == action));
        let speed = f32::from(intent.pace as u8) * PACE_STEP;
        let aims = [Pointer::Food, Pointer::Water, Pointer::Mate, Pointer::Ahead];
        Self {
            species: senses.species(),
            inputs,
            pointer: intent.pointer as u8,
            values: [speed, eat, drink, mate, sleep, starving, resting, zig, dodging],
            counts: from_fn(|value| aims.get(value.wrapping_sub(1)).is_none_or(|&own| own == aim)),
        }
    }

    fn as_outputs(&self) -> [f32; OUTPUTS] {
        from_fn(|output| match output.checked_sub(POINTERS) {
            Some(value) => self.values[value],
            None => CERTAIN * f32::from(output == usize::from(self.pointer)),
        })
    }
}
