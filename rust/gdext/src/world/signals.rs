//! What the session has to tell, as the node's signals.

use super::WealdWorld;
use crate::convert;
use crate::game::guests;
use crate::records::{Record, WealdEvent};
use godot::prelude::*;
use weald_session::Notice;
use weald_sim::{Event, EventKind};

impl WealdWorld {
    /// Call it after anything that changes the session.
    pub(crate) fn announce(&mut self) {
        // One at a time, because a handler may step the world further or replace it.
        while let Some(event) = self.session.next_event() {
            self.announce_event(&event);
        }
        while let Some((key, bite)) = self.session.next_bite() {
            let species =
                self.session.scene().map_or("", |world| convert::species_name(world, bite.species)).into();
            self.lend(|_| guests::tell_of_bite(key, bite.hunter, &species));
        }
        let generation = self.session.generation();
        for notice in self.session.take_notices() {
            let is_current = generation == self.session.generation();
            match notice {
                Notice::WorldChanged => {
                    if let Some(world) = self.session.scene() {
                        self.seed = GString::from(&world.seed().to_string());
                    }
                    self.emit("world_changed", &[]);
                }
                Notice::SeekFinished { arrived } => self.emit("seek_finished", &[arrived.to_variant()]),
                Notice::PauseTickReached if is_current => self.paused = true,
                Notice::LimitPassed(limit) if is_current => {
                    self.paused = true;
                    self.emit("limit_passed", &[limit.to_string().to_variant()]);
                }
                _ => {}
            }
        }
    }

    fn announce_event(&mut self, event: &Event) {
        let Some(world) = self.session.scene() else { return };
        let species = convert::species_name(world, event.species).to_variant();
        let mut record = WealdEvent::of(world, event);
        let hunt = self.session.showing().and_then(|showing| showing.hunt_report(event));
        if let Some(hunt) = hunt {
            record = record.hunters(hunt.hunters).seconds(hunt.seconds);
        }
        let with = |last: Variant| {
            [event.id.to_variant(), species.clone(), convert::vector(event.position).to_variant(), last]
        };
        let generation = self.session.generation();
        match event.kind {
            EventKind::Birth { mother } => self.emit("born", &with(mother.to_variant())),
            EventKind::Death { cause, .. } => self.emit("died", &with(cause.name().to_variant())),
            EventKind::HuntBegan { prey } => self.emit("hunt_began", &with(prey.to_variant())),
            EventKind::HuntEnded { prey, outcome, .. } => {
                let (hunters, seconds) = hunt.map_or((0, 0.0), |hunt| (hunt.hunters, hunt.seconds));
                self.emit("hunt_ended", vslice![event.id, prey, outcome.name(), hunters, seconds]);
            }
            EventKind::Extinction => self.emit("went_extinct", &[species]),
            _ => {}
        }
        if generation == self.session.generation() {
            self.emit("event_happened", &[record.to_dictionary().to_variant()]);
        }
        if generation == self.session.generation() {
            self.emit("event_occurred", &[record.into_object().to_variant()]);
        }
    }

    fn emit(&mut self, signal: &str, arguments: &[Variant]) {
        self.lend(|node| _ = node.emit_signal(signal, arguments));
    }

    /// Through `base_mut`, which lends the node to the handlers so that they can call back.
    fn lend(&mut self, call_handlers: impl FnOnce(&mut Gd<Node>)) {
        if !self.reprieve.is_freed() {
            self.reprieve.signals += 1;
            call_handlers(&mut self.base_mut());
            self.reprieve.signals -= 1;
        }
    }
}
