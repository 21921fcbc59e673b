//! Tiers of detail, and shepherding.

use super::WealdWorld;
use crate::convert::{self, int, problem, vector};
use godot::prelude::*;
use weald_playback::Scene;
use weald_playback::wilds::StandIn;
use weald_sim::{Activity, AnimalView, Command, Id, World};

#[godot_api(secondary)]
impl WealdWorld {
    /// Tiles along the side of a patch, which has one far record for each species.
    #[constant]
    const PATCH_TILES: i64 = World::PATCH as i64;

    /// Whether the world has tiers, here or on a server.
    #[func]
    fn has_tiers(&self) -> bool {
        self.scene().is_some_and(|world| world.settings().tiers.is_some())
    }

    /// Empty unless the world has tiers and runs here. It has the numbers of `active`, `distant` and `far` animals; `wanderer` and `radius`, the circle that lives in full; and the limits of [method shepherd], `most_lines` and `most_members`.
    #[func]
    fn get_tiers(&self) -> VarDictionary {
        let describe = |world: &World| {
            let (counts, rules) = (world.tiers()?, world.settings().tiers.as_ref()?);
            Some(vdict! {
                "active" => int(counts.active),
                "distant" => int(counts.distant),
                "far" => int(counts.far),
                "wanderer" => vector(world.wanderer()?),
                "radius" => rules.active,
                "most_lines" => rules.lines,
                "most_members" => rules.line_members,
            })
        };
        self.sim().and_then(describe).unwrap_or_default()
    }

    /// The shepherded lines. Each has `founder`, the animal that was marked, which may be dead, and its living `members`.
    #[func]
    fn get_shepherded(&self) -> Array<VarDictionary> {
        let lines = self.sim().into_iter().flat_map(World::shepherded);
        lines
            .map(|(founder, living)| vdict! { "founder" => founder, "members" => &convert::ids(&living) })
            .collect()
    }

    /// In a world with tiers, marks an animal and its descendants as a line that lives in full wherever it goes. A command, like [method scare].
    #[func]
    fn shepherd(&mut self, id: i64, #[opt(default = 0)] tick: i64) -> GString {
        problem(match convert::id(id) {
            0 => Err(format!("no living animal has the id {id}")),
            StandIn::FIRST_ID.. => Err("a stand-in is only an estimate, and has no family".to_owned()),
            id if tick == 0 && self.is_shepherded(id) => Err("that animal is already shepherded".to_owned()),
            id => self.command(Command::Shepherd { id }, tick),
        })
    }

    /// Ends the shepherded line that an animal began or belongs to. A command, like [method scare].
    #[func]
    fn let_go(&mut self, id: i64, #[opt(default = 0)] tick: i64) -> GString {
        problem(match convert::id(id) {
            member if tick != 0 || self.is_shepherded(member) => {
                self.command(Command::LetGo { id: member }, tick)
            }
            _ => Err(format!("no shepherded line has the animal {id}")),
        })
    }
}

impl WealdWorld {
    fn is_shepherded(&self, id: Id) -> bool {
        let mut lines = self.sim().into_iter().flat_map(World::shepherded);
        lines.any(|(founder, living)| founder == id || living.contains(&id))
    }
}

/// What `inspect` adds in a world with tiers.
pub(super) fn tier_of(scene: &dyn Scene, animal: &AnimalView) -> VarDictionary {
    let far = StandIn::from_id(animal.id).and_then(|who| Some((who, who.record(scene)?)));
    match far {
        Some((who, record)) => {
            let side = Vector2i::splat(World::PATCH as i32);
            let record = vdict! {
                "patch" => Rect2i::new(Vector2i::new(who.column as i32, who.row as i32) * side, side),
                "count" => record.count,
                "young" => record.young,
                "hunger" => record.hunger,
                "traits" => &convert::traits(record.mean_traits),
                "spread" => &convert::traits(record.spread),
            };
            vdict! { "tier" => "far", "record" => &record }
        }
        None if animal.activity == Activity::Distant => vdict! { "tier" => "distant" },
        None if scene.settings().tiers.is_some() => vdict! { "tier" => "active" },
        None => VarDictionary::new(),
    }
}
