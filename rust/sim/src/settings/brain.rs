//! The `brain` setting. It holds a whole brain as text, so that a brain goes wherever settings go.

use super::schema::{Setting, Shape};
use crate::network::Brain;
use base64::prelude::{BASE64_STANDARD, Engine};

type Maker = fn() -> Brain;

const NAMED: [(&str, Maker); 3] =
    [("built-in", Brain::built_in), ("ungated", || Brain::bred().ungated()), ("bred", Brain::bred)];

/// The name of a brain that comes with Weald, or a brain file in Base64. It prints as [`Settings::set`](super::Settings::set) takes it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct BrainText(String);

impl Setting for BrainText {
    const SHAPE: Shape = Shape::Brain;
}

impl BrainText {
    /// `None` if it is no brain, which checked settings never hold.
    pub fn brain(&self) -> Option<Brain> {
        named(&self.0).map_or_else(|| decode(&self.0), |brain| Some(brain()))
    }

    pub(super) fn is_sound(text: &str) -> bool {
        named(text).is_some() || decode(text).is_some()
    }

    pub(super) fn wanted() -> String {
        let names = NAMED.map(|(name, _)| format!("{name:?}")).join(", ");
        format!("{names} or a sound brain file in Base64 (--brain FILE writes it)")
    }
}

fn named(text: &str) -> Option<Maker> {
    NAMED.into_iter().find(|(name, _)| *name == text).map(|(_, brain)| brain)
}

fn decode(text: &str) -> Option<Brain> {
    Brain::from_bytes(&BASE64_STANDARD.decode(text).ok()?).ok()
}

impl From<&Brain> for BrainText {
    fn from(brain: &Brain) -> Self {
        Self(BASE64_STANDARD.encode(brain.to_bytes()))
    }
}

impl std::fmt::Display for BrainText {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}
