//! What a watcher can see an animal doing that its [`Activity`] does not say, and where packs have their dens.

use crate::recent_ticks::shortest;
use crate::{Scene, Showing};
use weald_sim::settings::Species;
use weald_sim::{Activity, AnimalView, Cover, Id, Motive, Vec2};

/// Adults feed the young that are within about this many tiles.
const AT_THE_DEN: f32 = 2.5;
/// An adult that is only just above `breeding.gives_above` has nothing to speak of to give.
const TO_SPARE: f32 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Conduct {
    /// It has turned on its hunters.
    AtBay,
    Swimming,
    /// It is on its way to the young at its den, with food to spare.
    CarryingFood,
    /// It is too young to leave its den.
    Denned,
    /// It is lying in its thicket.
    Hiding,
}

impl Conduct {
    pub fn name(self) -> &'static str {
        match self {
            Self::AtBay => "at_bay",
            Self::Swimming => "swimming",
            Self::CarryingFood => "carrying_food",
            Self::Denned => "denned",
            Self::Hiding => "hiding",
        }
    }

    /// `dens` are those of [`Showing::dens`].
    pub fn of(scene: &dyn Scene, dens: &[Den], animal: &AnimalView) -> Option<Self> {
        let species = species_of(scene, animal)?;
        // Only packs fight among themselves.
        let is_afraid = || scene.inspect(animal.id).is_some_and(|it| it.motive == Motive::Fear);
        if animal.activity == Activity::Fight && species.defence.is_some() {
            return (species.pack.is_none() || is_afraid()).then_some(Self::AtBay);
        }
        if species.swimming.is_some() && is_out_of_its_depth(scene, animal.position) {
            return Some(Self::Swimming);
        }
        let is_lying = matches!(animal.activity, Activity::Rest | Activity::Sleep);
        if species.shelter.is_some() && is_lying && scene.vitals(animal.id).is_some_and(|it| it.hidden) {
            return Some(Self::Hiding);
        }
        let den = dens.iter().find(|den| Some(den.pack) == animal.group)?;
        if is_denned(scene, animal) {
            return Some(Self::Denned);
        }
        let is_carrying = animal.activity == Activity::Travel
            && animal.growth >= 1.0
            && animal.hunger > species.breeding.gives_above + TO_SPARE
            && shortest(&scene.settings().map, den.position - animal.position).length() > AT_THE_DEN
            && is_bound_for_home(scene, animal.id);
        is_carrying.then_some(Self::CarryingFood)
    }
}

/// A den that has young in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Den {
    pub pack: Id,
    pub position: Vec2,
}

impl Showing {
    /// There are none in a world that is known only by a server's frames.
    pub fn dens(&self) -> Vec<Den> {
        let scene = self.world();
        if scene.settings().species.values().all(|species| species.den.is_none()) {
            return Vec::new();
        }
        let young = self.actors_where(|animal| animal.growth < 1.0 && is_denned(scene, animal));
        let packs: Vec<Id> = young.filter_map(|pup| pup.view.group).collect();
        let homes = scene.territories().filter(|territory| packs.contains(&territory.pack));
        homes.map(|territory| Den { pack: territory.pack, position: territory.centre }).collect()
    }
}

/// Whether it is running its prey down, or snapping at one that stands.
pub fn is_pressing_prey(scene: &dyn Scene, animal: &AnimalView) -> bool {
    match animal.activity {
        Activity::Chase | Activity::Lunge => true,
        Activity::Fight => scene.inspect(animal.id).is_some_and(|it| it.motive == Motive::Hunger),
        _ => false,
    }
}

fn species_of<'a>(scene: &'a dyn Scene, animal: &AnimalView) -> Option<&'a Species> {
    scene.settings().species.values().nth(animal.species.into())
}

fn is_denned(scene: &dyn Scene, animal: &AnimalView) -> bool {
    let den = species_of(scene, animal).and_then(|species| species.den.as_ref());
    den.is_some_and(|den| scene.vitals(animal.id).is_some_and(|vitals| vitals.age_months < den.months))
}

fn is_out_of_its_depth(scene: &dyn Scene, position: Vec2) -> bool {
    matches!(scene.cover(position.x as u32, position.y as u32), Cover::Water | Cover::Sea)
        && scene.shore_distance(position) < 0.0
}

/// Only a leader makes for home, and the rest keep it company.
fn is_bound_for_home(scene: &dyn Scene, id: Id) -> bool {
    scene.inspect(id).is_some_and(|own| match own.motive {
        Motive::Home => true,
        Motive::Company => (own.group_members.iter().filter_map(|&member| scene.inspect(member)))
            .find(|member| member.leads_pack)
            .is_some_and(|leader| leader.motive == Motive::Home),
        _ => false,
    })
}
