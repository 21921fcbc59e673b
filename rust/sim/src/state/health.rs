//! Illness and immunity, and the deaths that the released causes do not name.

use crate::units::Cause;
use crate::units::time::Tick;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Health {
    Susceptible,
    Ill { until: Tick },
    Immune { until: Tick },
}

impl Health {
    #[inline]
    pub fn is_ill(self) -> bool {
        matches!(self, Self::Ill { .. })
    }

    pub fn is_immune(self) -> bool {
        matches!(self, Self::Immune { .. })
    }
}

/// What an animal died of, where that is more than its [`Cause`] can say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Ailment {
    Disease,
    Inbreeding,
}

impl Ailment {
    /// The cause under which such a death is reported and counted.
    pub fn cause(self) -> Cause {
        Cause::Injury
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A species' deaths from each [`Ailment`] since the founding.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(crate) struct Toll {
    pub disease: u64,
    pub inbreeding: u64,
}
