//! One committed save of each format, beside a description of what it holds.

use crate::golden::{commanded_torus, head_counts};
use std::path::PathBuf;
use weald_sim::{Activity, Command, World};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

pub fn save_path(format: u32) -> PathBuf {
    crate::committed(&format!("saves/format-{format}.weald"))
}

pub fn description_path(format: u32) -> PathBuf {
    save_path(format).with_extension("txt")
}

/// A world in mid-chase, with both controllers, carcasses on the ground, and commands both behind and ahead of it.
pub fn specimen() -> World {
    let mut world = commanded_torus();
    let neural = ("species.wolf.mind.controller".to_owned(), "neural".to_owned());
    world.command_at(1_000, Command::Set(vec![neural])).expect("the torus has wolves");
    let is_busy = |world: &World| {
        world.carcasses().next().is_some() && world.animals().any(|animal| animal.activity == Activity::Chase)
    };
    while world.tick() < TICKS_PER_YEAR / 2 || !is_busy(&world) {
        assert!(world.tick() < 10 * TICKS_PER_YEAR, "the specimen has no chases");
        world.step();
    }
    world
}

/// What must survive any migration. The hash need not, since it follows the layout of the state.
pub fn describe(world: &World) -> String {
    let eldest = world.animals().next().map(|animal| (animal.id, animal.position.x, animal.position.y));
    format!(
        "seed {}\nsize {}\ntick {}\ncommands {}\ncarcasses {}\n{}\neldest {eldest:?}\n",
        world.seed(),
        world.settings().map.size,
        world.tick(),
        world.log().len(),
        world.carcasses().count(),
        head_counts(world),
    )
}
