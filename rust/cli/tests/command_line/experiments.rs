//! Sweeps of chosen combinations, runs that stop on a condition, and intervals.

use crate::{Desk, number};

/// Without ponds the deer die within months, and with them nothing kills them.
const THIRST: &str = "sweep --size 24 --years 1 --set species.wolf.founders=0 \
                      --set species.deer.drinking.fatal_months=4 --vary map.ponds=0,1";

#[test]
fn chosen_combinations_are_the_same_runs_as_in_a_grid() {
    let desk = Desk::new();
    desk.write("c.csv", "map.size,grass.growth\n24,5\n16,20\n");
    let sweep = "sweep --seeds 1 --ticks 900";
    let grid = desk.json(&format!("{sweep} --vary map.size=16,24 --vary grass.growth=5,20"));
    let chosen = desk.json(&format!("{sweep} --combinations c.csv --out s"));
    assert_eq!(chosen["runs"].as_array().unwrap().len(), 2);
    for (row, cell) in [(0, 2), (1, 1)] {
        assert!(
            ["hash", "settings", "command"]
                .iter()
                .all(|key| chosen["runs"][row][key] == grid["runs"][cell][key])
        );
    }
    assert_eq!(desk.json("merge s"), chosen);
    assert!(desk.read("s/survival.svg").contains("16, 20"));
    assert!(desk.read("s/overlay.svg").contains("size 16, growth 20"));

    desk.weald(&format!("{sweep} --combinations c.csv --vary map.ponds=0,1 --out crossed"));
    let cells =
        desk.csv("crossed/runs.csv").into_iter().map(|row| format!("{} {}", row["size"], row["map.ponds"]));
    assert!(cells.eq(["24 0", "24 1", "16 0", "16 1"]));
    desk.write("c.csv", "map.size,grass.growth\n24,5\n16,21\n");
    desk.refuses(&format!("{sweep} --combinations c.csv --out s"), "another list of combinations");
}

#[test]
fn a_bad_combination_is_refused_by_its_line_before_any_run() {
    let desk = Desk::new();
    for (text, cause) in [
        ("grass.growth\n5\n\n\n-1\n", "line 5"),
        ("grass.growth\r\n5\r\n5.0\r\n", "line 3 of the combinations) give the same settings"),
        ("grass.growth\n5,5\n", "line 2: `5` has no setting above it"),
        ("grass.growth;map.size\n5,5;24\n", "line 2"),
        ("grass.growth,map.size\n5\n", "line 2: there is no value for `map.size`"),
        ("grass.growth,grass.growth\n5,6\n", "second time"),
        ("grass.groth\n5\n", "grass.growth"),
        ("5,24\n6,24\n", "line 1 must name the settings"),
        ("grass.growth\n", "a line for each combination"),
    ] {
        desk.write("c.csv", text);
        desk.refuses("sweep --seeds 1 --years 1000 --combinations c.csv --out s", cause);
        assert!(!desk.path("s").exists());
    }
}

#[test]
fn a_run_stops_on_the_tick_that_meets_its_condition() {
    let desk = Desk::new();
    let runs = &desk.json(&format!("{THIRST} --seeds 1 --stop-at-extinction --out s"))["runs"];
    assert!(runs[0]["stopped_tick"].is_u64() && runs[0]["stopped_tick"] == runs[0]["extinct"]["deer"]);
    assert!(runs[1]["stopped_tick"].is_null(), "wolves that never lived did not die out");
    let row = &desk.csv("s/runs.csv")[0];
    assert_eq!(desk.csv("s/runs/cell0-seed1.csv").pop().unwrap()["tick"], row["stopped_tick"]);
    assert_eq!(desk.json(row["command"].strip_prefix("weald ").unwrap())["hash"], row["hash"]);
    assert!(desk.weald("merge s").contains("1 of 2 runs stopped early"));
    desk.refuses(&format!("{THIRST} --seeds 1 --out s"), "another condition to stop on");

    for (rule, cell, bound) in [("below", 0, 5), ("above", 1, 14)] {
        let run = &desk.json(&format!("{THIRST} --seeds 1 --stop-{rule} deer={bound}"))["runs"][cell];
        let (command, tick) = (run["command"].as_str().unwrap(), run["stopped_tick"].as_u64().unwrap());
        let is_met = |at: u64| {
            let command = command.replace(&format!("--ticks {tick}"), &format!("--ticks {at}"));
            let deer =
                desk.json(command.strip_prefix("weald ").unwrap())["population"]["deer"].as_u64().unwrap();
            if rule == "below" { deer < bound } else { deer > bound }
        };
        assert!(is_met(tick) && !is_met(tick - 1), "{rule}");
    }
    desk.refuses(&format!("{THIRST} --seeds 1 --stop-below elk=3"), "deer, wolf");
    desk.refuses(&format!("{THIRST} --seeds 1 --stop-below deer=0"), "give 1");
    desk.refuses(&format!("{THIRST} --seeds 1 --stop-above deer"), "SPECIES=N");
}

#[test]
fn the_summary_gives_intervals_that_follow_from_the_runs() {
    /// Student's t for a 95% interval with three degrees of freedom.
    const T: f64 = 3.182_446;
    let desk = Desk::new();
    let text = desk.weald(&format!("{THIRST} --seeds 1..4 --out s"));
    assert!(text.contains("0% (0–49)") && text.contains("100% (51–100)"), "{text}");
    let medians: Vec<_> = desk.csv("s/runs.csv")[4..].iter().map(|row| number(row, "deer_median")).collect();
    let mean = medians.iter().sum::<f64>() / 4.0;
    let reach = T * (medians.iter().map(|median| (median - mean).powi(2)).sum::<f64>() / 3.0 / 4.0).sqrt();
    let (row, cell) = (&desk.csv("s/intervals.csv")[2], &desk.json("merge s")["cells"][1]);
    assert!(reach > 0.0 && row["map.ponds"] == "1" && row["species"] == "deer");
    for (column, key, expected) in
        [("count", "value", mean), ("count_low", "low", mean - reach), ("count_high", "high", mean + reach)]
    {
        assert!((number(row, column) - expected).abs() < 1e-3, "{column}");
        assert_eq!(cell["counts"]["deer"][key], number(row, column));
    }
    let figure = desk.read("s/overlay.svg");
    let monthly = |kind: &str, points: usize| {
        let corners = |line: &str| line.split("points=").nth(1).map_or(0, |rest| rest.matches(',').count());
        figure.lines().filter(|line| line.starts_with(kind) && corners(line) == points).count()
    };
    assert_eq!((monthly("<polyline", 13), monthly("<polygon", 26)), (4, 4), "two species in two cells");
}
