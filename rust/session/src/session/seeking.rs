//! Going to another tick, a slice in each frame.

use super::playing::barring_limit;
use super::{Local, Notice, Refusal, Session, equip};
use crate::food_web::FlowMeter;
use crate::history::{BranchId, Journey};

pub(super) struct Seeking {
    journey: Journey,
    flow: FlowMeter,
}

impl Session {
    /// Sets out for any tick, past or future. Each [`advance`](Self::advance) then works on the way, and the
    /// shown world stands still until [`Notice::SeekFinished`].
    pub fn seek(&mut self, tick: u64) -> Result<(), Refusal> {
        let branch = self.own_world()?.history.current_branch();
        self.seek_on(branch, tick)
    }

    /// The same, on any branch.
    pub fn seek_on(&mut self, branch: BranchId, tick: u64) -> Result<(), Refusal> {
        let Local { playback, history, seeking, .. } = self.own_world()?;
        history.find_branch(branch).map_err(Refusal::new)?;
        let since = history.lines[&branch].exact_since;
        if tick < since && !playback.world().is_from_older_rules() {
            return Err(Refusal::new(format!("this world has kept no log of the time before tick {since}")));
        }
        let mut journey = history.seek_on(branch, playback.world(), tick).map_err(Refusal::new)?;
        equip(journey.world_mut());
        *seeking = Some(Seeking { flow: FlowMeter::new(journey.world()), journey });
        Ok(())
    }

    /// Ends a seek early. If it has gone beyond all that was known of the world it stops there; otherwise the
    /// world stays where it was.
    pub fn cancel_seek(&mut self) {
        let Some(seeking) = self.local.as_mut().and_then(|local| local.seeking.take()) else { return };
        if seeking.journey.has_broken_ground() {
            self.land(seeking);
        }
        self.notices.push(Notice::SeekFinished { arrived: false });
    }

    /// The seek that is under way.
    pub fn journey(&self) -> Option<&Journey> {
        Some(&self.local.as_ref()?.seeking.as_ref()?.journey)
    }

    pub(super) fn travel(&mut self) {
        let Some(Local { history, seeking: slot, .. }) = &mut self.local else { return };
        let Some(Seeking { journey, flow }) = slot else { return };
        let target = journey.target();
        let has_ended = journey.work(history, journey.slice(), |world, _| flow.observe(world));
        if let Some(seeking) = slot.take_if(|_| has_ended) {
            let world = seeking.journey.world();
            let arrived = world.tick() == target;
            let limit = barring_limit(world).filter(|_| !arrived);
            self.land(seeking);
            self.notices.extend(limit.map(Notice::LimitPassed));
            self.notices.push(Notice::SeekFinished { arrived });
        }
    }

    fn land(&mut self, Seeking { journey, flow }: Seeking) {
        if let Some(Local { mut history, .. }) = self.local.take() {
            let world = journey.land(&mut history);
            self.show(flow, world, history);
        }
    }
}
