//! The lives of individuals, from what the history remembers and what the world still holds.

use super::Session;
use crate::Showing;
use crate::history::Happening;
use std::collections::{BTreeMap, BTreeSet};
use weald_sim::{Event, EventKind, Id, SpeciesId, Vec2};

/// All that is known of one animal's life, up to the shown moment.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Life {
    pub species: SpeciesId,
    /// Released animals and grown founders have no parents.
    pub mother: Option<Id>,
    pub father: Option<Id>,
    /// The other parents of its young.
    pub mates: Vec<Id>,
    /// Living or dead, oldest first.
    pub young: Vec<Id>,
    /// All that it had a part in, earliest first.
    pub happenings: Vec<Happening>,
}

impl Session {
    /// The history forgets its oldest happenings, but not those of these animals.
    pub fn cherish(&mut self, ids: &[Id]) {
        if let Some(local) = &mut self.local {
            local.history.cherished = ids.to_vec();
        }
    }

    /// `None` if nothing at all is known of this animal.
    pub fn life(&self, id: Id) -> Option<Life> {
        let showing = self.showing()?;
        let details = showing.world().inspect(id);
        let mut happenings: Vec<_> = self.remembered().filter(|it| it.concerns(id)).cloned().collect();
        let kin = details.iter().flat_map(|details| &details.young).chain([&id]);
        happenings.extend(kin.filter_map(|&kin| birth_of(showing, kin)));
        happenings.extend(death_of(showing, id));
        let happenings = in_order_once(happenings);

        let births = happenings.iter().filter_map(|it| match it.event.kind {
            EventKind::Birth { mother } => Some((it.event.id, [Some(mother), it.father])),
            _ => None,
        });
        let (own, young): (Vec<_>, Vec<_>) = births.partition(|&(born, _)| born == id);
        let living_parents = details.as_ref().map(|details| [details.mother, details.father]);
        let [mother, father] =
            living_parents.or(own.first().map(|&(_, parents)| parents)).unwrap_or_default();
        let mut mates: Vec<Id> = young.iter().flat_map(|&(_, parents)| parents).flatten().collect();
        mates.retain(|&parent| parent != id);
        mates.sort_unstable();
        mates.dedup();

        let is_of_its_kind =
            |it: &&Happening| it.event.id == id || matches!(it.event.kind, EventKind::Birth { .. });
        let remembered = || Some(happenings.iter().find(is_of_its_kind)?.event.species);
        let species = showing.actor(id).map(|actor| actor.view.species).or_else(remembered)?;
        let founded_young = details.into_iter().flat_map(|details| details.young);
        let young: BTreeSet<Id> = young.iter().map(|&(born, _)| born).chain(founded_young).collect();
        Some(Life { species, mother, father, mates, young: young.into_iter().collect(), happenings })
    }

    /// An animal's death, if the history remembers it.
    pub fn remembered_death(&self, id: Id) -> Option<&Happening> {
        self.remembered().rfind(|it| it.event.id == id && matches!(it.event.kind, EventKind::Death { .. }))
    }

    /// What led up to the shown moment, earliest first: the last `each` of every kind of event and species.
    /// Where the history is blank, as after opening a save, it has the births of the living and the deaths of
    /// those that still lie on the ground.
    pub fn latest_happenings(&self, each: usize) -> Vec<Happening> {
        let Some(showing) = self.showing() else { return Vec::new() };
        let mut all: Vec<Happening> = self.remembered().cloned().collect();
        all.extend(showing.actors().filter_map(|actor| birth_of(showing, actor.view.id)));
        all.extend(showing.carcasses().iter().filter_map(|carcass| death_of(showing, carcass.id)));
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        let is_wanted = |it: &Happening| {
            let count = counts.entry((it.event.kind.name(), it.event.species)).or_default();
            *count += 1;
            *count <= each
        };
        let mut latest: Vec<_> = in_order_once(all).into_iter().rev().filter(is_wanted).collect();
        latest.reverse();
        latest
    }

    fn remembered(&self) -> impl DoubleEndedIterator<Item = &Happening> {
        let local = self.local.iter().filter(|local| !local.history.adrift);
        local.flat_map(|local| local.history.line().chronicle.until(local.playback.time() as u64))
    }
}

/// Of two accounts of one happening it keeps the first. An animal is born once and dies once, whatever their ticks.
fn in_order_once(mut happenings: Vec<Happening>) -> Vec<Happening> {
    let mut seen = BTreeSet::new();
    happenings.retain(|Happening { event, .. }| {
        let is_once = matches!(event.kind, EventKind::Birth { .. } | EventKind::Death { .. });
        seen.insert((event.kind.name(), event.id, if is_once { 0 } else { event.tick }))
    });
    happenings.sort_by_key(|it| it.event.tick);
    happenings
}

/// Worked out from a living animal's age, and placed where it is now. Founders have none.
fn birth_of(showing: &Showing, id: Id) -> Option<Happening> {
    let (scene, vitals) = (showing.world(), showing.world().vitals(id)?);
    let kind = EventKind::Birth { mother: vitals.mother? };
    let age = f64::from(vitals.age_months) * scene.settings().tempo().ticks_per_month() as f64;
    let tick = scene.tick().checked_sub(age.round() as u64).filter(|&tick| tick > 0)?;
    let view = showing.view(id)?;
    Some(Happening { father: vitals.father, ..event(tick, id, view.species, view.position, kind).into() })
}

/// A carcass does not say who killed it, or how old it was.
fn death_of(showing: &Showing, id: Id) -> Option<Happening> {
    let death = showing.death_of(id).copied().or_else(|| {
        let carcass = showing.carcass(id)?;
        let kind =
            EventKind::Death { cause: carcass.cause, killer: None, age_months: 0.0, vulnerable: false };
        Some(event(carcass.died, id, carcass.species, carcass.position, kind))
    })?;
    Some(Happening { ailment: showing.world().ailment(id), ..death.into() })
}

fn event(tick: u64, id: Id, species: SpeciesId, position: Vec2, kind: EventKind) -> Event {
    Event { tick, id, species, position, kind }
}
