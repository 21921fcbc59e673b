//! Land in layers, with all that follows from them worked out once: slopes, shores, views and ways.

mod field;
mod mesh;
mod routes;
#[cfg(test)]
mod tests;
mod ways;

pub(crate) use ways::{Way, Ways};

use crate::tiles::{Cover, Land, Sheet};
use crate::units::space::Space;
use field::{Field, signed_distances};
use glam::Vec2;
use std::sync::Arc;

/// Shores and rock are measured up to this many tiles away.
const FARTHEST: u8 = 6;
/// Smoothing a shore leaves each tile's centre at least this far on its own side of it.
const LEAST_SHORE: f32 = 0.2;
/// In tiles above the ground.
const EYE_HEIGHT: f32 = 0.7;
const ROCK_HEIGHT: f32 = 1.5;
/// A line of sight is tested at steps of this length, which cannot miss a tile that it crosses.
const SIGHT_STEP: f32 = 0.7;
const WADING_DEPTH: f32 = 0.2;
/// What deep water gains in depth for each tile from the shore.
const SHELVING: f32 = 0.45;
/// A slope of 1 is stored as this.
const GRADE: f32 = 64.0;
/// Within this distance of a shore, the next steps may be wetter or drier.
const NEAR_A_SHORE: f32 = 1.6;

#[derive(Debug)]
pub(crate) struct Country {
    pub land: Land,
    pub sheet: Sheet,
    pub on_foot: Arc<Ways>,
    /// A generated river's flow on each tile. It is empty for any other land.
    pub currents: Arc<[Vec2]>,
    pub space: Space,
    heights: Field,
    shore: Field,
    rock: Field,
    /// The top of whatever blocks the view on each tile.
    skyline: Vec<f32>,
    underfoot: Vec<Underfoot>,
}

/// What a tile is like to cross.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Underfoot {
    pub cover: Cover,
    pub is_near_a_shore: bool,
    grade: [i8; 2],
}

impl Underfoot {
    /// The height gained for each tile along a unit vector.
    #[inline]
    pub fn rise(self, direction: Vec2) -> f32 {
        Vec2::from(self.grade.map(f32::from)).dot(direction) * (1.0 / GRADE)
    }
}

impl Country {
    pub fn new(land: Land, currents: Arc<[Vec2]>, space: Space) -> Self {
        let (sheet, cover) = (Sheet::of(&land, space.torus), &land.cover);
        let heights = sheet.each(|tile| land.height_of(tile));
        let stepped = signed_distances(sheet, |tile| cover[tile].is_wet(), FARTHEST);
        let smooth = sheet.blurred(&stepped);
        let shore = sheet.each(|tile| match cover[tile].is_wet() {
            true => smooth[tile].min(-LEAST_SHORE),
            false => smooth[tile].max(LEAST_SHORE),
        });
        let underfoot = sheet.each(|tile| Underfoot {
            cover: cover[tile],
            is_near_a_shore: stepped[tile].abs() < NEAR_A_SHORE,
            grade: sheet.slope(&heights, tile).to_array().map(|slope| (slope * GRADE) as i8),
        });
        Self {
            sheet,
            on_foot: Arc::new(Ways::new(space, sheet, cover, 0)),
            currents,
            space,
            heights: Field::new(sheet, &heights),
            shore: Field::new(sheet, &shore),
            rock: Field::new(sheet, &signed_distances(sheet, |tile| cover[tile] == Cover::Rock, FARTHEST)),
            skyline: sheet.each(|tile| heights[tile] + f32::from(cover[tile] == Cover::Rock) * ROCK_HEIGHT),
            underfoot,
            land,
        }
    }

    /// The ways of one that swims up to this many tiles from land.
    pub fn swimmers_ways(&self, swims: u32) -> Ways {
        Ways::new(self.space, self.sheet, &self.land.cover, swims)
    }

    #[inline]
    pub fn underfoot(&self, point: Vec2) -> Underfoot {
        self.underfoot[self.sheet.tile_at(point)]
    }

    pub fn height(&self, point: Vec2) -> f32 {
        self.heights.at(point)
    }

    pub fn shore_distance(&self, point: Vec2) -> f32 {
        self.shore.at(point)
    }

    /// A unit vector toward the nearest open water, if any is near.
    pub fn toward_water(&self, point: Vec2) -> Option<Vec2> {
        (-self.shore.with_slope(point).1).try_normalize()
    }

    pub fn rock_distance(&self, point: Vec2) -> f32 {
        self.rock.at(point)
    }

    pub fn water_depth(&self, point: Vec2) -> f32 {
        let offshore = (-self.shore_distance(point)).max(0.0);
        let wading = (offshore * SHELVING).min(WADING_DEPTH);
        match self.underfoot(point).cover.is_deep() {
            true => wading + SHELVING * offshore.min(-self.on_foot.obstacle_distance(point)).max(0.0) * 2.0,
            false => wading,
        }
    }

    /// Where no river was generated, fresh water runs down whatever slope it has.
    pub fn current(&self, tile: usize) -> Vec2 {
        const SPEED_PER_SLOPE: f32 = 4.0;
        let is_fresh = |tile: usize| matches!(self.land.cover[tile], Cover::Water | Cover::Shallows);
        match self.currents.get(tile) {
            _ if !is_fresh(tile) => Vec2::ZERO,
            Some(&current) => current,
            None => {
                let fall = |(step, next): (glam::IVec2, Option<usize>)| {
                    let drop =
                        self.land.height_of(tile) - self.land.height_of(next.filter(|&next| is_fresh(next))?);
                    Some(step.as_vec2().normalize() * drop)
                };
                let falls = Sheet::STEPS.into_iter().zip(self.sheet.neighbours(tile)).filter_map(fall);
                (falls.sum::<Vec2>() * SPEED_PER_SLOPE).clamp_length_max(1.0)
            }
        }
    }

    /// Whether a ridge or rock stands between an animal and another at an offset from it.
    pub fn hides(&self, from: Vec2, offset: Vec2) -> bool {
        let steps = (offset.length() * (1.0 / SIGHT_STEP)) as u32 + 1;
        if steps <= 2 {
            return false;
        }
        let eye = self.height(from) + EYE_HEIGHT;
        let climb = self.height(self.space.contain(from + offset)) + EYE_HEIGHT - eye;
        (1..steps).any(|nth| {
            let share = nth as f32 / steps as f32;
            self.skyline[self.sheet.tile_at(self.space.contain(from + offset * share))] > eye + climb * share
        })
    }
}
