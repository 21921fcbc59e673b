use super::{Desk, number};
use serde_json::Value;

fn share_passed(report: &Value) -> f64 {
    let [passed, total] = ["passed", "total"].map(|key| report[key].as_f64().unwrap());
    passed / total
}

fn failures(report: &Value) -> Vec<String> {
    let failures = report["failures"].as_array().unwrap().iter();
    failures
        .map(|failure| format!("{} {}", failure["name"], failure["layout_seed"]).replace('"', ""))
        .collect()
}

#[test]
fn the_written_controller_passes_every_base_scenario() {
    let report = Desk::new().json("scenarios");
    assert_eq!(failures(&report), [""; 0]);
    assert!(report["total"].as_u64().unwrap() >= 400 && report["passed"] == report["total"]);
    let by_species = report["by_species"].as_object().unwrap();
    assert_eq!(by_species.len(), 8);
    assert_eq!(
        report["total"],
        by_species.values().map(|count| count["passed"].as_u64().unwrap()).sum::<u64>()
    );
}

#[test]
fn the_written_controller_passes_99_in_100_fresh_variations_for_every_species() {
    let report = Desk::new().json("scenarios --layout-seed 501..504");
    assert!(report["total"].as_u64().unwrap() >= 1600);
    for (species, count) in report["by_species"].as_object().unwrap() {
        assert!(share_passed(count) >= 0.99, "{species}: {:?}", failures(&report));
    }
}

#[test]
fn standing_still_and_walking_at_random_pass_under_a_tenth() {
    for options in ["still", "random", "still --layout-seed 501", "random --layout-seed 501"] {
        let report = Desk::new().json(&format!("scenarios --controller {options}"));
        assert!(share_passed(&report) < 0.1, "{options}: {}", report["by_family"]);
    }
}

#[test]
fn failures_are_listed_and_drawn() {
    let desk = Desk::new();
    let text = desk
        .weald("scenarios cornered/deer lost-young/fox/1 --controller still --layout-seed 9 --plot maps.svg");
    assert!(text.contains("failed  cornered/deer/2 --layout-seed 9: died of predation"), "{text}");
    assert!(text.contains("0 of 4") && text.matches("failed").count() == 4, "{text}");
    assert_eq!(desk.read("maps.svg").matches("died of predation").count(), 3);
}

#[test]
fn one_scenario_can_be_traced_and_its_save_replays_it() {
    let desk = Desk::new();
    let name = "water-behind-u/moose/2 --layout-seed 18446744073709551615";
    let listed = &desk.json(&format!("scenarios {name} --list"))["scenarios"][0];
    assert_eq!(listed["layout_seed"], "18446744073709551615");
    assert!(listed["goal"].as_str().unwrap().contains("The moose must drink within"), "{listed}");

    assert_eq!(desk.json(&format!("scenarios {name} --trace trace.csv --save start.weald"))["passed"], 1);
    let last = desk.csv("trace.csv").pop().unwrap();
    assert_eq!(last["activity"], "drink");
    assert!(number(&last, "tick") <= listed["limit"].as_f64().unwrap());
    desk.weald(&format!("run --load start.weald --ticks {} --trace again.csv", last["tick"]));
    assert_eq!(desk.read("again.csv"), desk.read("trace.csv"));
}

#[test]
fn bad_choices_are_refused_by_name() {
    let desk = Desk::new();
    desk.refuses("scenarios cornerd", "did you mean `cornered`");
    desk.refuses("scenarios cornered/wolf", "no scenario \"cornered/wolf\"");
    desk.refuses("scenarios --controller clever", "rules, neural, still, random");
    desk.refuses("scenarios --layout-seed -1", "a seed is a whole number");
    desk.refuses("scenarios cornered --trace trace.csv", "need one scenario");
    desk.refuses("scenarios cornered/deer/1 --save absent/start.weald", "cannot write");
    assert!(!desk.path("trace.csv").exists());
}
