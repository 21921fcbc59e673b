//! Streams, rivers with their fords, and lakes, and the banks that hold them.

use super::drainage::Drainage;
use super::{Draft, ease};
use crate::tiles::{Cover, NOWHERE, Sheet};
use glam::{IVec2, Vec2};

/// With `land.rivers` at 0.5, a stream begins where this many tiles drain through one.
const SPRING: f32 = 330.0;
/// Half the width of a new stream, and of the widest river.
const HALF_WIDTHS: (f32, f32) = (0.74, 2.9);
/// A river strays this many tiles from the line of steepest descent, in bends of this length.
const MEANDER: (f32, f32) = (2.6, 13.0);
const TILES_BETWEEN_FORDS: u32 = 24;
/// With `land.lakes` at 0.5, there is one for each this many tiles.
const TILES_PER_LAKE: f32 = 5000.0;
const LAKE_RADII: (f32, f32) = (5.0, 13.0);
/// With `map.ponds` at 1, little ground is further than this from fresh water.
const BETWEEN_TARNS: f32 = 15.0;
const TARN_RADII: (f32, f32) = (1.8, 3.4);
const SITES_TRIED: u32 = 24;
/// Water is too deep to wade from this far off its bank.
const WADING_REACH: f32 = 1.7;
/// A bank stands this high above its water, and the valley's floor reaches this far.
const BANK_HEIGHT: f32 = 0.06;
const VALLEY_FLOOR: f32 = 9.0;

