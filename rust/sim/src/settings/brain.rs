//! The `brain` setting. It holds a whole brain as text, so that a brain goes wherever settings go.

use super::schema::{Setting, Shape};
use crate::network::Brain;
use base64::prelude::{BASE64_STANDARD, Engine};

const BUILT_IN: &str = "built-in";

/// `built-in`, or a brain file in Base64. It prints as [`Settings::set`](super::Settings::set) takes it.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct BrainText(String);

impl Setting for BrainText {
    const SHAPE: Shape = Shape::Brain;
}

impl BrainText {
    /// `None` if it is no brain, which checked settings never hold.
    pub fn brain(&self) -> Option<Brain> {
        if self.0 == BUILT_IN { Some(Brain::built_in()) } else { decode(&self.0) }
    }

    pub(super) fn is_sound(text: &str) -> bool {
        text == BUILT_IN || decode(text).is_some()
    }

    pub(super) fn wanted() -> String {
        format!("\"{BUILT_IN}\" or a sound brain file in Base64 (--brain FILE writes it)")
    }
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
