//! Whatever the bytes, loading gives a clear refusal or a world that runs.

use super::round_trip::busy_world;
use crate::fixtures::{run, seeded, set, small_planet, small_world};
use crate::save::header::Sealed;
use crate::save::{SaveInfo, pack};
use crate::state::Focus;
use crate::{Expected, FORMAT_VERSION, LoadError, LoggedCommand, RULES_VERSION, Vec2, World};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use std::cell::Cell;

fn refusal(bytes: &[u8]) -> LoadError {
    World::load(bytes).map(|world| world.tick()).unwrap_err()
}

#[test]
fn every_truncation_is_called_one() {
    let save = small_world(7).save();
    assert_eq!(refusal(&[]), LoadError::Empty);
    for length in 1..save.len() {
        assert_eq!(refusal(&save[..length]), LoadError::Truncated, "{length} bytes");
    }
}

#[test]
fn every_flipped_bit_is_noticed() {
    let mut save = small_world(7).save();
    for bit in 0..save.len() * 8 {
        save[bit / 8] ^= 1 << (bit % 8);
        assert!(matches!(refusal(&save), LoadError::Foreign | LoadError::Damaged | LoadError::Truncated));
        save[bit / 8] ^= 1 << (bit % 8);
    }
    save.push(0);
    assert_eq!(refusal(&save), LoadError::Damaged);
}

#[test]
fn a_newer_save_says_so() {
    let info = SaveInfo::of(&small_world(7));
    let newer = [
        (SaveInfo { format: FORMAT_VERSION + 1, ..info }, "format"),
        (SaveInfo { rules: RULES_VERSION + 1, ..info }, "rules"),
    ];
    for (info, expected) in newer {
        assert!(matches!(refusal(&pack(info, b"")), LoadError::Newer { what, .. } if what == expected));
    }
}

#[test]
fn another_seed_or_size_is_refused_by_name() {
    let save = small_world(u64::MAX).save();
    let load = |seed, size| {
        World::load_expecting(&save, Expected { seed, size })
            .map(|world| world.seed())
            .map_err(|error| error.to_string())
    };
    assert_eq!(load(Some(u64::MAX), Some(32)), Ok(u64::MAX));
    assert_eq!(load(Some(7), None).unwrap_err(), "the save has seed 18446744073709551615, not 7");
    assert_eq!(load(None, Some(48)).unwrap_err(), "the save has size 32, not 48");
}

#[test]
fn stated_lengths_are_not_trusted() {
    let world = small_world(7);
    let (info, mut contents) = (SaveInfo::of(&world), world.encode());
    let body = &miniz_oxide::deflate::compress_to_vec(&contents, 1);
    for unpacked_length in [100, u64::MAX] {
        assert!(matches!(
            refusal(&Sealed { info, unpacked_length, body }.to_bytes()),
            LoadError::Impossible(_)
        ));
    }
    // Each format begins with the length of a name. A machine would abort on this much.
    let length = (1_u64 << 50).to_le_bytes();
    for (format, start) in [(1, &length[..]), (2, &[&[253], &length[..]].concat())] {
        contents[..start.len()].copy_from_slice(start);
        assert!(matches!(refusal(&pack(SaveInfo { format, ..info }, &contents)), LoadError::Impossible(_)));
    }
}

#[test]
fn an_impossible_world_is_refused_though_its_checksum_is_right() {
    type Spoil = fn(&mut World);
    let cases: [(&str, Spoil); 13] = [
        ("its species does not", |world| world.state.populations[0].animals[0].focus = Focus::Quarry(1, 1)),
        ("`map.size` must be", |world| world.state.settings.map.size = u32::MAX),
        ("`map.size` cannot change", |world| world.state.settings.map.size = 64),
        ("its tick is", |world| world.state.tick = -1),
        ("its species", |world| world.state.populations.swap(0, 1)),
        ("differ in number", |world| world.state.populations[0].animals.edit(|list| list.truncate(1))),
        ("share an id", |world| world.state.populations[0].ids = vec![1; 25].into()),
        ("is NaN", |world| world.state.populations[0].bodies.blocks[0].speed[0] = f32::NAN),
        ("off the map", |world| {
            world.state.populations[0].bodies.blocks[0].position.set(0, Vec2::splat(1e9))
        }),
        ("`drank` is", |world| world.state.populations[0].animals[0].drank = i64::MIN),
        ("amount of energy", |world| world.state.populations[0].animals[0].reserve = -1),
        ("does not exist", |world| world.state.populations[1].animals[0].focus = Focus::Quarry(9, 1)),
        ("in its log", |world| {
            world.journal.log.push(LoggedCommand { tick: 9, command: set("map.size", "9") })
        }),
    ];
    for (says, spoil) in cases {
        let mut world = small_world(7);
        spoil(&mut world);
        let error = refusal(&world.save());
        assert!(matches!(&error, LoadError::Impossible(why) if why.contains(says)), "{says}: {error}");
    }
}

