//! The lab's scenarios, for a node to play.

use crate::convert::{int, problem};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_lab::scenarios::Scenario;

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
            let mut node = world.ok_or("there is no node to play it")?;
            node.bind_mut().adopt(scenario.world());
            node.bind_mut().step(1);
            Ok(())
        }))
    }

    /// Its `name`, `goal`, `difficulty` (1 to 5), `limit` (in ticks) and `subject` (an id), and how it ends when `world`, which may be null, plays it: `passed`, `decided` (a tick) and `reason`. Empty if there is no such scenario.
    #[func]
    fn describe(world: Option<Gd<WealdWorld>>, name: GString, layout_seed: GString) -> VarDictionary {
        let Ok(scenario) = find(&name, &layout_seed, world.as_ref()) else { return VarDictionary::new() };
        let outcome = scenario.play();
        vdict! {
            "name" => scenario.name().as_str(),
            "goal" => scenario.goal().as_str(),
            "difficulty" => scenario.difficulty(),
            "limit" => int(scenario.limit()),
            "subject" => scenario.subject(),
            "passed" => outcome.passed,
            "decided" => int(outcome.tick),
            "reason" => outcome.reason.as_str(),
        }
    }
}

fn find(name: &GString, layout_seed: &GString, world: Option<&Gd<WealdWorld>>) -> Result<Scenario, String> {
    let wrong =
        |_| format!("the layout seed must be a whole number from 0 to {}, not `{layout_seed}`", u64::MAX);
    let seed = (!layout_seed.is_empty()).then(|| layout_seed.to_string().trim().parse().map_err(wrong));
    let minds = world.map(|node| node.bind().minds()).transpose()?.unwrap_or_default();
    let scenario = Scenario::find(&name.to_string(), seed.transpose()?);
    scenario.and_then(|scenario| scenario.driven_by(&minds)).map_err(|error| error.to_string())
}
