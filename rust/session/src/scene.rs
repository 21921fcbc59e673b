//! What playback needs of a world, so that it can also play one that a server only describes.

use weald_net::DensityMap;
use weald_sim::brain::Thought;
use weald_sim::{
    Ailment, AnimalDetails, AnimalView, Bite, Calendar, CarcassView, Census, Cover, EnergyFlow, Event,
    Ground, HuntReport, Id, RecordView, Settings, SpeciesId, TerritoryView, TreeView, Vec2, Vitals, World,
};

/// Whatever is read of a world to show it. Each method is as [`World`]'s of the same name.
pub trait Scene {
    fn seed(&self) -> u64;
    fn tick(&self) -> u64;
    fn settings(&self) -> &Settings;
    fn ground(&self, x: u32, y: u32) -> Ground;
    fn grass(&self, x: u32, y: u32) -> f32;
    fn shore_distance(&self, point: Vec2) -> f32;
    fn rock_distance(&self, point: Vec2) -> f32;
    fn trees(&self) -> Box<dyn Iterator<Item = TreeView> + '_>;
    fn energy_flow(&self) -> EnergyFlow;
    fn territories(&self) -> Box<dyn Iterator<Item = TerritoryView> + '_>;
    fn inspect(&self, id: Id) -> Option<AnimalDetails>;
    fn census(&self) -> Census;
    /// As [`World::record`].
    fn far_record(&self, column: u32, row: u32, species: SpeciesId) -> Option<RecordView>;

    fn calendar(&self) -> Calendar {
        Calendar::at(self.tick(), &self.settings().climate)
    }

    /// Known only where the world itself runs.
    fn thought(&self, _: Id) -> Option<Thought> {
        None
    }

    /// Like the next four, it is known only where the world itself runs.
    fn vitals(&self, _: Id) -> Option<Vitals> {
        None
    }

    fn hunt_report(&self, _: &Event) -> Option<HuntReport> {
        None
    }

    fn ailment(&self, _: Id) -> Option<Ailment> {
        None
    }

    fn is_ill(&self, animal: &AnimalView) -> bool {
        let species = self.settings().species.values().nth(animal.species.into());
        species.is_some_and(|species| species.disease.is_some())
            && self.vitals(animal.id).is_some_and(|it| it.ill)
    }

    /// Whether snow is part of its rules, and not only of its picture in winter.
    fn has_snowpack(&self) -> bool {
        self.settings().snow.is_some()
    }

    fn snow_depth(&self, _: Vec2) -> f32 {
        0.0
    }

    fn shelters(&self, _least: Vec2, _most: Vec2) -> Vec<Vec2> {
        Vec::new()
    }

    fn lichen(&self, _x: u32, _y: u32) -> f32 {
        0.0
    }

    /// The tick that [`Self::energy_flow`] is of.
    fn energy_tick(&self) -> u64 {
        self.tick()
    }

    /// The world itself, if it has tiers and all its records are at hand.
    fn tiered(&self) -> Option<&World> {
        None
    }

    /// In a world with tiers. One that is known by its frames has none until its viewer has looked from afar.
    fn density(&self) -> Option<DensityMap> {
        self.tiered().map(DensityMap::of)
    }

    /// Changes when the land does, or when more of it has become known, and what was made from it is stale.
    fn land_revision(&self) -> u64 {
        0
    }

    fn land_seed(&self) -> u64 {
        self.seed()
    }

    fn extent(&self) -> (u32, u32) {
        (self.settings().map.size, self.settings().map.size)
    }

    fn cover(&self, x: u32, y: u32) -> Cover {
        self.ground(x, y).into()
    }

    fn has_relief(&self) -> bool {
        false
    }

    fn height(&self, _: Vec2) -> f32 {
        0.0
    }

    fn water_depth(&self, _: Vec2) -> f32 {
        0.0
    }

    fn current(&self, _x: u32, _y: u32) -> Vec2 {
        Vec2::ZERO
    }
}

