//! Finding others of its own species: mother, herd, leader, mate and rival, and its pack's home.

use super::grid::Near;
use super::{Senses, Subject, View};
use crate::state::{Pack, Pointer, mating};
use crate::units::Id;
use crate::units::chance::quirk;
use glam::Vec2;

/// A young animal hears its mother this far off.
const MOTHERS_CALL: f32 = 32.0;

impl Senses<'_> {
    /// For the young, the distance to a place beside its mother. It aims [`Pointer::Group`].
    pub fn mother(&mut self) -> Option<f32> {
        let view = &self.view;
        let mother = view.animal.mother.filter(|_| view.animal.is_young())?;
        let offset = view.beside(mother, MOTHERS_CALL, 0.6)?;
        self.notice(Pointer::Group, offset, Subject::Place)
    }

    /// The distance to a place near its pack's leader. It aims [`Pointer::Group`].
    pub fn leader(&mut self) -> Option<f32> {
        let view = &self.view;
        let rules = view.kind.pack.as_ref()?;
        let leader = *view.pack()?.members.first().filter(|&&leader| leader != view.id)?;
        let offset = view.beside(leader, rules.sense, rules.spread * 0.5)?;
        self.notice(Pointer::Group, offset, Subject::Place)
    }

    /// The distance to a place near the middle of the herd that it can see. It aims [`Pointer::Group`].
    pub fn herd(&mut self) -> Option<f32> {
        let view = &self.view;
        let herd = view.kind.herd.as_ref()?;
        let (mut sum, mut count) = (Vec2::ZERO, 0.0);
        view.survey.grid.for_each_near(view.space, view.position, herd.sense, |near| {
            let is_of_the_herd =
                f32::from(view.population.animals.summary(near.index).group == view.animal.group);
            sum += near.offset * is_of_the_herd;
            count += is_of_the_herd;
        });
        // It counted itself, at no distance.
        if count < 2.0 {
            return None;
        }
        let offset = sum / (count - 1.0) + quirk(view.id) * herd.spread * 0.4;
        // A herd with a river or a fence through its middle becomes two.
        (!view.must_go_round(offset)).then_some(())?;
        self.notice(Pointer::Group, offset, Subject::Place)
    }

    /// The distance to its pack's home.
    pub fn home(&mut self) -> Option<f32> {
        let home =
            Some(self.view.toward(self.view.pack()?.home)).filter(|&home| self.view.can_reach(home))?;
        self.notice(Pointer::Home, home, Subject::Place)
    }

    pub fn has_territory(&self) -> bool {
        self.view.pack().is_some_and(|pack| pack.settled)
    }

    /// The distance to a male, for a female in season; or to a partner, for a leader whose pack has no pair.
    pub fn mate(&mut self) -> Option<f32> {
        let near = self.view.sire().or_else(|| self.view.partner())?;
        self.notice(Pointer::Mate, near.offset, Subject::Fellow(near.index))
    }

    /// Whether it is a female in season that may breed.
    pub fn wants_a_mate(&self) -> bool {
        self.view.wants_a_sire()
    }

    /// For a leader with a territory, the distance to another leader or to a trespasser.
    pub fn rival(&mut self) -> Option<f32> {
        let view = &self.view;
        let (rules, now) = (view.kind.pack.as_ref()?, self.now());
        let own = view.pack().filter(|pack| pack.settled && pack.is_led_by(view.id))?;
        let radius = rules.territory_spacing / 2.0;
        // A pack with no pair waits for a stranger instead of driving it off.
        let patrols = rules.attacks_trespassers && own.pair.is_some();
        let near = view.nearest_fellow(rules.rival_sense.max(radius), |near| {
            let group = view.population.animals.summary(near.index).group;
            if group == own.id {
                return false;
            }
            view.population.packs.get(group).is_some_and(|theirs| {
                let provokes = match theirs.settled {
                    true => own.truce_until <= now && near.offset.length() <= rules.rival_sense,
                    false => patrols && (view.toward(own.home) - near.offset).length() <= radius,
                };
                provokes && theirs.truce_until <= now && theirs.is_led_by(view.population.ids[near.index])
            })
        })?;
        self.notice(Pointer::Rival, near.offset, Subject::Fellow(near.index))
    }
}

impl View<'_> {
    pub(super) fn pack(&self) -> Option<&Pack> {
        self.population.packs.get(self.animal.group)
    }

    /// The way to its own spot, up to `gap` from another animal, if that one is in range.
    fn beside(&self, id: Id, range: f32, gap: f32) -> Option<Vec2> {
        let offset = self.toward(self.population.bodies.position(self.population.find(id)?));
        (offset.length_squared() <= range * range && self.can_reach(offset)).then_some(())?;
        let (spot, other) = (quirk(self.id), self.space.contain(self.position + offset));
        let aside = (spot + spot.signum()) * (gap / 2.0);
        let is_walled_off = self.kind.ways.is_some() && self.book.terrain.ray(other, aside).is_some();
        Some(offset + if is_walled_off { aside.clamp_length_max(0.4) } else { aside })
    }

    fn nearest_fellow(&self, range: f32, accept: impl Fn(Near) -> bool) -> Option<Near> {
        self.survey
            .grid
            .nearest(self.space, self.position, range, |near| accept(near) && self.can_reach(near.offset))
    }

    fn wants_a_sire(&self) -> bool {
        mating::wants_a_sire(self.population, self.kind, self.index, self.now.tick)
    }

    fn is_a_match(&self, index: usize) -> bool {
        mating::are_a_match(self.population, self.kind, self.index, index, self.now.tick)
    }

    fn sire(&self) -> Option<Near> {
        let population = self.population;
        if !self.wants_a_sire() {
            return None;
        }
        let only = self.kind.pack.as_ref().filter(|rules| rules.one_pair).and_then(|_| self.pack()?.pair);
        self.nearest_fellow(self.kind.breeding.sense, |Near { index, .. }| match only {
            Some((_, male)) => population.ids[index] == male,
            None => self.is_a_match(index),
        })
    }

    fn partner(&self) -> Option<Near> {
        let (population, now) = (self.population, self.now.tick);
        self.pack().filter(|pack| pack.pair.is_none() && pack.is_led_by(self.id))?;
        if !self.animal.is_mature(self.kind, now) {
            return None;
        }
        self.nearest_fellow(self.kind.breeding.sense, |Near { index, .. }| {
            let theirs = population.packs.get(population.animals.summary(index).group);
            theirs.is_some_and(|pack| pack.pair.is_none()) && self.is_a_match(index)
        })
    }
}
