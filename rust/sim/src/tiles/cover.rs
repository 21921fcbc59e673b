//! What lies on a tile.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// The five kinds of ground that the first release knew. [`Cover`] has the full detail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Grass,
    Forest,
    Dirt,
    Water,
    Rock,
}

/// What lies on a tile. Stored land goes by this order, so a new kind goes at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Cover {
    Grass,
    Forest,
    Dirt,
    /// It blocks both the way and the view.
    Rock,
    /// Fresh water that is too deep to wade.
    Water,
    /// Fresh water that any animal can wade, slowly.
    Shallows,
    /// Wet grass, which slows an animal and gives it water.
    Marsh,
    /// Deep water that nobody can drink.
    Sea,
    /// Bare ground that any animal can cross.
    Road,
    /// It blocks the way but not the view.
    Fence,
    /// No part of the world, such as where a map has no data.
    Outside,
}

impl Cover {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The nearest of the five older kinds.
    pub fn ground(self) -> Ground {
        match self {
            Self::Grass | Self::Marsh => Ground::Grass,
            Self::Forest => Ground::Forest,
            Self::Dirt | Self::Road => Ground::Dirt,
            Self::Water | Self::Shallows | Self::Sea => Ground::Water,
            Self::Rock | Self::Fence | Self::Outside => Ground::Rock,
        }
    }

    pub(crate) fn is_walkable(self) -> bool {
        !self.is_deep() && self.ground() != Ground::Rock
    }

    pub(crate) fn is_deep(self) -> bool {
        matches!(self, Self::Water | Self::Sea)
    }

    pub(crate) fn is_wet(self) -> bool {
        self.ground() == Ground::Water
    }

    pub(crate) fn is_drinkable(self) -> bool {
        matches!(self, Self::Water | Self::Shallows | Self::Marsh)
    }

    pub(crate) fn is_green(self) -> bool {
        matches!(self.ground(), Ground::Grass | Ground::Forest)
    }
}

impl From<Ground> for Cover {
    fn from(ground: Ground) -> Self {
        match ground {
            Ground::Grass => Self::Grass,
            Ground::Forest => Self::Forest,
            Ground::Dirt => Self::Dirt,
            Ground::Water => Self::Water,
            Ground::Rock => Self::Rock,
        }
    }
}

/// It takes a name in any letter case.
impl std::str::FromStr for Cover {
    type Err = super::LandError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::ALL.iter().copied().find(|cover| cover.name().eq_ignore_ascii_case(name.trim()));
        known.ok_or_else(|| super::LandError::UnknownCover(name.chars().take(64).collect()))
    }
}
