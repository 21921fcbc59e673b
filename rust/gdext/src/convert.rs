//! The simulation's plain data as Godot's. The keys are documented on the methods that return them.

use godot::prelude::*;
use weald_playback::Scene;
use weald_playback::food_web::{FoodWeb, Member};
use weald_sim::brain::Thought;
use weald_sim::{
    AnimalDetails, AnimalView, CarcassView, Cause, Census, Event, EventKind, Id, SpeciesId, Traits, Vec2,
};

pub fn vector(value: Vec2) -> Vector2 {
    Vector2::new(value.x, value.y)
}

pub fn vec2(value: Vector2) -> Vec2 {
    Vec2::new(value.x, value.y)
}

/// Godot's integers are signed.
pub fn int(value: u64) -> i64 {
    i64::try_from(value).unwrap_or(i64::MAX)
}

/// No animal has the id 0, so it stands for nobody, and for numbers that are no id at all.
pub fn id(value: i64) -> Id {
    Id::try_from(value).unwrap_or(0)
}

/// What a method that can fail returns: `""`, or what is wrong.
pub fn problem<T>(outcome: Result<T, impl ToString>) -> GString {
    outcome.err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
}

/// Texts of the form `KEY=VALUE`, as pairs.
pub fn assignments(texts: &PackedStringArray) -> Result<Vec<(String, String)>, String> {
    let split = |text: String| match text.split_once('=') {
        Some((key, value)) => Ok((key.trim().to_owned(), value.trim().to_owned())),
        None => Err(format!("`{text}` is not of the form KEY=VALUE")),
    };
    texts.as_slice().iter().map(ToString::to_string).map(split).collect()
}

pub fn ids(ids: &[Id]) -> PackedInt64Array {
    ids.iter().map(|&id| i64::from(id)).collect()
}

/// In order of [`SpeciesId`].
pub fn species_names(world: &dyn Scene) -> impl Iterator<Item = &str> {
    world.settings().species.keys().map(String::as_str)
}

pub fn species_name(world: &dyn Scene, species: SpeciesId) -> &str {
    species_names(world).nth(species.into()).unwrap_or_default()
}

pub fn traits(traits: Traits) -> VarDictionary {
    vdict! { "size" => traits.size, "speed" => traits.speed, "wariness" => traits.wariness }
}

pub fn animal(world: &dyn Scene, view: &AnimalView) -> VarDictionary {
    vdict! {
        "id" => view.id,
        "species" => species_name(world, view.species),
        "alive" => true,
        "sex" => view.sex.name(),
        "position" => vector(view.position),
        "heading" => vector(view.heading),
        "activity" => view.activity.name(),
        "hunger" => view.hunger,
        "growth" => view.growth,
        "traits" => &traits(view.traits),
        "group" => view.group.unwrap_or(0),
    }
}

pub fn details(details: &AnimalDetails) -> VarDictionary {
    vdict! {
        "age_months" => details.age_months,
        "motive" => details.motive.name(),
        "thirsty" => details.thirsty,
        "weariness" => details.weariness,
        "injured" => details.injured,
        "pregnant" => details.pregnant,
        "old" => details.old,
        "leads_pack" => details.leads_pack,
        "target" => details.target.unwrap_or(0),
        "mother" => details.mother.unwrap_or(0),
        "father" => details.father.unwrap_or(0),
        "young" => &ids(&details.young),
        "group_members" => &ids(&details.group_members),
    }
}

pub fn thought(thought: &Thought) -> VarDictionary {
    let ray = |&(offset, blocked): &(Vec2, bool)| vdict! { "offset" => vector(offset), "blocked" => blocked };
    let mut pointers = VarDictionary::new();
    thought.pointers.iter().for_each(|&(name, chance)| pointers.set(name, chance));
    vdict! {
        "rays" => &thought.rays.iter().map(ray).collect::<Array<VarDictionary>>(),
        "pointers" => &pointers,
        "registers" => &PackedFloat32Array::from(&thought.registers[..]),
    }
}

