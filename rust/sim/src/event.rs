//! What happened in a tick, and the words for what animals do.

use crate::{Id, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An enum whose variants have stable names for files and scripts.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name {
            $($(#[$variant_doc])* #[serde(rename = $text)] $variant,)*
        }

        impl $name {
            pub const ALL: [Self; [$($text),*].len()] = [$(Self::$variant),*];

            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }
        }
    };
}

named! {
    Sex {
        Female = "female",
        Male = "male",
    }
}

named! {
    /// What an animal died of.
    Cause {
        Predation = "predation",
        Starvation = "starvation",
        Thirst = "thirst",
        OldAge = "old_age",
        /// A wound from a lunge.
        Injury = "injury",
        Fight = "fight",
        /// Taken away by a command.
        Removed = "removed",
    }
}

named! {
    /// What an animal can be seen doing.
    Activity {
        /// Standing.
        Idle = "idle",
        /// Lying down.
        Rest = "rest",
        Wander = "wander",
        /// Going somewhere; its [`Motive`] says where.
        Travel = "travel",
        /// Biting grass or leaves.
        Graze = "graze",
        Drink = "drink",
        Flee = "flee",
        /// Closing on prey before the chase.
        Stalk = "stalk",
        Chase = "chase",
        Lunge = "lunge",
        /// Eating in the ring at a carcass.
        Feed = "feed",
        /// Waiting for a place in that ring.
        Wait = "wait",
        Mate = "mate",
        Fight = "fight",
        /// Lying asleep, in a species that needs to.
        Sleep = "sleep",
        /// Holding its place, beyond the part of a tiered world that lives in full.
        Distant = "distant",
    }
}

named! {
    /// Why an animal does it.
    Motive {
        /// It needs nothing.
        Content = "content",
        Fear = "fear",
        Hunger = "hunger",
        Thirst = "thirst",
        Courtship = "courtship",
        /// Rejoining its herd or its pack's leader.
        Company = "company",
        Mother = "mother",
        /// Returning to its territory.
        Home = "home",
        /// Looking for ground that no pack holds.
        NewGround = "new_ground",
        Rival = "rival",
        /// Recovering from a chase, a wound or getting nowhere.
        Tired = "tired",
        /// It is its species' time to sleep.
        Sleep = "sleep",
    }
}

named! {
    HuntOutcome {
        Kill = "kill",
        /// The prey survived every lunge.
        Escaped = "escaped",
        /// The hunters stopped gaining, or lost their prey.
        Abandoned = "abandoned",
    }
}

/// Something that happened to the animal `id` at `position`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub tick: u64,
    pub id: Id,
    pub species: SpeciesId,
    pub position: Vec2,
    pub kind: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
    Birth {
        mother: Id,
    },
    /// `vulnerable` animals were young, old or weak.
    Death {
        cause: Cause,
        killer: Option<Id>,
        age_months: f32,
        vulnerable: bool,
    },
    /// It began to chase prey that nobody was chasing.
    HuntBegan {
        prey: Id,
    },
    /// The event names the hunter that began the chase, and the prey's last position.
    HuntEnded {
        prey: Id,
        outcome: HuntOutcome,
        lunges: u32,
    },
    /// A lunge wounded it.
    Injured,
    /// It reached a carcass to eat.
    FeedBegan {
        carcass: Id,
    },
    /// A feed is complete if the animal ate until it was full or the meat was gone.
    FeedEnded {
        carcass: Id,
        complete: bool,
    },
    /// It won a fight.
    Fight {
        loser: Id,
        fatal: bool,
    },
    /// It left its pack to look for a mate.
    Dispersed {
        pack: Id,
    },
    /// The pack that it leads claimed a territory.
    PackFormed {
        pack: Id,
    },
    /// It leads the younger half of `pack` away as `new_pack`.
    PackSplit {
        pack: Id,
        new_pack: Id,
    },
    /// It was the last of a pack that held a territory.
    PackVanished {
        pack: Id,
    },
    /// It was the last of its species. If that was in a far record, the id is 0.
    Extinction,
    /// A command put it into the world.
    Released,
}

impl EventKind {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Birth { .. } => "birth",
            Self::Death { .. } => "death",
            Self::HuntBegan { .. } => "hunt_began",
            Self::HuntEnded { .. } => "hunt_ended",
            Self::Injured => "injured",
            Self::FeedBegan { .. } => "feed_began",
            Self::FeedEnded { .. } => "feed_ended",
            Self::Fight { .. } => "fight",
            Self::Dispersed { .. } => "dispersed",
            Self::PackFormed { .. } => "pack_formed",
            Self::PackSplit { .. } => "pack_split",
            Self::PackVanished { .. } => "pack_vanished",
            Self::Extinction => "extinction",
            Self::Released => "released",
        }
    }
}
