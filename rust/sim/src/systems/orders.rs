//! A host takes animals over, gives them orders or sends them somewhere, and hands them back.

use crate::state::{Errand, Memory, Now, Order, Pace, Population, Reins, Route, Who, locate};
use crate::units::{Activity, Id};
use glam::Vec2;

pub(crate) fn give(now: &Now, orders: &[(Id, Option<Order>)], populations: &mut [Population]) {
    for &(id, order) in orders {
        let Some(who) = locate(populations, id) else { continue };
        let old = populations[who].memory;
        if old.order() != order || matches!(old, Memory::Sent(_)) {
            let cues = old.cues_for_steering(now.tick);
            let new = order.map_or(Memory::Neural(cues), |order| Memory::Steered(Reins::new(order, cues)));
            change_its_mind(who, new, populations);
        }
    }
}

pub(crate) fn send(id: Id, to: Vec2, pace: Pace, populations: &mut [Population]) {
    let Some(who) = locate(populations, id) else { return };
    // One that is sent after something that moves must not start afresh at each wall.
    let route =
        if let Memory::Sent(errand) = populations[who].memory { errand.route } else { Route::default() };
    change_its_mind(who, Memory::Sent(Errand { to, pace, route }), populations);
}

fn change_its_mind(who: Who, memory: Memory, populations: &mut [Population]) {
    use Activity::{Idle, Rest, Sleep, Travel, Wander};
    populations[who].memory = memory;
    // A bite, a drink, a lunge or a fight takes its time, or orders would make it quicker.
    if matches!(populations[who].activity, Idle | Rest | Sleep | Wander | Travel) {
        populations[who.species].think_in[who.index] = 0;
    }
}
