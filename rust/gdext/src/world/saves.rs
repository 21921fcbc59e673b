//! Saves, world codes and commands.

use super::{WealdWorld, read_file};
use crate::convert::{self, problem, vec2};
use crate::records::{Record, WealdCode};
use godot::prelude::*;
use weald_session::{Refusal, assignments};
use weald_sim::{Command, Id, Schedule, Settings, World};

#[godot_api(secondary)]
impl WealdWorld {
    /// The whole world at [method get_tick], with its settings, its commands and the censuses from which its milestones follow. The `weald` command line reads and writes the same format.
    #[func]
    fn save_bytes(&self) -> PackedByteArray {
        PackedByteArray::from(self.session.save().unwrap_or_default())
    }

    /// Plays a saved world, which has the same future bit for bit. It also takes what [method export_bytes] gives. Returns `""`, or what is wrong with the bytes, in which case the world that was playing carries on.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> GString {
        let outcome = self.session.import(bytes.as_slice(), self.history_budget());
        self.announce();
        problem(outcome)
    }

    /// The short code from which anyone can found this world again, or `""` if it has custom settings or has been given commands. Share such a world with [method save_bytes].
    #[func]
    fn get_code(&self) -> GString {
        let code = self.session.world().map(World::code).and_then(Result::ok);
        code.map(|code| GString::from(&code.to_string())).unwrap_or_default()
    }

    /// What a world code names, or why a text is no code.
    #[func]
    fn parse_code(text: GString) -> Gd<WealdCode> {
        WealdCode::parse(&text.to_string()).into_object()
    }

    /// [method parse_code] as a dictionary, which has either `problem` or all the other keys.
    #[func]
    fn read_code(text: GString) -> VarDictionary {
        WealdCode::parse(&text.to_string()).to_dictionary()
    }

    /// The names that [member world] accepts without a file.
    #[func]
    fn get_built_in_worlds() -> PackedStringArray {
        Settings::built_in_names().map(GString::from).collect()
    }

    /// Makes every animal within `radius` tiles of `position` bolt.
    ///
    /// Like every command, it is logged and carried out at `tick`, or at the next tick if that is 0, so saves and seeks repeat it exactly. It returns `""`, or why it is refused. After a seek backward, a command replaces the history that followed.
    #[func]
    fn scare(&mut self, position: Vector2, radius: f32, #[opt(default = 0)] tick: i64) -> GString {
        problem(self.command(Command::Scare { at: vec2(position), radius }, tick))
    }

    /// Takes an animal away. The census counts it as a death by `removed`. A command, like [method scare].
    #[func]
    fn remove_animal(&mut self, id: i64, #[opt(default = 0)] tick: i64) -> GString {
        problem(animal_id(id).and_then(|id| self.command(Command::Remove { id }, tick)))
    }

    /// Adds `count` young adults of a species, as one herd or pack, on the land nearest to `position`. The census counts them as `released`, and [method release] also tells their ids. A command, like [method scare].
    #[func]
    fn release_animals(
        &mut self,
        species: GString,
        position: Vector2,
        count: i64,
        #[opt(default = 0)] tick: i64,
    ) -> GString {
        problem(self.session.species_named(&species.to_string()).and_then(|species| {
            let count = convert::release_count(count)?;
            self.command(Command::Release { species, at: vec2(position), count }, tick)
        }))
    }

    /// Changes settings of the living world, each given as `KEY=VALUE`: all of them, or none if one is wrong or fixed at the founding. A command, like [method scare].
    #[func]
    fn change_settings(&mut self, changes: PackedStringArray, #[opt(default = 0)] tick: i64) -> GString {
        let changes = assignments(&convert::strings(&changes));
        problem(changes.and_then(|changes| self.command(Command::Set(changes), tick)))
    }

    /// Does to the living world what [member controller], [member brain] and [member overrides] would do to a new one. A command, like [method change_settings].
    #[func]
    fn apply_overrides(&mut self) -> GString {
        let changes = self
            .session
            .scene()
            .map_or(Ok(Vec::new()), |world| self.recipe().changes_to(world.settings(), &read_file));
        problem(changes.and_then(|changes| self.command(Command::Set(changes), 0)))
    }

    /// Logs the commands of a schedule file, with their times counted from this tick: all of them, or none if one is wrong. Returns `""`, or what is wrong.
    #[func]
    fn apply_schedule(&mut self, path: GString) -> GString {
        let in_file = |cause: &dyn std::fmt::Display| format!("{path}: {cause}");
        problem(read_file(&path.to_string(), "schedule").and_then(|bytes| {
            let schedule = Schedule::from_file_bytes(&bytes).map_err(|cause| in_file(&cause))?;
            self.session.apply_schedule(&schedule).map_err(|cause| in_file(&cause))
        }))
    }

    /// Gives the same animals on the same land another run of luck. The seed is text, like [member seed]. A command, like [method scare].
    #[func]
    fn change_luck(&mut self, seed: GString) -> GString {
        let wrong =
            |_| Refusal::new(format!("luck must be a whole number from 0 to {}, not `{seed}`", u64::MAX));
        problem(
            seed.to_string()
                .parse()
                .map_err(wrong)
                .and_then(|seed| self.command(Command::NewLuck { seed }, 0)),
        )
    }

    /// Drops the commands that have not been carried out yet, such as those that came with a save.
    #[func]
    fn cancel_commands(&mut self) {
        self.session.cancel_commands();
        self.announce();
    }
}

impl WealdWorld {
    /// A tick of 0 stands for the next.
    pub(super) fn command(&mut self, command: Command, tick: i64) -> Result<(), Refusal> {
        self.session.command(command, (tick != 0).then(|| convert::tick(tick)).transpose()?)
    }
}

pub(super) fn animal_id(id: i64) -> Result<Id, Refusal> {
    match convert::id(id) {
        0 => Err(Refusal::new(format!("no living animal has the id {id}"))),
        id => Ok(id),
    }
}
