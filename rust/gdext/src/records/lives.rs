//! The stories of individuals, and the moment at which to meet a new world.

use super::{WealdEvent, objects, record};
use crate::convert::{ids, int, species_name};
use godot::prelude::*;
use weald_session::{Life, Overture, Scene};

record! {
    /// What is known of one animal's life, from [method WealdWorld.read_life]. A history keeps its latest 16,000 events, so the start of a long life may be missing.
    WealdLife {
        /// The name of its species.
        species: GString,
        /// Its mother, or 0.
        mother: i64,
        /// Its father, or 0.
        father: i64,
        /// The other parents of its young.
        mates: PackedInt64Array,
        /// Its offspring, living or dead, oldest first.
        young: PackedInt64Array,
        /// All that it had a part in, earliest first. A hunt is there only as its end, and meals are left out.
        events: Array<Gd<WealdEvent>>,
    }
}

impl WealdLife {
    pub fn of(world: &dyn Scene, life: &Life) -> Self {
        Self::default()
            .species(species_name(world, life.species))
            .mother(life.mother.unwrap_or(0))
            .father(life.father.unwrap_or(0))
            .mates(ids(&life.mates))
            .young(ids(&life.young))
            .events(objects(life.happenings.iter().map(|it| WealdEvent::remembered(world, it))))
    }
}

record! {
    /// A moment that is worth a first look, from [method WealdWorld.find_overture].
    WealdOverture {
        /// The tick to seek.
        tick: i64,
        /// The animal that will be hunted five seconds later, or 0.
        prey: i64,
    }
}

impl WealdOverture {
    pub fn of(overture: Overture) -> Self {
        Self::default().tick(int(overture.tick)).prey(overture.prey.unwrap_or(0))
    }
}