pub fn carcass(world: &dyn Scene, carcass: &CarcassView) -> VarDictionary {
    vdict! {
        "id" => carcass.id,
        "species" => species_name(world, carcass.species),
        "position" => vector(carcass.position),
        "heading" => vector(carcass.heading),
        "sex" => carcass.sex.name(),
        "growth" => carcass.growth,
        "cause" => carcass.cause.name(),
        "tick" => int(carcass.died),
        "meat" => carcass.meat,
    }
}

pub fn event(world: &dyn Scene, event: &Event) -> VarDictionary {
    let mut fields = match event.kind {
        EventKind::Birth { mother } => vdict! { "mother" => mother },
        EventKind::Death { cause, killer, age_months, vulnerable } => vdict! {
            "cause" => cause.name(),
            "killer" => killer.unwrap_or(0),
            "age_months" => age_months,
            "vulnerable" => vulnerable,
        },
        EventKind::HuntBegan { prey } => vdict! { "prey" => prey },
        EventKind::HuntEnded { prey, outcome, lunges } => {
            vdict! { "prey" => prey, "outcome" => outcome.name(), "lunges" => lunges }
        }
        EventKind::FeedBegan { carcass } => vdict! { "carcass" => carcass },
        EventKind::FeedEnded { carcass, complete } => vdict! { "carcass" => carcass, "complete" => complete },
        EventKind::Fight { loser, fatal } => vdict! { "loser" => loser, "fatal" => fatal },
        EventKind::Dispersed { pack } | EventKind::PackFormed { pack } | EventKind::PackVanished { pack } => {
            vdict! { "pack" => pack }
        }
        EventKind::PackSplit { pack, new_pack } => vdict! { "pack" => pack, "new_pack" => new_pack },
        EventKind::Injured | EventKind::Released | EventKind::Extinction => VarDictionary::new(),
    };
    fields.set("kind", event.kind.name());
    fields.set("tick", int(event.tick));
    fields.set("id", event.id);
    fields.set("species", species_name(world, event.species));
    fields.set("position", vector(event.position));
    fields
}

pub fn census(world: &dyn Scene, census: &Census) -> VarDictionary {
    let mut by_name = VarDictionary::new();
    for (name, species) in species_names(world).zip(&census.species) {
        let mut deaths = VarDictionary::new();
        for (cause, count) in Cause::ALL.into_iter().zip(species.tally.deaths) {
            deaths.set(cause.name(), int(count));
        }
        let row = vdict! {
            "count" => species.count,
            "mature_females" => species.mature_females,
            "mature_males" => species.mature_males,
            "mean_hunger" => species.mean_hunger,
            "mean_age_months" => species.mean_age_months,
            "mean_traits" => &traits(species.mean_traits),
            "packs" => species.packs,
            "births" => int(species.tally.births),
            "released" => int(species.tally.released),
            "deaths" => &deaths,
            "hunts" => int(species.tally.hunts),
            "kills" => int(species.tally.kills),
        };
        by_name.set(name, &row);
    }
    vdict! { "tick" => int(census.tick), "grass" => census.grass, "weather" => census.weather, "species" => &by_name }
}

pub fn food_web(scene: &dyn Scene, web: &FoodWeb) -> VarDictionary {
    let members = web.members.iter().map(|&(member, level)| {
        let (name, species) = match member {
            Member::Sun => ("sun", -1),
            Member::Grass => ("grass", -1),
            Member::Trees => ("trees", -1),
            Member::Species(id) => {
                (scene.settings().species.keys().nth(id.into()).map_or("", String::as_str), i64::from(id))
            }
        };
        vdict! { "name" => name, "species" => species, "level" => level }
    });
    let index = |wanted| web.members.iter().take_while(|(member, _)| *member != wanted).count() as i64;
    let links = (web.links.iter())
        .map(|link| vdict! { "from" => index(link.from), "to" => index(link.to), "flow" => link.flow });
    vdict! {
        "members" => &members.collect::<Array<VarDictionary>>(),
        "links" => &links.collect::<Array<VarDictionary>>(),
        "months" => web.months,
    }
}
