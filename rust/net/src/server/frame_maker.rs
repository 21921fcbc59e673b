//! Takes one picture for all frames viewers, of only the cells that they look at.

use crate::wire::{
    Cell, DensityMap, Details, Message, Month, Patch, Picture, Region, Sheet, Tables, grass_patch,
};
use axum::body::Bytes;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use weald_sim::{Event, EventKind, Id, TICKS_PER_SECOND, World};

/// A viewer that is skipped for longer than this misses events.
const EVENT_TICKS: u64 = 10 * TICKS_PER_SECOND;
const MOST_EVENTS: usize = 4096;
/// Limits on the work for one picture, which only a large map with scattered viewers reaches.
const PATCHES_READ: usize = 1024;
const SHEETS_MADE: usize = 1;
const SHEETS_KEPT: usize = 1024;

/// What one viewer has asked for.
#[derive(Clone, Copy, Debug)]
pub struct Interest {
    pub region: Region,
    pub inspected: Id,
}

/// A picture, with all that goes into frames beside it.
#[derive(Default)]
pub struct SharedFrame {
    pub picture: Picture,
    /// By viewer: what it was taken for.
    pub interests: BTreeMap<u64, Interest>,
    pub events: Vec<Event>,
    pub month: Option<Month>,
    pub details: BTreeMap<Id, Arc<Details>>,
    /// Whole messages.
    pub sheets: Arc<BTreeMap<[u8; 2], Bytes>>,
    /// With the tick at which it was read.
    pub density: Option<(u64, Bytes)>,
}

#[derive(Default)]
pub struct FrameMaker {
    pub month: Option<Month>,
    events: VecDeque<Event>,
    /// Each with the tick at which it was read.
    grass: BTreeMap<Cell, (u64, Arc<Patch>)>,
    details: BTreeMap<Id, (u64, Arc<Details>)>,
    sheets: Arc<BTreeMap<[u8; 2], Bytes>>,
    density: Option<(u64, Bytes)>,
}

impl FrameMaker {
    /// Call it after every step.
    pub fn note(&mut self, events: &[Event]) {
        self.events.extend(events);
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
    }

    pub fn make_frame(&mut self, world: &World, interests: BTreeMap<u64, Interest>) -> SharedFrame {
        let tick = world.tick();
        let regions: BTreeMap<_, _> =
            interests.values().map(|one| (one.region.numbers(), one.region)).collect();
        let cells: BTreeSet<Cell> = regions.values().flat_map(|region| region.cells()).collect();
        self.read_grass(world, &cells);
        self.make_sheets(world, cells.iter().copied().map(Sheet::holding).collect());
        self.inspect(world, interests.values().map(|one| one.inspected).collect());
        self.density.take_if(|(read, _)| *read + world.tempo().ticks_per_month() <= tick);
        if world.settings().tiers.is_some() && regions.values().any(|region| region.is_wide()) {
            self.density.get_or_insert_with(|| {
                (tick, Message::Density(&DensityMap::of(world).encode()).encode().into())
            });
        }
        self.events.retain(|event| event.tick + EVENT_TICKS > tick);
        SharedFrame {
            picture: Picture {
                tick,
                head_counts: (0..).zip(world.species_names()).map(|(id, _)| world.head_count(id)).collect(),
                tables: Tables::of(world, &cells),
                grass: self.grass.iter().map(|(&cell, (_, patch))| (cell, patch.clone())).collect(),
            },
            interests,
            events: self.events.iter().copied().collect(),
            month: self.month.clone(),
            details: self.details.iter().map(|(&id, (_, details))| (id, details.clone())).collect(),
            sheets: self.sheets.clone(),
            density: self.density.clone(),
        }
    }

    /// The stalest first.
    fn read_grass(&mut self, world: &World, cells: &BTreeSet<Cell>) {
        self.grass.retain(|cell, _| cells.contains(cell));
        let mut due: Vec<_> =
            cells.iter().map(|cell| (self.grass.get(cell).map(|read| read.0), *cell)).collect();
        due.sort_unstable();
        for (_, cell) in due.into_iter().take(PATCHES_READ) {
            self.grass.insert(cell, (world.tick(), Arc::new(grass_patch(world, cell))));
        }
    }

    fn make_sheets(&mut self, world: &World, wanted: BTreeSet<[u8; 2]>) {
        let missing: Vec<_> = wanted.iter().filter(|place| !self.sheets.contains_key(*place)).collect();
        for &place in missing.into_iter().take(SHEETS_MADE) {
            let sheets = Arc::make_mut(&mut self.sheets);
            if sheets.len() >= SHEETS_KEPT {
                sheets.retain(|place, _| wanted.contains(place));
            }
            sheets.insert(place, Message::Sheet(&Sheet::encode(world, place)).encode().into());
        }
    }

    /// Each once a second.
    fn inspect(&mut self, world: &World, ids: BTreeSet<Id>) {
        self.details.retain(|id, (read, _)| ids.contains(id) && *read + TICKS_PER_SECOND > world.tick());
        for id in ids {
            if !self.details.contains_key(&id)
                && let Some(animal) = world.inspect(id)
            {
                self.details.insert(id, (world.tick(), Arc::new(Details::of(animal))));
            }
        }
    }
}

impl SharedFrame {
    /// Those after a tick that a viewer of this region is told of.
    pub fn events(&self, after: u64, region: Region) -> Vec<&Event> {
        let recent = &self.events[self.events.partition_point(|event| event.tick <= after)..];
        recent
            .iter()
            .filter(|event| region.contains(event.position) || event.kind == EventKind::Extinction)
            .collect()
    }
}
