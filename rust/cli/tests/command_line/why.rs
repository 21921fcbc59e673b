//! Staged collapses, each with a known cause.

use crate::Desk;
use serde_json::Value;

/// Checks the one species' extinction against the run's own events, and its replay against the world.
fn extinction(desk: &Desk, options: &str, species: &str) -> Value {
    let result = desk.json(&format!("why {options} --events e.jsonl --plot why.svg"));
    let reports = result["extinctions"].as_array().unwrap();
    let report = reports.iter().find(|report| report["species"] == species).expect("it did not die out");
    let events = desk.events("e.jsonl");
    let deaths = || events.iter().filter(|event| event["kind"] == "death" && event["species"] == species);
    assert_eq!(report["tick"], deaths().next_back().unwrap()["tick"]);
    let from = report["during"]["from_tick"].as_u64().unwrap();
    // Events begin at a loaded save, and a decline may begin before it.
    let all_on_record = !options.contains("--load");
    for (cause, count) in report["causes"].as_object().unwrap().iter().filter(|_| all_on_record) {
        let in_decline = deaths().filter(|death| death["tick"].as_u64() > Some(from));
        assert_eq!(count, in_decline.filter(|death| death["cause"] == *cause).count());
    }
    assert!(desk.read("why.svg").contains(report["headline"].as_str().unwrap()));

    // The viewer takes the options of `weald run`, with --tick counted from the founding.
    let replay = report["replay"].as_str().unwrap().strip_prefix("cargo xtask play -- ").unwrap();
    let (world, tick) = replay.rsplit_once(" --tick ").unwrap();
    let start = desk.json(&format!("run {world} --ticks 0"))["tick"].as_u64().unwrap();
    let shown =
        desk.json(&format!("run {world} --ticks {} --save shown", tick.parse::<u64>().unwrap() - start));
    assert_ne!(shown["population"][species], 0);
    assert_eq!(desk.json("run --load shown --ticks 900")["population"][species], 0);
    report.clone()
}

fn commonest_cause(report: &Value) -> &str {
    report["causes"].as_object().unwrap().iter().max_by_key(|(_, count)| count.as_u64()).unwrap().0
}

#[test]
fn wolves_without_prey_starve() {
    let report = extinction(&Desk::new(), "--size 24 --years 3 --set species.deer.founders=0", "wolf");
    assert_eq!((report["finding"].as_str(), commonest_cause(&report)), (Some("no_prey"), "starvation"));
    assert!(report["before"].is_null());
}

#[test]
fn deer_without_water_die_of_thirst() {
    let report = extinction(&Desk::new(), "--size 24 --years 2 --set map.ponds=0", "deer");
    assert_eq!((report["finding"].as_str(), commonest_cause(&report)), (Some("no_water"), "thirst"));
}

#[test]
fn a_deer_without_a_mate_dies_of_old_age() {
    let desk = Desk::new();
    desk.write("alone.toml", "[species]\nwolf = false\n[species.deer]\nfounders = 1");
    let report = extinction(&desk, "--world alone.toml --size 24 --years 25", "deer");
    assert_eq!((report["finding"].as_str(), commonest_cause(&report)), (Some("no_mates"), "old_age"));
}

#[test]
fn a_what_if_famine_is_set_against_the_good_years_before_it() {
    let desk = Desk::new();
    desk.weald("run --size 24 --set species.wolf.founders=0 --years 3 --save s");
    let options = "--load s --set grass.growth=0 --years 12";
    let report = extinction(&desk, options, "deer");
    assert_eq!((report["finding"].as_str(), commonest_cause(&report)), (Some("no_grass"), "starvation"));
    assert!(report["before"]["from_tick"].as_u64().unwrap() < 3 * 10_800, "the save's past was not examined");
    for measure in ["mean_grass", "mean_hunger"] {
        assert!(
            report["during"][measure].as_f64() < report["before"][measure].as_f64(),
            "{measure}: {report}"
        );
    }
    let text = desk.weald(&format!("why {options} --save after"));
    for words in ["died out", "for want of grass", "before", "█", report["replay"].as_str().unwrap()] {
        assert!(text.contains(words), "{words:?} is missing from:\n{text}");
    }
    assert_eq!(desk.json("why --load after --ticks 0")["extinctions"][0]["diagnosis"], report["diagnosis"]);
}

#[test]
fn a_world_that_thrives_has_nothing_to_explain() {
    let desk = Desk::new();
    assert!(desk.weald("why --size 32 --years 0.5").starts_with("No species died out or crashed"));
    assert_eq!(desk.json("why --size 32 --years 0.5")["extinctions"], serde_json::json!([]));
}
