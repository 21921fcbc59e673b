//! A world with tiers of detail.

use super::{WealdTraits, record};
use crate::convert::{int, vector};
use godot::prelude::*;
use weald_session::Scene;
use weald_session::wilds::StandIn;
use weald_sim::World;

record! {
    /// How a world's animals are shared among its tiers, from [method WealdWorld.read_tiers].
    WealdTiers {
        /// How many live in full.
        active: i64,
        /// How many are individuals that hold their places.
        distant: i64,
        /// How many are only counted, in far records.
        far: i64,
        /// The centre of the circle that lives in full, in tiles.
        wanderer: Vector2,
        /// The radius of that circle, in tiles.
        radius: f64,
        /// The most lines that [method WealdWorld.shepherd] can mark.
        most_lines: i64,
        /// The most members that one line can have.
        most_members: i64,
    }
}

impl WealdTiers {
    pub fn of(world: &World) -> Option<Self> {
        let (counts, rules, wanderer) = (world.tiers()?, world.settings().tiers.as_ref()?, world.wanderer()?);
        let tiers =
            Self::default().active(int(counts.active)).distant(int(counts.distant)).far(int(counts.far));
        Some(
            tiers
                .wanderer(vector(wanderer))
                .radius(rules.active)
                .most_lines(rules.lines)
                .most_members(rules.line_members),
        )
    }
}

record! {
    /// A shepherded line, from [method WealdWorld.read_shepherded].
    WealdLine {
        /// The animal that was marked, which may be dead.
        founder: i64,
        /// Its living members.
        members: PackedInt64Array,
    }
}

record! {
    /// All that a world holds of one species on one far patch. See [member WealdAnimal.record].
    WealdFarRecord {
        /// The patch's tiles.
        patch: Rect2i,
        /// How many animals there are.
        count: i64,
        /// How many of them are young.
        young: i64,
        /// 1 when they are full, and 0 when they are starved.
        hunger: f64,
        /// Their mean traits.
        traits: Option<Gd<WealdTraits>>,
        /// How widely each trait varies among them.
        spread: Option<Gd<WealdTraits>>,
    }
}

impl WealdFarRecord {
    pub fn behind(world: &dyn Scene, who: StandIn) -> Option<Self> {
        let (record, side) = (who.record(world)?, Vector2i::splat(World::PATCH as i32));
        let far = Self::default()
            .patch(Rect2i::new(Vector2i::new(who.column as i32, who.row as i32) * side, side))
            .count(record.count)
            .young(record.young)
            .hunger(record.hunger)
            .traits(WealdTraits::of(record.mean_traits))
            .spread(WealdTraits::of(record.spread));
        Some(far)
    }
}
