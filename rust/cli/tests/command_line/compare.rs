//! `weald compare`.

use crate::{Desk, number};

const COMPARE: &str =
    "compare --size 24 --seeds 1..3 --years 0.5 --treatment gone=gone.toml --treatment same=same.toml";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("gone.toml", "[[schedule]]\ncull = { species = 'wolf', share = 1 }");
    desk.write("same.toml", "");
    desk
}

#[test]
fn differences_are_paired_by_seed_and_follow_from_the_censuses() {
    let desk = desk();
    let result = desk.json(&format!("{COMPARE} --out c"));
    let census = desk.csv("c/census.csv");
    let mean = |treatment: &str, seed: &str| {
        let own = census
            .iter()
            .filter(|row| [&row["treatment"], &row["seed"], &row["species"]] == [treatment, seed, "wolf"]);
        own.map(|row| number(row, "count")).sum::<f64>() / 7.0
    };
    let differences = ["1", "2", "3"].map(|seed| mean("gone", seed) - mean("control", seed));
    let difference = differences.iter().sum::<f64>() / 3.0;
    // Student's t for two degrees of freedom.
    let reach =
        4.302_653 * (differences.iter().map(|each| (each - difference).powi(2)).sum::<f64>() / 6.0).sqrt();
    let (treatments, table) = (&result["treatments"], desk.csv("c/differences.csv"));
    let row = table
        .iter()
        .find(|row| [&row["treatment"], &row["species"], &row["measure"]] == ["gone", "wolf", "mean"]);
    for (key, expected) in
        [("difference", difference), ("low", difference - reach), ("high", difference + reach)]
    {
        assert!(
            (treatments["gone"]["wolf"][key].as_f64().unwrap() - expected).abs() < 1e-3,
            "{key}: {result}"
        );
        assert_eq!(treatments["gone"]["wolf"][key], number(row.unwrap(), key));
        assert_eq!(treatments["same"]["deer"][key], 0.0);
        assert!(treatments["control"]["deer"].get(key).is_none());
    }
    assert!(difference < -3.0 && treatments["same"]["deer"]["clear"] == false);
    assert_eq!(
        [&treatments["gone"]["wolf"]["extinction"], &treatments["control"]["wolf"]["extinction"]],
        [1.0, 0.0]
    );
    assert!(desk.read("c/bands.svg").contains("wolf, less the control"));
    assert!(desk.weald("merge c").contains("100% (44–100)"));
    let run = &result["runs"][4];
    assert_eq!(
        desk.json(run["command"].as_str().unwrap().strip_prefix("weald ").unwrap())["hash"],
        run["hash"]
    );
}

#[test]
fn shards_and_a_resumed_comparison_give_the_undivided_result() {
    let desk = desk();
    desk.weald("run --size 24 --ticks 100 --save start");
    let compare = format!("{COMPARE} --load start");
    let whole = desk.json(&format!("{compare} --out whole"));
    desk.weald(&format!("{compare} --shard 1/2 --out first"));
    desk.weald(&format!("{compare} --shard 2/2 --out second"));
    desk.refuses("merge first", "4 of the 9 runs are missing");
    assert_eq!(desk.json("merge first second --out merged"), whole);
    let resumed = desk.attempt(&format!("{compare} --out first")).success();
    assert!(String::from_utf8_lossy(&resumed.get_output().stderr).contains("resuming: 5 of 9"));
    for file in ["runs.csv", "differences.csv", "census.csv", "bands.svg"] {
        let [whole, merged, resumed] =
            ["whole", "merged", "first"].map(|folder| desk.read(&format!("{folder}/{file}")));
        assert!(whole == merged && whole == resumed, "{file}");
    }
    desk.write("same.toml", "[[schedule]]\nnew_luck = 1");
    desk.refuses(&format!("{compare} --out whole"), "another list of treatments");
}

#[test]
fn treatments_need_names_of_their_own_which_stay_text() {
    let desk = desk();
    for (treatment, cause) in [
        ("gone=same.toml", "two treatments are called `gone`"),
        ("control=same.toml", "another name"),
        ("=same.toml", "needs a name"),
        ("same.toml", "expected NAME=SCHEDULE"),
        ("lost=lost.toml", "cannot read lost.toml"),
    ] {
        desk.refuses(&format!("{COMPARE} --treatment {treatment}"), cause);
    }
    let result = desk.json("compare --size 16 --seeds 1 --ticks 3 --treatment @<b>,\"=gone.toml --out c");
    assert!(result["treatments"]["@<b>,\""]["wolf"]["low"].is_null());
    for file in ["runs.csv", "differences.csv", "census.csv"] {
        assert_eq!(desk.csv(&format!("c/{file}")).last().unwrap()["treatment"], "'@<b>,\"");
    }
    assert!(!desk.read("c/bands.svg").contains("<b>"));
}
