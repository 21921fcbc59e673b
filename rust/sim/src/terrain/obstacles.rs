//! How near rock and water are: for feet, for rays and for lines of sight.

use super::{BANK, Rock, Terrain, to_other_chunks_obstacles};
use glam::Vec2;

/// A ray ends this close to an obstacle. Feet keep further off, so any place to stand can be seen.
const SKIN: f32 = 0.1;
/// Far less than a rock is thick.
const SHORTEST_STEP: f32 = 0.3;
/// The distance to a shore is measured from the pond's centre, and so can be too long.
const STEP_SHARE: f32 = 0.75;
/// In a corner, stepping off one rock can be stepping onto the next.
const MOST_NUDGES: usize = 4;

impl Terrain {
    /// Moves a foothold off any rock, and shortens its clearance to suit rocks and drawn pools.
    pub(super) fn clear_of_rocks(&self, (mut point, mut clearance): (Vec2, f32)) -> (Vec2, f32) {
        const BERTH: f32 = Rock::RADIUS + BANK;
        for pool in &self.pools {
            clearance = clearance.min(pool.clearance(point, BANK).max(0.0));
        }
        for _ in 0..MOST_NUDGES {
            let rocks = self.rocks_near(point).map(|rock| (rock, rock.outward(self.space, point)));
            let nearest = rocks.min_by(|(_, a), (_, b)| a.length_squared().total_cmp(&b.length_squared()));
            let Some((rock, outward)) = nearest else { break };
            let gap = outward.length() - BERTH;
            clearance = clearance.min(gap.max(0.0));
            if gap > -1e-3 {
                break;
            }
            point = self.space.contain(point - outward.normalize_or(rock.across()) * gap);
        }
        (point, clearance)
    }

    #[inline]
    fn rocks_near(&self, point: Vec2) -> impl Iterator<Item = &Rock> {
        self.chunk(self.tile_at(point).chunk).ridge.iter().flatten().chain(&self.walls)
    }

    /// Exact up to two tiles, and never too long; negative inside a rock.
    #[inline]
    pub fn rock_distance(&self, point: Vec2) -> f32 {
        let distances = self.rocks_near(point).map(|rock| rock.distance(self.space, point));
        distances.fold(to_other_chunks_obstacles(point), f32::min)
    }

    /// Roughly how far it is to rock, water or the map's edge; negative inside them.
    pub fn obstacle_distance(&self, point: Vec2) -> f32 {
        let to_edge = self.space.edge_distance(point);
        let point = self.space.contain(point);
        let ponds = self.chunk(self.tile_at(point).chunk).pond.iter().chain(&self.pools);
        ponds.fold(self.rock_distance(point).min(to_edge), |nearest, pond| {
            let at_least = self.space.distance(pond.centre, point) - pond.radius();
            nearest.min(if at_least > 1.0 { at_least } else { pond.shore_distance(point) })
        })
    }

    /// How far along a path the first obstacle lies, if any does.
    pub fn ray(&self, from: Vec2, path: Vec2) -> Option<f32> {
        march(from, path, |point| self.obstacle_distance(point))
    }

    /// Whether rock stands between a place and what lies at an offset from it.
    #[inline]
    pub fn hides(&self, from: Vec2, offset: Vec2) -> bool {
        self.rough && march(from, offset, |point| self.rock_distance(self.space.contain(point))).is_some()
    }
}

/// Steps along a path as far each time as is surely free.
fn march(from: Vec2, path: Vec2, free_round: impl Fn(Vec2) -> f32) -> Option<f32> {
    let (direction, length) = path.normalize_and_length();
    let mut gone = 0.0;
    while gone < length {
        let free = free_round(from + direction * gone);
        if free < SKIN && gone > 0.0 {
            return Some(gone);
        }
        gone += (free * STEP_SHARE).max(SHORTEST_STEP);
    }
    None
}
