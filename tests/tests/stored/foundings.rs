//! Codes and world files keep their settings, their land and their founders. Their histories may change.

use crate::*;
use weald_sim::{RULES_VERSION, Settings, WorldCode};

/// A world file holds no seed. Its reading was taken with this one.
const SEED: u64 = 7;

#[test]
fn every_code_founds_the_world_that_it_did() {
    for path in samples("codes", "txt", 4) {
        let text = path.file_stem().unwrap().to_str().unwrap();
        let code: WorldCode = text.parse().unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!((code.to_string().as_str(), code.rules_version()), (text, RELEASED_RULES));
        assert_eq!(code.notice().is_some(), RULES_VERSION != RELEASED_RULES, "the notice of {text}");
        let world = World::new(code.settings().unwrap(), code.seed()).unwrap();
        Reading::of_founding(&world).assert_as_released(&path);
        if world.tiers().is_none() {
            run_on(world, &path);
        }
    }
}

#[test]
fn every_world_file_founds_the_world_that_it_did() {
    let written =
        samples("world-files", "toml", 9).into_iter().map(|file| (file.with_extension("txt"), file));
    for (reading, file) in written.chain([(sample("tune-best.txt"), sample("tune/best.toml"))]) {
        let settings = Settings::from_file_bytes(&fs::read(&file).unwrap())
            .unwrap_or_else(|error| panic!("{}: {error}", file.display()));
        let world = World::new(settings, SEED).unwrap();
        Reading::of_founding(&world).assert_as_released(&reading);
        run_on(world, &file);
    }
}
