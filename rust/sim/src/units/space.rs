//! All distance and direction arithmetic, for a bounded map or a torus.

use glam::Vec2;
use wide::{CmpGt, CmpLt, f32x8};

/// Animals on a bounded map keep this far from its edge.
const VERGE: f32 = 0.3;
/// They begin to turn this far from it: when calm, and when hurried.
const TURNING_ROOM: [f32; 2] = [1.0, 2.2];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    /// The longer side.
    pub size: f32,
    /// Both sides, which are equal on a torus.
    pub extent: Vec2,
    pub torus: bool,
}

impl Space {
    pub fn new((columns, rows): (u32, u32), torus: bool) -> Self {
        Self { size: columns.max(rows) as f32, extent: Vec2::new(columns as f32, rows as f32), torus }
    }

    /// The shortest way from one point to another.
    #[inline]
    pub fn offset(self, from: Vec2, to: Vec2) -> Vec2 {
        let direct = to - from;
        if self.torus { direct.map(|along| self.shorter_way(along)) } else { direct }
    }

    pub fn distance(self, from: Vec2, to: Vec2) -> f32 {
        self.offset(from, to).length()
    }

    /// [`Self::offset`] along one axis, for eight animals at once.
    #[inline]
    pub fn offsets(self, from: f32x8, to: f32x8) -> f32x8 {
        let direct = to - from;
        if !self.torus {
            return direct;
        }
        let (size, half) = (f32x8::splat(self.size), f32x8::splat(self.size / 2.0));
        direct - (direct.simd_gt(half) & size) + (direct.simd_lt(-half) & size)
    }

    fn shorter_way(self, along: f32) -> f32 {
        if along > self.size / 2.0 {
            along - self.size
        } else if along < -self.size / 2.0 {
            along + self.size
        } else {
            along
        }
    }

    /// The point on the map that stands for this one: wrapped, or held inside the verge.
    #[inline]
    pub fn contain(self, point: Vec2) -> Vec2 {
        if !self.torus {
            return point.clamp(Vec2::splat(VERGE), self.extent - VERGE);
        }
        if point.min_element() > 0.0 && point.max_element() < self.size {
            return point;
        }
        point.map(|along| {
            let wrapped = along - libm::floorf(along / self.size) * self.size;
            // Rounding can land a point just outside.
            if (0.0..self.size).contains(&wrapped) { wrapped } else { 0.0 }
        })
    }

    /// The nearest point that is at least `margin` from any edge.
    pub fn inset(self, point: Vec2, margin: f32) -> Vec2 {
        let margin =
            if self.torus { return self.contain(point) } else { margin.min(self.extent.min_element() / 2.0) };
        point.clamp(Vec2::splat(margin), self.extent - margin)
    }

    /// How far one can go from here before [`Self::contain`] has work to do.
    pub fn room(self, point: Vec2) -> f32 {
        point.min(self.extent - point).min_element() - VERGE
    }

    /// Negative beyond the edge. A torus has none, so there it is the map's size.
    #[inline]
    pub fn edge_distance(self, point: Vec2) -> f32 {
        if self.torus { self.size } else { self.room(point) + VERGE }
    }

    /// Bends a direction that would run into an edge: along it when `hurried`, otherwise back from it.
    pub fn turn_from_edge(self, point: Vec2, direction: Vec2, hurried: bool) -> Vec2 {
        let room = TURNING_ROOM[usize::from(hurried)];
        let blocked = |axis: usize| {
            let (at, toward) = (point[axis], direction[axis]);
            (at < room && toward < 0.0) || (at > self.extent[axis] - room && toward > 0.0)
        };
        let (x, y) = (blocked(0), blocked(1));
        if self.torus || !(x || y) {
            return direction;
        }
        if !hurried {
            return direction * Vec2::new(if x { -1.0 } else { 1.0 }, if y { -1.0 } else { 1.0 });
        }
        let onward = direction.signum();
        match (x, y) {
            (true, false) => Vec2::new(0.0, onward.y),
            (false, _) => Vec2::new(onward.x, 0.0),
            // Out of a corner, along the edge that turns it least.
            _ if direction.x.abs() < direction.y.abs() => Vec2::new(-onward.x, 0.0),
            _ => Vec2::new(0.0, -onward.y),
        }
    }

    /// Calls `visit` with each copy of a circle that overlaps the map. No point lies in two copies,
    /// so on a torus the radius is at most half the size.
    #[inline(always)]
    pub fn for_each_copy(self, centre: Vec2, radius: f32, mut visit: impl FnMut(Vec2, f32)) {
        if !self.torus {
            return visit(centre, radius);
        }
        let radius = radius.min(self.size * 0.499);
        let copies = |along: f32| match along {
            _ if along < radius => ([along, along + self.size], 2),
            _ if along > self.size - radius => ([along, along - self.size], 2),
            _ => ([along, along], 1),
        };
        let ((xs, columns), (ys, rows)) = (copies(centre.x), copies(centre.y));
        for &y in &ys[..rows] {
            for &x in &xs[..columns] {
                visit(Vec2::new(x, y), radius);
            }
        }
    }
}
