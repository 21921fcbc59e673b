//! Snow, lichen, disease and inbreeding in the records.

use super::{Desk, number, sum};

const PLAGUE: &str = "
map.size = 32
snow = { first_month = 11, months = 4, depth = 0.4, variation = 0, drifts = 0.5, melt = 0.6, buries_grass = 1 }
lichen = { cover = 0.3, capacity = 200, recovery_years = 30, liking = 1, buried_at = 1.5 }
species.deer.inbreeding = { lethal_equivalents = 3, generations = 8 }

[species.wolf.disease]
contact = 3
spread = 20
from_outside = 0.1
ill_months = 2
fatal = 1
fatal_to_frail = 1
immune_months = 12
";

#[test]
fn an_epidemic_is_counted_in_the_census_and_named_by_the_post_mortem() {
    let desk = Desk::new();
    desk.write("plague.toml", PLAGUE);
    let result = desk
        .json("why --world plague.toml --years 2 --census census.csv --individuals all.csv --events events");
    assert_eq!(result["extinctions"][0]["finding"], "disease");

    let census = desk.csv("census.csv");
    let of = |species: &'static str| census.iter().filter(move |row| row["species"] == species);
    let dead = sum(of("wolf"), "deaths_disease");
    assert!(dead > 5.0 && dead <= sum(of("wolf"), "deaths_injury") && sum(of("wolf"), "infected") > 0.0);
    assert_eq!(
        desk.events("events").iter().filter(|event| event["ailment"] == "disease").count() as f64,
        dead
    );
    assert_eq!(result["extinctions"][0]["during"]["ailments"]["disease"], dead);
    assert!(of("wolf").all(|row| row["mean_inbreeding"].is_empty() && row["browse"].is_empty()));
    assert!(of("deer").all(|row| number(row, "mean_inbreeding") < 0.1));
    assert!(
        of("deer").all(|row| (number(row, "snow") > 0.05) == ["12", "1", "2", "3"].contains(&&*row["month"]))
    );
    assert!(number(&census[census.len() - 1], "lichen") < number(&census[0], "lichen"));
    assert!(
        desk.csv("all.csv").iter().all(|deer| deer["ill"] == "false" && number(deer, "inbreeding") < 0.3)
    );
}
