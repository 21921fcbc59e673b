//! A world that is known only by its frames. It steps through them, and so needs no rules.

use crate::history::Record;
use crate::recent_ticks::{shortest, skip_to};
use crate::{Scene, Steps};
use std::collections::VecDeque;
use weald_net::{DensityMap, Details, Frame, Land, Sheet};
use weald_sim::{
    AnimalDetails, AnimalView, CarcassView, Census, Cover, EnergyFlow, Event, Ground, Id, RecordView,
    Settings, SpeciesCensus, SpeciesId, TICKS_PER_SECOND, Tally, TerritoryView, Traits, TreeView, Vec2,
};

/// Limits on what may wait to be played. Beyond either, the mirror begins again from the newest frame.
const MOST_FRAMES: usize = 64;
const MOST_TICKS: u64 = 60 * TICKS_PER_SECOND;
/// Months in the record: over two months of watching.
const MOST_CENSUSES: usize = 100_000;

pub struct Mirror {
    land: Land,
    land_revision: u64,
    pub(super) density: Option<DensityMap>,
    tick: u64,
    /// The last frame at or before `tick`. Its events and details have been played.
    current: Frame,
    coming: VecDeque<Frame>,
    /// Changes to the land wait for the picture, each with the tick of the frame that came before it.
    coming_sheets: VecDeque<(u64, Sheet)>,
    events: Vec<Event>,
    details: Option<Details>,
    energy: EnergyFlow,
    record: Record,
    censuses: usize,
}

impl Mirror {
    /// It keeps the record of the mirror `before`, if that was of the same world.
    pub(super) fn new(land: Land, frame: Frame, before: Option<Self>) -> Self {
        let before = before.filter(|before| before.land.is_like(&land) && before.tick <= frame.tick);
        let (record, censuses, energy, density) = before
            .map(|before| (before.record, before.censuses, before.energy, before.density))
            .unwrap_or_default();
        let mut mirror = Self {
            land,
            land_revision: 0,
            density,
            tick: frame.tick,
            current: Frame::default(),
            coming: VecDeque::new(),
            coming_sheets: VecDeque::new(),
            events: Vec::new(),
            details: None,
            energy,
            record,
            censuses,
        };
        mirror.reach(frame);
        mirror
    }

    /// The months that it has seen end.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// With every change that has arrived.
    pub(super) fn newest_land(&self) -> Land {
        let mut land = self.land.clone();
        self.coming_sheets.iter().for_each(|(_, sheet)| _ = land.add(sheet.clone()));
        land
    }

    pub(super) fn horizon(&self) -> u64 {
        self.newest().tick
    }

    pub(super) fn has_room_for(&self, frame: &Frame) -> bool {
        self.coming.len() < MOST_FRAMES && frame.tick <= self.tick + MOST_TICKS
    }

    pub(super) fn add_frame(&mut self, frame: Frame) {
        // A click is answered at once. Later details of the same animal keep to the clock.
        if frame.details.as_ref().is_some_and(|new| self.details.as_ref().is_none_or(|old| old.id != new.id))
        {
            self.details.clone_from(&frame.details);
        }
        self.coming.push_back(frame);
    }

    pub(super) fn add_sheet(&mut self, sheet: Sheet) {
        let due = if self.land.holds(&sheet) {
            self.coming_sheets.push_back((self.horizon(), sheet));
            let is_full = self.coming_sheets.len() > MOST_FRAMES;
            self.coming_sheets.pop_front_if(|_| is_full).map(|(_, oldest)| oldest)
        } else {
            Some(sheet)
        };
        self.land_revision += u64::from(due.is_some_and(|sheet| self.land.add(sheet)));
    }

    fn newest(&self) -> &Frame {
        self.coming.back().unwrap_or(&self.current)
    }

    fn reach(&mut self, mut frame: Frame) {
        self.events.append(&mut frame.events);
        if let Some(new) =
            frame.details.take_if(|new| self.details.as_ref().is_none_or(|old| old.id == new.id))
        {
            self.details = Some(new);
        }
        if let Some(census) = frame.census.take() {
            self.censuses += 1;
            if self.censuses > MOST_CENSUSES {
                (self.record, self.censuses) = (Record::default(), 1);
            }
            self.record.note(census);
        }
        if let Some(energy) = frame.energy.take() {
            self.energy = energy;
        }
        self.current = frame;
    }

    /// Part of the way to where the next frame has it.
    fn between(&self, now: &AnimalView, next: &AnimalView, share: f32) -> AnimalView {
        let map = &self.land.settings.map;
        let offset = shortest(map, next.position - now.position);
        AnimalView {
            position: (now.position + offset * share).rem_euclid(Vec2::splat(map.size as f32)),
            heading: now.heading.lerp(next.heading, share).normalize_or(now.heading),
            ..*now
        }
    }
}

/// Plants that have only just come into the region are shown early rather than not at all.
impl Scene for Mirror {
    fn seed(&self) -> u64 {
        self.land.seed
    }

