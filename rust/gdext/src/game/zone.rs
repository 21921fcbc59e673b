//! A campfire, a crop or a village, as animals know it.

use super::guests::{self, GROUP, species_among};
use crate::world::WealdWorld;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use std::collections::BTreeSet;
use weald_session::{Refusal, Session};
use weald_sim::{Presence, Response, Vec2};

/// A circle round its parent that repels animals, as a campfire does, or attracts them, as a crop does.
///
/// Add it to a [Node2D] or a [Node3D]. Like a [WealdPresence], it acts for as long as it is in the tree and its centre is on the map. It can move.
#[derive(GodotClass)]
#[class(init, tool, base = Node)]
pub struct WealdZone {
    /// The world that it acts on. With none, it acts on every world in the tree.
    #[export]
    #[var(get)]
    pub(super) world: Option<Gd<WealdWorld>>,
    /// If true, animals within [member radius] spend their idle time near its middle. If false, they leave it, go round it, and take no notice of the food and the prey inside it.
    #[export]
    attracts: bool,
    /// In tiles.
    #[export(range = (0.0, 256.0, 0.1))]
    #[init(val = 5.0)]
    radius: f32,
    /// The species that it acts on. With none, it acts on all.
    #[export]
    species: PackedStringArray,

    base: Base<Node>,
}

#[godot_api]
impl INode for WealdZone {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.base_mut().add_to_group(GROUP);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        guests::warnings(&self.base())
    }
}

#[godot_api]
impl WealdZone {
    #[func]
    fn get_world(&self) -> Option<Gd<WealdWorld>> {
        // The binding panics if it hands out a node that has been freed.
        self.world.as_ref().filter(|world| world.is_instance_valid()).cloned()
    }
}

impl WealdZone {
    pub(super) fn describe(&self, session: &Session, at: Vec2) -> Result<Presence, Refusal> {
        let species = BTreeSet::from_iter(species_among(session, &self.species, |_| true)?);
        let response = if self.attracts { Response::Approach } else { Response::Avoid };
        let mut zone = Presence::new(0, at);
        (zone.radius, zone.responses) = (self.radius, species.into_iter().map(|id| (id, response)).collect());
        Ok(zone)
    }
}
