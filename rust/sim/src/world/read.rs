//! Ways to look at a world. None of them changes it.

use super::World;
use super::view::*;
use crate::land::{Ground, Rock};
use crate::mind::Thought;
use crate::senses::{Senses, Survey};
use crate::settings::calendar::Calendar;
use crate::settings::{Controller, Settings};
use crate::state::{Animal, Focus, Food, Individual, Memory, Now, Population, Record, State, Traits};
use crate::units::energy::{EnergyAudit, UNIT};
use crate::units::time::Tempo;
use crate::units::{Id, Sex, SpeciesId, Workers};
use glam::Vec2;

impl World {
    pub fn tick(&self) -> u64 {
        self.state.tick as u64
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// What its land was made from: `map.seed`, or else its own seed.
    pub fn land_seed(&self) -> u64 {
        self.book.land_seed
    }

    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// The length of its months and years, which never changes.
    pub fn tempo(&self) -> Tempo {
        self.state.settings.tempo()
    }

    pub fn calendar(&self) -> Calendar {
        Calendar::at(self.tick(), &self.state.settings.climate)
    }

    /// In order of [`SpeciesId`].
    pub fn species_names(&self) -> impl Iterator<Item = &str> {
        self.state.settings.species.keys().map(String::as_str)
    }

    /// Those in far records included.
    pub fn head_count(&self, species: SpeciesId) -> u32 {
        let known = usize::from(species) < self.state.populations.len();
        if known { self.state.head_count(species.into()).try_into().unwrap_or(u32::MAX) } else { 0 }
    }

    /// The living individuals, by species and then by id.
    pub fn animals(&self) -> impl Iterator<Item = AnimalView> {
        self.populations().flat_map(move |(species, population)| {
            population.ids.oldest_first().map(move |index| self.view(species, population, index))
        })
    }

    /// `None` unless an animal with this id is alive.
    pub fn inspect(&self, id: Id) -> Option<AnimalDetails> {
        let (species, index) = self.state.locate(id)?;
        let (population, kind) = (&self.state.populations[species], &self.book.kinds[species]);
        let (species, animal, now) = (species as SpeciesId, &population.animals[index], self.state.tick);
        let oldest_first = |belongs: &dyn Fn(&Animal) -> bool| {
            let everyone = population.ids.iter().zip(population.animals.iter());
            let mut ids: Vec<Id> = everyone.filter(|(_, other)| belongs(other)).map(|(&id, _)| id).collect();
            ids.sort_unstable();
            ids
        };
        let view = self.view(species, population, index);
        Some(AnimalDetails {
            view,
            age_months: animal.age_months(kind, now),
            motive: animal.motive,
            thirsty: animal.is_thirsty(kind, now),
            thirst: kind.drinking.as_ref().map_or(0.0, |drinking| {
                (now - animal.drank) as f32 / self.tempo().months(drinking.every_months) as f32
            }),
            weariness: animal.weariness,
            injured: animal.wound.is_some(),
            pregnant: animal.pregnancy.is_some(),
            old: animal.is_old(kind, now),
            leads_pack: view
                .group
                .and_then(|group| population.packs.get(group))
                .is_some_and(|pack| pack.is_led_by(id)),
            target: match animal.focus {
                Focus::Quarry(_, prey) => Some(prey),
                Focus::Meal(meal) => Some(meal.carcass),
                Focus::Nothing | Focus::Grass(_) | Focus::Tree(_) | Focus::Water(_) => None,
            },
            mother: animal.mother,
            father: animal.father,
            young: oldest_first(&|other| [other.mother, other.father].contains(&Some(id))),
            group_members: oldest_first(&|other| Some(other.group) == view.group),
        })
    }

    /// `None` unless this animal is alive, and a brain has thought for it.
    pub fn thought(&self, id: Id) -> Option<Thought> {
        let ((species, index), now) =
            (self.state.locate(id)?, Now::new(&self.state, &self.book, &Workers::ONE));
        let animal = Individual::new(&now, &self.state.populations[species], index);
        let (Memory::Neural(cues), Controller::Neural) =
            (&animal.animal.memory, animal.kind.character.controller)
        else {
            return None;
        };
        // Rays need no survey of the other animals.
        Some(Thought::of(&Senses::new(&animal, &self.state, &Survey::blank(species + 1)), cues))
    }

    /// In order of id.
    pub fn carcasses(&self) -> impl Iterator<Item = CarcassView> {
        let lasts = self.tempo().months(self.state.settings.carcasses.last_months) as f32;
        self.state.carcasses.iter().map(move |carcass| CarcassView {
            id: carcass.id,
            species: carcass.species,
            sex: carcass.sex,
            position: carcass.position,
            heading: carcass.heading,
            growth: carcass.growth,
            cause: carcass.cause,
            died: carcass.died as u64,
            meat: carcass.meat as f32 / carcass.whole.max(1) as f32,
            decay: ((self.state.tick - carcass.died) as f32 / lasts).min(1.0),
        })
    }

    pub fn territories(&self) -> impl Iterator<Item = TerritoryView> {
        self.populations().zip(&self.book.kinds).flat_map(|((species, population), kind)| {
            population.packs.oldest_first().filter(|pack| pack.settled).map(move |pack| TerritoryView {
                pack: pack.id,
                species,
                centre: pack.home,
                radius: kind.pack.as_ref().map_or(0.0, |rules| rules.territory_spacing / 2.0),
                members: pack.members.len() as u32,
            })
        })
    }

    /// The ground at a tile's centre. Beyond the map, that of the nearest tile.
    pub fn ground(&self, x: u32, y: u32) -> Ground {
        self.book.terrain.ground(self.book.terrain.tile(x, y))
    }

    /// A tile's grass, from 0 when bare to 1 when full.
    pub fn grass(&self, x: u32, y: u32) -> f32 {
        let (State { pasture, far, .. }, tile) = (&self.state, self.book.terrain.tile(x, y));
        if pasture.is_folded(tile) && matches!(self.ground(x, y), Ground::Grass | Ground::Forest) {
            return pasture.patch_fullness(&far.patches[far.patch_at(Vec2::new(x as f32, y as f32))]);
        }
        pasture.fullness(&self.book.terrain, tile)
    }

    /// Roughly how many tiles it is to a shore, up to 1.5; negative in water.
    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.book.terrain.shore_distance(point)
    }