#[test]
fn resealed_damage_is_refused_or_runs() {
    let mut world = busy_world();
    while world.state.chases.is_empty() && world.state.carcasses.is_empty() {
        world.step();
    }
    damage_and_reseal(&world, 1500);
}

#[test]
fn so_it_is_with_trees_and_remembered_places() {
    let mut world = small_planet();
    run(&mut world, 1500);
    damage_and_reseal(&world, 700);
}

#[test]
fn and_with_far_records() {
    let tiers = "base = 'wilderness'\nmap.size = 70\ntiers = { active = 4, fold = 4, speed = 2, trial_years = 1 }\n\
                 species = { deer.founders = 3, wolf.founders = 1 }";
    let mut world = World::new(crate::Settings::from_toml(tiers).unwrap(), 7).unwrap();
    run(&mut world, 600);
    damage_and_reseal(&world, 1500);
}

fn damage_and_reseal(world: &World, cases: u32) {
    let (info, contents) = (SaveInfo::of(world), world.encode());
    let patch = prop_oneof![
        prop::collection::vec(any::<u8>(), 1..=2),
        prop::sample::select(&[0, 1, 2, 0x7f, 0x80, 0xff_u8][..]).prop_map(|byte| vec![byte]),
        prop::sample::select(&[0, -1, i64::MAX, i64::MIN, 1 << 57, -1 << 57][..])
            .prop_map(|wide| wide.to_le_bytes().to_vec()),
        prop::sample::select(&[f32::MAX, -1e30, 1e-40, 0.0][..])
            .prop_map(|float| float.to_le_bytes().to_vec()),
    ];
    let (refused, ran) = (Cell::new(0), Cell::new(0));
    let mut runner = TestRunner::new(proptest::test_runner::contextualize_config(seeded(cases)));
    let outcome = runner.run(&(0..contents.len() - 8, patch), |(place, patch)| {
        let mut contents = contents.clone();
        contents[place..place + patch.len()].copy_from_slice(&patch);
        let Ok(mut world) = World::load(&pack(info, &contents)) else {
            refused.set(refused.get() + 1);
            return Ok(());
        };
        // A month, so that every animal meets its monthly rules.
        run(&mut world, 930);
        prop_assert!(world.animals().all(|animal| world.inspect(animal.id).is_some()));
        let _ = (world.census(), world.audit_energy(), world.carcasses().count(), world.refound());
        let _ = (world.trees().count(), world.energy_flow());
        ran.set(ran.get() + 1);
        Ok(())
    });
    outcome.unwrap();
    assert!(refused.get() > cases / 15 && ran.get() > cases / 15, "{refused:?} refused, {ran:?} ran");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn arbitrary_bytes_are_refused(bytes in prop::collection::vec(any::<u8>(), 9..300)) {
        prop_assert_eq!(refusal(&bytes), LoadError::Foreign);
        refusal(&[b"\x89WEALD\r\n", &bytes[..]].concat());
        let info = SaveInfo { format: FORMAT_VERSION, rules: RULES_VERSION, seed: 7, size: 32, tick: 0 };
        prop_assert!(matches!(refusal(&pack(info, &bytes)), LoadError::Impossible(_)));
        refusal(&Sealed { info, unpacked_length: u64::MAX, body: &bytes }.to_bytes());
    }
}
