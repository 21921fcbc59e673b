use crate::{Desk, assert_census_ends_with, number, sum};
use std::collections::BTreeSet;
use weald_sim::{Settings, World};

#[test]
fn a_run_is_the_world_that_the_library_steps() {
    let mut settings = Settings::built_in("forest").unwrap();
    settings.set("map.size", "24").unwrap();
    let mut world = World::new(settings, 7).unwrap();
    let mut animal_ticks = 0;
    for _ in 0..2700 {
        world.step();
        animal_ticks += world.animals().count();
    }
    let result = Desk::new().json("run --size 24 --seed 7 --years 0.25");
    assert_eq!(result["tick"], 2700);
    assert_eq!(result["hash"], format!("{:016x}", world.hash()));
    assert_eq!(result["population"]["wolf"], world.head_count(1));
    assert_eq!(result["animal_ticks"], animal_ticks);
}

#[test]
fn large_seeds_survive_flags_json_codes_and_saves() {
    let desk = Desk::new();
    let mut hashes = BTreeSet::new();
    for seed in [1 << 53, (1 << 53) + 1, u64::MAX - 1, u64::MAX] {
        let founded = desk.json(&format!("run --size 24 --seed {seed} --ticks 30 --save s"));
        assert_eq!(founded["seed"], seed.to_string());
        let code = founded["code"].as_str().unwrap().to_lowercase();
        assert_eq!(desk.json(&format!("run --code {code} --ticks 30")), founded);
        assert_eq!(desk.json("run --load s --ticks 0")["seed"], founded["seed"]);
        let swept =
            &desk.json(&format!("sweep --size 24 --seeds {seed}..{seed} --ticks 30 --out {seed}"))["runs"][0];
        assert_eq!((&swept["seed"], &swept["hash"]), (&founded["seed"], &founded["hash"]));
        assert_eq!(&desk.json(&format!("merge {seed}"))["runs"][0], swept);
        assert_eq!(desk.csv(&format!("{seed}/runs.csv"))[0]["seed"], seed.to_string());
        assert!(hashes.insert(founded["hash"].to_string()), "seed {seed} was rounded to its neighbour");
    }
}

#[test]
fn the_census_accounts_for_every_animal_and_agrees_with_the_events() {
    let desk = Desk::new();
    desk.weald("run --size 32 --years 3 --census c.csv --events e.jsonl");
    let (census, events) = (desk.csv("c.csv"), desk.events("e.jsonl"));
    let causes: Vec<_> = census[0].keys().filter_map(|column| column.strip_prefix("deaths_")).collect();
    for species in ["deer", "wolf"] {
        let rows: Vec<_> = census.iter().filter(|row| row["species"] == species).collect();
        assert!(rows.iter().map(|row| number(row, "tick") as u64).eq((0..=36).map(|month| month * 900)));
        for pair in rows.windows(2) {
            let deaths: f64 = causes.iter().map(|cause| number(pair[1], &format!("deaths_{cause}"))).sum();
            assert_eq!(number(pair[1], "deaths"), deaths);
            assert_eq!(
                number(pair[1], "count") - number(pair[0], "count"),
                number(pair[1], "births") - deaths
            );
        }
        let own = || events.iter().filter(|event| event["species"] == species);
        let births = own().filter(|event| event["kind"] == "birth" && event["mother"].is_u64()).count();
        assert!(births > 0 && sum(rows.clone(), "deaths") > 0.0, "nothing happened to the {species}");
        assert_eq!(sum(rows.clone(), "births"), births as f64);
        for cause in &causes {
            let deaths = own().filter(|event| event["kind"] == "death" && event["cause"] == *cause).count();
            assert_eq!(sum(rows.clone(), &format!("deaths_{cause}")), deaths as f64, "{species}, {cause}");
        }
    }
}

