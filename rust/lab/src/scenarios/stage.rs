//! What a family builds with. The subject starts at the origin, and distances are in tiles.

use super::judge::Task;
use super::{NameParts, PLANET};
use weald_sim::settings::Species;
use weald_sim::{Placement, Sex, SpeciesId, Vec2};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// A fresh variation stretches or shrinks each dimension by up to this share.
const RESIZING: f32 = 0.15;
const POOL_RADIUS: f32 = 1.6;
const MEADOW_RADIUS: f32 = 1.8;
/// Trees stand two tiles apart and some are saplings, so a grove needs more room to be sure of a meal.
const GROVE_RADIUS: f32 = 3.0;

pub(super) type Xy = (f32, f32);

#[derive(Clone, Copy, Debug)]
pub(super) struct Circle {
    pub centre: Vec2,
    pub radius: f32,
}

/// Where the map's edges fall.
#[derive(Clone, Copy, Debug)]
pub(super) enum Seam {
    FarOff,
    /// One edge runs square to the x axis, through this x.
    Across(f32),
    Corner(Xy),
}

/// Real hunts are settled by chance. In a staged one every lunge kills and one side is lame, so that
/// it is settled by what the subject does.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hunt {
    pub hunter: &'static str,
    pub prey: &'static str,
    /// The other side's top speed, as a share of the subject's run.
    pub pace: f32,
}

/// The land and the animals.
#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    pub walls: Vec<[Vec2; 2]>,
    pub pools: Vec<Circle>,
    pub meadows: Vec<Circle>,
    pub groves: Vec<Circle>,
    /// In order of id.
    pub animals: Vec<Placement>,
    pub carcasses: Vec<(SpeciesId, Vec2)>,
}

pub(super) struct Stage {
    pub parts: NameParts,
    pub kind: &'static Species,
    pub subject: Placement,
    pub contents: Contents,
    pub seam: Seam,
    pub hunt: Option<Hunt>,
    /// Otherwise it is the subject's time to be awake.
    pub bedtime: bool,
    pub goal: Vec<Task>,
    /// The straight ways to its goals and the length of every obstacle. The time limit follows from it.
    pub tiles: f32,
    pub seed: u64,
    /// `None` in a base layout.
    draws: Option<u64>,
}

impl Stage {
    pub fn new(parts: NameParts, layout_seed: Option<u64>) -> Self {
        let name = parts.name();
        Self {
            parts,
            kind: &PLANET.species[parts.species],
            subject: male(parts.species, (0.0, 0.0)),
            contents: Contents::default(),
            seam: Seam::FarOff,
            hunt: None,
            bedtime: false,
            goal: Vec::new(),
            tiles: 0.0,
            seed: xxh3_64(format!("{name} {layout_seed:?}").as_bytes()),
            draws: layout_seed.map(|_| 0),
        }
    }

    /// From −1 to 1; always 0 in a base layout.
    pub fn jitter(&mut self) -> f32 {
        let Some(draws) = &mut self.draws else { return 0.0 };
        *draws += 1;
        (xxh3_64_with_seed(&draws.to_le_bytes(), self.seed) >> 40) as f32 / (1 << 23) as f32 - 1.0
    }

    /// This length in a base layout, and one near it in a variation.
    pub fn about(&mut self, length: f32) -> f32 {
        length * (1.0 + RESIZING * self.jitter())
    }

    pub fn by_level<T: Copy>(&self, choices: [T; 3]) -> T {
        choices[usize::from(self.parts.level - 1)]
    }

    /// About the length for this level.
    pub fn graded(&mut self, lengths: [f32; 3]) -> f32 {
        self.about(self.by_level(lengths))
    }

    /// Rock along a path. Through one point, it is a boulder.
    pub fn wall(&mut self, path: &[Xy]) {
        let ends = path.iter().zip(&path[usize::from(path.len() > 1)..]);
        for (&from, &to) in ends {
            self.contents.walls.push([from.into(), to.into()]);
            self.tiles += Vec2::from(from).distance(to.into()).max(1.0);
        }
    }

    /// A pond that is only in the way.
    pub fn pond(&mut self, centre: Xy, radius: f32) {
        self.contents.pools.push(Circle { centre: centre.into(), radius });
        self.tiles += 2.0 * radius;
    }

    /// The subject is thirsty, and must drink here.
    pub fn water(&mut self, at: Xy) {
        self.contents.pools.push(Circle { centre: at.into(), radius: POOL_RADIUS });
        self.subject.thirst = 1.05;
        self.must(Task::Drink, at);
    }

