//! Small values, between the simulation's types and Godot's.

use godot::prelude::*;
use weald_session::history::BranchId;
use weald_session::{Refusal, Scene};
use weald_sim::{Id, SpeciesId, Vec2};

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

/// No branch has the largest id, so it stands for numbers that are no id at all.
pub fn branch(value: i64) -> BranchId {
    BranchId(u32::try_from(value).unwrap_or(u32::MAX))
}

/// What a method that can fail returns: `""`, or what is wrong.
pub fn problem<T>(outcome: Result<T, impl ToString>) -> GString {
    outcome.err().map(|error| GString::from(&error.to_string())).unwrap_or_default()
}

pub fn tick(value: i64) -> Result<u64, Refusal> {
    u64::try_from(value).map_err(|_| Refusal::new(format!("there is no tick {value}")))
}

pub fn release_count(value: i64) -> Result<u32, Refusal> {
    u32::try_from(value).map_err(|_| Refusal::new(format!("{value} animals cannot be released")))
}

pub fn strings(texts: &PackedStringArray) -> Vec<String> {
    texts.as_slice().iter().map(GString::to_string).collect()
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
