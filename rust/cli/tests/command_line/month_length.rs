//! Worlds whose months are not of the usual length.

use super::Desk;

/// A month is 300 ticks, and a year 3,600.
const BRISK: &str = "--size 24 --set climate.month_seconds=20";

#[test]
fn years_and_dates_are_the_worlds_own() {
    let desk = Desk::new();
    let files = "--census census.csv --individuals all.csv --individuals-at 0.5 --save s";
    assert_eq!(desk.json(&format!("run {BRISK} --years 1 {files}"))["tick"], 3600);
    let census = desk.csv("census.csv");
    let deer: Vec<_> = census.iter().filter(|row| row["species"] == "deer").collect();
    assert_eq!(
        (deer.len(), &*deer[9]["tick"], &*deer[9]["year"], &*deer[9]["month"]),
        (13, "2700", "2", "1")
    );
    let first = &desk.csv("all.csv")[0];
    assert_eq!((&*first["tick"], &*first["month"]), ("1800", "10"));
    assert_eq!(desk.json("run --load s --years 0.5")["tick"], 5400);
    assert_eq!(desk.json(&format!("sweep {BRISK} --years 1 --seeds 1..1"))["ticks"], 3600);
}

#[test]
fn runs_that_are_compared_share_one_calendar() {
    let desk = Desk::new();
    desk.refuses("sweep --years 1 --seeds 1..1 --vary climate.month_seconds=30,60", "climate.month_seconds");
    desk.refuses("tune --years 1 --out t --vary climate.month_seconds=30..90", "climate.month_seconds");
}