impl Draft<'_> {
    pub(super) fn fill_waters(&mut self, drainage: &Drainage, ponds: f32) {
        let spring = SPRING * self.scale * 0.5 / self.rules.rivers;
        let is_a_river = |&tile: &usize| drainage.flow[tile] >= spring && self.cover[tile] != Cover::Sea;
        let rivers: Vec<usize> =
            drainage.upstream.iter().map(|&tile| tile as usize).filter(is_a_river).collect();
        self.cut_downhill(&rivers, drainage, &[]);
        let is_a_lake = self.fill_lakes(&rivers);
        self.cut_downhill(&rivers, drainage, &is_a_lake);
        let is_a_ford = self.fill_rivers(&rivers, drainage, spring, &is_a_lake);
        self.fill_tarns(ponds);
        let ashore = self.sheet.spread(|tile| !self.cover[tile].is_wet(), |_| true);
        for (tile, is_a_ford) in is_a_ford.into_iter().enumerate() {
            if self.is_fresh(tile) && ashore.distance(tile) >= WADING_REACH && !is_a_ford {
                self.cover[tile] = Cover::Water;
            }
        }
        self.shape_banks();
    }

    /// Lowers each river wherever it would have to climb.
    fn cut_downhill(&mut self, rivers: &[usize], drainage: &Drainage, is_a_lake: &[bool]) {
        for &tile in rivers.iter().rev() {
            let next = drainage.next[tile] as usize;
            if drainage.next[tile] != NOWHERE && is_a_lake.get(next) != Some(&true) {
                self.heights[next] = self.heights[next].min(self.heights[tile]);
            }
        }
    }

    /// Lakes lie on low and gentle ground, most often on a river, and their shores follow the contours.
    fn fill_lakes(&mut self, rivers: &[usize]) -> Vec<bool> {
        let (sheet, bays) = (self.sheet, self.waves(8, 9.0));
        let count = (2.0 * self.rules.lakes * sheet.len() as f32 / TILES_PER_LAKE).ceil() as u32;
        let mut is_a_lake = vec![false; sheet.len()];
        let mut is_a_river = is_a_lake.clone();
        rivers.iter().for_each(|&tile| is_a_river[tile] = true);
        for lake in 0..count {
            let draw = |nth: u32| self.draw(1 + lake, nth);
            let radius =
                (LAKE_RADII.0 + (LAKE_RADII.1 - LAKE_RADII.0) * draw(0) * draw(0)) * self.scale.max(0.4);
            let site = |nth| match rivers.len() {
                count @ 1.. if draw(1) < 0.7 => rivers[(draw(2 + nth) * count as f32) as usize % count],
                _ => (draw(2 + nth) * sheet.len() as f32) as usize % sheet.len(),
            };
            // Two waters that met would have two levels.
            let is_apart = |&site: &usize| {
                self.round(sheet.centre(site), 1.3 * radius + 2.0).all(|(tile, _)| !self.cover[tile].is_wet())
            };
            let unfitness = |site: usize| self.steepness(site) + 0.03 * self.heights[site];
            let sites = (0..SITES_TRIED).map(site).filter(is_apart).take(4);
            let Some(site) = sites.min_by(|&a, &b| unfitness(a).total_cmp(&unfitness(b))) else {
                continue;
            };
            let is_flooded = |&(tile, distance): &(usize, f32)| {
                let rise = (self.heights[tile] - self.heights[site]).abs();
                distance / radius + 0.45 * rise + 0.25 * bays.at(sheet.centre(tile)) < 1.0
            };
            let bed: Vec<_> = self
                .round(sheet.centre(site), 1.3 * radius)
                .filter(is_flooded)
                .map(|(tile, _)| tile)
                .collect();
            let beds = bed.iter().filter(|&&tile| is_a_river[tile]).map(|&tile| self.heights[tile]);
            let level = beds.fold(self.heights[site], f32::min);
            for tile in bed {
                (is_a_lake[tile], self.cover[tile], self.heights[tile]) = (true, Cover::Shallows, level);
            }
        }
        is_a_lake
    }

    /// Gives which tiles are fords. Each tile of a river has the level of the nearest point of its middle.
    fn fill_rivers(
        &mut self,
        rivers: &[usize],
        drainage: &Drainage,
        spring: f32,
        is_a_lake: &[bool],
    ) -> Vec<bool> {
        let (sheet, levels) = (self.sheet, self.heights.clone());
        let (mut is_a_ford, mut from_middle) = (vec![false; sheet.len()], vec![f32::MAX; sheet.len()]);
        let mut from_mouth = vec![0_u32; sheet.len()];
        let below =
            |tile: usize| Some(drainage.next[tile]).filter(|&next| next != NOWHERE).map(|next| next as usize);
        let step_from = |tile: usize| {
            let nth = sheet.neighbours(tile).iter().position(|&next| next.is_some() && next == below(tile));
            nth.map_or(IVec2::ZERO, |nth| Sheet::STEPS[nth]).as_vec2()
        };
        let bends = [16, 17].map(|layer| self.waves(layer, MEANDER.1));
        // It straightens toward its mouth and toward the map's edge, so that it still meets them.
        let course = |point: Vec2, from_mouth: u32| {
            let from_edge = point.min(sheet.extent().as_vec2() - point).min_element();
            let freedom =
                ease(from_mouth as f32 / 6.0) * if sheet.torus { 1.0 } else { ease(from_edge / 6.0) };
            point + Vec2::new(bends[0].at(point), bends[1].at(point)) * MEANDER.0 * freedom
        };
        for &tile in rivers {
            let next = below(tile).filter(|&next| self.cover[next] != Cover::Sea);
            from_mouth[tile] = next.map_or(0, |next| from_mouth[next] + 1);
            let half_width =
                (HALF_WIDTHS.0 * libm::powf(drainage.flow[tile] / spring, 0.38)).min(HALF_WIDTHS.1);
            let ahead: Vec2 =
                std::iter::successors(Some(tile), |&tile| below(tile)).take(3).map(step_from).sum();
            let [here, there, further] =
                [(Vec2::ZERO, 0), (step_from(tile), 1), (ahead, 3)].map(|(offset, steps)| {
                    course(sheet.centre(tile) + offset, from_mouth[tile].saturating_sub(steps))
                });
            let onward = further - here;
            for middle in [0.0, 0.25, 0.5, 0.75].map(|share| here.lerp(there, share)) {
                for (other, distance) in self.round(middle, half_width) {
                    if distance < from_middle[other] && !is_a_lake[other] && self.cover[other] != Cover::Sea {
                        (from_middle[other], self.cover[other]) = (distance, Cover::Shallows);
                        (self.heights[other], self.currents[other]) =
                            (levels[tile], onward.normalize_or_zero());
                    }
                }
            }
            if from_mouth[tile] % TILES_BETWEEN_FORDS == TILES_BETWEEN_FORDS / 2 {
                self.round(here, half_width).for_each(|(other, _)| is_a_ford[other] = !is_a_lake[other]);
            }
        }
        is_a_ford
    }

    /// Springs fill small ponds on level ground that is far from other water.
    fn fill_tarns(&mut self, ponds: f32) {
        let (sheet, bays, apart) = (self.sheet, self.waves(18, 4.0), BETWEEN_TARNS / ponds);
        let fresh = sheet.spread(|tile| self.is_fresh(tile), |_| true);
        let is_dry =
            |&tile: &usize| ponds > 0.0 && fresh.distance(tile) > apart && self.cover[tile] != Cover::Sea;
        let mut sites: Vec<usize> = (0..sheet.len()).filter(is_dry).collect();
        sites.sort_by_cached_key(|&tile| self.steepness(tile).to_bits());
        let mut is_served = vec![false; sheet.len()];
        for site in sites {
            let (centre, margin) = (sheet.centre(site), TARN_RADII.1 + 3.0);
            let is_inland = || {
                self.round(centre, margin)
                    .all(|(tile, _)| !self.cover[tile].is_wet() && !sheet.is_on_an_edge(tile))
            };
            if is_served[site] || !is_inland() {
                continue;
            }
            self.round(centre, (1.3 * apart).min(sheet.columns.max(sheet.rows) as f32))
                .for_each(|(tile, _)| is_served[tile] = true);
            let (level, radius) = (
                self.heights[site],
                TARN_RADII.0 + (TARN_RADII.1 - TARN_RADII.0) * self.draw(u32::MAX, site as u32),
            );
            for (tile, distance) in self.round(centre, margin) {
                if distance / radius + 0.3 * bays.at(sheet.centre(tile)) < 1.0 {
                    (self.cover[tile], self.heights[tile]) = (Cover::Shallows, level);
                }
            }
        }
    }

    /// Land near water comes down to meet it, and stays above it.
    fn shape_banks(&mut self) {
        let sheet = self.sheet;
        let water = sheet.spread(|tile| self.cover[tile].is_wet(), |_| true);
        let dry = || (0..sheet.len()).filter(|&tile| (0.5..VALLEY_FLOOR).contains(&water.distance(tile)));
        let above_water = |heights: &[f32], tile: usize| heights[tile] - heights[water.source[tile] as usize];
        let mut lifts = vec![0.0; sheet.len()];
        for tile in dry() {
            let (distance, above) = (water.distance(tile), above_water(&self.heights, tile));
            let wanted = above.clamp(BANK_HEIGHT, BANK_HEIGHT + distance * (0.1 + 0.04 * distance));
            lifts[tile] = (wanted - above) * (1.0 - ease(distance / VALLEY_FLOOR));
        }
        self.heights.iter_mut().zip(lifts).for_each(|(height, lift)| *height += lift);
        for _ in 0..2 {
            let smooth = sheet.blurred(&self.heights);
            dry().for_each(|tile| self.heights[tile] = smooth[tile]);
        }
        for tile in dry().filter(|&tile| water.distance(tile) < 2.0) {
            self.heights[tile] += (BANK_HEIGHT - above_water(&self.heights, tile)).max(0.0);
        }
    }

    /// The tiles whose centres are within a distance of a point, each with its distance.
    fn round(&self, point: Vec2, radius: f32) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (sheet, least, most) =
            (self.sheet, (point - radius).floor().as_ivec2(), (point + radius).as_ivec2());
        let spots = (least.y..=most.y).flat_map(move |y| (least.x..=most.x).map(move |x| IVec2::new(x, y)));
        let tiles =
            spots.filter_map(move |spot| Some((sheet.tile(spot)?, point.distance(spot.as_vec2() + 0.5))));
        tiles.filter(move |&(_, distance)| distance <= radius)
    }
}
