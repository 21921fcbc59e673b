//! Rays, whiskers and remembered places: what an animal with `wayfinding` steers by.

use super::{Senses, Subject, View};
use crate::state::{Landmark, Pointer};
use crate::tiles::Cover;
use glam::Vec2;

/// Whiskers are this long, and one whose tip is within `WALL_GAP` of an obstacle touches it.
const WHISKER: f32 = 0.8;
const WALL_GAP: f32 = 0.4;
const WHISKERS: usize = 16;
/// Rotations by 22.5°, the angle between whiskers, and by 112.5°, where the sweep starts.
const NEXT_WHISKER: Vec2 = Vec2::new(0.923_879_5, 0.382_683_43);
const FIRST_WHISKER: Vec2 = Vec2::new(-0.382_683_43, 0.923_879_5);
/// Nearer than this, it can see for itself that its remembered food is gone.
const AT_REMEMBERED: f32 = 1.5;

impl Senses<'_> {
    pub fn here(&self) -> Landmark {
        Landmark(self.view.position)
    }

    pub fn way_back(&self, to: Landmark) -> Vec2 {
        self.view.toward(to.0)
    }

    /// The way to what a pointer points at or, for a bare direction, a unit vector.
    pub fn way(&self, pointer: Pointer) -> Vec2 {
        let (view, target) = (&self.view, self.resolve(pointer));
        match target.subject {
            Subject::Place => view.toward(view.book.terrain.footing(view.position + target.offset)),
            _ => target.offset,
        }
    }

    /// Whether it must get round obstacles by feel. On land with layers its steering knows the way.
    pub fn feels_its_way(&self) -> bool {
        self.view.kind.wayfinding.is_some() && self.view.kind.ways.is_none()
    }

    pub fn is_swimming(&self) -> bool {
        self.view.kind.swims_at(&self.view.book.terrain, self.view.position)
    }

    pub fn is_wading(&self) -> bool {
        let country = self.view.book.terrain.country.as_ref();
        country.is_some_and(|country| country.underfoot(self.view.position).cover == Cover::Shallows)
    }

    pub fn ray_reach(&self) -> f32 {
        self.view.kind.wayfinding.as_ref().map_or(0.0, |rules| rules.ray)
    }

    /// The distance to the first rock, water or edge on a path, as far as its rays reach.
    pub fn ray(&self, path: Vec2) -> Option<f32> {
        self.view.ray(path.clamp_length_max(self.ray_reach()))
    }

    /// Whether its whiskers find a wall to follow this way.
    pub fn feels_wall(&self, pointer: Pointer) -> bool {
        self.view.along_wall(pointer).is_some()
    }

    /// How far the spot one crumb's spacing along a direction is from the nearest crumb, in such spacings.
    pub fn novelty(&self, direction: Vec2) -> f32 {
        let view = &self.view;
        let spacing = view.kind.wayfinding.as_ref().map_or(1.0, |rules| rules.crumb_spacing);
        let gaps =
            view.animal.recall.crumbs().iter().map(|&crumb| view.toward(crumb).distance(direction * spacing));
        gaps.fold(2.0 * spacing, f32::min) / spacing
    }

    /// The distance to where it last ate or saw prey. It aims [`Pointer::Food`].
    pub fn remembered_food(&mut self) -> Option<f32> {
        let offset = self.view.toward(self.view.animal.recall.food?);
        (offset.length() > AT_REMEMBERED && self.view.can_reach(offset)).then_some(())?;
        self.notice(Pointer::Food, offset, Subject::Place)
    }

    /// The distance to the land nearest a point, if there is any way there. It aims [`Pointer::Home`].
    pub fn destination(&mut self, point: Vec2) -> Option<f32> {
        let offset = self.view.toward(self.view.book.terrain.footing(point));
        self.view.has_a_way(offset).then(|| self.notice(Pointer::Home, offset, Subject::Place))?
    }
}

impl View<'_> {
    pub(super) fn ray(&self, path: Vec2) -> Option<f32> {
        let (block, lane) = self.population.bodies.at(self.index);
        // A swimmer's clearance takes no account of water.
        let is_surely_free = path.length() < block.clearance[lane] && self.kind.swimming.is_none();
        if is_surely_free { None } else { self.book.terrain.ray(self.position, path) }
    }

    /// Sweeps from behind on the wall's side, round its front, to where the wall ends.
    pub(super) fn along_wall(&self, pointer: Pointer) -> Option<Vec2> {
        // One that goes left along a wall has it on its right.
        let to_wall = Vec2::new(1.0, if pointer == Pointer::WallLeft { 1.0 } else { -1.0 });
        let step = NEXT_WHISKER * to_wall * Vec2::new(1.0, -1.0);
        let gap =
            |whisker: Vec2| self.book.terrain.obstacle_distance(self.position + whisker * WHISKER) - WALL_GAP;
        let first = self.course().rotate(FIRST_WHISKER * to_wall);
        let mut last = (first, gap(first));
        for _ in 0..WHISKERS {
            let whisker = last.0.rotate(step);
            let next = (whisker, gap(whisker));
            if last.1 < 0.0 && next.1 >= 0.0 {
                return last.0.lerp(next.0, last.1 / (last.1 - next.1)).try_normalize();
            }
            last = next;
        }
        None
    }
}
