//! The way round obstacles. Each room that is somebody's goal gets one flow field, which all animals share.

#![expect(clippy::disallowed_types, reason = "the fields follow from the land alone, so they are no state")]

use super::mesh::{Door, Mesh};
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

/// How many doors ahead an animal plans.
const DOORS_AHEAD: usize = 14;
/// It aims at least this far along its way, and so begins to turn a corner before it gets there.
const LEAD: f32 = 0.6;
const IN_A_DOOR: f32 = 0.1;
/// Past this many entries in all fields together, which is 128 MB, a new field is used once and not kept.
const MOST_KEPT: usize = 16 << 20;

/// A field grows outward from its goal only as far as animals have needed it. A larger one agrees with
/// a smaller one wherever both reach, so no route depends on who asked first, or on which thread.
#[derive(Debug)]
pub(super) struct Routes {
    fields: Vec<RwLock<FlowField>>,
    kept: AtomicUsize,
}

/// Each room with the next one toward the goal, in order of room.
#[derive(Debug, Default)]
struct FlowField(Vec<(u32, u32)>);

impl Routes {
    pub fn new(mesh: &Mesh) -> Self {
        Self { fields: mesh.rooms.iter().map(|_| RwLock::default()).collect(), kept: AtomicUsize::new(0) }
    }

    /// The way to the first corner between two points, each with its room. The rooms are of one region.
    pub fn first_corner(&self, mesh: &Mesh, from: (Vec2, u32), to: (Vec2, u32)) -> Vec2 {
        let field = &self.fields[to.1 as usize];
        if let Some(corner) =
            field.read().unwrap_or_else(PoisonError::into_inner).first_corner(mesh, from, to)
        {
            return corner;
        }
        let larger = FlowField::toward(mesh, to.1, from.1);
        let corner = larger.first_corner(mesh, from, to).unwrap_or(to.0 - from.0);
        if self.kept.load(Ordering::Relaxed) < MOST_KEPT {
            let mut field = field.write().unwrap_or_else(PoisonError::into_inner);
            self.kept.fetch_add(larger.0.len().saturating_sub(field.0.len()), Ordering::Relaxed);
            *field = larger;
        }
        corner
    }
}

impl FlowField {
    /// It spreads from the middle of one door to the next, to twice as many rooms as it takes to reach `wanted`.
    #[cold]
    fn toward(mesh: &Mesh, goal: u32, wanted: u32) -> Self {
        let (mut next_rooms, mut enough) = (BTreeMap::new(), usize::MAX);
        let bits = |point: Vec2| point.to_array().map(f32::to_bits);
        // The bits of a positive number rise with it.
        let mut waiting =
            BinaryHeap::from([Reverse((0, goal, goal, bits(mesh.rooms[goal as usize].centre())))]);
        while let Some(Reverse((cost, room, next, entry))) =
            waiting.pop().filter(|_| next_rooms.len() < enough)
        {
            if next_rooms.contains_key(&room) {
                continue;
            }
            next_rooms.insert(room, next);
            if room == wanted {
                enough = 2 * next_rooms.len();
            }
            let (entry, effort) = (Vec2::from(entry.map(f32::from_bits)), mesh.rooms[room as usize].effort);
            for door in mesh.doors_of(room).iter().filter(|door| !next_rooms.contains_key(&door.to)) {
                let middle = door.left.midpoint(door.right);
                let cost = f32::from_bits(cost) + entry.distance(middle) * effort;
                waiting.push(Reverse((cost.to_bits(), door.to, room, bits(middle - door.shift))));
            }
        }
        Self(next_rooms.into_iter().collect())
    }

    fn door_from<'a>(&self, mesh: &'a Mesh, room: u32) -> Option<&'a Door> {
        let next = self.0[self.0.binary_search_by_key(&room, |entry| entry.0).ok()?].1;
        mesh.doors_of(room).iter().find(|door| door.to == next)
    }

    /// `None` if it does not reach that far.
    fn first_corner(
        &self,
        mesh: &Mesh,
        (from, mut room): (Vec2, u32),
        (to, goal): (Vec2, u32),
    ) -> Option<Vec2> {
        let (mut doors, mut count, mut shift) = ([[Vec2::ZERO; 2]; DOORS_AHEAD + 1], 0, -from);
        while room != goal && count < DOORS_AHEAD {
            let door = self.door_from(mesh, room)?;
            doors[count] = [door.left + shift, door.right + shift];
            (room, count, shift) = (door.to, count + 1, shift + door.shift);
        }
        doors[count] = [if room == goal { to } else { mesh.rooms[room as usize].centre() } + shift; 2];
        let (mut corner, mut passed) = pull_taut(Vec2::ZERO, &doors[..=count]);
        let mut lead_left = LEAD - corner.length();
        while lead_left > 0.0 && passed < count {
            let (next, nth) = pull_taut(corner, &doors[passed + 1..=count]);
            (corner, passed, lead_left) =
                (corner.move_towards(next, lead_left), passed + nth + 1, lead_left - corner.distance(next));
        }
        Some(corner)
    }
}

/// Where a string from a point through some doors first bends, and at which of them. The last door is its end.
fn pull_taut(from: Vec2, doors: &[[Vec2; 2]]) -> (Vec2, usize) {
    let is_right_of = |first: Vec2, second: Vec2| (second - from).perp_dot(first - from) > 0.0;
    let is_ahead = |[left, right]: [Vec2; 2]| (left - from).perp_dot(right - from) > 1e-3;
    let nearest = |[left, right]: [Vec2; 2]| from.clamp(left.min(right), left.max(right));
    // A door that it stands in, or has just passed, bends nothing.
    let is_passed = |door| !is_ahead(door) && nearest(door).distance_squared(from) < IN_A_DOOR * IN_A_DOOR;
    let mut ahead = doors.iter().enumerate().skip_while(|&(_, &door)| is_passed(door));
    let Some((first, &[left, right])) = ahead.next() else {
        return (doors[doors.len() - 1][0], doors.len() - 1);
    };
    if !is_ahead([left, right]) {
        return (nearest([left, right]), first);
    }
    let (mut leftmost, mut rightmost) = ((left, first), (right, first));
    for (nth, &[left, right]) in ahead {
        if !is_right_of(right, rightmost.0) {
            if is_right_of(leftmost.0, right) {
                return leftmost;
            }
            rightmost = (right, nth);
        }
        if !is_right_of(leftmost.0, left) {
            if is_right_of(left, rightmost.0) {
                return rightmost;
            }
            leftmost = (left, nth);
        }
    }
    // The end lies straight behind, or the string would have bent before it.
    if leftmost.1 < rightmost.1 { leftmost } else { rightmost }
}
