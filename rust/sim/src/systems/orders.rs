//! A host takes animals over, gives them orders, and hands them back.

use crate::state::{Memory, Now, Order, Population, Reins, locate};
use crate::units::{Activity, Id};

pub(crate) fn give(now: &Now, orders: &[(Id, Option<Order>)], populations: &mut [Population]) {
    for &(id, order) in orders {
        let Some(who) = locate(populations, id) else { continue };
        let population = &mut populations[who.species];
        let animal = &mut population.animals[who.index];
        if animal.memory.order() == order {
            continue;
        }
        let cues = animal.memory.cues_for_steering(now.tick);
        animal.memory = order.map_or(Memory::Neural(cues), |order| Memory::Steered(Reins::new(order, cues)));
        // A bite, a drink, a lunge or a fight takes its time, or orders would make it quicker.
        use Activity::{Idle, Rest, Sleep, Travel, Wander};
        if matches!(animal.activity, Idle | Rest | Sleep | Wander | Travel) {
            population.think_in[who.index] = 0;
        }
    }
}
