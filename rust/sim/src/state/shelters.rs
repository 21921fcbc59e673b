//! Where a species' thickets stand. They follow from the land and its seed, so they are no part of the state.

use super::Rulebook;
use crate::land::Ground;
use crate::units::SpeciesId;
use crate::units::chance::hashed;
use glam::{IVec2, Vec2};

/// A thicket needs this much open land round its middle.
const ROOM: f32 = 1.5;
/// A square that has no room at this many spots has no thicket.
const SPOTS_TRIED: u32 = 4;
const SALT: u64 = 0x7468_6963_6B65;

impl Rulebook {
    /// The map is cut into squares of `shelter.spacing`, with one thicket at most in each. These are the thickets of the
    /// squares that touch a box.
    pub fn shelters_in(&self, species: SpeciesId, least: Vec2, most: Vec2) -> impl Iterator<Item = Vec2> {
        let (size, is_torus) = (self.terrain.space.size, self.settings.map.torus);
        self.kinds[usize::from(species)].shelter.iter().flat_map(move |rules| {
            let squares = ((size / rules.spacing).round() as i32).max(1);
            let side = size / squares as f32;
            let [first, last] = [least, most].map(|corner| (corner / side).floor().as_ivec2());
            let (first, last) = match is_torus {
                true => (first, last.min(first.saturating_add(IVec2::splat(squares - 1)))),
                false => (first.max(IVec2::ZERO), last.min(IVec2::splat(squares - 1))),
            };
            let touched =
                (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
            touched.filter_map(move |square| {
                self.shelter_of(species, square.rem_euclid(IVec2::splat(squares)), side)
            })
        })
    }

    fn shelter_of(&self, species: SpeciesId, square: IVec2, side: f32) -> Option<Vec2> {
        let (terrain, seed) = (&self.terrain, self.land_seed ^ SALT ^ u64::from(species));
        let along = |nth| 0.15 + 0.7 * hashed(seed, [square.x as u32, square.y as u32, nth]);
        let spot = |nth| (square.as_vec2() + Vec2::new(along(2 * nth), along(2 * nth + 1))) * side;
        (0..SPOTS_TRIED).map(spot).find(|&spot| {
            terrain.space.contain(spot) == spot
                && matches!(terrain.ground(terrain.tile_at(spot)), Ground::Grass | Ground::Forest)
                && terrain.obstacle_distance(spot) >= ROOM
        })
    }
}
