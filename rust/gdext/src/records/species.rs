//! Species, their ground, and what they eat.

use super::{Record, objects, record};
use crate::convert::{species_name, vector};
use godot::prelude::*;
use weald_session::Scene;
use weald_session::food_web::{FoodWeb, Member};
use weald_sim::TerritoryView;
use weald_sim::settings::Species;

record! {
    /// One of a world's species, from [method WealdWorld.read_species].
    WealdSpecies {
        /// Its name in the world's settings.
        name: GString,
        /// Whether it has any [member prey].
        hunts: bool,
        /// Whether it eats plants.
        grazes: bool,
        /// Whether the only plants that it eats are trees.
        browses: bool,
        /// The names of the species that it hunts, if only their young.
        prey: PackedStringArray,
        /// Whether it lives in packs.
        packs: bool,
        /// The sprites with which it is drawn.
        models: Option<Gd<WealdModels>>,
    }
}

record! {
    /// The names of the sprites of a [WealdSpecies].
    WealdModels {
        /// For a grown female.
        female: GString,
        /// For a grown male.
        male: GString,
        /// For the young of both sexes.
        young: GString,
    }
}

impl WealdSpecies {
    pub fn of(name: &str, species: &Species) -> Self {
        let look = &species.look;
        let models = WealdModels::default().female(&look.female).male(&look.male).young(&look.young);
        let prey = species.hunting.iter().flat_map(|hunting| hunting.prey.iter().chain(&hunting.young_prey));
        let prey: PackedStringArray = prey.map(GString::from).collect();
        Self::default()
            .name(name)
            .hunts(!prey.is_empty())
            .grazes(species.grazing.is_some())
            .browses(species.grazing.as_ref().is_some_and(|grazing| !grazing.grass))
            .prey(prey)
            .packs(species.pack.is_some())
            .models(models.into_object())
    }
}

record! {
    /// The ground that one pack holds, from [method WealdWorld.read_territories].
    WealdTerritory {
        /// The pack's id.
        pack: i64,
        /// The name of its species.
        species: GString,
        /// The middle of its ground, in tiles.
        centre: Vector2,
        /// How far its ground reaches, in tiles.
        radius: f64,
        /// How many animals it has.
        members: i64,
    }
}

impl WealdTerritory {
    pub fn of(world: &dyn Scene, territory: TerritoryView) -> Self {
        Self::default()
            .pack(territory.pack)
            .species(species_name(world, territory.species))
            .centre(vector(territory.centre))
            .radius(territory.radius)
            .members(territory.members)
    }
}

record! {
    /// The flow of energy over the last three months or so, from [method WealdWorld.read_food_web].
    WealdFoodWeb {
        /// The sun, the plants and the species.
        members: Array<Gd<WealdFoodMember>>,
        /// Every way in which one member can feed another.
        links: Array<Gd<WealdFoodLink>>,
        /// The exact time over which the flows are means.
        months: f64,
    }
}

record! {
    /// Something in a [WealdFoodWeb] that energy passes through.
    WealdFoodMember {
        /// `sun`, `grass`, `trees`, or the name of a species.
        name: GString,
        /// An index into [method WealdWorld.read_species], or −1 if it is no species.
        species: i64,
        /// From 0 for the sun to at most 4.
        level: i64,
    }
}

record! {
    /// The energy that passes between two members of a [WealdFoodWeb].
    WealdFoodLink {
        /// The member that is eaten, as an index into [member WealdFoodWeb.members].
        from: i64,
        /// The member that eats, as such an index.
        to: i64,
        /// In energy a month.
        flow: f64,
    }
}

impl WealdFoodWeb {
    pub fn of(world: &dyn Scene, web: &FoodWeb) -> Self {
        let members = web.members.iter().map(|&(member, level)| {
            let (name, species) = match member {
                Member::Sun => ("sun", -1),
                Member::Grass => ("grass", -1),
                Member::Trees => ("trees", -1),
                Member::Species(id) => (species_name(world, id), i64::from(id)),
            };
            WealdFoodMember::default().name(name).species(species).level(level)
        });
        let index = |wanted| web.members.iter().take_while(|(member, _)| *member != wanted).count() as i64;
        let links = (web.links.iter())
            .map(|link| WealdFoodLink::default().from(index(link.from)).to(index(link.to)).flow(link.flow));
        Self::default().members(objects(members)).links(objects(links)).months(web.months)
    }
}
