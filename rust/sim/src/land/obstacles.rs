//! How near rock and water are: for feet, for rays and for lines of sight.

use super::{BANK, CHUNK, MARGIN, Rock, SKIN, Terrain, to_other_chunks_obstacles};
use glam::Vec2;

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
        if let Some(country) = &self.country {
            return country.rock_distance(point);
        }
        let distances = self.rocks_near(point).map(|rock| rock.distance(self.space, point));
        distances.fold(to_other_chunks_obstacles(point), f32::min)
    }

    /// Roughly how far it is to rock, water or the map's edge; negative inside them.
    pub fn obstacle_distance(&self, point: Vec2) -> f32 {
        if let Some(country) = &self.country {
            return country.on_foot.obstacle_distance(point);
        }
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
        match &self.country {
            Some(country) => country.on_foot.ray(from, path),
            None if self.is_surely_open(from, path) => None,
            None => self.march_ray(from, path),
        }
    }

    fn march_ray(&self, from: Vec2, path: Vec2) -> Option<f32> {
        march(from, path, |point| self.obstacle_distance(point))
    }

    /// Most short rays pass well clear of everything, which costs far less to show than to march.
    #[inline]
    fn is_surely_open(&self, from: Vec2, path: Vec2) -> bool {
        /// Wider than `SKIN` by far more than any rounding.
        const BERTH: f32 = 1.5 * SKIN;
        let (space, to) = (self.space, from + path);
        let (along, length) = path.normalize_and_length();
        // Such a ray steps over no chunk that could hold anything, and meets one copy of each obstacle.
        let is_short = length <= 2.0 * MARGIN + 0.5 && space.size >= CHUNK as f32;
        let is_drawn = !(self.walls.is_empty() && self.pools.is_empty());
        if !is_short || is_drawn || space.edge_distance(from).min(space.edge_distance(to)) < BERTH {
            return false;
        }
        // In the ray's own axes, a box round the obstacle must miss it.
        let middle = space.contain(from + path / 2.0);
        let turned = |vector: Vec2| Vec2::new(along.dot(vector), along.perp_dot(vector)).abs();
        let misses = |centre: Vec2, half: Vec2, radius: f32| {
            let gap = turned(space.offset(middle, centre)) - turned(half) - (radius + BERTH);
            gap.x > length / 2.0 || gap.y > 0.0
        };
        let (start, end) = (space.contain(from), space.contain(to));
        let corners = [start, end, Vec2::new(start.x, end.y), Vec2::new(end.x, start.y)];
        let chunks = corners.map(|corner| self.tile_at(corner).chunk);
        (0..chunks.len()).filter(|&nth| !chunks[..nth].contains(&chunks[nth])).all(|nth| {
            let chunk = self.chunk(chunks[nth]);
            chunk.pond.iter().all(|pond| misses(pond.centre, Vec2::ZERO, pond.radius()))
                && chunk.ridge.iter().flatten().all(|rock| misses(rock.middle, rock.half, Rock::RADIUS))
        })
    }

    /// Whether rock or a ridge stands between a place and what lies at an offset from it.
    #[inline]
    pub fn hides(&self, from: Vec2, offset: Vec2) -> bool {
        if let Some(country) = &self.country {
            return country.hides(from, offset);
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::units::chance::{Chance, FoundingDice};

    #[test]
    fn a_ray_that_is_surely_open_marches_into_nothing() {
        let (mut map, mut dice) =
            (crate::Settings::built_in("planet@1").unwrap().map, FoundingDice::new(7, "rays"));
        let (mut open, mut blocked) = (0, 0);
        for (seed, size) in (0..).zip([16, 16, 19, 19, 27, 27, 40, 40, 128, 128]) {
            (map.size, map.torus, map.ponds, map.rocks) = (size, seed % 2 == 0, 0.7, 1.0);
            let terrain = Terrain::flat(&map, seed);
            for _ in 0..20_000 {
                let from = terrain.footing(Vec2::new(dice.unit(), dice.unit()) * size as f32);
                let path = dice.within(5.0);
                let marched = terrain.march_ray(from, path);
                assert_eq!(terrain.ray(from, path), marched, "size {size}: {from} along {path}");
                open += u32::from(terrain.is_surely_open(from, path));
                blocked += u32::from(marched.is_some());
            }
        }
        assert!(open > 50_000 && blocked > 20_000, "{open} were surely open and {blocked} blocked");
    }
}
