//! What a game's player does to animals.

use super::WealdWorld;
use super::saves::animal_id;
use crate::convert::{self, ids, problem, vec2};
use crate::records::{Record, WealdRelease};
use godot::prelude::*;
use weald_session::Refusal;
use weald_sim::{Command, Id, Order, Pace};

#[godot_api(secondary)]
impl WealdWorld {
    /// As [method release_animals] at the next tick, and it tells the ids that the animals will have. Other commands accept those ids at once.
    #[func]
    fn release(&mut self, species: GString, position: Vector2, count: i64) -> Gd<WealdRelease> {
        let released = self.session.species_named(&species.to_string()).and_then(|species| {
            self.session.release(species, vec2(position), convert::release_count(count)?)
        });
        let new: Vec<Id> = released.clone().into_iter().flatten().collect();
        WealdRelease::default().ids(ids(&new)).problem(problem(released)).into_object()
    }

    /// Lames an animal for some months, which makes it slower and easier prey. It then recovers, or dies of `injury` if the wound is `fatal`. A command, like [method scare].
    #[func]
    fn wound_animal(&mut self, id: i64, months: f32, #[opt(default = false)] fatal: bool) -> GString {
        self.command_to(id, |id| Ok(Command::Wound { id, months, fatal }))
    }

    /// Kills an animal, which leaves a whole carcass with the same id. The census counts it as a death by `injury`. A command, like [method scare].
    #[func]
    fn kill_animal(&mut self, id: i64) -> GString {
        self.command_to(id, |id| Ok(Command::Kill { id }))
    }

    /// Raises an animal's [member WealdAnimal.hunger] by `amount`, from 0 to 1. A command, like [method scare].
    #[func]
    fn feed_animal(&mut self, id: i64, #[opt(default = 1.0)] amount: f32) -> GString {
        self.command_to(id, |id| Ok(Command::Feed { id, amount }))
    }

    /// Lowers a carcass's [member WealdCarcass.meat] by `share`, from 0 to 1, so that no scavenger gets that part. The bones stay. A command, like [method scare].
    #[func]
    fn harvest_carcass(&mut self, id: i64, #[opt(default = 1.0)] share: f32) -> GString {
        self.command_to(id, |id| Ok(Command::Harvest { id, share }))
    }

    /// Takes an animal over and sends it to a position, at a `stroll`, `walk`, `trot`, `run` or `sprint`. It finds its own way and waits there. It neither eats nor flees until [method hand_back_animal]. A command, like [method scare], so call it when the goal changes and not in every frame.
    #[func]
    fn steer_animal(
        &mut self,
        id: i64,
        position: Vector2,
        #[opt(default = "walk")] pace: GString,
    ) -> GString {
        let names: Vec<&str> = Pace::ALL.iter().map(|pace| pace.name()).collect();
        let known = Pace::ALL.iter().copied().find(|known| pace == known.name());
        let unknown =
            || Refusal::new(format!("there is no pace `{pace}`; the choices are: {}", names.join(", ")));
        self.command_to(id, |id| {
            Ok(Command::Send { id, to: vec2(position), pace: known.ok_or_else(unknown)? })
        })
    }

    /// Takes an animal over and gives it an order: `stand`, `rest`, or a way and a pace, such as `food_walk`, `water_trot` or `away_sprint`. It keeps to it until [method hand_back_animal]. A command, like [method scare].
    #[func]
    fn order_animal(&mut self, id: i64, order: GString) -> GString {
        let unknown =
            || Refusal::new(format!("there is no order `{order}`; try `stand`, `rest` or `food_walk`"));
        let order = Order::named(&order.to_string()).ok_or_else(unknown);
        self.command_to(id, |id| Ok(Command::Steer(vec![(id, Some(order?))])))
    }

    /// Lets an animal decide for itself again. A command, like [method scare].
    #[func]
    fn hand_back_animal(&mut self, id: i64) -> GString {
        self.command_to(id, |id| Ok(Command::Steer(vec![(id, None)])))
    }
}

impl WealdWorld {
    fn command_to(&mut self, id: i64, command: impl FnOnce(Id) -> Result<Command, Refusal>) -> GString {
        problem(animal_id(id).and_then(command).and_then(|command| self.command(command, 0)))
    }
}
