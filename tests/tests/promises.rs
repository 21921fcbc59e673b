//! The committed hashes and saves still hold.

use std::fs;
use weald_lab::Minds;
use weald_lab::scenarios::{Scenario, play_all};
use weald_sim::brain::Brain;
use weald_sim::{FORMAT_VERSION, RULES_VERSION, SaveInfo, World};
use weald_tests::{committed, golden, old_saves, versions};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

const CURE: &str = "if the change is meant, run `cargo xtask golden`";

/// Git may have given the file Windows' line endings.
fn text(path: std::path::PathBuf) -> Option<String> {
    fs::read_to_string(path).ok().map(|text| text.replace("\r\n", "\n"))
}

#[test]
fn the_golden_runs_repeat() {
    let (committed, report) = (text(committed(golden::CURRENT)).unwrap(), golden::report());
    for (expected, found) in committed.lines().zip(report.lines()) {
        assert_eq!(found, expected, "{CURE}");
    }
    assert_eq!(report.lines().count(), committed.lines().count(), "{CURE}");
}

#[test]
fn the_versions_follow_the_last_release() {
    let (current, released) = (text(committed(golden::CURRENT)).unwrap(), text(committed(golden::RELEASED)));
    assert_eq!(versions::check(&current, released.as_deref()), Ok(()));
}

#[test]
fn changed_hashes_raise_the_rules_version_exactly_once() {
    let report = |rules: u32, runs: &str| format!("rules {rules}\nformat 1\n\n{runs}\n");
    let released = report(4, "forest year 1 aaaa");
    let passes = |rules, runs| versions::check(&report(rules, runs), Some(&released)).is_ok();
    assert_eq!([4, 5, 6].map(|rules| passes(rules, "forest year 1 bbbb")), [false, true, false]);
    assert_eq!([4, 5].map(|rules| passes(rules, "forest year 1 aaaa\nmoor year 1 cccc")), [true, false]);
    assert!(versions::check(&released, None).is_err(), "nothing rises before the first release");
}

#[test]
fn the_save_of_every_format_opens_and_runs() {
    for format in 1..=FORMAT_VERSION {
        let bytes = fs::read(old_saves::save_path(format)).expect("each format has a committed save");
        let info = SaveInfo::read(&bytes).unwrap();
        assert_eq!(info.format, format);
        let mut world =
            World::load(&bytes).unwrap_or_else(|error| panic!("format {format}: {error}; {CURE}"));
        assert_eq!(Some(old_saves::describe(&world)), text(old_saves::description_path(format)));

        let births = |world: &World| world.census().species.iter().map(|kind| kind.tally.births).sum::<u64>();
        let born_before = births(&world);
        for _ in 0..TICKS_PER_YEAR {
            world.step();
        }
        let audit = world.audit_energy();
        assert_eq!(audit.inflow, audit.stored + audit.lost);
        assert!(births(&world) > born_before, "nothing was born in a year");

        assert_eq!(world.is_from_older_rules(), info.rules < RULES_VERSION);
        if let Some(mut replay) = world.refound() {
            while replay.tick() < world.tick() {
                replay.step();
            }
            assert_eq!(replay.hash(), world.hash(), "format {format} does not replay; {CURE}");
        }
    }
}

/// This fails if the inputs or outputs come to mean something else, though the file would still open.
#[test]
fn the_brain_of_the_first_format_still_finds_its_way() {
    let brain = Brain::from_bytes(&fs::read(committed("saves/brain-1.safetensors")).unwrap()).unwrap();
    let scenarios = Scenario::matching(&["deer/2".to_owned(), "wolf/2".to_owned()], None).unwrap();
    let outcomes = play_all(&scenarios, &Minds { controller: None, brain: Some(brain) }).unwrap();
    let passed = outcomes.iter().filter(|outcome| outcome.passed).count();
    assert!(passed >= 45, "{passed} of {}", outcomes.len());
}
