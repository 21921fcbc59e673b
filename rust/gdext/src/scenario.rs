//! The lab's scenarios, for a node to play.

use crate::convert::problem;
use crate::records::{Record, WealdTrial, dictionary};
use crate::world::{WealdWorld, read_file};
use godot::prelude::*;
use weald_lab::scenarios::Scenario;
use weald_session::Refusal;

/// Stages the scenarios that `weald scenarios --list` names.
///
/// A `layout_seed` is a whole number as text, or `""` for the base layout.
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub struct WealdScenario;

#[godot_api]
impl WealdScenario {
    /// Has `world` play a scenario, from tick 1, when its animals have been placed. Its [member WealdWorld.controller] and [member WealdWorld.brain] drive the tested species. Returns `""`, or what is wrong, in which case the world that was playing carries on.
    #[func]
    fn start(world: Option<Gd<WealdWorld>>, name: GString, layout_seed: GString) -> GString {
        problem(find(&name, &layout_seed, world.as_ref()).and_then(|scenario| {
            let mut node = world.ok_or_else(|| Refusal::new("there is no node to play it"))?;
            node.bind_mut().adopt(scenario.world());
            node.bind_mut().step(1);
            Ok(())
        }))
    }

    /// A scenario, and how it ends when `world`, which may be null, plays it. It is null if there is no such scenario.
    #[func]
    fn read_trial(
        world: Option<Gd<WealdWorld>>,
        name: GString,
        layout_seed: GString,
    ) -> Option<Gd<WealdTrial>> {
        find(&name, &layout_seed, world.as_ref()).ok().map(WealdTrial::of).map(Record::into_object)
    }

    /// [method read_trial] as a dictionary, which is empty in place of null.
    #[func]
    fn describe(world: Option<Gd<WealdWorld>>, name: GString, layout_seed: GString) -> VarDictionary {
        dictionary(find(&name, &layout_seed, world.as_ref()).ok().map(WealdTrial::of))
    }
}

fn find(name: &GString, layout_seed: &GString, world: Option<&Gd<WealdWorld>>) -> Result<Scenario, Refusal> {
    let recipe = world.map(|node| node.bind().recipe()).unwrap_or_default();
    recipe.scenario(&name.to_string(), &layout_seed.to_string(), &read_file)
}
