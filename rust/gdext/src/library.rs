//! Worlds kept on disk, with their histories.

use crate::convert::{int, problem};
use crate::records::{Record, WealdCard, WealdOpening, dictionaries, objects};
use crate::world::WealdWorld;
use godot::classes::Time;
use godot::prelude::*;
use weald_session::library::{self, Library};

/// Keeps worlds in a folder, each with its history, so that they outlast the program.
///
/// At most one is open, and only that one is autosaved. Methods that can fail return `""`, or what went wrong.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WealdLibrary {
    library: Library,
}

#[godot_api]
impl WealdLibrary {
    /// The library in a folder of the operating system's: see [method ProjectSettings.globalize_path]. The folder is made when a world is added.
    #[func]
    fn at(folder: GString) -> Gd<Self> {
        Gd::from_object(Self { library: Library::new(folder.to_string()) })
    }

    /// The ticks that a world owes for `seconds` in which it was not played, up to ten hours' worth.
    #[func]
    fn get_ticks_missed(seconds: f64) -> i64 {
        int(library::ticks_missed(seconds))
    }

    /// The stored worlds, the most recently saved first.
    #[func]
    fn read_worlds(&mut self) -> Array<Gd<WealdCard>> {
        objects(self.cards())
    }

    /// [method read_worlds] as dictionaries.
    #[func]
    fn get_worlds(&mut self) -> Array<VarDictionary> {
        dictionaries(self.cards())
    }

    /// The id of the open world, or 0.
    #[func]
    fn get_open_id(&self) -> i64 {
        self.library.open_id().map_or(0, i64::from)
    }

    /// Stores what `world` is playing under a new id, and makes that the open world.
    #[func]
    fn add(&mut self, name: GString, world: Gd<WealdWorld>) -> GString {
        problem(world.bind().session.add_to(&mut self.library, &name.to_string(), now()))
    }

    /// Has `world` play a stored world from where it was left.
    #[func(gd_self)]
    fn open_world(this: Gd<Self>, id: i64, world: Gd<WealdWorld>) -> Gd<WealdOpening> {
        open_in(this, id, world).into_object()
    }

    /// [method open_world] with its result as a dictionary.
    #[func(gd_self)]
    fn open(this: Gd<Self>, id: i64, world: Gd<WealdWorld>) -> VarDictionary {
        open_in(this, id, world).to_dictionary()
    }

    /// Begins to store what `world` is playing as the open world, in the background where there are threads. It writes only what is new, and nothing once `world` has started or loaded another.
    #[func]
    fn autosave(&mut self, world: Gd<WealdWorld>) {
        world.bind().session.autosave(&mut self.library, now());
    }

    /// Gives the open world any text to keep in [member WealdCard.notes], from its next autosave on.
    #[func]
    fn set_notes(&mut self, notes: GString) {
        self.library.set_notes(&notes.to_string());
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

impl WealdLibrary {
    fn cards(&mut self) -> impl Iterator<Item = WealdCard> {
        self.library.list().into_iter().map(|(id, card)| WealdCard::of(id, &card))
    }
}

fn open_in(mut library: Gd<WealdLibrary>, id: i64, mut world: Gd<WealdWorld>) -> WealdOpening {
    let mut node = world.bind_mut();
    let budget = node.history_budget();
    let opened = node.session.open_from(&mut library.bind_mut().library, world_id(id), budget);
    // The library is not held while the node signals, so that handlers can call it.
    node.announce();
    let notices: PackedStringArray = opened.iter().flatten().map(|&notice| GString::from(notice)).collect();
    WealdOpening::default().problem(problem(opened)).notices(notices)
}

/// No world has the id 0.
fn world_id(id: i64) -> u32 {
    u32::try_from(id).unwrap_or(0)
}

fn now() -> f64 {
    Time::singleton().get_unix_time_from_system()
}
