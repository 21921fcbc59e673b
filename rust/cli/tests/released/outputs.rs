//! The keys and columns of what the commands print and write.

use crate::list::List;
use crate::{json, weald};
use std::fs;
use tempfile::TempDir;
use weald_lab::files::EventWriter;
use weald_sim::{Cause, Event, EventKind, HuntOutcome, Settings, Vec2};

const SWEEP: &str = "sweep --size 28 --seeds 1..3 --years 3 --vary species.deer.founders=14,0 --out sweep";

#[test]
fn every_column_is_in_its_place() {
    let (folder, mut list) = (TempDir::new().unwrap(), List::default());
    weald(folder.path(), "run --size 16 --ticks 1 --census census.csv --trace trace.csv");
    weald(folder.path(), "scenarios water-in-the-open/deer/1 --trace scenario-trace.csv");
    weald(folder.path(), "sweep --size 16 --seeds 1 --ticks 1 --vary grass.growth=6,9 --out sweep");
    for file in
        ["census.csv", "trace.csv", "scenario-trace.csv", "sweep/runs.csv", "sweep/runs/cell0-seed1.csv"]
    {
        list.add_columns(file, &fs::read_to_string(folder.path().join(file)).unwrap());
    }
    list.assert_holds_the_released("csv-columns.txt");
}

#[test]
#[cfg_attr(not(feature = "train"), ignore = "the release had `weald train`")]
fn every_result_has_its_keys() {
    let (folder, mut list) = (TempDir::new().unwrap(), List::default());
    let commands = [
        ("run", "run --size 24 --ticks 0"),
        ("run", "run --world wilderness --size 64 --ticks 1"),
        // Deer that starve after three good years, and wolves that never had prey.
        ("run", "run --size 24 --years 3 --set species.wolf.founders=0 --save good.weald"),
        ("why", "why --load good.weald --years 2 --set grass.growth=0 --set species.deer.body.upkeep=3000"),
        ("why", "why --size 24 --years 3 --set species.deer.founders=0"),
        ("sweep", SWEEP),
        ("merge", "merge sweep"),
        ("tune", "tune --size 16 --vary grass.growth=5..20 --ticks 90 --generations 1 --out tune"),
        ("scenarios", "scenarios water-in-the-open/deer/1 --layout-seed 1 --controller still"),
        ("scenarios-list", "scenarios water-in-the-open/deer/1 --layout-seed 1 --list"),
        (
            "train",
            "train water-in-the-open/deer/1 --rounds 1 --steps 1 --layouts 1 --months 0 --generations 1 \
             --population 2 --out train",
        ),
    ];
    for (name, arguments) in commands {
        list.add_json(name, &json(folder.path(), arguments));
    }
    for line in fs::read_to_string(folder.path().join("tune/runs.jsonl")).unwrap().lines() {
        list.add_json("runs.jsonl", &line.parse().unwrap());
    }
    list.assert_holds_the_released("json-keys.txt");
}

/// No short run is sure to have them all, so they are handed to the writer of `--events`.
#[test]
fn every_kind_of_event_has_its_keys() {
    let kinds = [
        EventKind::Birth { mother: 2 },
        EventKind::Death { cause: Cause::Predation, killer: Some(2), age_months: 1.5, vulnerable: true },
        EventKind::HuntBegan { prey: 2 },
        EventKind::HuntEnded { prey: 2, outcome: HuntOutcome::Kill, lunges: 1 },
        EventKind::Injured,
        EventKind::FeedBegan { carcass: 2 },
        EventKind::FeedEnded { carcass: 2, complete: true },
        EventKind::Fight { loser: 2, fatal: false },
        EventKind::Dispersed { pack: 2 },
        EventKind::PackFormed { pack: 2 },
        EventKind::PackSplit { pack: 2, new_pack: 3 },
        EventKind::PackVanished { pack: 2 },
        EventKind::Extinction,
        EventKind::Released,
    ];
    let (mut written, mut list) = (Vec::new(), List::default());
    let mut writer = EventWriter::new(&mut written, &Settings::built_in("forest").unwrap());
    for kind in kinds {
        writer.write(&Event { tick: 1, id: 1, species: 0, position: Vec2::ONE, kind }).unwrap();
    }
    drop(writer);
    for line in String::from_utf8(written).unwrap().lines() {
        let event: serde_json::Value = line.parse().unwrap();
        list.add_json(event["kind"].as_str().unwrap(), &event);
    }
    list.assert_holds_the_released("event-keys.txt");
}
