//! Finding grass and leaves.

use super::{Senses, Subject, View};
use crate::settings::Grazing;
use crate::state::{Focus, Pointer, SITE};
use crate::units::Activity;
use crate::units::chance::quirk;
use crate::units::energy::{Energy, energy};
use glam::Vec2;

pub(super) const NEIGHBOURS: [Vec2; 8] = [
    Vec2::new(1.0, 0.0),
    Vec2::new(1.0, 1.0),
    Vec2::new(0.0, 1.0),
    Vec2::new(-1.0, 1.0),
    Vec2::new(-1.0, 0.0),
    Vec2::new(-1.0, -1.0),
    Vec2::new(0.0, -1.0),
    Vec2::new(1.0, -1.0),
];
/// A plant that gives less than this share of a full bite is not worth walking to.
const MEANEST_BITE: f32 = 0.12;
/// What a plant behind an obstacle is worth, beside one in the open.
const ROUNDABOUT: f32 = 0.25;
/// A browser stands this far from the trunk.
const BROWSING_STANCE: f32 = 0.55;

#[derive(Clone, Copy)]
enum Plant {
    Grass { point: Vec2, offset: Vec2 },
    Tree(usize),
}

/// The most appealing plant so far.
struct Choice {
    appeal: f32,
    plant: Option<Plant>,
    meanest: Energy,
    minds_the_way: bool,
}

impl Senses<'_> {
    /// The distance to its next bite: close by after a bite, otherwise the best in range.
    /// It aims [`Pointer::Food`].
    pub fn plant(&mut self) -> Option<f32> {
        let view = &self.view;
        let plant = match view.animal.focus {
            Focus::Grass(spot) => Subject::Grass(spot),
            Focus::Tree(site) => Subject::Tree(site as usize),
            _ => view.best_plant()?,
        };
        let offset = match plant {
            Subject::Tree(site) => view.way_to_browse(site),
            Subject::Grass(spot) => view.toward(spot),
            _ => return None,
        };
        self.notice(Pointer::Food, offset, plant)
    }
}

impl View<'_> {
    fn best_plant(&self) -> Option<Subject> {
        let grazing = self.kind.grazing.as_ref()?;
        // The richest plant is mostly in the open, and then no other way needs looking along.
        let mut plant = self.weigh_plants(grazing, false)?;
        if self.worth_of_way(plant) < 1.0 {
            plant = self.weigh_plants(grazing, true)?;
        }
        let point = match plant {
            Plant::Grass { point, .. } => point,
            Plant::Tree(site) => return Some(Subject::Tree(site)),
        };
        let middle = point.map(|along| along as u32 as f32 + 0.5);
        Some(Subject::Grass(self.book.terrain.footing(middle + quirk(self.id) * 0.3)))
    }

    fn weigh_plants(&self, grazing: &Grazing, minds_the_way: bool) -> Option<Plant> {
        let meanest = energy(grazing.bite * MEANEST_BITE / grazing.bite_share);
        let mut best = Choice { appeal: 0.0, plant: None, meanest, minds_the_way };
        if grazing.grass {
            self.weigh_grass(grazing, &mut best);
        }
        if grazing.tree_reach > 0.0 {
            self.weigh_trees(grazing, &mut best);
        }
        best.plant
    }

    fn weigh_grass(&self, grazing: &Grazing, best: &mut Choice) {
        let (terrain, heading) = (&self.book.terrain, self.population.bodies.heading(self.index));
        let reaches = [1.0, grazing.sense * 0.4, grazing.sense * 0.7];
        let reaches = if self.animal.activity == Activity::Graze { &reaches[..1] } else { &reaches[..] };
        let (mut points, mut standing) = ([[Vec2::ZERO; NEIGHBOURS.len()]; 3], [[0; NEIGHBOURS.len()]; 3]);
        for (points, reach) in points.iter_mut().zip(reaches) {
            *points = NEIGHBOURS.map(|step| self.space.contain(self.position + step * *reach));
        }
        self.state.pasture.standing_at(
            terrain,
            points[..reaches.len()].as_flattened(),
            standing.as_flattened_mut(),
        );
        for (ring, reach) in reaches.iter().enumerate() {
            for ((step, point), standing) in NEIGHBOURS.into_iter().zip(points[ring]).zip(standing[ring]) {
                // Of two like tiles it takes the nearer, and the one ahead.
                let liking = 1.0 - 0.1 * ring as f32 + 0.08 * step.dot(heading);
                let forage = self.state.lichen.or_grass(self.now, point, standing);
                self.weigh(
                    best,
                    Plant::Grass { point, offset: step * *reach },
                    forage.food,
                    liking * forage.liking,
                );
            }
        }
    }

    fn weigh_trees(&self, grazing: &Grazing, best: &mut Choice) {
        let (Some(rules), woods) = (&self.book.settings.trees, &self.state.woods) else { return };
        let reach =
            if self.animal.activity == Activity::Graze { 1 } else { (grazing.sense as u32).div_ceil(SITE) };
        woods.for_each_near(woods.site_at(self.position), reach, self.space.torus, |site, tree, apart| {
            let shoots = self.book.settings.saplings.as_ref().filter(|rules| tree.is_within_reach(rules));
            let liking = shoots.map_or(1.0, |rules| rules.liking) / (1.0 + 0.1 * apart.length_squared());
            let leaves = tree.leaves_within(grazing.tree_reach, rules);
            self.weigh(best, Plant::Tree(site), leaves, liking);
        });
    }

    #[inline]
    fn weigh(&self, best: &mut Choice, plant: Plant, food: Energy, liking: f32) {
        let mut appeal = food as f32 * liking;
        if appeal > best.appeal && food >= best.meanest {
            if best.minds_the_way {
                appeal *= self.worth_of_way(plant);
            }
            if appeal > best.appeal {
                (best.appeal, best.plant) = (appeal, Some(plant));
            }
        }
    }

    /// The share of a plant's appeal that the way to it leaves.
    fn worth_of_way(&self, plant: Plant) -> f32 {
        let way = || match plant {
            Plant::Grass { offset, .. } => offset,
            Plant::Tree(site) => self.way_to_browse(site),
        };
        let minds_obstacles = self.kind.wayfinding.is_some() || self.kind.ways.is_some();
        if self.shuns(way) {
            0.0
        } else if !minds_obstacles || self.ray(way()).is_none() {
            1.0
        } else if self.can_reach(way()) {
            ROUNDABOUT
        } else {
            0.0
        }
    }

    fn way_to_browse(&self, site: usize) -> Vec2 {
        let terrain = &self.book.terrain;
        let trunk = self.state.woods.trunk(site, self.book.land_seed);
        self.toward(terrain.footing(trunk - self.toward(trunk).clamp_length_max(BROWSING_STANCE)))
    }
}
