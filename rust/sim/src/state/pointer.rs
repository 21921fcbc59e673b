//! The ways in which an animal can want to go, and how fast.

use crate::network::POINTERS;
use crate::settings::Speed;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Which way an animal wants to go. A brain scores these in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Pointer {
    /// A plant, prey, or its place at a carcass; failing those, where it remembers food.
    Food,
    /// A shore in range, or else where it last drank.
    Water,
    Mate,
    /// Its mother, its pack's leader or the middle of its herd.
    Group,
    Home,
    Rival,
    /// Away from the threat, or 45° to one side of that.
    Away,
    AwayLeft,
    AwayRight,
    /// On its present course, or that turned by 45°, 90° or 180°.
    Ahead,
    HalfLeft,
    HalfRight,
    Left,
    Right,
    Back,
    /// Along the obstacle that its whiskers touch, as if it had faced that and turned left or right.
    WallLeft,
    WallRight,
}

impl Pointer {
    pub const ALL: [Self; POINTERS] = {
        use Pointer::*;
        [
            Food, Water, Mate, Group, Home, Rival, Away, AwayLeft, AwayRight, Ahead, HalfLeft, HalfRight,
            Left, Right, Back, WallLeft, WallRight,
        ]
    };

    pub fn name(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Water => "water",
            Self::Mate => "mate",
            Self::Group => "group",
            Self::Home => "home",
            Self::Rival => "rival",
            Self::Away => "away",
            Self::AwayLeft => "away_left",
            Self::AwayRight => "away_right",
            Self::Ahead => "ahead",
            Self::HalfLeft => "half_left",
            Self::HalfRight => "half_right",
            Self::Left => "left",
            Self::Right => "right",
            Self::Back => "back",
            Self::WallLeft => "wall_left",
            Self::WallRight => "wall_right",
        }
    }

    /// Whether it points at a thing, and is more than a direction.
    pub fn has_an_end(self) -> bool {
        matches!(self, Self::Food | Self::Water | Self::Mate | Self::Group | Self::Home | Self::Rival)
    }

    pub fn follows_a_wall(self) -> bool {
        matches!(self, Self::WallLeft | Self::WallRight)
    }
}

/// A species' settings give each pace its speed. The faster ones also turn faster.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray,
)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Pace {
    Still,
    Stroll,
    Walk,
    Trot,
    Run,
    Sprint,
}

impl Pace {
    /// Slowest first.
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// In tiles a second, for a fit adult of normal build.
    pub(crate) fn speed(self, speeds: &Speed) -> f32 {
        match self {
            Self::Still => 0.0,
            Self::Stroll => speeds.stroll,
            Self::Walk => speeds.walk,
            Self::Trot => speeds.trot,
            Self::Run => speeds.run,
            Self::Sprint => speeds.sprint,
        }
    }
}