    pub fn is_water(&self, point: Vec2) -> bool {
        self.shore_distance(point) < 0.0
    }

    /// It visits every chunk of a map that has ridges, so it is slow on a large one.
    pub fn rocks(&self) -> impl Iterator<Item = RockView> {
        self.book.terrain.rocks().map(Rock::ends).map(|(from, to)| RockView {
            from,
            to,
            radius: Rock::RADIUS,
        })
    }

    /// How many tiles it is to rock, up to 2; negative inside it.
    pub fn rock_distance(&self, point: Vec2) -> f32 {
        self.book.terrain.rock_distance(self.book.terrain.space.contain(point)).min(2.0)
    }

    /// In order of id. There are none unless the settings have `trees`.
    pub fn trees(&self) -> impl Iterator<Item = TreeView> {
        let woods = &self.state.woods;
        woods.sites.iter().enumerate().filter_map(move |(site, tree)| {
            let (tree, rules) = (tree.as_ref()?, self.state.settings.trees.as_ref()?);
            Some(TreeView {
                id: site as u32,
                position: woods.trunk(site, self.land_seed()),
                growth: tree.growth,
                foliage: tree.foliage(rules),
                dead: tree.died.is_some(),
            })
        })
    }

    /// These are running totals, so the difference between two gives rates.
    pub fn energy_flow(&self) -> EnergyFlow {
        let unit = f64::from(UNIT);
        let intake = |population: &Population| {
            let of = |food: Food| population.intake[food.index()] as f64 / unit;
            let flesh = self.populations().map(|(species, _)| of(Food::Flesh(species))).collect();
            Intake { grass: of(Food::Grass), trees: of(Food::Leaves), flesh }
        };
        let (pasture, terrain) = (&self.state.pasture, &self.book.terrain);
        let sun_to_grass = match self.settings().tiers {
            Some(_) => (self.state.far.inflow + pasture.audit(terrain).inflow) as f64,
            None => pasture.inflow(terrain) + self.state.lichen.inflow as f64,
        };
        EnergyFlow {
            sun_to_grass: sun_to_grass / unit,
            sun_to_trees: self.state.woods.inflow as f64 / unit,
            species: self.state.populations.iter().map(intake).collect(),
        }
    }