#[test]
fn a_run_that_ends_in_mid_month_accounts_for_its_last_deaths() {
    let desk = Desk::new();
    let world = "--size 24 --set map.ponds=0 --set species.deer.drinking.fatal_months=0.5 --ticks 850";
    let result = desk.json(&format!("run {world} --census c.csv"));
    assert!(sum(&desk.csv("c.csv"), "deaths") > 0.0);
    assert_census_ends_with(&desk.csv("c.csv"), &result);
    desk.weald(&format!("sweep {world} --seeds 1 --out s"));
    assert_eq!(desk.read("s/runs/cell0-seed1.csv"), desk.read("c.csv"));
}

#[test]
fn text_and_figures_give_the_viewers_dates() {
    let desk = Desk::new();
    let world = "--size 24 --set map.ponds=0 --set species.deer.drinking.fatal_months=0.5 --ticks 8100";
    assert!(desk.weald(&format!("run {world} --plot p.svg")).contains("8100 (year 2)"));
    assert!(desk.read("p.svg").contains("Jan, year 2"));
    let why = desk.json(&format!("why {world}"));
    let first_loss =
        weald_lab::Date::at(why["extinctions"][0]["tick"].as_u64().unwrap(), weald_sim::Tempo::USUAL)
            .to_string();
    assert!(first_loss.ends_with("year 1"));
    assert!(desk.weald(&format!("why {world}")).contains(&first_loss));
    assert!(desk.weald(&format!("sweep {world} --seeds 1")).contains(&first_loss));
}

#[test]
fn awkward_names_are_quoted_once_and_never_become_formulas() {
    let desk = Desk::new();
    desk.write(
        "w.toml",
        "[species.'a,\"b\"']\nlike = 'deer'\n[species.'=1+1']\nlike = 'deer'\n[species.'<&>']\nlike = 'deer'",
    );
    let world = "--world w.toml --size 24 --ticks 3";
    let result = desk.json(&format!("run {world} --census c.csv --trace t.csv --plot p.svg"));
    assert!(result["population"]["=1+1"].is_u64() && result["population"]["a,\"b\""].is_u64());
    for file in ["c.csv", "t.csv"] {
        let names: BTreeSet<_> = desk.csv(file).into_iter().map(|row| row["species"].clone()).collect();
        assert!(names.iter().eq(["'=1+1", "<&>", "a,\"b\"", "deer", "wolf"]), "{file}: {names:?}");
    }
    assert!(desk.read("p.svg").contains("&lt;&amp;&gt;"));
    desk.weald(&format!("sweep {world} --seeds 1 --out s"));
    let row = &desk.csv("s/runs.csv")[0];
    assert!(row.contains_key("a,\"b\"_min") && row.contains_key("'=1+1_min"));
}

#[test]
fn the_trace_has_every_animal_at_every_tick_facing_the_way_it_goes() {
    let desk = Desk::new();
    let result = desk.json("run --size 24 --ticks 300 --trace t.csv");
    assert!(desk.read("t.csv").starts_with("tick,id,species,x,y,heading,activity,hunger,group\n"));
    let mut rows = desk.csv("t.csv");
    assert_eq!(result["animal_ticks"], rows.iter().filter(|row| row["tick"] != "0").count());
    rows.sort_by_key(|row| row["id"].clone());
    let mut errors = Vec::new();
    for pair in rows.windows(2).filter(|pair| pair[0]["id"] == pair[1]["id"]) {
        let [dx, dy] = ["x", "y"].map(|axis| number(&pair[1], axis) - number(&pair[0], axis));
        if dx.hypot(dy) > 0.02 {
            errors.push(
                ((dy.atan2(dx).to_degrees() - number(&pair[1], "heading") + 540.0) % 360.0 - 180.0).abs(),
            );
        }
    }
    errors.sort_by(f64::total_cmp);
    assert!(errors.len() > 100 && errors[errors.len() / 2] < 5.0);
}

#[test]
fn a_run_in_pieces_equals_the_unbroken_run() {
    let desk = Desk::new();
    let whole = desk.json("run --size 24 --ticks 3000 --census whole.csv");
    desk.weald("run --size 24 --ticks 777 --save s");
    desk.weald("run --load s --ticks 1023 --save s");
    let last = desk.json("run --load s --world forest --size 24 --seed 1 --ticks 1200 --census last.csv");
    assert_eq!(
        (&last["tick"], &last["hash"], &last["code"]),
        (&whole["tick"], &whole["hash"], &whole["code"])
    );
    assert_eq!(desk.csv("last.csv")[2..], desk.csv("whole.csv")[6..]);
}

