//! Where animals spend their time, and where they are killed.

use super::Cells;
use weald_sim::{Cause, Event, EventKind, TICKS_PER_SECOND, World};

/// Follows a run. Animals in far records have no place, so they are not counted.
#[derive(Clone, Debug)]
pub struct Usage {
    cells: Cells,
    /// For each species and cell.
    pub(super) ticks: Vec<Vec<u64>>,
    pub(super) kills: Vec<Vec<u32>>,
    /// Places are noted once a second, and stand for the ticks since they last were.
    unnoted_ticks: u64,
}

impl Usage {
    pub fn new(world: &World) -> Self {
        let (cells, species) = (Cells::of(world), world.species_names().count());
        Self {
            cells,
            ticks: vec![vec![0; cells.len()]; species],
            kills: vec![vec![0; cells.len()]; species],
            unnoted_ticks: 0,
        }
    }

    /// Call it after every step.
    pub fn witness(&mut self, world: &World, events: &[Event]) {
        for event in events
            .iter()
            .filter(|event| matches!(event.kind, EventKind::Death { cause: Cause::Predation, .. }))
        {
            self.kills[usize::from(event.species)][self.cells.at(event.position)] += 1;
        }
        self.unnoted_ticks += 1;
        if self.unnoted_ticks == TICKS_PER_SECOND {
            self.note_places(world);
        }
    }

    pub(super) fn note_places(&mut self, world: &World) {
        let ticks = std::mem::take(&mut self.unnoted_ticks);
        world.animals().for_each(|animal| {
            self.ticks[usize::from(animal.species)][self.cells.at(animal.position)] += ticks
        });
    }
}