    pub fn census(&self) -> Census {
        Census {
            tick: self.tick(),
            grass: self.state.pasture.mean_fullness(&self.book.terrain, &self.state.far),
            weather: self.state.weather.growth,
            species: self
                .populations()
                .map(|(species, population)| self.count(species, population))
                .collect(),
        }
    }

    /// Adds up all energy. It visits every tile, so it is slow on a large map.
    pub fn audit_energy(&self) -> EnergyAudit {
        self.state.audit(&self.book.terrain)
    }

    fn populations(&self) -> impl Iterator<Item = (SpeciesId, &Population)> {
        (0..=SpeciesId::MAX).zip(&self.state.populations)
    }

    fn view(&self, species: SpeciesId, population: &Population, index: usize) -> AnimalView {
        let (animal, kind) = (&population.animals[index], &self.book.kinds[usize::from(species)]);
        let in_group = match population.packs.get(animal.group) {
            Some(pack) => pack.settled || pack.members.len() > 1,
            None => kind.herd.is_some(),
        };
        AnimalView {
            id: population.ids[index],
            species,
            sex: animal.sex,
            position: population.bodies.position(index),
            heading: population.bodies.heading(index),
            activity: animal.activity,
            hunger: animal.hunger(self.state.tick),
            growth: animal.growth(kind, self.state.tick),
            traits: animal.traits,
            group: in_group.then_some(animal.group),
        }
    }

    fn count(&self, species: SpeciesId, population: &Population) -> SpeciesCensus {
        let (kind, now, animals) =
            (&self.book.kinds[usize::from(species)], self.state.tick, &population.animals);
        let records = || self.state.far.records_of(species.into()).filter(|record| record.count > 0);
        let count = self.head_count(species);
        let sum = |measure: &dyn Fn(&Animal) -> f32| {
            animals.iter().fold(0.0, |sum, animal| sum + f64::from(measure(animal)))
        };
        let mean = |of_one: &dyn Fn(&Animal) -> f32, of_many: &dyn Fn(&Record) -> f32| {
            let far =
                records().fold(0.0, |sum, record| sum + f64::from(of_many(record)) * f64::from(record.count));
            ((sum(of_one) + far) / f64::from(count.max(1))) as f32
        };
        // A record keeps neither sexes nor ages.
        let far_pairs = records().fold(0, |adults: u32, record| adults.saturating_add(record.adults())) / 2;
        let mature = |sex| {
            animals.iter().filter(|animal| animal.sex == sex && animal.is_mature(kind, now)).count() as u32
        };
        SpeciesCensus {
            count,
            mature_females: mature(Sex::Female) + far_pairs,
            mature_males: mature(Sex::Male) + far_pairs,
            mean_hunger: mean(&|animal| animal.hunger(now), &|record| {
                record.hunger(kind, now).clamp(0.0, 1.0)
            }),
            mean_age_months: (sum(&|animal| animal.age_months(kind, now)) / animals.len().max(1) as f64)
                as f32,
            mean_traits: Traits {
                size: mean(&|animal| animal.traits.size, &|record| record.mean.size),
                speed: mean(&|animal| animal.traits.speed, &|record| record.mean.speed),
                wariness: mean(&|animal| animal.traits.wariness, &|record| record.mean.wariness),
            },
            packs: population.packs.settled().count() as u32,
            breeding_packs: population.packs.settled().filter(|pack| pack.pair.is_some()).count() as u32,
            tally: population.tally,
        }
    }
}
