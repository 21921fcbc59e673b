//! Tiers of detail, and shepherding.

use super::WealdWorld;
use super::saves::animal_id;
use crate::convert::{self, problem};
use crate::records::{Record, WealdLine, WealdTiers, dictionaries, dictionary, objects};
use godot::prelude::*;
use weald_sim::{Command, World};

#[godot_api(secondary)]
impl WealdWorld {
    /// Tiles along the side of a patch, which has one far record for each species.
    #[constant]
    const PATCH_TILES: i64 = World::PATCH as i64;

    /// Whether the world has tiers, here or on a server.
    #[func]
    fn has_tiers(&self) -> bool {
        self.session.scene().is_some_and(|world| world.settings().tiers.is_some())
    }

    /// How the animals are shared among the tiers. It is null unless the world has tiers and runs here.
    #[func]
    fn read_tiers(&self) -> Option<Gd<WealdTiers>> {
        self.tiers().map(Record::into_object)
    }

    /// [method read_tiers] as a dictionary, which is empty in place of null.
    #[func]
    fn get_tiers(&self) -> VarDictionary {
        dictionary(self.tiers())
    }

    /// The shepherded lines.
    #[func]
    fn read_shepherded(&self) -> Array<Gd<WealdLine>> {
        objects(self.lines())
    }

    /// [method read_shepherded] as dictionaries.
    #[func]
    fn get_shepherded(&self) -> Array<VarDictionary> {
        dictionaries(self.lines())
    }

    /// In a world with tiers, marks an animal and its descendants as a line that lives in full wherever it goes. A command, like [method scare].
    #[func]
    fn shepherd(&mut self, id: i64, #[opt(default = 0)] tick: i64) -> GString {
        problem(animal_id(id).and_then(|id| self.command(Command::Shepherd { id }, tick)))
    }

    /// Ends the shepherded line that an animal began or belongs to. A command, like [method scare].
    #[func]
    fn let_go(&mut self, id: i64, #[opt(default = 0)] tick: i64) -> GString {
        problem(self.command(Command::LetGo { id: convert::id(id) }, tick))
    }
}

impl WealdWorld {
    fn tiers(&self) -> Option<WealdTiers> {
        WealdTiers::of(self.session.world()?)
    }

    fn lines(&self) -> impl Iterator<Item = WealdLine> {
        let lines = self.session.world().into_iter().flat_map(World::shepherded);
        lines.map(|(founder, living)| WealdLine::default().founder(founder).members(convert::ids(&living)))
    }
}
