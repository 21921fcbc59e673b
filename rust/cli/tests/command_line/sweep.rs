use crate::{Desk, number, sum};
use serde_json::Value;
use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

const GRID: &str = "sweep --seeds 1..3 --years 0.5 --vary map.size=16,24 --vary grass.growth=5,20";

fn assert_same_report(desk: &Desk, one: &str, other: &str) {
    for file in ["runs.csv", "populations.svg", "phase.svg", "survival.svg", "runs/cell3-seed2.csv"] {
        assert!(
            desk.read(&format!("{one}/{file}")) == desk.read(&format!("{other}/{file}")),
            "{file} differs"
        );
    }
}

#[test]
fn every_row_carries_its_seed_and_settings_and_reproduces_alone() {
    let desk = Desk::new();
    desk.weald(&format!("{GRID} --out s"));
    let rows = desk.csv("s/runs.csv");
    assert_eq!(rows.iter().map(|row| &row["hash"]).collect::<BTreeSet<_>>().len(), 12);
    for row in &rows {
        let (seed, size, growth) = (&row["seed"], &row["size"], &row["grass.growth"]);
        let alone =
            format!("run --seed {seed} --size {size} --set grass.growth={growth} --years 0.5 --census c.csv");
        assert_eq!(desk.json(&alone)["hash"], row["hash"]);
        assert_eq!(desk.read("c.csv"), desk.read(&format!("s/runs/cell{}-seed{seed}.csv", row["cell"])));
        assert_eq!(desk.json(row["command"].strip_prefix("weald ").unwrap())["hash"], row["hash"]);
    }
}

#[test]
fn neither_threads_nor_shards_change_a_result() {
    let desk = Desk::new();
    let whole = desk.json(&format!("{GRID} --threads 1 --out one"));
    assert_eq!(desk.json(&format!("{GRID} --threads 5 --out five")), whole);
    assert_same_report(&desk, "one", "five");

    for shard in 1..=3 {
        let part = desk.json(&format!("{GRID} --shard {shard}/3 --out part{shard}"));
        assert_eq!(part["runs"].as_array().unwrap().len(), 4);
    }
    desk.refuses("merge part1 part2 --out merged", "4 of the 12 runs are missing");
    assert!(!desk.path("merged").exists());
    assert_eq!(desk.json("merge part1 part2 --partial --out merged")["runs"].as_array().unwrap().len(), 8);
    assert_eq!(desk.json("merge part3 part1 part2 --out merged"), whole);
    assert_same_report(&desk, "one", "merged");

    let start = |shard| desk.command(&format!("{GRID} --shard {shard}/3 --out shared")).output().unwrap();
    std::thread::scope(|scope| {
        for shard in 0..3 {
            scope.spawn(move || assert!(start(shard).status.success()));
        }
    });
    assert_eq!(desk.json("merge shared"), whole);
}

#[test]
fn a_killed_sweep_resumes_without_repeating_finished_runs() {
    let desk = Desk::new();
    let sweep = "sweep --seeds 1..8 --size 24 --years 2 --threads 1";
    let mut child = desk.command(&format!("{sweep} --out s")).stderr(Stdio::piped()).spawn().unwrap();
    let first_news = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(first_news.starts_with("1 of 8 runs: seed 1"), "{first_news}");
    desk.write("s/runs/cell0-seed8.json", "{\"cell\": 0, \"se");

    let resumed = desk.attempt(&format!("{sweep} --out s")).success();
    let news = String::from_utf8_lossy(&resumed.get_output().stderr);
    assert!(news.starts_with("resuming") && !news.contains("seed 1:") && news.contains("seed 8:"), "{news}");
    desk.weald(&format!("{sweep} --out unbroken"));
    assert_eq!(desk.read("s/runs.csv"), desk.read("unbroken/runs.csv"));
}

#[test]
fn a_folder_takes_more_seeds_but_no_other_sweep() {
    let desk = Desk::new();
    desk.write("w.toml", "map.size = 24");
    desk.weald("sweep --world w.toml --seeds 1..2 --ticks 90 --out s");
    desk.weald("sweep --world w.toml --seeds 7 --ticks 90 --out s");
    assert!(desk.csv("s/runs.csv").iter().map(|row| row["seed"].as_str()).eq(["1", "2", "7"]));
    desk.refuses("sweep --world w.toml --seeds 1..2 --ticks 91 --out s", "another length");
    desk.write("w.toml", "map.size = 32");
    desk.refuses("sweep --world w.toml --seeds 1..2 --ticks 90 --out s", "another world");
    desk.weald("sweep --world w.toml --seeds 3 --ticks 90 --out other");
    desk.refuses("merge s other", "other holds a sweep with another world");
}

#[test]
fn the_survival_map_shows_which_settings_lost_a_species() {
    let desk = Desk::new();
    let result = desk.json(
        "sweep --size 24 --seeds 1..2 --years 1 --set species.wolf.founders=0 \
         --set species.deer.drinking.fatal_months=4 --vary map.ponds=0,1 --out s",
    );
    let lost: Vec<_> =
        result["runs"].as_array().unwrap().iter().map(|run| run["extinct"]["deer"].is_u64()).collect();
    assert_eq!(lost, [true, true, false, false]);
    assert_eq!(result["runs"][0]["min"]["deer"], 0);
    let map = desk.read("s/survival.svg");
    assert!(map.find("0 of 2").unwrap() < map.find("2 of 2").unwrap());
}

