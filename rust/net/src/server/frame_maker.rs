//! Takes one picture for all frames viewers, of only the cells that they look at.

use crate::wire::{
    Cell, Conditions, DensityMap, Details, Land, Message, Month, Patch, Picture, Region, Sheet, Tables,
    grass_patch,
};
use axum::body::Bytes;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use weald_sim::{Event, EventKind, Id, TICKS_PER_SECOND, Vec2, World};

/// A viewer that is skipped for longer than this misses events.
const EVENT_TICKS: u64 = 10 * TICKS_PER_SECOND;
const MOST_EVENTS: usize = 4096;
/// Limits on the work for one picture, which only a large map with scattered viewers reaches.
const PATCHES_READ: usize = 1024;
const SHEETS_MADE: usize = 1;
const SHEETS_KEPT: usize = 1024;

/// The animals that are ill, and where they were.
type Patients = Arc<[(Id, Vec2)]>;

/// What one viewer has asked for.
#[derive(Clone, Copy, Debug)]
pub struct Interest {
    pub region: Region,
    pub inspected: Id,
}

/// A sheet or the overview, as whole messages.
#[derive(Clone)]
pub struct LandPart {
    /// Of the land that it was made from.
    revision: u64,
    pub plain: Bytes,
    /// For viewers that read layers, if there are any to tell of.
    pub layered: Option<Bytes>,
}

impl LandPart {
    fn sheet(world: &World, place: [u8; 2]) -> Self {
        Self::new(world, Message::Sheet(&Sheet::encode(world, place)), Sheet::encode_layered(world, place))
    }

    fn overview(world: &World) -> Self {
        Self::new(
            world,
            Message::Overview(&Land::encode_overview(world)),
            Land::encode_layered_overview(world),
        )
    }

    fn new(world: &World, plain: Message, layered: Option<Vec<u8>>) -> Self {
        let layered = layered.map(|body| Message::Layers(&body).encode().into());
        Self { revision: world.land_revision(), plain: plain.encode().into(), layered }
    }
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
    snow: Option<f32>,
    ill: Patients,
    pub overview: Option<LandPart>,
    pub sheets: Arc<BTreeMap<[u8; 2], LandPart>>,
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
    /// With the tick at which they were found.
    ill: Option<(u64, Patients)>,
    overview: Option<LandPart>,
    sheets: Arc<BTreeMap<[u8; 2], LandPart>>,
    density: Option<(u64, Bytes)>,
}

impl FrameMaker {
    /// Call it after every step.
    pub fn note(&mut self, events: &[Event]) {
        self.events.extend(events);
        self.events.drain(..self.events.len().saturating_sub(MOST_EVENTS));
    }

    pub fn overview(&mut self, world: &World) -> LandPart {
        self.overview.take_if(|made| made.revision != world.land_revision());
        self.overview.get_or_insert_with(|| LandPart::overview(world)).clone()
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
        self.ill.take_if(|(found, _)| *found + TICKS_PER_SECOND <= tick);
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
            snow: Conditions::snow_of(world),
            ill: self.ill.get_or_insert_with(|| (tick, Conditions::ill_in(world).into())).1.clone(),
            overview: Some(self.overview(world)),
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
        let is_due = |place: &&[u8; 2]| {
            self.sheets.get(*place).is_none_or(|made| made.revision != world.land_revision())
        };
        let missing: Vec<_> = wanted.iter().filter(is_due).collect();
        for &place in missing.into_iter().take(SHEETS_MADE) {
            let sheets = Arc::make_mut(&mut self.sheets);
            if sheets.len() >= SHEETS_KEPT {
                sheets.retain(|place, _| wanted.contains(place));
            }
            sheets.insert(place, LandPart::sheet(world, place));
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
    pub fn conditions(&self, region: Region) -> Conditions {
        Conditions::new(self.snow, self.ill.iter().filter(|(_, at)| region.contains(*at)).map(|(id, _)| *id))
    }

    /// Those after a tick that a viewer of this region is told of.
    pub fn events(&self, after: u64, region: Region) -> Vec<&Event> {
        let recent = &self.events[self.events.partition_point(|event| event.tick <= after)..];
        recent
            .iter()
            .filter(|event| region.contains(event.position) || event.kind == EventKind::Extinction)
            .collect()
    }
}
