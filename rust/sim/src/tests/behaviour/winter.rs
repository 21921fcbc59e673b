//! Cold winters, against mild ones.

use super::stage::{DEER, MONTH, Stage};
use crate::fixtures::{assert_books_balance, set};
use crate::{Cause, Id};

const COLD: &str = "{ first_month = 12, months = 3, cold = 2 }";

/// A thin deer and a fat one with nothing to eat, for five weeks from the start of a month.
fn fast(month: i64, winter: &str) -> (Stage, [Id; 2]) {
    let mut stage = Stage::new(&["map.clearings=1", "deer.body.emptying_months=8"]).in_month(month);
    let deer = [20.0, 60.0].map(|x| stage.add(DEER, x, 40.0));
    stage.set_hunger(deer[0], 0.3);
    stage.open_the_books();
    stage.world.command(set("winter", winter)).unwrap();
    stage.run(MONTH as u64 * 5 / 4);
    assert_books_balance(&stage.world);
    (stage, deer)
}

#[test]
fn the_thin_die_of_a_cold_that_the_fat_survive() {
    let (stage, [thin, fat]) = fast(12, COLD);
    assert_eq!(stage.death_of(thin).map(|(_, cause)| cause), Some(Cause::Starvation));
    assert!(stage.view(fat).hunger < 0.5);
}

#[test]
fn nobody_is_cold_in_summer_or_without_the_table() {
    for (stage, [thin, fat]) in [fast(7, COLD), fast(12, "false")] {
        assert!(stage.is_alive(thin) && stage.view(fat).hunger > 0.8);
    }
}
