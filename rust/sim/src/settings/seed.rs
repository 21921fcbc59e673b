//! A seed among the settings is stored as text, because TOML's whole numbers end at 2⁶³.

use super::schema::{Setting, Shape};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

impl Setting for Option<u64> {
    const SHAPE: Shape = Shape::Seed;
    const OPTIONAL: bool = true;
}

pub(super) fn serialize<S: Serializer>(seed: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    seed.map(|seed| seed.to_string()).serialize(serializer)
}

pub(super) fn deserialize<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Option<u64>, D::Error> {
    String::deserialize(deserializer)?.parse().map(Some).map_err(D::Error::custom)
}