    /// The same, and it has drunk there before.
    pub fn known_water(&mut self, at: Xy) {
        self.water(at);
        self.subject.remembers_water = Some(at.into());
    }

    /// The subject is hungry, and remembers the grass, trees or carcass here that it must eat.
    pub fn food(&mut self, at: Xy) {
        let centre = at.into();
        match &self.kind.grazing {
            Some(grazing) if grazing.grass => {
                self.contents.meadows.push(Circle { centre, radius: MEADOW_RADIUS })
            }
            Some(_) => self.contents.groves.push(Circle { centre, radius: GROVE_RADIUS }),
            None => return self.carrion(at),
        }
        self.subject.remembers_food = Some(centre);
        self.hunger_for(at);
    }

    pub fn carrion(&mut self, at: Xy) {
        let meats = self.kind.hunting.iter().flat_map(|hunting| hunting.prey.iter().chain(&hunting.carrion));
        self.contents.carcasses.push((species_id(self.pick(meats.map(String::as_str))), at.into()));
        self.subject.remembers_food = Some(at.into());
        self.hunger_for(at);
    }

    /// The subject is hungry, and must catch and eat a lame animal that starts here.
    pub fn prey(&mut self, at: Xy) {
        let prey = self.pick(self.kind.hunting.iter().flat_map(|hunting| &hunting.prey).map(String::as_str));
        self.hunt = Some(Hunt { hunter: self.parts.species, prey, pace: self.by_level([0.5, 0.7, 0.9]) });
        self.contents.animals.push(male(prey, at));
        self.hunger_for(at);
    }

    /// A lame, hungry and tireless hunter starts here, facing the subject.
    pub fn hunter(&mut self, at: Xy) {
        let hunter = self.pick(hunters_of(self.parts.species));
        self.hunt = Some(Hunt { hunter, prey: self.parts.species, pace: self.by_level([0.5, 0.55, 0.6]) });
        let mut animal = male(hunter, at);
        (animal.hunger, animal.heading) = (hungry(&PLANET.species[hunter]), -Vec2::from(at));
        animal.joins = self.contents.animals.first().map(|_| 1);
        self.contents.animals.push(animal);
    }

    /// One of the subject's own species. All of them are in one group.
    pub fn fellow(&mut self, at: Xy, sex: Sex) {
        let mut animal = male(self.parts.species, at);
        (animal.sex, animal.joins) = (sex, self.contents.animals.first().map(|_| 1));
        self.contents.animals.push(animal);
    }

    pub fn must(&mut self, task: Task, at: Xy) {
        self.goal.push(task);
        self.tiles += Vec2::from(at).length();
    }

    fn hunger_for(&mut self, at: Xy) {
        self.subject.hunger = hungry(self.kind);
        self.must(Task::Eat, at);
    }

    /// Each level takes the next.
    fn pick(&self, names: impl Iterator<Item = &'static str> + Clone) -> &'static str {
        names
            .cycle()
            .nth(usize::from(self.parts.level - 1))
            .expect("a family suits only species that have one")
    }
}

pub(super) fn hunters_of(prey: &str) -> impl Iterator<Item = &'static str> + Clone {
    let hunts =
        move |kind: &Species| kind.hunting.iter().flat_map(|hunting| &hunting.prey).any(|name| name == prey);
    PLANET.species.iter().filter(move |(_, kind)| hunts(kind)).map(|(name, _)| name.as_str())
}

/// Hungry enough to want any of its foods, and to put that before sleep.
fn hungry(kind: &Species) -> f32 {
    let thresholds = [
        kind.grazing.as_ref().map(|grazing| grazing.below_hunger),
        kind.hunting.as_ref().map(|hunting| hunting.feed_below_hunger),
        kind.hunting.as_ref().filter(|hunting| !hunting.prey.is_empty()).map(|hunting| hunting.below_hunger),
        kind.sleeping.as_ref().map(|sleeping| sleeping.wakes_below_hunger),
    ];
    0.95 * thresholds.into_iter().flatten().fold(1.0, f32::min)
}

/// Animals are male unless a family says otherwise, so that no pack goes looking for a pair.
fn male(species: &str, at: Xy) -> Placement {
    let mut animal = Placement::new(species_id(species), at.into());
    animal.sex = Sex::Male;
    animal
}

pub(super) fn species_id(species: &str) -> SpeciesId {
    PLANET.species.keys().take_while(|name| *name != species).count() as SpeciesId
}
