//! Seeking, the record, and worlds on disk.

mod branches;
mod library;
mod older;
mod record;
mod seeking;

use std::time::Duration;
use weald_session::History;
use weald_session::history::Journey;
use weald_sim::{Settings, World};

/// A world as the viewer holds it.
struct Watched {
    world: World,
    history: History,
}

impl Watched {
    fn new(changes: &[(&str, &str)]) -> Self {
        let mut settings = Settings::built_in("forest").unwrap();
        for (key, value) in [("map.size", "24")].iter().chain(changes) {
            settings.set(key, value).unwrap();
        }
        Self::of(World::new(settings, 7).unwrap())
    }

    fn of(world: World) -> Self {
        Self { history: History::new(&world, History::USUAL_BUDGET), world }
    }

    fn play(&mut self, ticks: u64) {
        for _ in 0..ticks {
            let events = self.world.step().to_vec();
            self.history.observe(&self.world, &events);
        }
    }

    fn set_out(&mut self, tick: u64) -> Journey {
        self.history.seek(&self.world, tick).unwrap()
    }

    /// Returns how many ticks it had to step.
    fn seek(&mut self, tick: u64) -> u64 {
        let mut journey = self.set_out(tick);
        let mut stepped = 0;
        assert!(journey.work(&mut self.history, Duration::MAX, |_, _| stepped += 1));
        self.world = journey.land(&mut self.history);
        stepped
    }

    fn censuses(&self) -> Vec<weald_sim::Census> {
        self.history.record().censuses().cloned().collect()
    }
}

/// The hash at a tick, by nothing but stepping.
fn unbroken(world: &World, tick: u64) -> u64 {
    let mut world = world.refound().unwrap();
    for _ in 0..tick {
        world.step();
    }
    world.hash()
}
