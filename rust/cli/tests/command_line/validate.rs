//! `weald validate`.

use super::{Desk, number, sum};
use serde_json::Value;

const WORLD: &str = "--size 40 --years 4";

fn value(result: &Value, key: &str) -> Option<f64> {
    let patterns = result["patterns"].as_array().unwrap();
    patterns.iter().find(|pattern| pattern["key"] == key).unwrap()["value"].as_f64()
}

#[test]
fn its_figures_are_those_of_the_same_runs_made_by_hand() {
    let desk = Desk::new();
    let result = desk.json(&format!("validate {WORLD} --settle 1 --seeds 3..3"));
    assert_eq!((&result["hunter"], &result["prey"]), (&"wolf".into(), &"deer".into()));
    desk.weald(&format!("run {WORLD} --seed 3 --census with.csv --events events"));
    desk.weald(&format!("run {WORLD} --seed 3 --census without.csv --set species.wolf.founders=0"));
    let total = |file: &str, species: &str, column: &str| {
        let rows = desk.csv(file);
        sum(rows.iter().filter(|row| row["species"] == species && number(row, "tick") > 10_800.0), column)
    };
    let (deer, wolves) = (total("with.csv", "deer", "count"), total("with.csv", "wolf", "count"));
    let mut hunts = desk.events("events");
    hunts.retain(|event| event["kind"] == "hunt_ended" && event["tick"].as_u64() > Some(10_800));
    let joint = hunts.iter().filter(|hunt| hunt["hunters"].as_u64() > Some(1)).count();
    let kills = hunts.iter().filter(|hunt| hunt["outcome"] == "kill");
    let mut seconds: Vec<_> = kills.map(|hunt| hunt["seconds"].as_f64().unwrap()).collect();
    seconds.sort_by(f64::total_cmp);
    for (key, by_hand) in [
        ("joint_hunts", joint as f64 / hunts.len() as f64),
        ("kill_seconds", seconds[(seconds.len() - 1) / 2]),
        ("prey_with_hunters", deer / total("without.csv", "deer", "count")),
        ("prey_per_hunter", deer / wolves),
        ("kills_per_hunter", 12.0 * total("with.csv", "wolf", "kills") / wolves),
    ] {
        let found = value(&result, key).unwrap();
        assert!(by_hand > 0.0 && (found / by_hand - 1.0).abs() < 0.001, "{key}: {found}, not {by_hand}");
    }
    assert!(value(&result, "browse").is_none() && value(&result, "young_survival").is_some());
}

#[test]
fn a_world_with_no_hunter_is_reported_with_its_gaps_and_the_fields_figures() {
    let text = Desk::new().weald("validate --size 24 --years 4 --seeds 1..2 --set species.wolf=false");
    for words in
        ["deer hunted by nothing", "MISSED", "0.43 [", "Vucetich and Peterson", "with nothing to measure"]
    {
        assert!(text.contains(words), "{words:?} is not in {text}");
    }
}

#[test]
fn it_refuses_species_that_make_no_pair_and_a_run_with_nothing_to_measure() {
    let desk = Desk::new();
    desk.refuses("validate --years 1 --hunter lynx", "no species `lynx`");
    desk.refuses("validate --years 1 --hunter deer", "`deer` does not hunt");
    desk.refuses("validate --years 1 --world planet --hunter fox --prey bison", "does not hunt `bison`");
    desk.refuses("validate --years 1 --settle 1", "settling");
}

#[test]
fn with_no_length_a_history_is_held_to_its_record_and_a_miss_is_shown() {
    let desk = Desk::new();
    // So little lichen feeds a small herd, which is quick to run.
    let text =
        desk.weald("validate --world st-matthew --seeds 1..1 --set lichen.cover=0 --set grass.growth=1");
    let row = |label: &str| text.lines().find(|line| line.starts_with(label)).unwrap();
    assert!(row("Founders").contains("met, holds on 1 of 1"), "{text}");
    assert!(row("Most reindeer").contains("MISSED, holds on 0 of 1") && text.contains("6,000 [1]"), "{text}");
    desk.refuses("validate --world valley", "retells no real history");
    desk.refuses("validate --world boreal --set species.lynx=false", "no species `lynx`");
    desk.refuses("validate --world boreal --settle 5", "--years");
}
