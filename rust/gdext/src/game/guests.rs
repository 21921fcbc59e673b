//! What presences and zones have in common: each stands where its parent does, and its world finds it by a group.

use super::presence::WealdPresence;
use super::zone::WealdZone;
use crate::convert::vec2;
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_session::{Refusal, Session};
use weald_sim::settings::Species;
use weald_sim::{Presence, SpeciesId, Vec2};

pub(super) const GROUP: &str = "_weald_guests";

/// What the nodes of a tree are to a world, by their instance ids, and what is wrong with any that cannot be.
pub fn gather(world: &WealdWorld, tree: &Gd<SceneTree>) -> Vec<(u64, Result<Presence, Refusal>)> {
    let describe = |node: Gd<Node>| {
        let (key, at) = (node.instance_id().to_i64().cast_unsigned(), place_of(&node)?);
        let at: Vec2 = vec2(world.to_tiles(at));
        let is_ours = |named: &Option<Gd<WealdWorld>>| {
            named.as_ref().is_none_or(|named| named.instance_id_unchecked() == world.base().instance_id())
        };
        let described = match node.try_cast::<WealdPresence>() {
            Ok(node) => is_ours(&node.bind().world).then(|| node.bind().describe(&world.session, at)),
            Err(node) => {
                let node = node.try_cast::<WealdZone>().ok()?;
                is_ours(&node.bind().world).then(|| node.bind().describe(&world.session, at))
            }
        };
        Some((key, described?))
    };
    tree.get_nodes_in_group(GROUP).iter_shared().filter_map(describe).collect()
}

/// The node that a key of [`gather`] stands for, if it is still there.
pub fn node_of(key: u64) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(key.cast_signed())?).ok()
}

pub fn tell_of_bite(key: u64, hunter: u32, species: &GString) {
    if let Some(mut presence) = node_of(key).and_then(|node| node.try_cast::<WealdPresence>().ok()) {
        WealdPresence::announce_bite(&mut presence, hunter, species);
    }
}

/// In a 3D game the ground is the plane of x and z.
fn place_of(node: &Gd<Node>) -> Option<Vector2> {
    match node.get_parent()?.try_cast::<Node2D>() {
        Ok(parent) => Some(parent.get_global_position()),
        Err(parent) => {
            let position = parent.try_cast::<Node3D>().ok()?.get_global_position();
            Some(Vector2::new(position.x, position.z))
        }
    }
}

pub(super) fn warnings(node: &Gd<Node>) -> PackedStringArray {
    let is_placed =
        node.get_parent().is_some_and(|parent| parent.is_class("Node2D") || parent.is_class("Node3D"));
    let warning = "Animals sense this node where its parent is, so its parent must be a Node2D or a Node3D.";
    (!is_placed).then(|| GString::from(warning)).into_iter().collect()
}

/// The species that are named, or all those that are `usual` if none is.
pub(super) fn species_among(
    session: &Session,
    names: &PackedStringArray,
    usual: fn(&Species) -> bool,
) -> Result<Vec<SpeciesId>, Refusal> {
    if !names.is_empty() {
        return names.as_slice().iter().map(|name| session.species_named(&name.to_string())).collect();
    }
    let all = session.scene().into_iter().flat_map(|scene| scene.settings().species.values());
    Ok(all.zip(0..=SpeciesId::MAX).filter(|(species, _)| usual(species)).map(|(_, id)| id).collect())
}
