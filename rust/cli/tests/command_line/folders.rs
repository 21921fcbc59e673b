//! The folders of sweeps, searches and training runs: shared, damaged, or left by another Weald.

use crate::Desk;
use serde_json::Value;
use std::process::{Output, Stdio};
use weald_sim::RULES_VERSION;

const SWEEP: &str = "sweep --size 16 --ticks 2000 --threads 1";
/// A race needs several tries to show.
const TRIES: usize = 4;

fn together(desk: &Desk, commands: impl Iterator<Item = String>) -> Vec<Output> {
    let start =
        |command: String| desk.command(&command).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let children: Vec<_> = commands.map(|command| start(command).unwrap()).collect();
    children.into_iter().map(|child| child.wait_with_output().unwrap()).collect()
}

fn edit_json(desk: &Desk, name: &str, change: impl FnOnce(&mut Value)) {
    let mut value = serde_json::from_str(&desk.read(name)).unwrap();
    change(&mut value);
    desk.write(name, value.to_string());
}

#[test]
fn sweeps_that_start_together_keep_every_seed() {
    let desk = Desk::new();
    let whole = desk.json(&format!("{SWEEP} --seeds 1..5 --out alone"));
    for out in 0..TRIES {
        let sweeps = (1..=4).map(|seed| format!("{SWEEP} --seeds {seed},5 --out {out}"));
        assert!(together(&desk, sweeps).iter().all(|sweep| sweep.status.success()));
        for file in ["runs.csv", "runs/cell0-seed5.csv"] {
            assert_eq!(desk.read(&format!("{out}/{file}")), desk.read(&format!("alone/{file}")));
        }
        assert_eq!(desk.json(&format!("merge {out}")), whole);
    }
}

#[test]
fn of_sweeps_that_start_together_and_disagree_only_one_runs() {
    let desk = Desk::new();
    for out in 0..TRIES {
        let sweeps =
            (1..=4).map(|own| format!("{SWEEP} --seeds {own} --set grass.growth={own} --out {out} --json"));
        let mut sweeps = together(&desk, sweeps);
        sweeps.sort_by_key(|sweep| sweep.status.code());
        assert!(sweeps.iter().map(|sweep| sweep.status.code().unwrap()).eq([0, 2, 2, 2]));
        assert_eq!(desk.weald(&format!("merge {out} --json")).as_bytes(), sweeps[0].stdout);
    }
}

#[test]
fn a_run_whose_census_was_cut_short_is_run_again() {
    let desk = Desk::new();
    let (sweep, census) = (format!("{SWEEP} --seeds 1..2 --out s"), "s/runs/cell0-seed2.csv");
    desk.weald(&sweep);
    let whole = desk.read(census);
    let rows = |count: usize| whole.split_inclusive('\n').take(count).collect::<String>();
    // Weald 0.1 kept no length, and wrote no row after the last month's end.
    let forget_length =
        || edit_json(&desk, "s/runs/cell0-seed2.json", |run| run["census_bytes"] = Value::Null);
    let cuts = [(rows(7), false), (whole[..whole.len() - 2].into(), false), (rows(5), true), (rows(0), true)];
    for (cut, is_from_first_release) in cuts {
        desk.write(census, cut);
        is_from_first_release.then(forget_length);
        desk.refuses("merge s", "1 of the 2 runs are missing");
        let news = desk.attempt(&sweep).success().get_output().stderr.clone();
        assert!(news.starts_with(b"resuming: 1 of 2"));
        assert_eq!(desk.read(census), whole);
    }
    desk.write(census, rows(7));
    forget_length();
    desk.weald("merge s");
}

#[test]
fn a_sweep_of_other_rules_opens_whole_and_takes_no_new_runs() {
    let desk = Desk::new();
    let grid = format!("{SWEEP} --vary grass.growth=6,7");
    let made = desk.json(&format!("{grid} --seeds 1 --out old"));
    desk.weald(&format!("{grid} --seeds 2 --out new"));
    edit_json(&desk, "old/sweep.json", |manifest| manifest["rules"] = (RULES_VERSION - 1).into());
    let manifest = desk.read("old/sweep.json");

    desk.refuses(&format!("{grid} --seeds 1..2 --out old"), "`weald merge old --partial` reports");
    for merge in ["merge old new", "merge new old", "merge old --out new", "merge new --out old"] {
        desk.refuses(merge, "another rules version");
    }
    for merge in ["merge old", "merge old --out copy", "merge copy"] {
        let outcome = desk.attempt(&format!("{merge} --json")).success();
        assert_eq!(serde_json::from_slice::<Value>(&outcome.get_output().stdout).unwrap(), made);
        assert!(outcome.get_output().stderr.starts_with(b"note: these runs were made under rules version"));
    }
    assert_eq!(desk.read("old/sweep.json"), manifest);

    // Weald 0.1 let one cell be given twice.
    edit_json(&desk, "old/sweep.json", |manifest| manifest["axes"][0]["values"][1] = "6.0".into());
    assert_eq!(desk.json("merge old")["runs"].as_array().unwrap().len(), 2);
}

#[test]
fn a_search_of_other_rules_says_how_to_go_on_from_its_best_world() {
    let desk = Desk::new();
    let tune =
        "tune --size 16 --ticks 90 --seeds 1 --check-seeds 2 --generations 0 --vary grass.growth=5..20";
    desk.weald(&format!("{tune} --out old"));
    edit_json(&desk, "old/tune.json", |manifest| {
        manifest["world"] = format!("# Reworded.\n{}", manifest["world"].as_str().unwrap()).into()
    });
    desk.weald(&format!("{tune} --out old"));
    edit_json(&desk, "old/tune.json", |manifest| {
        manifest["rules"] = format!("{}-0", RULES_VERSION - 1).into()
    });
    let runs = desk.read("old/runs.jsonl");
    desk.refuses(&format!("{tune} --out old"), "give `--world old");
    assert_eq!(desk.read("old/runs.jsonl"), runs);
    desk.weald(&format!("{tune} --world old/best.toml --out new"));
}
