//! An empty meadow on which a test places animals by hand.

use crate::state::{Animal, Carcass, Pack};
use crate::units::energy::share;
use crate::units::time::Tick;
use crate::*;

pub const DEER: usize = 0;
pub const WOLF: usize = 1;
pub const MONTH: Tick = Tempo::USUAL.month();
pub const SECOND: u64 = TICKS_PER_SECOND;

pub struct Stage {
    pub world: World,
    /// All that has happened so far.
    pub events: Vec<Event>,
}

/// The forest's settings with some changed. `deer.` and `wolf.` are short for their tables.
pub fn forest_with<'a>(changes: impl IntoIterator<Item = &'a &'a str>) -> Settings {
    built_in_with("forest", changes)
}

fn built_in_with<'a>(world: &str, changes: impl IntoIterator<Item = &'a &'a str>) -> Settings {
    let mut settings = Settings::built_in(world).unwrap();
    for change in changes {
        let (key, value) = change.split_once('=').unwrap();
        let table = if key.starts_with("deer.") || key.starts_with("wolf.") { "species." } else { "" };
        settings.set(&format!("{table}{key}"), value).unwrap();
    }
    settings
}

/// Animals with nothing to do lie still, so that a scene stays as it was set.
pub const DOCILE: [&str; 4] = [
    "deer.life.rest_by_day=1",
    "deer.life.rest_by_night=1",
    "wolf.life.rest_by_day=1",
    "wolf.life.rest_by_night=1",
];

impl Stage {
    pub fn new(changes: &[&str]) -> Self {
        Self::seeded(1, changes)
    }

    pub fn on(land: &Land, changes: &[&str]) -> Self {
        let mut settings = Self::new(changes).world.settings().clone();
        settings.set_land(land);
        Self { world: World::new(settings, 1).unwrap(), events: Vec::new() }
    }

    /// The valley's two species on another land, where nothing but each other can kill them.
    pub fn in_the_valley(seed: u64, land: &Land, changes: &[&str]) -> Self {
        let empty = [
            "deer.founders=0",
            "wolf.founders=0",
            "deer.disease=false",
            "wolf.disease=false",
            "deer.life.old_age_risk=0",
            "deer.shelter=false",
        ];
        let no_thirst = ["deer.drinking=false", "wolf.drinking=false", "saplings=false", "trees=false"];
        // The wolves see the herd from where a scene puts them, and soon try again.
        let keen = ["wolf.hunting.sense=14", "wolf.hunting.rest_seconds=10"];
        let staged = empty.iter().chain(&no_thirst).chain(&keen).chain(&DOCILE);
        let mut settings = built_in_with("valley", staged.chain(changes));
        settings.set_land(land);
        Self { world: World::new(settings, seed).unwrap(), events: Vec::new() }
    }

    pub fn seeded(seed: u64, changes: &[&str]) -> Self {
        let meadow = [
            "map.size=96",
            "map.forest=0",
            "map.clearings=0",
            "map.ponds=0",
            "deer.founders=0",
            "wolf.founders=0",
        ];
        let no_thirst = ["deer.drinking.fatal_months=1200", "wolf.drinking.fatal_months=1200"];
        let settings = forest_with(meadow.iter().chain(&no_thirst).chain(&DOCILE).chain(changes));
        Self { world: World::new(settings, seed).unwrap(), events: Vec::new() }
    }

    /// A well-fed adult female in a group of her own, facing east.
    pub fn add(&mut self, species: usize, x: f32, y: f32) -> Id {
        let group = self.group(species, x, y);
        self.add_to(species, group, Sex::Female, 40.0, Vec2::new(x, y))
    }

    /// A new herd, or a pack with its territory centred here.
    pub fn group(&mut self, species: usize, x: f32, y: f32) -> Id {
        let group = self.world.state.counters.new_group();
        if species == WOLF {
            self.world.state.populations[WOLF]
                .packs
                .push(Pack { settled: true, ..Pack::homeless(group, Vec2::new(x, y)) });
        }
        group
    }

    pub fn add_to(&mut self, species: usize, group: Id, sex: Sex, age_months: f32, position: Vec2) -> Id {
        let now = self.world.state.tick;
        let mut animal = Animal::new(
            &self.world.book.kinds[species],
            sex,
            Traits::NORMAL,
            group,
            now - self.world.tempo().months(age_months),
            now,
        );
        animal.reserve = animal.capacity;
        animal.next_month = now + 1;
        let state = &mut self.world.state;
        state.populations[species].admit(&mut state.counters, animal, position, Vec2::X);
        state.counters.last_animal
    }

    /// A pack of adult sisters, oldest first, side by side.
    pub fn pack(&mut self, count: u32, x: f32, y: f32) -> Vec<Id> {
        let group = self.group(WOLF, x, y);
        let place = |nth: u32| Vec2::new(x + (nth / 4) as f32 * 0.6, y + (nth % 4) as f32 * 0.6);
        (0..count).map(|nth| self.add_to(WOLF, group, Sex::Female, 60.0 - nth as f32, place(nth))).collect()
    }

