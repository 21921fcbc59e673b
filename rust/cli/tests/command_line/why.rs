//! Staged collapses, each with a known cause.

use crate::Desk;
use serde_json::Value;
use weald_sim::{Command, Settings, Vec2, World};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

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

#[test]
fn deer_that_starve_in_tall_grass_are_not_said_to_lack_it() {
    let options = "--size 24 --years 2 --set species.wolf.founders=0 --set species.deer.grazing.bite=0.1";
    let report = extinction(&Desk::new(), options, "deer");
    assert_eq!(report["finding"], "starved_in_plenty");
    assert!(report["during"]["grass_in_reach"].as_f64().unwrap() > 0.5, "{report}");
    assert!(report["diagnosis"].as_str().unwrap().contains("an adult needs"), "{report}");
}

#[test]
fn deer_in_a_pen_starve_out_of_reach_of_the_grass() {
    let desk = Desk::new();
    let pen = "[[10, 10, 13, 10], [13, 10, 13, 13], [13, 13, 10, 13], [10, 13, 10, 10]]";
    let text = format!(
        "map = {{ size = 24, ponds = 0, walls = {pen} }}\ngrass.growth = 0\n\
         [species]\nwolf = false\ndeer = {{ founders = 0, drinking = false }}"
    );
    let mut world = World::new(Settings::from_toml(&text).unwrap(), 1).unwrap();
    world.command(Command::Release { species: 0, at: Vec2::splat(11.5), count: 2 }).unwrap();
    desk.write("pen", world.save());
    let report = &desk.json("why --load pen --years 2")["extinctions"][0];
    assert_eq!((&report["finding"], &report["peak"]), (&"out_of_reach".into(), &2.into()), "{report}");
    let figure = |name: &str| report["during"][name].as_f64().unwrap();
    assert!(figure("grass_when_starving") > 0.9 && figure("grass_in_reach") < 0.2, "{report}");
    assert!(report["diagnosis"].as_str().unwrap().contains("Water or rock cut them off"), "{report}");
}

#[test]
fn on_a_tangled_shore_no_report_blames_grass_that_stood_tall() {
    let desk = Desk::new();
    desk.write("isle.toml", include_str!("../worlds/starved-in-plenty.toml"));
    // Small bites and no hunters make a famine certain, whatever the luck.
    let result = desk.json(
        "why --world isle.toml --years 3 --set species.lynx.founders=0 --set species.elk.grazing.bite=5",
    );
    let mut reports = ["extinctions", "crashes"].into_iter().flat_map(|key| result[key].as_array().unwrap());
    let report = reports.find(|report| report["species"] == "elk").unwrap();
    assert!(report["during"]["mean_grass"].as_f64().unwrap() > 0.9, "{report}");
    assert!(["out_of_reach", "starved_in_plenty"].contains(&report["finding"].as_str().unwrap()), "{report}");
}

#[test]
fn a_species_that_is_released_again_gets_a_report_of_its_own() {
    let desk = Desk::new();
    let settings =
        Settings::from_toml("map.size = 24\nspecies.deer.founders = 0\nspecies.wolf.founders = 24");
    let mut world = World::new(settings.unwrap(), 1).unwrap();
    let release = 3 * TICKS_PER_YEAR + 100;
    world.command_at(release, Command::Release { species: 1, at: Vec2::splat(12.0), count: 1 }).unwrap();
    desk.write("s", world.save());
    let result = desk.json("why --load s --years 6");
    let [first, second] = &result["extinctions"].as_array().unwrap()[..] else { panic!("{result}") };
    assert!(first["peak"].as_u64().unwrap() >= 24 && result["crashes"] == serde_json::json!([]), "{result}");
    assert_eq!((&second["peak"], &second["during"]["from_tick"]), (&1.into(), &release.into()));
    assert_eq!(second["causes"], serde_json::json!({ "starvation": 1 }));
}
