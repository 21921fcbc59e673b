//! Where one kind of mover can go: on foot alone, or also by swimming up to some distance from land.

use super::field::{Field, signed_distances};
use super::mesh::Mesh;
use super::routes::Routes;
use crate::land::{BANK, SKIN};
use crate::tiles::{Cover, NOWHERE, Sheet};
use crate::units::space::Space;
use glam::{IVec2, Vec2};
use std::f32::consts::FRAC_1_SQRT_2;

/// Obstacles further off than this many tiles are all alike.
const FARTHEST: u8 = 10;
/// A swimmer walks this many tiles to save swimming one.
const SWIMMING_EFFORT: f32 = 4.0;
/// The distance to an obstacle is also kept for whole tiles, in parts of this length, since that is quicker to read.
const PART: f32 = 1.0 / 16.0;
/// Far less than a tile is thick.
const SHORTEST_STEP: f32 = 0.35;
const MOST_NUDGES: usize = 4;
/// Deeper in an obstacle than this, the slope may lead out on its far side.
const DEEPEST_NUDGE: f32 = -0.45;

#[derive(Debug)]
pub(crate) struct Ways {
    /// How many tiles from land it swims.
    pub swims: u32,
    space: Space,
    sheet: Sheet,
    /// The distance to the nearest obstacle.
    room: Field,
    /// The least of that anywhere on each tile, with the map's edge counted in.
    least_room: Vec<u8>,
    /// For each tile: the nearest that is open, and the place to drink that has the shortest way to it.
    nearest_open: Vec<u32>,
    nearest_bank: Vec<u32>,
    mesh: Mesh,
    routes: Routes,
}

/// How to get to a place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Way {
    Straight,
    /// The offset of the first corner.
    Round(Vec2),
    Barred,
}

impl Ways {
    pub(super) fn new(space: Space, sheet: Sheet, cover: &[Cover], swims: u32) -> Self {
        let from_land = (swims > 0).then(|| {
            sheet.spread(
                |tile| cover[tile].is_walkable(),
                |tile| cover[tile].is_deep() || cover[tile].is_walkable(),
            )
        });
        let effort = |tile: usize| match &from_land {
            _ if cover[tile].is_walkable() => Some(1.0),
            Some(from_land) if from_land.distance(tile) <= swims as f32 => Some(SWIMMING_EFFORT),
            _ => None,
        };
        let mesh = Mesh::new(sheet, effort);
        let is_open = |tile: usize| mesh.room_of[tile] != NOWHERE;
        let is_a_bank = |tile: usize| {
            let is_beside_water = || {
                let beside = sheet.neighbours(tile).into_iter().take(4).flatten();
                beside.map(|next| cover[next]).any(|cover| cover.is_drinkable() && cover.is_wet())
            };
            cover[tile].is_walkable() && (cover[tile].is_drinkable() || is_beside_water())
        };
        let distances = signed_distances(sheet, |tile| !is_open(tile), FARTHEST);
        let least_room = |tile: usize| {
            (distances[tile] - FRAC_1_SQRT_2).min(space.edge_distance(sheet.centre(tile)) - 0.5)
        };
        Self {
            swims,
            space,
            sheet,
            room: Field::new(sheet, &distances),
            least_room: sheet.each(|tile| (least_room(tile) / PART) as u8),
            nearest_open: sheet.spread(is_open, |_| true).source,
            nearest_bank: sheet.spread(is_a_bank, is_open).source,
            routes: Routes::new(&mesh),
            mesh,
        }
    }

    /// Roughly how far it is to an obstacle or the map's edge; negative inside them.
    #[inline]
    pub fn obstacle_distance(&self, point: Vec2) -> f32 {
        let on_the_map = if self.space.torus { self.space.contain(point) } else { point };
        self.room.at(on_the_map).min(self.space.edge_distance(point))
    }

    /// No obstacle or edge is nearer than this to a point on the map. It is 0 on any tile beside one.
    #[inline]
    pub fn least_room(&self, point: Vec2) -> f32 {
        f32::from(self.least_room[self.sheet.tile_at(point)]) * PART
    }

