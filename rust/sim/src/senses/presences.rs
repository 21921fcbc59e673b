//! Noticing a host's player, and knowing where its zones lie.

use super::{Senses, Subject, View};
use crate::state::{Now, Pointer, Presence, Response};
use crate::units::chance::quirk;
use glam::Vec2;

/// A species with no `fleeing` table sees a threat from this far off.
const USUAL_BOLT_DISTANCE: f32 = 4.0;
/// Those that approach a zone gather within this share of its radius.
const HEART: f32 = 0.3;

/// Whether an animal at a place sees or hears a presence. `sight` is how far off it would see another animal,
/// and `alertness` multiplies how far it hears.
pub(super) fn is_noticed(now: &Now, presence: &Presence, from: Vec2, sight: f32, alertness: f32) -> bool {
    let offset = now.space.offset(from, presence.at);
    let distance = offset.length();
    distance < presence.noise * alertness
        || (distance < sight * presence.visibility && !now.terrain.hides(from, offset))
}

impl Senses<'_> {
    #[inline]
    pub fn has_presences(&self) -> bool {
        !self.view.state.presences.is_empty()
    }

    /// Whether it stands in a zone that it avoids, or has noticed a threat of which no alarm tells it.
    /// If so, it aims [`Pointer::Home`] the way out.
    pub fn must_withdraw(&mut self) -> bool {
        let view = &self.view;
        let is_a_threat = |presence: &&Presence| {
            view.kind.fleeing.is_none()
                && is_noticed(view.now, presence, view.position, USUAL_BOLT_DISTANCE, 1.0)
        };
        let outward = (view.avoided_at(view.position))
            .chain(view.presences(Response::Flee).filter(is_a_threat))
            .map(|presence| -view.toward(presence.at).normalize_or_zero())
            .reduce(|sum, away| sum + away);
        let outward = outward.map(|sum| sum.normalize_or(view.course()));
        outward.and_then(|way| self.notice(Pointer::Home, way, Subject::Bearing)).is_some()
    }

    /// The distance to the nearest presence that it would hunt, if that is under a limit. It aims [`Pointer::Food`].
    pub fn hunted_presence(&mut self, limit: f32) -> Option<f32> {
        let (view, hunting) = (&self.view, self.view.kind.hunting.as_ref()?);
        let is_in_sense = |presence: &&Presence| {
            let terrain = &view.book.terrain;
            let is_in_cover = view.state.pasture.is_shaded(terrain, terrain.tile_at(presence.at));
            let sight = if is_in_cover { hunting.sense_in_cover } else { hunting.sense };
            is_noticed(view.now, presence, view.position, sight, 1.0)
        };
        let (id, offset) = (view.presences(Response::Hunt).filter(is_in_sense))
            .map(|presence| (presence.id, view.toward(presence.at)))
            .filter(|&(_, offset)| offset.length() < limit && view.can_reach(offset))
            .min_by(|a, b| a.1.length_squared().total_cmp(&b.1.length_squared()))?;
        self.notice(Pointer::Food, offset, Subject::Presence(id))
    }

    /// Whether the nearest zone that draws it has yet to bring it to its heart. If so, it aims
    /// [`Pointer::Home`] at a spot of its own there.
    pub fn is_drawn(&mut self) -> bool {
        let view = &self.view;
        let nearest = (view.presences(Response::Approach))
            .map(|zone| (view.toward(zone.at), zone.radius))
            .filter(|&(offset, radius)| offset.length() < radius && view.can_reach(offset))
            .min_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        let spot = (nearest.filter(|(offset, radius)| offset.length() > HEART * radius))
            .map(|(offset, radius)| offset + quirk(view.id) * (HEART * radius / 2.0));
        spot.and_then(|spot| self.notice(Pointer::Home, spot, Subject::Place)).is_some()
    }
}

impl View<'_> {
    /// Whether what lies at an offset is in a zone that it avoids.
    #[inline]
    pub(super) fn shuns(&self, offset: impl FnOnce() -> Vec2) -> bool {
        !self.state.presences.is_empty() && self.is_avoided(self.position + offset())
    }

    #[cold]
    fn is_avoided(&self, point: Vec2) -> bool {
        self.avoided_at(point).next().is_some()
    }

    pub(super) fn avoided_at(&self, point: Vec2) -> impl Iterator<Item = &Presence> {
        self.presences(Response::Avoid).filter(move |zone| self.space.distance(zone.at, point) < zone.radius)
    }

    fn presences(&self, response: Response) -> impl Iterator<Item = &Presence> {
        self.state.presences.met_with(self.population.species, response)
    }
}
