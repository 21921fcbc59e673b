//! Plain data that readers get from a [`World`](crate::World). Nothing here is state.

use crate::state::{Tally, Traits};
use crate::units::{Activity, Cause, Id, Motive, Sex, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a picture or a trace needs to know of one living animal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimalView {
    pub id: Id,
    pub species: SpeciesId,
    pub sex: Sex,
    /// In tiles, from 0 to the map's size.
    pub position: Vec2,
    /// A unit vector.
    pub heading: Vec2,
    pub activity: Activity,
    /// 1 when full, 0 when starved.
    pub hunger: f32,
    /// 0 at birth, 1 when fully grown.
    pub growth: f32,
    pub traits: Traits,
    /// Its herd or pack.
    pub group: Option<Id>,
}

/// Everything that an inspector shows of one living animal.
#[derive(Clone, Debug, PartialEq)]
pub struct AnimalDetails {
    pub view: AnimalView,
    pub age_months: f32,
    /// Why it is doing what it does.
    pub motive: Motive,
    pub thirsty: bool,
    /// 0 after a drink; from 1 it is thirsty.
    pub thirst: f32,
    /// The days of sleep that it owes.
    pub weariness: f32,
    pub injured: bool,
    pub pregnant: bool,
    pub old: bool,
    pub leads_pack: bool,
    /// The prey or carcass that it is after.
    pub target: Option<Id>,
    /// Founders have no parents. A parent may be dead.
    pub mother: Option<Id>,
    pub father: Option<Id>,
    /// Its living offspring, oldest first.
    pub young: Vec<Id>,
    /// The living members of its herd or pack, itself included, oldest first.
    pub group_members: Vec<Id>,
}

/// A dead animal that still lies on the ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CarcassView {
    /// The id that it had in life.
    pub id: Id,
    pub species: SpeciesId,
    pub sex: Sex,
    pub position: Vec2,
    pub heading: Vec2,
    pub growth: f32,
    pub cause: Cause,
    pub died: u64,
    /// 1 when whole, 0 when only bones are left.
    pub meat: f32,
    /// 0 at death, 1 when it disappears.
    pub decay: f32,
}

/// A straight stretch of rock with round ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RockView {
    pub from: Vec2,
    pub to: Vec2,
    pub radius: f32,
}

/// A tree, in a world where they live.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TreeView {
    /// The number of its site of 2×2 tiles, which a later tree may have too.
    pub id: u32,
    pub position: Vec2,
    /// 0 for a seedling, 1 when fully grown.
    pub growth: f32,
    /// 0 when stripped, 1 in full leaf.
    pub foliage: f32,
    /// A dead tree stands for some years.
    pub dead: bool,
}

/// The energy that has passed along each link of the food web since the founding, in a world file's units.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EnergyFlow {
    /// These two include the first plants. On a map over 128 tiles a side, the grass's is from a sample.
    /// Lichen counts as grass, here and in each [`Intake`].
    pub sun_to_grass: f64,
    pub sun_to_trees: f64,
    /// Indexed by [`SpeciesId`].
    pub species: Vec<Intake>,
}

/// What one species has eaten.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intake {
    pub grass: f64,
    pub trees: f64,
    /// From the carcasses of each species.
    pub flesh: Vec<f64>,
}

/// The ground that one pack holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TerritoryView {
    pub pack: Id,
    pub species: SpeciesId,
    pub centre: Vec2,
    pub radius: f32,
    pub members: u32,
}

/// One species at one tick. Ages and packs are those of individuals, and leave out far records.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpeciesCensus {
    pub count: u32,
    pub mature_females: u32,
    pub mature_males: u32,
    /// Means over the living; 0 when there are none.
    pub mean_hunger: f32,
    pub mean_age_months: f32,
    pub mean_traits: Traits,
    /// Packs that hold a territory.
    pub packs: u32,
    /// Those of them with a pair that can breed.
    pub breeding_packs: u32,
    pub tally: Tally,
}

/// The whole world at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Census {
    pub tick: u64,
    /// Standing grass as a share of what the land can carry.
    pub grass: f32,
    /// This year's plant growth as a multiple of an average year's.
    pub weather: f32,
    /// Indexed by [`SpeciesId`].
    pub species: Vec<SpeciesCensus>,
}