    fn tick(&self) -> u64 {
        self.tick
    }

    fn settings(&self) -> &Settings {
        &self.land.settings
    }

    fn ground(&self, x: u32, y: u32) -> Ground {
        self.land.ground(x, y)
    }

    fn grass(&self, x: u32, y: u32) -> f32 {
        let unseen = || f32::from(matches!(self.ground(x, y), Ground::Grass | Ground::Forest));
        self.current.grass(x, y).or_else(|| self.newest().grass(x, y)).unwrap_or_else(unseen)
    }

    fn shore_distance(&self, point: Vec2) -> f32 {
        self.land.shore_distance(point)
    }

    fn rock_distance(&self, point: Vec2) -> f32 {
        self.land.rock_distance(point)
    }

    fn land_seed(&self) -> u64 {
        self.land.land_seed()
    }

    fn is_ill(&self, animal: &AnimalView) -> bool {
        self.current.is_ill(animal.id)
    }

    fn has_snowpack(&self) -> bool {
        self.current.snow_depth().is_some()
    }

    fn snow_depth(&self, _: Vec2) -> f32 {
        self.current.snow_depth().unwrap_or(0.0)
    }

    fn extent(&self) -> (u32, u32) {
        self.land.extent()
    }

    fn cover(&self, x: u32, y: u32) -> Cover {
        self.land.cover(x, y)
    }

    fn has_relief(&self) -> bool {
        self.land.has_relief()
    }

    fn height(&self, point: Vec2) -> f32 {
        self.land.height(point)
    }

    fn water_depth(&self, point: Vec2) -> f32 {
        self.land.water_depth(point)
    }

    fn current(&self, x: u32, y: u32) -> Vec2 {
        self.land.current(x, y)
    }

    fn trees(&self) -> Box<dyn Iterator<Item = TreeView> + '_> {
        let early = self.newest().trees.iter().filter(|tree| !self.current.region.contains(tree.position));
        let mut trees: Vec<_> = self.current.trees.iter().chain(early).copied().collect();
        trees.sort_by_key(|tree| tree.id);
        Box::new(trees.into_iter())
    }

    fn territories(&self) -> Box<dyn Iterator<Item = TerritoryView> + '_> {
        Box::new(self.current.territories.iter().copied())
    }

    fn inspect(&self, id: Id) -> Option<AnimalDetails> {
        let details = self.details.as_ref().filter(|details| details.id == id)?;
        Some(details.with(self.animals().find(|animal| animal.id == id)?))
    }

    fn census(&self) -> Census {
        // Another version's census may be unreadable, and then only the head counts are known.
        let bare = |&count| SpeciesCensus {
            count,
            mature_females: 0,
            mature_males: 0,
            mean_hunger: 0.0,
            mean_age_months: 0.0,
            mean_traits: Traits { size: 1.0, speed: 1.0, wariness: 1.0 },
            packs: 0,
            breeding_packs: 0,
            tally: Tally::default(),
        };
        let species = self.current.head_counts.iter().map(bare);
        let unknown = || Census { tick: self.tick, grass: 0.0, weather: 1.0, species: species.collect() };
        self.record.censuses().next_back().cloned().unwrap_or_else(unknown)
    }

    fn far_record(&self, column: u32, row: u32, species: SpeciesId) -> Option<RecordView> {
        self.current.record(column, row, species)
    }

    fn density(&self) -> Option<DensityMap> {
        self.density.clone()
    }

    fn energy_flow(&self) -> EnergyFlow {
        self.energy.clone()
    }

    fn energy_tick(&self) -> u64 {
        self.record.censuses().next_back().map_or(0, |census| census.tick)
    }

    fn land_revision(&self) -> u64 {
        self.land_revision
    }
}

impl Steps for Mirror {
    fn step(&mut self) -> &[Event] {
        self.tick += 1;
        self.events.clear();
        while let Some(frame) = self.coming.pop_front_if(|frame| frame.tick <= self.tick) {
            self.reach(frame);
        }
        while let Some((_, sheet)) = self.coming_sheets.pop_front_if(|(before, _)| *before < self.tick) {
            self.land_revision += u64::from(self.land.add(sheet));
        }
        &self.events
    }

    fn head_count(&self, species: SpeciesId) -> u32 {
        self.current.head_counts.get(usize::from(species)).copied().unwrap_or(0)
    }

    fn animals(&self) -> impl Iterator<Item = AnimalView> {
        let next = self.coming.front().unwrap_or(&self.current);
        let share = (self.tick - self.current.tick) as f32 / (next.tick - self.current.tick).max(1) as f32;
        let mut rest = &next.animals[..];
        let place = move |now| skip_to(&mut rest, now).map_or(*now, |next| self.between(now, next, share));
        self.current.animals.iter().map(place)
    }

    fn carcasses(&self) -> impl Iterator<Item = CarcassView> {
        self.current.carcasses.iter().copied()
    }
}
