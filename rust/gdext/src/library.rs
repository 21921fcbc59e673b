//! Worlds kept on disk, with their histories.

use crate::convert::{int, problem};
use crate::world::WealdWorld;
use godot::classes::Time;
use godot::prelude::*;
use weald_playback::library::{self, Library, Opened};

/// Keeps worlds in a folder, each with its history, so that they outlast the program.
///
/// At most one is open, and only that one is autosaved. Methods that can fail return `""`, or what went wrong.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WealdLibrary {
    library: Library,
    /// The node and the lineage that are the open world, so that no other is ever saved over it.
    subject: Option<(InstanceId, u64)>,
}

#[godot_api]
impl WealdLibrary {
    /// The library in a folder of the operating system's: see [method ProjectSettings.globalize_path]. The folder is made when a world is added.
    #[func]
    fn at(folder: GString) -> Gd<Self> {
        Gd::from_object(Self { library: Library::new(folder.to_string()), subject: None })
    }

    /// The ticks that a world owes for `seconds` in which it was not played, up to fifty years' worth.
    #[func]
    fn get_ticks_missed(seconds: f64) -> i64 {
        int(library::ticks_missed(seconds))
    }

    /// The most recently saved first. Each has `id`, `name`, `keeps_time`, and as of its last autosave `saved_at` (Unix time), `tick`, `code`, `size` and `population`.
    #[func]
    fn get_worlds(&mut self) -> Array<VarDictionary> {
        let cards = self.library.list().into_iter().map(|(id, card)| {
            let mut population = VarDictionary::new();
            for (species, &count) in &card.population {
                population.set(species.as_str(), count);
            }
            vdict! {
                "id" => id,
                "name" => card.name(),
                "keeps_time" => card.keeps_time,
                "saved_at" => card.saved_at,
                "tick" => int(card.tick),
                "code" => card.code.as_deref().unwrap_or_default(),
                "size" => card.size,
                "population" => &population,
            }
        });
        cards.collect()
    }

    /// The id of the open world, or 0.
    #[func]
    fn get_open_id(&self) -> i64 {
        self.library.open_id().map_or(0, i64::from)
    }

    /// Stores what `world` is playing under a new id, and makes that the open world.
    #[func]
    fn add(&mut self, name: GString, world: Gd<WealdWorld>) -> GString {
        let node = world.bind();
        let Some((sim, history)) = node.past() else { return crate::world::NOT_STARTED.into() };
        let added = self.library.add(&name.to_string(), sim, history, now());
        problem(added.map(|_| self.subject = Some(subject(&world))))
    }

    /// Has `world` play a stored world from where it was left. Returns `problem`, and `notices` for its watcher, such as that the last autosave was damaged and the one before it was used.
    #[func(gd_self)]
    fn open(mut this: Gd<Self>, id: i64, mut world: Gd<WealdWorld>) -> VarDictionary {
        // The library is not held while the node signals, so that handlers can call it.
        let opened = this.bind_mut().library.open(world_id(id), world.bind().history_budget());
        let mut told = PackedStringArray::new();
        let outcome = opened.map(|Opened { world: opened, history, notices }| {
            told.extend(notices.into_iter().map(GString::from));
            world.bind_mut().resume(opened, history);
            this.bind_mut().subject = Some(subject(&world));
        });
        vdict! { "problem" => &problem(outcome), "notices" => &told }
    }

    /// Begins to store what `world` is playing as the open world, in the background where there are threads. It writes only what is new, and nothing once `world` has started or loaded another.
    #[func]
    fn autosave(&mut self, world: Gd<WealdWorld>) {
        if self.subject == Some(subject(&world))
            && let Some((sim, history)) = world.bind().past()
        {
            self.library.autosave(sim, history, now());
        }
    }

    /// Whether an autosave is being written. Most other methods wait for it.
    #[func]
    fn is_saving(&self) -> bool {
        self.library.is_saving()
    }

    /// Waits for the last autosave, and tells how it went.
    #[func]
    fn finish_saving(&mut self) -> GString {
        problem(self.library.finish_saving())
    }

    /// Leaves no world open. It does not save.
    #[func]
    fn close(&mut self) {
        self.library.close();
    }

    /// Names a world, in up to 40 characters.
    #[func]
    fn rename(&mut self, id: i64, name: GString) -> GString {
        problem(self.library.edit(world_id(id), |card| card.rename(&name.to_string())))
    }

    /// Notes whether a world should catch up, by [method get_ticks_missed], when it is opened again.
    #[func]
    fn set_keeps_time(&mut self, id: i64, keeps_time: bool) -> GString {
        problem(self.library.edit(world_id(id), |card| card.keeps_time = keeps_time))
    }

    /// Removes a world and its history for good.
    #[func]
    fn delete(&mut self, id: i64) -> GString {
        problem(self.library.delete(world_id(id)))
    }
}

fn subject(world: &Gd<WealdWorld>) -> (InstanceId, u64) {
    (world.instance_id(), world.bind().lineage)
}

/// No world has the id 0.
fn world_id(id: i64) -> u32 {
    u32::try_from(id).unwrap_or(0)
}

fn now() -> f64 {
    Time::singleton().get_unix_time_from_system()
}