/// A scene that moves on a tick at a time.
pub trait Steps: Scene {
    fn step(&mut self) -> &[Event];
    fn head_count(&self, species: SpeciesId) -> u32;
    /// By species, then by id.
    fn animals(&self) -> impl Iterator<Item = AnimalView>;
    fn carcasses(&self) -> impl Iterator<Item = CarcassView>;

    fn bites(&self) -> &[Bite] {
        &[]
    }

    /// A playback or a seek stops at a tick where this is false.
    fn can_step(&self) -> bool {
        true
    }
}

impl Scene for World {
    fn seed(&self) -> u64 {
        self.seed()
    }

    fn tick(&self) -> u64 {
        self.tick()
    }

    fn settings(&self) -> &Settings {
        self.settings()
    }

    fn ground(&self, x: u32, y: u32) -> Ground {
        self.ground(x, y)
    }

    fn grass(&self, x: u32, y: u32) -> f32 {
        self.grass(x, y)
    }

    fn shore_distance(&self, point: Vec2) -> f32 {
        self.shore_distance(point)
    }

    fn rock_distance(&self, point: Vec2) -> f32 {
        self.rock_distance(point)
    }

    fn land_seed(&self) -> u64 {
        self.land_seed()
    }

    fn land_revision(&self) -> u64 {
        self.land_revision()
    }

    fn extent(&self) -> (u32, u32) {
        self.extent()
    }

    fn cover(&self, x: u32, y: u32) -> Cover {
        self.cover(x, y)
    }

    fn has_relief(&self) -> bool {
        self.has_relief()
    }

    fn height(&self, point: Vec2) -> f32 {
        self.height(point)
    }

    fn water_depth(&self, point: Vec2) -> f32 {
        self.water_depth(point)
    }

    fn current(&self, x: u32, y: u32) -> Vec2 {
        self.current(x, y)
    }

    fn trees(&self) -> Box<dyn Iterator<Item = TreeView> + '_> {
        Box::new(self.trees())
    }

    fn energy_flow(&self) -> EnergyFlow {
        self.energy_flow()
    }

    fn territories(&self) -> Box<dyn Iterator<Item = TerritoryView> + '_> {
        Box::new(self.territories())
    }

    fn inspect(&self, id: Id) -> Option<AnimalDetails> {
        self.inspect(id)
    }

    fn thought(&self, id: Id) -> Option<Thought> {
        self.thought(id)
    }

    fn vitals(&self, id: Id) -> Option<Vitals> {
        self.vitals(id)
    }

    fn hunt_report(&self, event: &Event) -> Option<HuntReport> {
        self.hunt_report(event)
    }

    fn ailment(&self, id: Id) -> Option<Ailment> {
        self.ailment(id)
    }

    fn snow_depth(&self, point: Vec2) -> f32 {
        self.snow_depth(point)
    }

    fn shelters(&self, least: Vec2, most: Vec2) -> Vec<Vec2> {
        self.shelters(least, most).collect()
    }

    fn lichen(&self, x: u32, y: u32) -> f32 {
        self.lichen(x, y)
    }

    fn census(&self) -> Census {
        self.census()
    }

    fn far_record(&self, column: u32, row: u32, species: SpeciesId) -> Option<RecordView> {
        self.record(column, row, species)
    }

    fn tiered(&self) -> Option<&World> {
        self.settings().tiers.is_some().then_some(self)
    }
}

impl Steps for World {
    fn step(&mut self) -> &[Event] {
        self.step()
    }

    fn head_count(&self, species: SpeciesId) -> u32 {
        self.head_count(species)
    }

    fn animals(&self) -> impl Iterator<Item = AnimalView> {
        self.animals()
    }

    fn carcasses(&self) -> impl Iterator<Item = CarcassView> {
        self.carcasses()
    }

    fn bites(&self) -> &[Bite] {
        self.bites()
    }

    /// A limit is raised by a command, which needs a step to be carried out.
    fn can_step(&self) -> bool {
        self.limit_passed().is_none() || self.log().iter().any(|entry| entry.tick == self.tick() + 1)
    }
}
