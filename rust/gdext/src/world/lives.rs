//! What has happened to individuals.

use super::WealdWorld;
use crate::convert;
use crate::records::{Record, WealdEvent, WealdLife, WealdOverture, objects};
use godot::prelude::*;
use weald_session::Overture;

#[godot_api(secondary)]
impl WealdWorld {
    /// The life of an animal, living or dead, up to [method get_shown_time], or null if nothing is known of it.
    #[func]
    fn read_life(&self, id: i64) -> Option<Gd<WealdLife>> {
        Some(WealdLife::of(self.session.scene()?, &self.session.life(convert::id(id))?).into_object())
    }

    /// The events that led up to [method get_shown_time], earliest first: the last `each` of every kind and species. It leaves out meals and the beginnings of hunts. After a save is loaded, it has only the births of the living and the deaths of those that still lie on the ground.
    #[func]
    fn read_latest_events(&self, each: i64) -> Array<Gd<WealdEvent>> {
        let Some(world) = self.session.scene() else { return Array::new() };
        let latest = self.session.latest_happenings(usize::try_from(each).unwrap_or(0));
        objects(latest.iter().map(|happening| WealdEvent::remembered(world, happening)))
    }

    /// Names the animals whose lives the history should keep when it forgets old events. It lasts until another world is started or loaded.
    #[func]
    fn cherish(&mut self, ids: PackedInt64Array) {
        self.session.cherish(&ids.as_slice().iter().map(|&id| convert::id(id)).collect::<Vec<_>>());
    }

    /// Runs a copy of the world up to ten minutes ahead, to find a moment by which it has settled and a hunt is about to begin in plain view. It can take a second or two. It is null unless the world runs here.
    #[func]
    fn find_overture(&self) -> Option<Gd<WealdOverture>> {
        Some(WealdOverture::of(Overture::find(self.session.world()?)).into_object())
    }
}
