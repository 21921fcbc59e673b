//! An animal that a host steers. It has a brain's senses and intents, and an order in place of the brain's answer.

use super::{choice, inputs};
use crate::mind::{Action, Intent};
use crate::network::{INPUTS, POINTERS};
use crate::senses::{Senses, Subject};
use crate::state::{Memory, Order, Pointer, Reins};
use crate::units::Id;

/// What one animal senses, for a host that steers it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Percept {
    pub id: Id,
    /// As a brain with ungated senses gets them. The registers are 0, since an order writes none.
    pub inputs: [f32; INPUTS],
    /// The order that it is following, if it is steered.
    pub order: Option<Order>,
    open: [bool; POINTERS],
}

impl Percept {
    /// What each of the inputs is.
    pub const NAMES: [&str; INPUTS] = inputs::NAMES;

    pub(crate) fn of(senses: &mut Senses, memory: Memory) -> Self {
        let inputs = inputs::read(senses, &mut memory.cues_for_steering(senses.now()), true);
        let open = Pointer::ALL.map(|pointer| is_open(senses, pointer));
        Self { id: senses.id(), inputs, order: memory.order(), open }
    }

    /// Whether it senses the thing, threat or wall that an order refers to. If not, the order would make it stand.
    pub fn allows(&self, order: Order) -> bool {
        self.open[order.pointer() as usize]
    }

    /// The same for every order, by its number.
    pub fn mask(&self) -> [bool; Order::COUNT] {
        let mut mask = [false; Order::COUNT];
        mask.iter_mut().zip(Order::all()).for_each(|(allowed, order)| *allowed = self.allows(order));
        mask
    }
}

#[inline(never)]
pub(crate) fn obey(senses: &mut Senses, reins: &mut Reins) -> Intent {
    let (standing, cues) = (reins.order, &mut reins.cues());
    // This aims the pointers.
    inputs::read(senses, cues, true);
    let is_possible = is_open(senses, standing.pointer());
    let order = if is_possible { standing } else { Order::STAND };
    let action = match cues.aim_of(order.pointer(), order.pace()) {
        Pointer::Food => Action::Eat,
        Pointer::Water => Action::Drink,
        Pointer::Mate => Action::Mate,
        Pointer::Rival => Action::Fight,
        _ if order == Order::REST => Action::Sleep,
        _ => Action::None,
    };
    let intent = choice::intend(senses, cues, order.pointer(), order.pace(), action);
    *reins = Reins::new(standing.remainder(), *cues);
    // One that is waiting for its chance must not doze.
    Intent { until: intent.until.filter(|_| is_possible), ..intent }
}

fn is_open(senses: &Senses, pointer: Pointer) -> bool {
    match pointer {
        Pointer::Away | Pointer::AwayLeft | Pointer::AwayRight => senses.threat().is_some(),
        _ if pointer.has_an_end() => senses.resolve(pointer).subject != Subject::Bearing,
        _ if pointer.follows_a_wall() => senses.feels_its_way() && senses.feels_wall(pointer),
        _ => true,
    }
}
