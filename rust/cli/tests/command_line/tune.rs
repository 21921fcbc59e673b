use super::Desk;
use std::process::Stdio;
use std::time::Duration;

/// The grass hardly grows, and the wolves hardly ever kill.
const BROKEN: &str = include_str!("../../../../examples/tuning/broken.toml");
const RANGES: &str = include_str!("../../../../examples/tuning/broken-ranges.toml");
const QUICK: &str = "tune --size 16 --ticks 2700 --seeds 1..2 --check-seeds 3 --heads 20 \
                     --vary species.deer.founders=5..60 --vary species.wolf.founding_group=1..9";

#[test]
fn tuning_rescues_a_broken_world_on_seeds_that_it_never_saw() {
    let desk = Desk::new();
    desk.write("broken.toml", BROKEN);
    desk.write("ranges.toml", RANGES);
    let report = desk.json(
        "tune --world broken.toml --ranges ranges.toml --years 3 --seeds 1..4 --generations 8 --out found",
    );
    assert_eq!((&report["before"]["lasted"], &report["after"]["lasted"]), (&0.into(), &8.into()), "{report}");

    // The file alone gives the rescued world, and says nothing that it need not.
    let runs = desk.json("sweep --world found/best.toml --years 3 --seeds 2001..2004");
    assert!(
        runs["runs"].as_array().unwrap().iter().all(|run| run["extinct"] == serde_json::json!({})),
        "{runs}"
    );
    let file = desk.read("found/best.toml");
    assert!(file.contains("escape = ") && !file.contains("sprint"), "{file}");
}

#[test]
fn neither_threads_nor_interruptions_change_the_result() {
    let (straight, broken) = (Desk::new(), Desk::new());
    let search = format!("{QUICK} --out found --generations 6");
    let expected = straight.json(&format!("{search} --threads 1"));
    assert!(expected["best"]["score"].as_f64() > expected["start"]["score"].as_f64(), "{expected}");

    let log = broken.path("found/runs.jsonl");
    let logged = || std::fs::read_to_string(&log).map_or(0, |text| text.lines().count());
    let mut first = broken
        .command(&format!("{QUICK} --out found --generations 3"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while logged() < 20 && first.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(logged() >= 20 && broken.path("found/best.toml").exists());
    let whole = broken.read("found/runs.jsonl");
    broken.write("found/runs.jsonl", &whole[..whole.len() - 9]);

    assert_eq!(broken.json(&format!("{search} --threads 3")), expected);
    assert_eq!(broken.read("found/best.toml"), straight.read("found/best.toml"));
    let finished = logged();
    assert_eq!(broken.json(&search), expected);
    assert_eq!(logged(), finished, "finished runs were done again");
}

#[test]
fn a_time_limit_ends_the_search_and_it_still_reports() {
    let text = Desk::new().weald(&format!("{QUICK} --out found --minutes 0"));
    assert!(text.contains("After generation 0") && text.contains("fewest wolf"), "{text}");
}

#[test]
fn candidates_whose_settings_disagree_never_win() {
    let desk = Desk::new();
    let bites = "--vary species.deer.grazing.fewest_bites=1..40 --vary species.deer.grazing.most_bites=1..3";
    let report = desk.json(&format!("{QUICK} {bites} --step 0.5 --generations 2 --out found"));
    let best =
        |key: &str| report["best"]["settings"][format!("species.deer.grazing.{key}_bites")].as_f64().unwrap();
    assert!(best("fewest") <= best("most"));
    let (proposed, run) = (2 * 8 * 2, desk.read("found/runs.jsonl").lines().count());
    assert!(run < proposed, "every candidate was run");
}

#[test]
fn bad_searches_are_refused_by_name() {
    let desk = Desk::new();
    desk.write("single.toml", "[grass]\ngrowth = 3");
    desk.write("torn.toml", "\n[grass");
    for (options, cause) in [
        ("--vary grass.groth=1..2", "did you mean `grass.growth`"),
        ("--vary grass.growth=2", "KEY=LOW..HIGH"),
        ("--vary grass.growth=2..1", "low bound"),
        ("--vary grass.growth=nan..1", "grass.growth"),
        ("--vary map.forest=0..2", "from 0 to 1"),
        ("--vary species.wolf.hunting.lunges=1.5..3", "whole number"),
        ("--vary name=1..2", "not a number"),
        ("--vary map.forest=0..1 --vary map.'forest'=0..0.5", "two ranges"),
        ("--vary species.deer.grazing.fewest_bites=5..9", "must not exceed"),
        ("--vary map.forest=0..1 --check-seeds 4..9", "seed 4"),
        ("--vary map.forest=0..1 --candidates 1", "candidates"),
        ("--vary map.forest=0..1 --step 0", "step"),
        ("--ranges single.toml", "`grass.growth` must be two numbers"),
        ("--ranges torn.toml", "torn.toml: line 2"),
        ("--ranges absent.toml", "absent.toml"),
    ] {
        desk.refuses(&format!("tune --years 1 --out found {options}"), cause);
    }
    assert!(!desk.path("found").exists());

    desk.weald(&format!("{QUICK} --out found --generations 0"));
    let kept = desk.read("found/best.toml");
    desk.refuses(&format!("{QUICK} --out found --set grass.growth=3"), "differs in its world");
    desk.refuses(&format!("{QUICK} --out found --vary map.forest=0..1"), "differs in its ranges");
    assert_eq!(desk.read("found/best.toml"), kept);
}