    /// A dead deer with this many times the meat that fills an empty wolf.
    pub fn carcass(&mut self, x: f32, y: f32, meals: i64) {
        let wolf = Animal::new(&self.world.book.kinds[WOLF], Sex::Male, Traits::NORMAL, 0, -40 * MONTH, 0);
        let state = &mut self.world.state;
        state.counters.last_animal += 1;
        state.carcasses.push(Carcass {
            id: state.counters.last_animal,
            species: DEER as SpeciesId,
            sex: Sex::Male,
            position: Vec2::new(x, y),
            heading: Vec2::X,
            growth: 1.0,
            cause: Cause::Predation,
            ailment: None,
            died: state.tick,
            claimed_by: None,
            meat: wolf.capacity * meals,
            whole: wolf.capacity * meals,
        });
    }

    pub fn locate(&self, id: Id) -> (usize, usize) {
        let mut populations = self.world.state.populations.iter().enumerate();
        populations.find_map(|(species, all)| Some((species, all.find(id)?))).expect("the animal is alive")
    }

    pub fn animal(&mut self, id: Id) -> &mut Animal {
        let (species, index) = self.locate(id);
        let population = &mut self.world.state.populations[species];
        // Whatever the test changes is noticed on the next beat.
        population.check_in[index] = 0;
        &mut population.animals[index]
    }

    pub fn pack_of(&mut self, id: Id) -> &mut Pack {
        let group = self.animal(id).group;
        self.world.state.populations[WOLF].packs.get_mut(group).unwrap()
    }

    /// Counts the energy of animals that were added by hand as having come in, so that the books can be checked.
    pub fn open_the_books(&mut self) {
        let audit = self.world.audit_energy();
        self.world.state.ledger.founded += audit.stored + audit.lost - audit.inflow;
    }

    /// Checks that energy is conserved, and that a save of the world goes on as the world does.
    pub fn assert_sound(&self) {
        crate::fixtures::assert_books_balance(&self.world);
        let mut twins = [self.world.clone(), World::load(&self.world.save()).unwrap()];
        twins.iter_mut().for_each(|twin| drop(crate::fixtures::run(twin, 100)));
        assert_eq!(twins[0].hash(), twins[1].hash());
    }

    pub fn set_hunger(&mut self, id: Id, hunger: f32) {
        let animal = self.animal(id);
        animal.reserve = share(animal.sated, hunger);
    }

    /// Jumps to the start of a month (1 is January). Call it before adding animals.
    pub fn in_month(mut self, month: i64) -> Self {
        self.world.state.tick = (month - 4).rem_euclid(12) * self.world.tempo().month();
        self
    }

    pub fn view(&self, id: Id) -> AnimalView {
        self.world.inspect(id).expect("the animal is alive").view
    }

    pub fn is_alive(&self, id: Id) -> bool {
        self.world.inspect(id).is_some()
    }

    pub fn distance(&self, first: Id, second: Id) -> f32 {
        self.view(first).position.distance(self.view(second).position)
    }

    pub fn run(&mut self, ticks: u64) {
        for _ in 0..ticks {
            self.events.extend(self.world.step());
        }
    }

    /// Gives how many ticks it took, or `None` if it did not happen within the limit.
    pub fn run_until(&mut self, limit: u64, mut happened: impl FnMut(&Self) -> bool) -> Option<u64> {
        (1..=limit).find(|_| {
            self.run(1);
            happened(self)
        })
    }

    /// One animal at every tick of a stretch.
    pub fn follow(&mut self, id: Id, ticks: u64) -> Vec<AnimalView> {
        let mut track = Vec::new();
        self.run_until(ticks, |stage| {
            track.push(stage.view(id));
            false
        });
        track
    }

    pub fn count(&self, kind: &str) -> usize {
        self.events.iter().filter(|event| event.kind.name() == kind).count()
    }

    /// The tick and cause of an animal's death.
    pub fn death_of(&self, id: Id) -> Option<(u64, Cause)> {
        self.events.iter().find_map(|event| match event.kind {
            EventKind::Death { cause, .. } if event.id == id => Some((event.tick, cause)),
            _ => None,
        })
    }

    /// The centre of a pond near the middle of the map.
    pub fn pond(&self) -> Vec2 {
        self.world.book.terrain.nearest_pond(Vec2::splat(48.0), 40.0).expect("the stage has ponds").0.centre
    }
}

/// The signed turn from one heading to another.
pub fn degrees_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to)).to_degrees()
}

pub fn tiles_a_second(track: &[AnimalView]) -> f32 {
    let path: f32 = track.windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum();
    path / (track.len() - 1) as f32 * SECOND as f32
}
