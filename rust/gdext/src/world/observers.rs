//! Whatever must see every tick, however many are stepped in one frame.

use weald_sim::{Event, World};

/// Made anew for each world that the node adopts.
pub struct Observers {}

impl Observers {
    pub fn new(_world: &World) -> Self {
        Self {}
    }

    /// Runs after each step, up to two ticks before that tick is shown. It must not call into Godot.
    pub fn on_tick(&mut self, _world: &World, _events: &[Event]) {}
}
