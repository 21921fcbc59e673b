//! Small worlds and seeded property runs, for the tests of settings, saves, codes and commands.

use crate::{Command, Event, Settings, World};
use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` asks for more of them.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn forest(changes: &[(&str, &str)]) -> Settings {
    let mut settings = Settings::built_in("forest@1").unwrap();
    for (key, value) in changes {
        settings.set(key, value).unwrap();
    }
    settings
}

pub fn small_world(seed: u64) -> World {
    World::new(forest(&[("map.size", "32")]), seed).unwrap()
}

pub fn small_planet() -> World {
    let mut settings = Settings::built_in("planet@1").unwrap();
    (settings.map.size, settings.map.rocks) = (32, 1.0);
    World::new(settings, 7).unwrap()
}

pub fn run(world: &mut World, ticks: u64) -> Vec<Event> {
    (0..ticks).flat_map(|_| world.step().to_vec()).collect()
}

pub fn set(key: &str, value: &str) -> Command {
    Command::Set(vec![(key.to_owned(), value.to_owned())])
}

pub fn assert_books_balance(world: &World) {
    let audit = world.audit_energy();
    assert_eq!(audit.inflow, audit.stored + audit.lost, "energy at tick {}", world.tick());
}
