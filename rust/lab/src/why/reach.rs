//! The food that an animal could reach where it starved. A census knows only the food of the whole map.

use crate::space::{offset, on_the_map};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;
use weald_sim::settings::Hunting;
use weald_sim::{Cause, Event, EventKind, SpeciesId, Vec2, World};

const DIRECTIONS: u8 = 16;
const STRIDE_TILES: f32 = 0.5;
/// In each species. A famine in a large world has too many to examine them all.
const STARVATIONS_A_MONTH: usize = 16;

/// One death from hunger. Whoever stores censuses for a later inquest can store these beside them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Starvation {
    pub tick: u64,
    pub species: SpeciesId,
    /// For a grazer, the grass within its senses as a share of full. Ground that is cut off counts as bare.
    pub grass: Option<f64>,
    /// For a grazer, the share of the ground within its senses that is water or rock, or lies behind them.
    pub cut_off: Option<f64>,
    /// For a hunter, the animals within its senses that it could hunt.
    pub prey: Option<f64>,
}

impl Starvation {
    /// Examines an event of the step that `world` has just made, if it is a death from hunger and its month
    /// has too few examined. `earlier` gives those examined before it, latest first.
    pub fn examine<'a>(
        world: &World,
        death: &Event,
        earlier: impl Iterator<Item = &'a Self>,
    ) -> Option<Self> {
        let EventKind::Death { cause: Cause::Starvation, .. } = death.kind else { return None };
        let this_month = earlier.take_while(|other| {
            other.tick / world.tempo().ticks_per_month() == death.tick / world.tempo().ticks_per_month()
        });
        if this_month.filter(|other| other.species == death.species).count() >= STARVATIONS_A_MONTH {
            return None;
        }
        let kind = world.settings().species.values().nth(death.species.into())?;
        let grazing = kind.grazing.as_ref().filter(|grazing| grazing.grass);
        let ground = grazing.map(|grazing| ground_around(world, death.position, grazing.sense));
        Some(Self {
            tick: death.tick,
            species: death.species,
            grass: ground.map(|(grass, _)| grass),
            cut_off: ground.map(|(_, cut_off)| cut_off),
            prey: kind.hunting.as_ref().map(|hunting| prey_in_reach(world, death.position, hunting)),
        })
    }
}

/// Walks straight out in every direction, and gives the grass that it reaches and the share that it cannot.
fn ground_around(world: &World, from: Vec2, sense: f32) -> (f64, f64) {
    let (mut points, mut reached, mut grass) = (0_u32, 0_u32, 0.0);
    for direction in 0..DIRECTIONS {
        let stride = Vec2::from_angle(TAU * f32::from(direction) / f32::from(DIRECTIONS)) * STRIDE_TILES;
        let way = (1..=(sense / STRIDE_TILES) as u16)
            .map_while(|strides| on_the_map(world.settings(), from + stride * f32::from(strides)));
        points += way.clone().count() as u32;
        for point in way.take_while(|&point| !world.is_water(point) && world.rock_distance(point) > 0.0) {
            reached += 1;
            grass += f64::from(world.grass(point.x as u32, point.y as u32));
        }
    }
    let points = f64::from(points.max(1));
    (grass / points, 1.0 - f64::from(reached) / points)
}

fn prey_in_reach(world: &World, from: Vec2, hunting: &Hunting) -> f64 {
    let listed_in = |list: &[String]| -> Vec<_> {
        world.species_names().map(|name| list.iter().any(|listed| listed == name)).collect()
    };
    let (at_any_age, while_young) = (listed_in(&hunting.prey), listed_in(&hunting.young_prey));
    let prey = world.animals().filter(|animal| {
        let species = usize::from(animal.species);
        at_any_age[species] || (while_young[species] && animal.growth < 1.0)
    });
    prey.filter(|animal| offset(world.settings(), from, animal.position).length() <= hunting.sense).count()
        as f64
}
