//! What is known of a hunt beyond its event.

use super::World;
use crate::units::time::{BEAT, TICKS_PER_SECOND};
use crate::units::{Event, EventKind};

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HuntReport {
    /// The most that chased the prey at once.
    pub hunters: u32,
    /// From the first run at that prey to the end. A pack's test of the herd comes before it.
    pub seconds: f32,
}

impl World {
    /// `None` unless this is a [`HuntEnded`](EventKind::HuntEnded) event of the step just made.
    pub fn hunt_report(&self, event: &Event) -> Option<HuntReport> {
        let EventKind::HuntEnded { prey, .. } = event.kind else { return None };
        let chase =
            self.state.chases.ended.iter().find(|chase| chase.prey == prey && event.tick == self.tick())?;
        Some(HuntReport {
            hunters: chase.hunters,
            seconds: chase.beats as f32 * BEAT as f32 / TICKS_PER_SECOND as f32,
        })
    }
}
