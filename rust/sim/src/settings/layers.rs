//! The `map.layers` setting. It holds a whole land as text, so that a land goes wherever settings go.

use super::schema::{Setting, Shape};
use super::{Landscape, Settings};
use crate::tiles::Land;
use base64::prelude::{BASE64_STANDARD, Engine};

/// Empty, or a [`Land`] in Base64.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub struct LayersText(String);

impl Setting for LayersText {
    const SHAPE: Shape = Shape::Layers;
}

impl LayersText {
    /// `None` if it is empty, or if it is no land, which checked settings never hold.
    pub fn land(&self) -> Option<Land> {
        decode(&self.0)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn extent(&self) -> Option<(u32, u32)> {
        Land::packed_extent(&BASE64_STANDARD.decode(self.0.get(..Land::HEADER_BYTES / 3 * 4)?).ok()?)
    }

    pub(super) fn is_sound(text: &str) -> bool {
        text.is_empty() || decode(text).is_some()
    }
}

fn decode(text: &str) -> Option<Land> {
    Land::unpack(&BASE64_STANDARD.decode(text).ok()?)
}

impl Settings {
    /// Makes this the world's land, in place of any that a generator would make. The map takes its size and gains edges.
    pub fn set_land(&mut self, land: &Land) {
        self.map.layers = LayersText(BASE64_STANDARD.encode(land.pack()));
        (self.map.size, self.map.torus, self.land) = (land.columns.max(land.rows), false, None);
    }

    /// The columns and rows of its map.
    pub(crate) fn extent(&self) -> (u32, u32) {
        let generated = || self.land.as_ref().map(|land| land.extent(self.map.size));
        self.map.layers.extent().or_else(generated).unwrap_or((self.map.size, self.map.size))
    }

    pub(super) fn check_layers(&self) -> Result<(), String> {
        let (size, (columns, rows)) = (self.map.size, self.extent());
        let key = match (self.map.layers.is_empty(), &self.land) {
            (true, None) => return Ok(()),
            (true, Some(_)) => "land",
            (false, None) => "map.layers",
            (false, Some(_)) => {
                return Err("`map.layers` holds this world's land, so `land` cannot generate one; set `land` to false".to_owned());
            }
        };
        if self.tiers.is_some() {
            Err(format!(
                "a world cannot have both `tiers` and `{key}`, because far records know nothing of hills or rivers"
            ))
        } else if size > Land::LARGEST {
            Err(format!("a world with `{key}` has a `map.size` of at most {}, not {size}", Land::LARGEST))
        } else if size != columns.max(rows) {
            Err(format!(
                "`map.layers` holds a land of {columns} by {rows} tiles, so `map.size` cannot be {size}; \
                 import the land again at that size"
            ))
        } else if self.map.torus && columns != rows {
            Err(format!(
                "`map.torus` needs a square map, and `{key}` makes this one {columns} by {rows} tiles"
            ))
        } else {
            Ok(())
        }
    }
}

impl Landscape {
    pub(crate) fn extent(&self, size: u32) -> (u32, u32) {
        const NARROWEST: u32 = 8;
        let side = |share: f32| ((size as f32 * share.min(1.0) + 0.5) as u32).max(NARROWEST).min(size);
        (side(self.proportions), side(1.0 / self.proportions))
    }
}
