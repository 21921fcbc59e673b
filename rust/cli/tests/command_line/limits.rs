//! Worlds that breed without end, and would exhaust the machine.

use crate::{Desk, assert_census_ends_with};
use serde_json::Value;

const EXPLOSIVE: &str = include_str!("../worlds/explosive.toml");
const EXPLOSIVE_WITH_TIERS: &str = include_str!("../worlds/explosive-tiers.toml");

/// Expects exit code 3, and gives the result and the message.
fn passes_a_limit(desk: &Desk, arguments: &str) -> (Value, String) {
    let outcome = desk.attempt(&format!("{arguments} --json")).code(3);
    let result: Value = serde_json::from_slice(&outcome.get_output().stdout).unwrap();
    let message = String::from_utf8_lossy(&outcome.get_output().stderr).into_owned();
    assert!(result["stopped"] == "limit" && message.contains("limits."), "{message}");
    (result, message)
}

#[test]
fn a_run_stops_at_a_limit_with_whole_files_and_every_animal() {
    // The world with tiers takes years to reach the usual limit.
    for (command, world) in [("run", EXPLOSIVE), ("why --set limits.per_tile=10", EXPLOSIVE_WITH_TIERS)] {
        let desk = Desk::new();
        desk.write("w.toml", world);
        let outputs = "--census c.csv --plot p.svg --save s";
        let (result, message) =
            passes_a_limit(&desk, &format!("{command} --world w.toml --years 50 {outputs}"));
        assert!(message.contains(&format!("stopped at tick {}", result["tick"])), "{message}");
        assert_census_ends_with(&desk.csv("c.csv"), &result);
        assert_eq!(desk.json("run --load s --ticks 0")["population"], result["population"]);
        assert!(desk.read("p.svg").trim_end().ends_with("</svg>"));
    }
}

#[test]
fn a_stopped_run_goes_on_from_its_save_under_a_higher_limit() {
    let desk = Desk::new();
    let world = "--size 24 --set species.wolf.founders=0";
    let (stopped, _) =
        passes_a_limit(&desk, &format!("run {world} --set limits.animals=14 --years 5 --save s"));
    let ticks = 5 * 10_800 - stopped["tick"].as_u64().unwrap();
    // `why` first lives the past again, through the tick at which the limit was passed.
    let resumed = desk.json(&format!("why --load s --set limits.animals=9999 --ticks {ticks}"));
    assert_eq!(resumed["population"], desk.json(&format!("run {world} --years 5"))["population"]);
}

#[test]
fn a_sweep_finishes_the_runs_that_pass_no_limit() {
    let desk = Desk::new();
    desk.write("w.toml", EXPLOSIVE);
    let sweep = "sweep --world w.toml --set limits.per_tile=20 --size 8 --years 2 --seeds 1..2 --threads 1";
    let (result, message) =
        passes_a_limit(&desk, &format!("{sweep} --vary species.deer.founders=60,0 --out s"));
    assert!(
        message.contains("2 runs passed a limit") && message.contains("founders 60, seed 2"),
        "{message}"
    );
    assert_eq!(result["runs"].as_array().unwrap().len(), 2);
    assert!(desk.csv("s/runs.csv").iter().map(|row| row["cell"].as_str()).eq(["1", "1"]));
    assert!(desk.csv("s/runs/cell0-seed1.csv").len() > 1);
    desk.refuses("merge s", "2 of the 4 runs are missing");

    let (result, _) = passes_a_limit(&desk, &format!("{sweep} --set species.deer.founders=60 --out none"));
    assert_eq!(result["runs"], serde_json::json!([]));
}

#[test]
fn a_search_counts_a_limit_as_a_loss_and_goes_on() {
    let desk = Desk::new();
    desk.write("w.toml", EXPLOSIVE);
    let (result, message) = passes_a_limit(
        &desk,
        "tune --world w.toml --size 8 --set species.deer.founders=60 --years 2 --seeds 1 --check-seeds 2 \
         --set limits.per_tile=20 --generations 0 --vary species.deer.breeding.conception=0..0.0001 --out s",
    );
    assert!(message.contains("seed 2"), "{message}");
    assert_eq!((&result["before"]["lasted"], &result["after"]["lasted"]), (&0.into(), &1.into()), "{result}");
    assert!(result["before"]["score"].as_f64().unwrap() < 1.0);
    desk.weald("run --world s/best.toml --ticks 1");
}
