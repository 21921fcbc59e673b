//! Which of a species' models shows an animal, and how large.

use super::animator::{Cycle, Pose};
use super::atlas::{Atlas, Cell, Clip, Model};
use super::lens::Spot;
use super::moult;
use super::sprite::{Role, Sprite, dissolve};
use weald_session::Scene;
use weald_session::for_render::Dice;
use weald_sim::{AnimalView, Calendar, Id, Sex, Vec2};

/// The growth at which the young's model gives way to the female's, and hers to the male's.
const JUVENILE: f32 = 0.45;
const ADULT: f32 = 0.9;
/// The growth over which one model dissolves into the next: about a second.
const DISSOLVE: f32 = 0.0015;
/// A newborn's length as a share of the young's model.
const NEWBORN: f32 = 0.85;
/// Animals keep only half a tile apart, so at the models' full size a herd would be a heap.
const BUILD: f32 = 0.88;

/// A model as it shows an animal.
#[derive(Clone, Copy)]
pub(super) struct Body<'a> {
    pub model: &'a Model,
}

impl<'a> Body<'a> {
    /// The coats that it has on at a time of year, with their alphas. It has two while it moults.
    pub fn coats(self, coat: &Coat, year_phase: f32) -> impl Iterator<Item = (Self, f32)> {
        let (winter, alphas) = match &self.model.winter {
            Some(model) => (Self { model }, moult::coats(year_phase, coat.offset)),
            None => (self, [1.0, 0.0]),
        };
        [self, winter].into_iter().zip(alphas).filter(|(_, alpha)| *alpha > 0.0)
    }

    /// The one of those that shows most.
    pub fn main_coat(self, coat: &Coat, year_phase: f32) -> Self {
        self.coats(coat, year_phase).filter(|(_, alpha)| *alpha >= 0.5).last().map_or(self, |(body, _)| body)
    }

    /// A carcass keeps the coat that it died in.
    pub fn coat_at_death(self, coat: &Coat, world: &dyn Scene, died: u64) -> Self {
        self.main_coat(coat, Calendar::at(died, &world.settings().climate).year_phase)
    }

    pub fn carcass(&self) -> Option<&'a Clip> {
        self.model.clip("carcass")
    }

    pub fn direction(&self, facing: f32) -> u32 {
        ((facing + 2.0) * self.model.directions as f32 + 0.5) as u32 % self.model.directions
    }

    pub fn cell(&self, pose: Pose, cycles: f32, facing: f32) -> &'a Cell {
        let clip = self.model.clip_for(pose);
        let frame = (pose.progress(cycles) * clip.frames as f32) as u32;
        clip.cell(self.direction(facing), if clip.loops { frame % clip.frames } else { frame })
    }

    /// How long one cycle of a pose is, in an animal of this length.
    pub fn cycle(&self, pose: Pose, length: f32) -> Cycle {
        let clip = self.model.clip_for(pose);
        clip.stride
            .map_or(Cycle::Seconds(clip.seconds), |tiles| Cycle::Tiles(tiles * length / self.model.length))
    }

    /// Pixels of the picture for each pixel of a cell, in an animal of this length.
    pub fn scale(&self, length: f32) -> f32 {
        self.model.scale * length / self.model.length
    }

    /// The height in tiles of an animal of this length.
    pub fn height(&self, length: f32) -> f32 {
        self.model.height * length / self.model.length
    }

    pub fn sprite(&self, role: Role, coat: &Coat, spot: &Spot, length: f32, cell: Cell) -> Sprite {
        Sprite { id: coat.id, tint: coat.tint, ..Sprite::new(role, spot, cell, self.scale(length)) }
    }
}

/// The models of one species.
pub(super) struct Look<'a> {
    young: Body<'a>,
    female: Body<'a>,
    male: Body<'a>,
}

impl<'a> Look<'a> {
    pub fn of_each_species(atlas: &'a Atlas, world: &dyn Scene) -> Vec<Option<Self>> {
        let body = |name: &str| atlas.model(name).map(|model| Body { model });
        let looks = world.settings().species.values().map(|species| &species.look);
        looks
            .map(|look| {
                Some(Self { young: body(&look.young)?, female: body(&look.female)?, male: body(&look.male)? })
            })
            .collect()
    }

    /// Length rises smoothly with growth, whichever model shows it.
    pub fn length(&self, sex: Sex, growth: f32) -> f32 {
        let newborn = self.young.model.length * NEWBORN;
        let adult = if sex == Sex::Male { &self.male } else { &self.female };
        newborn + (adult.model.length - newborn) * growth
    }

    /// The model that it is growing out of and the one that it is growing into, with their alphas.
    pub fn bodies(&self, sex: Sex, growth: f32) -> impl Iterator<Item = (Body<'a>, f32)> {
        let (bodies, change) = if sex == Sex::Male && growth >= ADULT {
            ([self.female, self.male], ADULT)
        } else {
            ([self.young, self.female], JUVENILE)
        };
        bodies.into_iter().zip(dissolve((growth - change) / DISSOLVE)).filter(|(_, alpha)| *alpha > 0.0)
    }
}

/// What sets one animal apart from its kind, for life and after.
pub(super) struct Coat {
    pub id: Id,
    pub tint: Vec2,
    pub build: f32,
    pub offset: f32,
}

impl Coat {
    pub fn of(world: &dyn Scene, id: Id) -> Self {
        let mut dice = Dice::new(world.seed(), id, u32::MAX);
        let tint = Vec2::new(dice.between(0.86, 1.12), dice.between(-0.05, 0.07));
        Self { id, tint, build: BUILD * dice.between(0.95, 1.05), offset: dice.roll() }
    }

    /// Its build while it lives, which also shows the size that it has inherited.
    pub fn build_of(&self, animal: &AnimalView) -> f32 {
        self.build * animal.traits.size.clamp(0.5, 2.0).sqrt()
    }
}
