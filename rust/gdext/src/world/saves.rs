//! Saves, world codes and commands.

use super::WealdWorld;
use crate::convert::{self, problem, vec2};
use godot::prelude::*;
use weald_sim::{Command, Settings, World, WorldCode};

#[godot_api(secondary)]
impl WealdWorld {
    /// The whole world at [method get_tick], with its settings and its commands. The `weald` command line reads and writes the same format.
    #[func]
    fn save_bytes(&self) -> PackedByteArray {
        self.sim().map(|world| PackedByteArray::from(world.save())).unwrap_or_default()
    }

    /// Plays a saved world, which has the same future bit for bit. Returns `""`, or what is wrong with the bytes, in which case the world that was playing carries on.
    #[func]
    fn load_bytes(&mut self, bytes: PackedByteArray) -> GString {
        problem(weald_playback::room::load(bytes.as_slice()).map(|world| self.adopt(world)))
    }

    /// The short code from which anyone can found this world again, or `""` if it has custom settings or has been given commands. Share such a world with [method save_bytes].
    #[func]
    fn get_code(&self) -> GString {
        let code = self.sim().map(World::code).and_then(Result::ok);
        code.map(|code| GString::from(&code.to_string())).unwrap_or_default()
    }

    /// What a world code names: `world`, `seed` and `size`, for the properties of those names; `code`, in its tidy form; and `notice`, which is not empty if it was made under other rules. A text that is no code gives only `problem`.
    #[func]
    fn read_code(text: GString) -> VarDictionary {
        match text.to_string().parse::<WorldCode>().and_then(|code| Ok((code, code.settings()?))) {
            Ok((code, settings)) => vdict! {
                "code" => code.to_string(),
                "world" => code.world_name(),
                "seed" => code.seed().to_string(),
                "size" => settings.map.size,
                "notice" => code.notice().unwrap_or_default(),
            },
            Err(error) => vdict! { "problem" => error.to_string() },
        }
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
        problem(match convert::id(id) {
            0 => Err(format!("no living animal has the id {id}")),
            id => self.command(Command::Remove { id }, tick),
        })
    }

    /// Adds `count` young adults of a species, as one herd or pack, on the land nearest to `position`. The census counts them as `released`. A command, like [method scare].
    #[func]
    fn release_animals(
        &mut self,
        species: GString,
        position: Vector2,
        count: i64,
        #[opt(default = 0)] tick: i64,
    ) -> GString {
        let name = species.to_string();
        let mut known = self.sim().into_iter().flat_map(World::species_names).zip(0..=u8::MAX);
        let species = known.find(|(known, _)| *known == name).map(|(_, species)| species);
        drop(known);
        problem(match (species, u32::try_from(count)) {
            (None, _) => Err(format!("this world has no species `{name}`")),
            (_, Err(_)) => Err(format!("{count} animals cannot be released")),
            (Some(species), Ok(count)) => {
                self.command(Command::Release { species, at: vec2(position), count }, tick)
            }
        })
    }

    /// Changes settings of the living world, each given as `KEY=VALUE`: all of them, or none if one is wrong or fixed at the founding. A command, like [method scare].
    #[func]
    fn change_settings(&mut self, changes: PackedStringArray, #[opt(default = 0)] tick: i64) -> GString {
        problem(convert::assignments(&changes).and_then(|changes| self.command(Command::Set(changes), tick)))
    }

    /// Does to the living world what [member controller], [member brain] and [member overrides] would do to a new one. A command, like [method change_settings].
    #[func]
    fn apply_overrides(&mut self) -> GString {
        let changes = self.scene().map_or(Ok(Vec::new()), |world| self.changes_to(world.settings()));
        problem(changes.and_then(|changes| self.command(Command::Set(changes), 0)))
    }

    /// Drops the commands that have not been carried out yet, such as those that came with a save.
    #[func]
    fn cancel_commands(&mut self) {
        self.cancel_seek();
        if self.connection.is_none()
            && let Some(running) = &mut self.running
            && let Some(tick) = running.playback.cancel_commands()
        {
            running.history.branch(running.playback.world(), tick);
        }
    }
}

impl WealdWorld {
    pub(super) fn command(&mut self, command: Command, tick: i64) -> Result<(), String> {
        self.refuse_if_served()?;
        let running = self.running.as_mut().ok_or(super::NOT_STARTED)?;
        if running.seeking.is_some() {
            return Err("the world takes no command while it seeks".to_owned());
        }
        let tick = match tick {
            0 => running.playback.world().tick() + 1,
            _ => u64::try_from(tick).map_err(|_| format!("there is no tick {tick}"))?,
        };
        running.playback.command_at(tick, command).map_err(|error| error.to_string())?;
        running.history.branch(running.playback.world(), tick);
        Ok(())
    }
}
