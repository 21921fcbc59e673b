//! Whatever must see every tick, however many are stepped in one frame.

use weald_playback::Scene;
use weald_playback::food_web::FlowMeter;
use weald_sim::Event;

/// Made anew for each world that the node adopts.
pub struct Observers {
    pub flow: FlowMeter,
}

impl Observers {
    pub fn new(world: &dyn Scene) -> Self {
        Self { flow: FlowMeter::new(world) }
    }

    /// Runs after each step, up to two ticks before that tick is shown. It must not call into Godot.
    pub fn on_tick(&mut self, world: &dyn Scene, _events: &[Event]) {
        self.flow.observe(world);
    }
}
