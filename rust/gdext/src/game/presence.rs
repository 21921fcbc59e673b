//! The player, as animals know it.

use super::guests::{self, GROUP, species_among};
use crate::reprieve::{Reprieve, put_off_freeing};
use crate::world::WealdWorld;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::collections::BTreeMap;
use weald_session::{Refusal, Session};
use weald_sim::settings::Species;
use weald_sim::{Presence, Response, Vec2};

/// Makes animals sense its parent, such as the player.
///
/// Add it to a [Node2D] or a [Node3D]. Animals sense that node for as long as it is in the tree and on the map, at the place that [member WealdWorld.tile_transform] gives it. Its moves are logged up to five times a second, so saves and replays stay exact.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct WealdPresence {
    /// The world that senses it. With none, every world in the tree does.
    #[export]
    #[var(get)]
    pub(super) world: Option<Gd<WealdWorld>>,
    /// Whether animals run from it.
    #[export]
    #[init(val = true)]
    is_threat: bool,
    /// The species that run from it. With none, those that run from any hunter do.
    #[export]
    threat_to: PackedStringArray,
    /// Whether hungry hunters stalk and bite it, when they have no nearer food. A species that runs from it never does.
    #[export]
    is_prey: bool,
    /// The species that hunt it. With none, all that hunt do.
    #[export]
    prey_of: PackedStringArray,
    /// It is seen from this multiple of the distance at which an animal would be, unless rock or a ridge hides it.
    #[export(range = (0.0, 16.0, 0.05))]
    #[init(val = 1.0)]
    visibility: f32,
    /// It is heard from this many tiles away, even through rock.
    #[export(range = (0.0, 64.0, 0.1))]
    noise: f32,

    reprieve: Reprieve,
    base: Base<Node>,
}

#[godot_api]
impl INode for WealdPresence {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        } else if self.reprieve.is_needed(what) {
            put_off_freeing(&mut self.base_mut());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        guests::warnings(&self.base())
    }
}

#[godot_api]
impl WealdPresence {
    /// The animal `id` has bitten it. What that costs is for the game to say.
    #[signal]
    fn bitten(id: i64, species: GString);

    #[func]
    fn get_world(&self) -> Option<Gd<WealdWorld>> {
        // The binding panics if it hands out a node that has been freed.
        self.world.as_ref().filter(|world| world.is_instance_valid()).cloned()
    }
}

impl WealdPresence {
    pub(super) fn describe(&self, session: &Session, at: Vec2) -> Result<Presence, Refusal> {
        let hunts: fn(&Species) -> bool =
            |species| species.hunting.as_ref().is_some_and(|it| !it.prey.is_empty());
        let flees: fn(&Species) -> bool = |species| species.fleeing.is_some();
        let mut responses = BTreeMap::new();
        for (is_so, names, usual, response) in [
            (self.is_prey, &self.prey_of, hunts, Response::Hunt),
            (self.is_threat, &self.threat_to, flees, Response::Flee),
        ] {
            if is_so {
                responses.extend(species_among(session, names, usual)?.into_iter().map(|id| (id, response)));
            }
        }
        let mut presence = Presence::new(0, at);
        (presence.visibility, presence.noise) = (self.visibility, self.noise);
        presence.responses = responses.into_iter().collect();
        Ok(presence)
    }

    pub(super) fn announce_bite(this: &mut Gd<Self>, hunter: u32, species: &GString) {
        if this.bind().reprieve.is_freed() {
            return;
        }
        this.bind_mut().reprieve.signals += 1;
        this.upcast_mut::<Object>().emit_signal("bitten", vslice![hunter, species.clone()]);
        this.bind_mut().reprieve.signals -= 1;
    }
}
