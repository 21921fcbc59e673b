//! A finished stage, turned, mirrored and shifted onto a bare torus, and the world made of it.

use super::PLANET;
use super::judge::Task;
use super::stage::{Circle, Contents, Hunt, Seam, Stage};
use std::f32::consts::PI;
use weald_sim::settings::{Species, Speed};
use weald_sim::{Command, Id, Settings, TICKS_PER_SECOND, Vec2, World};
use xxhash_rust::xxh3::Xxh3;

const SIZE: f32 = 80.0;
/// A variation moves the stage by up to this many tiles each way.
const SHIFT: f32 = 4.0;
/// The limit is these seconds, plus the time to walk the stage's tiles this many times over.
const GRACE_SECONDS: f32 = 10.0;
const SLACK: f32 = 1.5;
const SURVIVAL_SECONDS: f32 = 25.0;
/// Worlds begin in April.
const FIRST_MONTH: u32 = 4;
const SEASON_MONTHS: f32 = 3.0;

#[derive(Clone, Debug)]
pub(super) struct Layout {
    /// The subject is the last of its animals.
    contents: Contents,
    species: &'static str,
    hunt: Option<Hunt>,
    night: bool,
    seed: u64,
    pub goal: Vec<Task>,
    pub limit: u64,
}

impl Layout {
    pub fn of(mut stage: Stage) -> Self {
        stage.subject.heading = stage.subject.heading.rotate(Vec2::from_angle(stage.jitter() * PI / 2.0));
        stage.contents.animals.push(stage.subject);
        let mirror = Vec2::new(1.0, if stage.jitter() < 0.0 { -1.0 } else { 1.0 });
        let (spin, shift) = (stage.jitter(), Vec2::new(stage.jitter(), stage.jitter()) * SHIFT);
        let quarters =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][(spin * 2.0).rem_euclid(4.0) as usize % 4];
        // The anchor is the point of the stage that lands on the map's middle.
        let (turn, anchor) = match stage.seam {
            Seam::FarOff => (Vec2::from_angle(spin * PI), shift),
            Seam::Across(x) => (quarters, Vec2::new(x + SIZE / 2.0, shift.y)),
            Seam::Corner(corner) => (quarters, Vec2::from(corner) + SIZE / 2.0),
        };
        let direction = |vector: Vec2| turn.rotate(vector * mirror);
        let place = |point: &mut Vec2| {
            *point = (direction(*point - anchor) + SIZE / 2.0).rem_euclid(Vec2::splat(SIZE))
        };

        let Contents { walls, pools, meadows, groves, animals, carcasses } = &mut stage.contents;
        walls.iter_mut().flatten().for_each(place);
        [pools, meadows, groves].into_iter().flatten().for_each(|circle| place(&mut circle.centre));
        carcasses.iter_mut().for_each(|(_, at)| place(at));
        for animal in animals {
            animal.heading = direction(animal.heading);
            place(&mut animal.at);
            animal.remembers_food.iter_mut().chain(&mut animal.remembers_water).for_each(place);
        }
        let seconds = match stage.goal.last() {
            Some(Task::Survive) => SURVIVAL_SECONDS,
            _ => GRACE_SECONDS + SLACK * stage.tiles / stage.kind.speed.walk,
        };
        Self {
            contents: stage.contents,
            species: stage.parts.species,
            hunt: stage.hunt,
            night: stage.kind.sleeping.as_ref().is_some_and(|sleeping| sleeping.nocturnal) != stage.bedtime,
            seed: stage.seed,
            goal: stage.goal,
            limit: seconds as u64 * TICKS_PER_SECOND,
        }
    }

    pub fn subject(&self) -> Id {
        self.contents.animals.len() as Id
    }

    pub fn hash(&self) -> u64 {
        let Contents { walls, pools, meadows, groves, animals, carcasses } = &self.contents;
        let mut digest = Xxh3::new();
        let mut add =
            |numbers: &[f32]| numbers.iter().for_each(|number| digest.update(&number.to_le_bytes()));
        walls.iter().for_each(|[from, to]| add(&[from.x, from.y, to.x, to.y]));
        for (ground, circles) in [(0.0, pools), (1.0, meadows), (2.0, groves)] {
            circles.iter().for_each(|Circle { centre, radius }| add(&[ground, centre.x, centre.y, *radius]));
        }
        carcasses.iter().for_each(|&(species, at)| add(&[species.into(), at.x, at.y]));
        for animal in animals {
            add(&[animal.species.into(), animal.at.x, animal.at.y, animal.heading.x, animal.heading.y]);
            add(&[animal.hunger, animal.thirst, animal.weariness, animal.age_months.unwrap_or(-1.0)]);
        }
        digest.digest()
    }

    /// The planet's, with every species kept so that their numbers are the same as there.
    pub fn settings(&self, name: String) -> Settings {
        let mut settings = PLANET.clone();
        settings.name = name;
        settings.climate.night_share = self.night.into();
        let map = &mut settings.map;
        (map.size, map.clearings, map.forest, map.ponds, map.rocks) = (SIZE as u32, 1.0, 0.0, 0.0, 0.0);
        map.walls = self.contents.walls.iter().map(|[from, to]| [from.x, from.y, to.x, to.y]).collect();
        let circles = |all: &[Circle]| {
            all.iter().map(|Circle { centre, radius }| [centre.x, centre.y, *radius]).collect()
        };
        (map.pools, map.meadows, map.groves) =
            (circles(&self.contents.pools), circles(&self.contents.meadows), circles(&self.contents.groves));
        settings.trees.take_if(|_| self.contents.groves.is_empty());
        for (name, kind) in &mut settings.species {
            kind.founders = 0.0;
            let is_season = name == self.species && self.goal.contains(&Task::Mate);
            kind.breeding.season_months = SEASON_MONTHS;
            kind.breeding.first_month = FIRST_MONTH + if is_season { 0 } else { 6 };
            if let Some(hunt) = self.hunt {
                self.make_hunt_certain(hunt, name, kind);
            }
        }
        settings
    }

    fn make_hunt_certain(&self, hunt: Hunt, name: &str, kind: &mut Species) {
        let is_subject = name == self.species;
        if !is_subject && [hunt.hunter, hunt.prey].contains(&name) {
            let top = hunt.pace * PLANET.species[self.species].speed.run;
            let Speed { stroll, walk, trot, run, sprint, .. } = &mut kind.speed;
            [stroll, walk, trot, run, sprint].into_iter().for_each(|speed| *speed = speed.min(top));
        }
        kind.fleeing.iter_mut().for_each(|fleeing| fleeing.hiding_places = 0.0);
        if let Some(hunting) = kind.hunting.as_mut().filter(|_| name == hunt.hunter) {
            const SURE: f32 = 20.0;
            (hunting.escape, hunting.injury) = (0.0, 0.0);
            (hunting.healthy_factor, hunting.vulnerable_factor) = (SURE, SURE);
            if !is_subject {
                (hunting.patience_seconds, hunting.rest_seconds) = (SURVIVAL_SECONDS, 0.0);
            }
        }
    }

    pub fn world(&self, settings: Settings) -> World {
        let mut world = World::new(settings, self.seed).expect("a stage fits its map");
        let animals = self.contents.animals.iter().map(|&animal| Command::Place(animal));
        let carcasses =
            self.contents.carcasses.iter().map(|&(species, at)| Command::LayCarcass { species, at });
        for command in animals.chain(carcasses) {
            world.command(command).expect("the suited is on the map");
        }
        world
    }
}
