//! What happened in a tick, and the words for what animals do.

use super::{Id, SpeciesId};
use glam::Vec2;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// Declares enums whose variants can be listed, and have names in snake case for files and scripts.
macro_rules! vocabulary {
    ($($(#[$doc:meta])* pub enum $name:ident $variants:tt)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case")]
        pub enum $name $variants

        impl $name {
            pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();

            pub fn name(self) -> &'static str {
                self.into()
            }
        }
    )*};
}

vocabulary! {
    pub enum Sex {
        Female,
        Male,
    }

    /// What an animal died of.
    pub enum Cause {
        Predation,
        Starvation,
        Thirst,
        OldAge,
        /// A wound from a lunge.
        Injury,
        Fight,
        /// Taken away by a command.
        Removed,
    }

    /// What an animal can be seen doing.
    pub enum Activity {
        /// Standing.
        Idle,
        /// Lying down.
        Rest,
        Wander,
        /// Going somewhere; its [`Motive`] says where.
        Travel,
        /// Biting grass or leaves.
        Graze,
        Drink,
        Flee,
        /// Closing on prey before the chase.
        Stalk,
        Chase,
        Lunge,
        /// Eating in the ring at a carcass.
        Feed,
        /// Waiting for a place in that ring.
        Wait,
        Mate,
        Fight,
        /// Lying asleep, in a species that needs to.
        Sleep,
        /// Holding its place, beyond the part of a tiered world that lives in full.
        Distant,
    }

    /// Why an animal does it.
    pub enum Motive {
        /// It needs nothing.
        Content,
        Fear,
        Hunger,
        Thirst,
        Courtship,
        /// Rejoining its herd or its pack's leader.
        Company,
        Mother,
        /// Returning to its territory.
        Home,
        /// Looking for ground that no pack holds.
        NewGround,
        Rival,
        /// Recovering from a chase, a wound or getting nowhere.
        Tired,
        /// It is its species' time to sleep.
        Sleep,
    }

    pub enum HuntOutcome {
        Kill,
        /// The prey survived every lunge.
        Escaped,
        /// The hunters stopped gaining, or lost their prey.
        Abandoned,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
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
        self.into()
    }
}