#[test]
fn a_what_if_branches_a_save_and_replays_from_its_log() {
    let desk = Desk::new();
    desk.weald("run --size 24 --ticks 900 --save s");
    let branch = desk.json("run --load s --set grass.growth=0 --ticks 900 --save branch");
    assert_ne!(branch["hash"], desk.json("run --load s --ticks 900")["hash"]);
    assert!(branch["code"].is_null());
    let saved = World::load(&std::fs::read(desk.path("branch")).unwrap()).unwrap();
    assert_eq!(saved.settings().grass.growth, 0.0);
    let mut replay = saved.refound().unwrap();
    for _ in 0..1800 {
        replay.step();
    }
    assert_eq!(branch["hash"], format!("{:016x}", replay.hash()));
}

#[test]
fn the_printed_config_is_a_world_file_for_the_same_world() {
    let desk = Desk::new();
    let changes = "--size 24 --set species.wolf.hunting.sense=12";
    desk.write("w.toml", desk.weald(&format!("config {changes}")));
    assert!(desk.read("w.toml").contains("# Tiles along each side, or along the longer one."));
    let from_file = desk.json("run --world w.toml --ticks 300");
    assert_eq!(from_file, desk.json(&format!("run {changes} --ticks 300")));
    assert_ne!(from_file["hash"], desk.json("run --size 24 --ticks 300")["hash"]);
}

#[test]
fn a_record_on_standard_output_has_it_to_itself() {
    let desk = Desk::new();
    desk.weald("run --size 24 --ticks 900 --census c.csv");
    assert_eq!(desk.weald("run --size 24 --ticks 900 --census -"), desk.read("c.csv"));
}

#[test]
fn a_plot_draws_the_census_even_of_no_time_or_no_animals() {
    let desk = Desk::new();
    desk.weald("run --size 24 --years 1 --plot p.svg");
    let svg = desk.read("p.svg");
    let points = |line: &str| line.split("points=").nth(1).map_or(0, |points| points.matches(',').count());
    let monthly_lines = svg.lines().filter(|line| line.starts_with("<polyline") && points(line) == 13);
    assert_eq!(monthly_lines.count(), 3, "deer, wolves and grass");
    for options in ["--ticks 0", "--ticks 1000 --set species.deer.founders=0 --set species.wolf.founders=0"] {
        desk.weald(&format!("run --size 24 {options} --plot empty.svg"));
        assert!(desk.read("empty.svg").trim_end().ends_with("</svg>"));
    }
}

#[test]
fn tiers_go_on_and_off_at_the_founding_and_are_reported() {
    let desk = Desk::new();
    let tiered = desk.json("run --size 320 --tiers on --ticks 30 --save t.weald");
    let count =
        |of: &str, keys: &[&str]| keys.iter().map(|key| tiered[of][key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(count("tiers", &["active", "distant", "far"]), count("population", &["deer", "wolf"]));
    assert!(
        ["active", "distant", "far", "rebuilds"].iter().all(|key| count("tiers", &[key]) > 0),
        "{tiered}"
    );
    assert!(tiered["animal_ticks"].as_u64().unwrap() < 15 * count("population", &["deer", "wolf"]));
    assert!(desk.json("run --world wilderness --size 32 --tiers off --ticks 1").get("tiers").is_none());
    desk.attempt("run --load t.weald --tiers off --ticks 1").code(2);
}

#[test]
fn threads_change_nothing_in_the_result() {
    let desk = Desk::new();
    let run = "run --size 256 --set species.deer.founders=40 --ticks 90";
    let alone = desk.json(run);
    assert!(alone["population"]["deer"].as_u64() > Some(4000), "too few for the threads to be used");
    assert_eq!(desk.json(&format!("{run} --threads 3")), alone);
    desk.refuses("run --threads 0", "--threads");
}
