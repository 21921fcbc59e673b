//! Telling the session of the presences and zones in the tree.

use super::WealdWorld;
use crate::game::guests;
use godot::prelude::*;

impl WealdWorld {
    /// Call it before the world plays. What is wrong with a node is reported once, and not in every frame.
    pub(super) fn receive_guests(&mut self) {
        let Some(tree) = self.base().get_tree_or_null().filter(|_| self.session.world().is_some()) else {
            return;
        };
        let (mut welcome, mut refused) = (Vec::new(), Vec::new());
        for (key, described) in guests::gather(self, &tree) {
            match described {
                Ok(presence) => welcome.push((key, presence)),
                Err(refusal) => refused.push((key, refusal)),
            }
        }
        refused.extend(self.session.set_presences(welcome));
        for (key, refusal) in &refused {
            if let Some(node) = guests::node_of(*key).filter(|_| !self.refused_guests.contains(key)) {
                godot_warn!("Animals cannot sense {}: {refusal}", node.get_path());
            }
        }
        self.refused_guests = refused.into_iter().map(|(key, _)| key).collect();
    }
}