/// Works each measure out again, the slow way, from the records of the same run.
#[test]
fn the_measures_agree_with_the_census_and_the_events() {
    const SETTLED: f64 = 10_800.0;
    let desk = Desk::new();
    desk.weald("sweep --size 40 --seeds 1 --years 5 --settle 1 --out s");
    desk.weald("run --size 40 --years 5 --census c.csv --events e.jsonl");
    let (row, census, events) = (&desk.csv("s/runs.csv")[0], desk.csv("c.csv"), desk.events("e.jsonl"));
    let check = |column: &str, expected: f64| {
        assert!((number(row, column) - expected).abs() < 1e-3, "{column} is {}, not {expected}", row[column]);
    };
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let sorted = |mut values: Vec<f64>| {
        values.sort_by(f64::total_cmp);
        values
    };
    let tick = |event: &Value| event["tick"].as_f64().unwrap();
    let settled = |kind: &'static str| {
        events.iter().filter(move |event| event["kind"] == kind && tick(event) > SETTLED)
    };
    let share = |flags: Vec<bool>| mean(&flags.into_iter().map(f64::from).collect::<Vec<_>>());

    for species in ["deer", "wolf"] {
        let rows: Vec<_> = census.iter().filter(|row| row["species"] == species).collect();
        let counts: Vec<_> = rows.iter().map(|row| number(row, "count")).collect();
        for (name, rank) in [("min", 0), ("median", 30), ("max", 60)] {
            check(&format!("{species}_{name}"), sorted(counts.clone())[rank]);
        }
        check(&format!("{species}_mean"), mean(&counts));
        let yearly: Vec<_> = counts[12..].iter().copied().step_by(12).collect();
        let squares: Vec<_> = yearly.iter().map(|count| (count - mean(&yearly)).powi(2)).collect();
        check(&format!("{species}_yearly_cv"), mean(&squares).sqrt() / mean(&yearly));
        for column in census[0].keys().filter(|column| column.starts_with("deaths_") || *column == "births") {
            check(&format!("{species}_{column}"), sum(rows.clone(), column));
        }
        let deaths = events.iter().filter(|event| event["kind"] == "death" && event["species"] == species);
        let ages: Vec<_> = deaths.map(|death| death["age_months"].as_f64().unwrap() / 12.0).collect();
        check(&format!("{species}_mean_death_age_years"), mean(&ages));
        check(&format!("{species}_speed"), number(rows[60], "mean_speed"));
    }
    check("median_total", sorted(census.chunks(2).map(|month| sum(month, "count")).collect())[30]);
    let wolves = census[24..].iter().filter(|row| row["species"] == "wolf");
    check("wolf_least_breeding_packs", sorted(wolves.map(|row| number(row, "breeding_packs")).collect())[0]);
    for (column, kind) in [("formed", "pack_formed"), ("split", "pack_split"), ("vanished", "pack_vanished")]
    {
        check(&format!("wolf_packs_{column}"), settled(kind).count() as f64);
    }

    let starts: Vec<_> =
        [SETTLED].into_iter().chain(settled("hunt_began").map(tick)).chain([54_000.0]).collect();
    let gaps = sorted(starts.windows(2).map(|pair| (pair[1] - pair[0]) / 15.0).collect());
    assert!(gaps.len() > 20, "there were hardly any hunts");
    check("mean_hunt_gap_seconds", mean(&gaps));
    check("longest_hunt_gap_seconds", gaps[gaps.len() - 1]);
    check("hunt_gaps_over_30_seconds", share(gaps.iter().map(|&gap| gap > 30.0).collect()));
    check("hunt_success", share(settled("hunt_ended").map(|hunt| hunt["outcome"] == "kill").collect()));
    check("feeds_complete", share(settled("feed_ended").map(|feed| feed["complete"] == true).collect()));
    let kills = settled("death").filter(|death| death["cause"] == "predation");
    check("vulnerable_kills", share(kills.map(|kill| kill["vulnerable"] == true).collect()));
}

#[test]
fn eight_species_get_a_row_each_and_a_panel_each() {
    let desk = Desk::new();
    let text = desk.weald("sweep --world planet --size 32 --ticks 1800 --seeds 1..2 --set species.lynx.drinking.fatal_months=0.1 --out eight");
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
    let losses = |name: &str| {
        text.lines().find(|line| line.contains(name)).unwrap().rsplit("   ").next().unwrap().trim()
    };
    assert_eq!((losses("lynx"), losses("moose")), ("2 of 2", "–"), "{text}");
    let (populations, phases) = (desk.read("eight/populations.svg"), desk.read("eight/phase.svg"));
    for hunter in ["fox", "lynx", "wolf"] {
        assert!(populations.contains(hunter) && phases.contains(hunter), "{hunter}");
    }
}
