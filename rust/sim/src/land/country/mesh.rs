//! Open land cut into rectangles, with the doors between them. Within one rectangle every way is straight.

use crate::tiles::{NOWHERE, Sheet};
use glam::{IVec2, Vec2};
use std::ops::Range;

/// No rectangle crosses the border of a block of this many tiles each way.
const BLOCK: i32 = 8;
/// A way through a door keeps this far from an obstacle, or deeper water, at its end.
const BERTH: f32 = 0.5;

#[derive(Clone, Debug)]
pub(super) struct Mesh {
    /// For each tile, or `NOWHERE` if it is closed.
    pub room_of: Vec<u32>,
    pub rooms: Vec<Room>,
    doors: Vec<Door>,
}

#[derive(Clone, Debug)]
pub(super) struct Room {
    least: IVec2,
    end: IVec2,
    doors: Range<usize>,
    /// What a tile of the way across it counts for.
    pub effort: f32,
    /// Rooms with the same number can be reached from each other.
    pub region: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Door {
    pub to: u32,
    /// Its ends, for one who is leaving through it.
    pub left: Vec2,
    pub right: Vec2,
    /// Across a torus's seam, what must be added to a point of the next room to put it beside this one.
    pub shift: Vec2,
}

impl Room {
    pub fn centre(&self) -> Vec2 {
        (self.least + self.end).as_vec2() / 2.0
    }
}

impl Mesh {
    /// `effort` is `None` for a closed tile.
    pub fn new(sheet: Sheet, effort: impl Fn(usize) -> Option<f32>) -> Self {
        let mut mesh = Self { room_of: vec![NOWHERE; sheet.len()], rooms: Vec::new(), doors: Vec::new() };
        for tile in 0..sheet.len() {
            if let Some(own) = effort(tile).filter(|_| mesh.room_of[tile] == NOWHERE) {
                mesh.add_room(sheet, sheet.spot(tile), own, |other| effort(other) == Some(own));
            }
        }
        for room in 0..mesh.rooms.len() {
            let first = mesh.doors.len();
            Sheet::STEPS[..4].iter().for_each(|&outward| mesh.add_doors(sheet, room, outward));
            mesh.rooms[room].doors = first..mesh.doors.len();
        }
        mesh.number_regions();
        mesh
    }

    #[inline]
    pub fn doors_of(&self, room: u32) -> &[Door] {
        &self.doors[self.rooms[room as usize].doors.clone()]
    }

    /// The largest rectangle of like tiles that has this north-western corner.
    fn add_room(&mut self, sheet: Sheet, least: IVec2, effort: f32, is_alike: impl Fn(usize) -> bool) {
        let limit = ((least / BLOCK + 1) * BLOCK).min(sheet.extent());
        let (mut end, mut east) = (least, limit.x);
        for y in least.y..limit.y {
            let is_free = |tile: usize| self.room_of[tile] == NOWHERE && is_alike(tile);
            east = (least.x..east).find(|&x| !is_free(sheet.nearest_tile(IVec2::new(x, y)))).unwrap_or(east);
            if (IVec2::new(east, y + 1) - least).element_product() > (end - least).element_product() {
                end = IVec2::new(east, y + 1);
            }
        }
        for y in least.y..end.y {
            let first = sheet.nearest_tile(IVec2::new(least.x, y));
            self.room_of[first..][..(end.x - least.x) as usize].fill(self.rooms.len() as u32);
        }
        self.rooms.push(Room { least, end, doors: 0..0, effort, region: NOWHERE });
    }

    /// Walks along one wall of a room from left to right.
    fn add_doors(&mut self, sheet: Sheet, room: usize, outward: IVec2) {
        let (Room { least, end, .. }, along) = (&self.rooms[room], outward.perp());
        let first = IVec2::select((outward - along).cmpgt(IVec2::ZERO), end - 1, *least);
        let length = (end - least).dot(along.abs());
        let room_at = |spot: IVec2| sheet.tile(spot).map_or(NOWHERE, |tile| self.room_of[tile]);
        let (inner, outer) = (|nth: i32| first + along * nth, |nth: i32| first + along * nth + outward);
        let effort = |room: u32| self.rooms.get(room as usize).map_or(f32::MAX, |room| room.effort);
        let berth = |to: u32, beyond: i32| {
            let beside = effort(room_at(inner(beyond))).max(effort(room_at(outer(beyond))));
            if beside > effort(room as u32).max(effort(to)) { BERTH } else { 0.0 }
        };
        let point = |at: f32| first.as_vec2() + 0.5 + outward.as_vec2() * 0.5 + along.as_vec2() * (at - 0.5);
        let mut from = 0;
        while from < length {
            let to = room_at(outer(from));
            let until = (from..length).find(|&nth| room_at(outer(nth)) != to).unwrap_or(length);
            if to != NOWHERE {
                self.doors.push(Door {
                    to,
                    left: point(from as f32 + berth(to, from - 1)),
                    right: point(until as f32 - berth(to, until)),
                    shift: (outer(from) - outer(from).rem_euclid(sheet.extent())).as_vec2(),
                });
            }
            from = until;
        }
    }

    fn number_regions(&mut self) {
        for first in 0..self.rooms.len() as u32 {
            let mut waiting = vec![first];
            while let Some(room) = waiting.pop() {
                if self.rooms[room as usize].region == NOWHERE {
                    self.rooms[room as usize].region = first;
                    waiting.extend(self.doors_of(room).iter().map(|door| door.to));
                }
            }
        }
    }
}
