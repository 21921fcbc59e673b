//! Dates in the census, filters on the trace, and the table of individuals.

use crate::{Desk, Row, number};
use std::collections::BTreeSet;

#[test]
fn the_census_ends_each_row_with_its_date() {
    let desk = Desk::new();
    desk.weald("run --size 16 --years 1 --census c.csv");
    assert!(desk.read("c.csv").lines().next().unwrap().contains("grass,weather,year,month"));
    let dates: Vec<_> =
        desk.csv("c.csv").iter().map(|row| format!("{} {}", row["year"], row["month"])).collect();
    assert_eq!([0, 8, 9, 12].map(|month| dates[2 * month].as_str()), ["1 4", "1 12", "2 1", "2 4"]);
}

#[test]
fn a_filtered_trace_is_those_rows_of_the_whole_one() {
    let desk = Desk::new();
    desk.weald("run --size 24 --ticks 7 --save s");
    desk.weald("run --load s --ticks 60 --trace all.csv");
    let all = desk.csv("all.csv");
    let check = |options: &str, keeps: &dyn Fn(&Row) -> bool| {
        desk.weald(&format!("run --load s --ticks 60 --trace part.csv {options}"));
        let expected: Vec<_> = all.iter().filter(|row| keeps(row)).cloned().collect();
        assert!((1..all.len()).contains(&expected.len()) && desk.csv("part.csv") == expected, "{options}");
    };
    let (deer, wolf) = (&all[0]["id"], &all[all.len() - 1]["id"]);
    check("--trace-species wolf", &|row| row["species"] == "wolf");
    check(&format!("--trace-id {deer},{wolf}"), &|row| [deer, wolf].contains(&&row["id"]));
    check("--trace-every 15", &|row| number(row, "tick") % 15.0 == 0.0);
    check(&format!("--trace-id {deer},{wolf} --trace-species deer --trace-every 30"), &|row| {
        row["id"] == *deer && number(row, "tick") % 30.0 == 0.0
    });
}

#[test]
fn the_individuals_agree_with_the_census_and_the_births() {
    let desk = Desk::new();
    let records = "--census c.csv --events e.jsonl --individuals i.csv";
    desk.weald(&format!("run --size 32 --years 1 {records} --individuals-every 0.5 --individuals-at 0.25,1"));
    let (individuals, census, events) = (desk.csv("i.csv"), desk.csv("c.csv"), desk.events("e.jsonl"));
    let times: BTreeSet<_> = individuals.iter().map(|row| number(row, "tick") as u64).collect();
    assert_eq!(times, [0, 2700, 5400, 10_800].into());
    for count in census.iter().filter(|row| times.contains(&(number(row, "tick") as u64))) {
        let same =
            |row: &&Row| ["tick", "species", "year", "month"].iter().all(|&key| row[key] == count[key]);
        let own: Vec<_> = individuals.iter().filter(same).collect();
        assert_eq!(own.len() as f64, number(count, "count"));
        for column in
            ["age_months", "hunger", "size", "speed", "wariness"].into_iter().filter(|_| !own.is_empty())
        {
            let mean = crate::sum(own.clone(), column) / own.len() as f64;
            assert!((mean - number(count, &format!("mean_{column}"))).abs() < 1e-3, "{column}");
        }
    }
    let mut born = 0;
    for birth in events.iter().filter(|event| event["kind"] == "birth") {
        for row in individuals.iter().filter(|row| birth["id"] == row["id"].parse::<u64>().unwrap()) {
            assert_eq!(row["mother"], birth["mother"].to_string());
            assert!(individuals.iter().all(|other| other["id"] != row["father"] || other["sex"] == "male"));
            born += 1;
        }
    }
    assert!(born > 0 && individuals.iter().any(|row| row["pregnant"] == "true" && row["sex"] == "female"));
}

#[test]
fn with_no_times_chosen_the_individuals_are_those_at_the_end() {
    let desk = Desk::new();
    for ticks in ["0", "50"] {
        desk.weald(&format!("run --size 16 --ticks {ticks} --individuals i.csv"));
        assert_eq!(
            desk.csv("i.csv").iter().map(|row| row["tick"].as_str()).collect::<BTreeSet<_>>(),
            [ticks].into()
        );
    }
}

#[test]
fn bad_choices_of_rows_are_refused() {
    let desk = Desk::new();
    for (options, cause) in [
        ("--trace t --trace-species wolves", "deer, wolf"),
        ("--trace t --trace-every 0", "--trace-every"),
        ("--trace-id 3", "--trace"),
        ("--individuals t --individuals-at 0,2", "after the end"),
        ("--individuals t --individuals-every 0", "at least one tick"),
        ("--individuals t --trace t", "same file"),
    ] {
        desk.refuses(&format!("run --size 16 --years 1 {options}"), cause);
        assert!(!desk.path("t").exists());
    }
}
