//! Finding a place to drink.

use super::plants::NEIGHBOURS;
use super::{Senses, Subject, View};
use crate::land::Ways;
use crate::state::{Focus, Pointer};
use crate::units::chance::quirk;
use glam::Vec2;

/// A drinker's body stands this far back from a pond.
const DRINKING_STANCE: f32 = 0.35;
/// Animals that come to one bank spread this far along it, and further when they find it crowded.
const BANK_SPREAD: f32 = 2.0;
const SPOTS_TRIED: u32 = 6;
/// From this near it sees whether its spot is taken, which is when another stands within the second distance of it.
const SPOT_IN_SIGHT: f32 = 2.5;
const ELBOW_ROOM: f32 = 0.5;

impl Senses<'_> {
    /// The distance to a place to drink: in range, or else remembered.
    pub fn water(&mut self) -> Option<f32> {
        let view = &self.view;
        let shore = match (view.animal.focus, view.kind.ways.as_deref()) {
            (Focus::Water(shore), Some(ways)) if view.is_taken(shore) => view.spot_beside(ways, shore),
            (Focus::Water(shore), _) => shore,
            (_, Some(ways)) => view.nearest_bank(ways).or(view.animal.recall.water)?,
            (_, None) => view.nearest_pond().or(view.animal.recall.water)?,
        };
        let shore = if view.shuns(|| view.toward(shore)) { view.shore_beside_zone(shore)? } else { shore };
        self.notice(Pointer::Water, self.view.toward(shore), Subject::Shore(shore))
    }
}

impl View<'_> {
    fn nearest_pond(&self) -> Option<Vec2> {
        let range = self.kind.drinking.as_ref()?.sense;
        let (pond, to_centre) = self.book.terrain.nearest_pond(self.position, range)?;
        Some(pond.bank(to_centre.perp() * quirk(self.id).x * 0.5 - to_centre, DRINKING_STANCE))
    }

    fn nearest_bank(&self, ways: &Ways) -> Option<Vec2> {
        let range = self.kind.drinking.as_ref()?.sense;
        let bank = ways.nearest_bank(self.position).filter(|&bank| self.toward(bank).length() <= range)?;
        Some(self.spot_beside(ways, bank))
    }

    /// The nearest place to drink round the edge of the zone that keeps it from a shore.
    #[cold]
    fn shore_beside_zone(&self, shore: Vec2) -> Option<Vec2> {
        let (zone, range) = (self.avoided_at(shore).next()?, self.kind.drinking.as_ref()?.sense);
        let round = NEIGHBOURS.map(|step| zone.at + step.normalize() * (zone.radius + BANK_SPREAD));
        (round.into_iter().filter_map(|point| self.book.terrain.bank_near(point, point)))
            .filter(|&bank| self.toward(bank).length() <= range && self.can_reach(self.toward(bank)))
            .min_by(|&a, &b| self.toward(a).length().total_cmp(&self.toward(b).length()))
    }

    /// A free spot of its own along the same bank, or else the last that it tried.
    fn spot_beside(&self, ways: &Ways, bank: Vec2) -> Vec2 {
        let (terrain, mut spot) = (&self.book.terrain, bank);
        for nth in 0..SPOTS_TRIED {
            let luck = quirk(self.id.wrapping_add(nth * 7919));
            let near = self.space.contain(bank + luck * (BANK_SPREAD + 0.5 * nth as f32));
            let is_on_this_side = |&other: &Vec2| terrain.ray(bank, self.space.offset(bank, other)).is_none();
            let tile = ways.nearest_bank(near).filter(is_on_this_side).unwrap_or(bank);
            let to_water = terrain.water_beside(tile).map_or(Vec2::ZERO, |water| water - tile);
            spot = terrain.footing(tile + to_water * 0.15 + to_water.perp() * (luck.x - luck.y) * 0.22);
            if !self.is_taken(spot) {
                break;
            }
        }
        spot
    }

    fn is_taken(&self, spot: Vec2) -> bool {
        let stands_there = |near: super::grid::Near| {
            near.index != self.index && self.population.bodies.speed(near.index) == 0.0
        };
        self.toward(spot).length() < SPOT_IN_SIGHT
            && self.survey.grid.nearest(self.space, spot, ELBOW_ROOM, stands_there).is_some()
    }
}