    /// The nearest place to be, and how far one can go from there in any direction and surely still be at one.
    #[inline]
    pub fn foothold(&self, point: Vec2) -> (Vec2, f32) {
        let point = self.space.contain(point);
        match self.room.at(point) - BANK {
            ..0.0 => (self.step_back(point), 0.0),
            // Between two tiles' centres the distance can fall faster than one walks.
            spare => (point, (spare * FRAC_1_SQRT_2).min(self.space.room(point)).max(0.0)),
        }
    }

    fn step_back(&self, from: Vec2) -> Vec2 {
        let mut point = from;
        for _ in 0..MOST_NUDGES {
            let (distance, slope) = self.room.with_slope(point);
            if distance > BANK - 1e-3 {
                return point;
            }
            if distance < DEEPEST_NUDGE || slope.length_squared() < 0.01 {
                break;
            }
            let nudge = slope * ((BANK - distance) / slope.length_squared());
            point = self.space.contain(point + nudge.clamp_length_max(0.5));
        }
        if self.room.at(point) > BANK / 2.0 { point } else { self.sheet.centre(self.open_tile_at(from)) }
    }

    /// How far along a path the first obstacle lies, if any does.
    #[inline]
    pub fn ray(&self, from: Vec2, path: Vec2) -> Option<f32> {
        let free = self.least_room(from);
        if path.length_squared() < free * free { None } else { self.march(from, path, free) }
    }

    /// Steps along a path as far each time as is surely free.
    fn march(&self, from: Vec2, path: Vec2, free: f32) -> Option<f32> {
        let ((direction, length), mut gone) = (path.normalize_and_length(), free.max(SHORTEST_STEP));
        while gone < length {
            let point = from + direction * gone;
            let mut free = self.least_room(if self.space.torus { self.space.contain(point) } else { point });
            if free < SHORTEST_STEP {
                free = self.obstacle_distance(point);
                if free < SKIN {
                    return Some(gone);
                }
            }
            gone += free.max(SHORTEST_STEP);
        }
        None
    }

    /// Whether there is any way between two points on the map.
    #[inline]
    pub fn connects(&self, from: Vec2, to: Vec2) -> bool {
        self.region_of(self.open_tile_at(from)) == self.region_of(self.open_tile_at(to))
    }

    /// The way to what lies at an offset, when the straight one is in doubt.
    pub fn way_round(&self, from: Vec2, offset: Vec2) -> Way {
        let to = self.foothold(from + offset).0;
        let [start, goal] = [from, to].map(|point| self.mesh.room_of[self.open_tile_at(point)]);
        if start == goal {
            Way::Straight
        } else if self.connects(from, to) {
            Way::Round(self.routes.first_corner(&self.mesh, (from, start), (to, goal)))
        } else {
            Way::Barred
        }
    }

    /// The middle of the tile to drink from that has the shortest way from a point.
    #[inline]
    pub fn nearest_bank(&self, point: Vec2) -> Option<Vec2> {
        let bank = self.nearest_bank[self.open_tile_at(point)];
        (bank != NOWHERE).then(|| self.sheet.centre(bank as usize))
    }

    /// Tiles with the same number can be reached from each other.
    pub fn region_of(&self, tile: usize) -> Option<u32> {
        self.mesh.rooms.get(self.mesh.room_of[tile] as usize).map(|room| room.region)
    }

    #[inline]
    fn open_tile_at(&self, point: Vec2) -> usize {
        let tile = self.sheet.tile_at(point);
        if self.mesh.room_of[tile] == NOWHERE { self.open_tile_beside(point, tile) } else { tile }
    }

    /// Feet can cut the corner of a closed tile. They are then on the side of the nearest open one.
    #[cold]
    fn open_tile_beside(&self, point: Vec2, closed: usize) -> usize {
        let (spot, inward) = (self.sheet.spot(closed), point - self.sheet.centre(closed));
        let toward = inward.signum().as_ivec2();
        let mut steps = [toward * IVec2::X, toward * IVec2::Y];
        if inward.y.abs() > inward.x.abs() {
            steps.reverse();
        }
        let mut beside = steps.into_iter().filter_map(|step| self.sheet.tile(spot + step));
        let further =
            Some(self.nearest_open[closed]).filter(|&tile| tile != NOWHERE).map(|tile| tile as usize);
        beside.find(|&tile| self.mesh.room_of[tile] != NOWHERE).or(further).unwrap_or(closed)
    }
}
