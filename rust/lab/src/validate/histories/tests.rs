use super::record::{Record, Runs};
use super::stories::{Control, STORIES, Story};
use super::*;
use std::f64::consts::TAU;
use weald_sim::{Schedule, World};

fn verdicts(story: usize, told: Record, controls: &[Record]) -> Vec<Pattern> {
    (STORIES[story].judge)(&Runs { told, controls: controls.to_vec() })
}

fn found(patterns: &[Pattern]) -> Vec<(&str, Option<f64>, Option<bool>)> {
    patterns.iter().map(|pattern| (pattern.key, pattern.value, pattern.met)).collect()
}

/// A series that holds each value until the year beside it.
fn steps(values: &[(usize, f64)]) -> Vec<f64> {
    let mut years = Vec::new();
    values.iter().for_each(|&(until, value)| years.resize(until + 1, value));
    years
}

const MET: Option<bool> = Some(true);
const MISSED: Option<bool> = Some(false);

#[test]
fn a_crash_is_measured_from_the_peak() {
    let herd = |left| steps(&[(18, 29.0), (19, 5000.0), (21, 2000.0), (22, left), (26, 1.0)]);
    let told = Record { prey: herd(250.0), lichen: steps(&[(19, 0.5), (26, 0.1)]), ..Record::default() };
    assert_eq!(
        found(&verdicts(0, told, &[Record { prey: herd(1000.0), ..Record::default() }])),
        [
            ("founders", Some(29.0), MET),
            ("peak", Some(5000.0), MET),
            ("peak_year", Some(19.0), MET),
            ("lichen", Some(0.2), MISSED),
            ("loss", Some(0.95), MET),
            ("loss_in_a_usual_winter", Some(0.8), None),
        ]
    );
}

#[test]
fn the_islands_wolves_are_held_against_both_controls() {
    let told = Record {
        prey: steps(&[(27, 800.0), (58, 1000.0)]),
        hunters: steps(&[(34, 20.0), (58, 0.0)]),
        inbreeding: steps(&[(34, 0.25), (58, 0.0)]),
        ..Record::default()
    };
    let healthy = Record { prey: steps(&[(32, 500.0)]), ..Record::default() };
    let joined = Record { hunters: steps(&[(58, 15.0)]), ..Record::default() };
    assert_eq!(
        found(&verdicts(1, told, &[healthy, joined]))[2..],
        [
            ("wolves_at_35", Some(0.0), MISSED),
            ("moose_rise", Some(1.25), MET),
            ("moose_rise_by_disease", Some(2.0), None),
            ("inbreeding", Some(0.25), MET),
            ("dwindling", Some(0.0), MET),
            ("with_newcomers", Some(0.75), MET),
        ]
    );
}

#[test]
fn wolves_are_not_credited_with_a_fall_that_comes_without_them() {
    let range = |elk, height| Record {
        prey: steps(&[(10, 1000.0), (30, elk)]),
        hunters: steps(&[(10, 0.0), (30, 50.0)]),
        browse: steps(&[(10, 0.1), (30, height)]),
        ..Record::default()
    };
    assert_eq!(
        found(&verdicts(2, range(400.0, 0.14), &[range(850.0, 0.1)]))[..5],
        [
            ("first_wolves", Some(11.0), MET),
            ("elk", Some(0.4), MET),
            ("elk_without_wolves", Some(0.85), None),
            ("wolves_part", Some(0.75), None),
            ("saplings", Some(1.4), MISSED),
        ]
    );
}

#[test]
fn a_cycle_has_its_period_and_its_lag_and_another_cycle_does_not_pass_for_it() {
    let wave = |period: f64, late: f64| -> Vec<f64> {
        (0..=60).map(|year| 100.0 + 80.0 * (TAU * (f64::from(year) - late) / period).sin()).collect()
    };
    let judged = |period, late, safe_period| {
        let told = Record { prey: wave(period, 0.0), hunters: wave(period, late), ..Record::default() };
        verdicts(3, told, &[Record { prey: wave(safe_period, 0.0), ..Record::default() }])
    };
    let met = |patterns: &[Pattern]| patterns.iter().filter_map(|pattern| pattern.met).collect::<Vec<_>>();
    let cycling = judged(10.0, 2.0, 4.0);
    let years = [0, 3].map(|nth| cycling[nth].value.map(f64::round));
    assert_eq!((years, met(&cycling)), ([Some(10.0), Some(2.0)], vec![true; 4]));
    assert_eq!(met(&judged(15.0, -2.0, 10.0)), [false, true, false, false]);
}

#[test]
fn a_pattern_must_hold_on_three_seeds_in_four() {
    let pooled = |values: [Option<f64>; 4]| {
        let pattern = &pool_seeds(&values.map(|value| vec![Pattern::new("", "", value).within(2.0..)]))[0];
        assert_eq!(pattern.by_seed, values);
        (pattern.value, pattern.holds_on, pattern.met)
    };
    assert_eq!(pooled([Some(9.0), Some(1.0), Some(2.0), Some(3.0)]), (Some(2.5), Some(3), MET));
    assert_eq!(pooled([Some(9.0), Some(1.0), None, Some(3.0)]), (Some(3.0), Some(2), MISSED));
}

#[test]
fn every_story_fits_its_world() {
    for story in &STORIES {
        let world = World::new(Settings::built_in(story.world).unwrap(), 1).unwrap();
        assert!(story.species.iter().all(|name| species_named(world.settings(), name).is_ok()));
        assert!(story.controls.is_sorted_by_key(|control| control.years.start));
        for control in story.controls {
            let schedule = Schedule::from_toml(&format!("[[schedule]]\n{}", control.entry)).unwrap();
            assert_eq!(schedule.check(world.settings()), Ok(()), "{}", story.world);
        }
    }
}

#[test]
fn a_control_shares_the_story_until_it_branches() {
    const CONTROLS: &[Control] = &[Control { years: 1..2, entry: "cull = { species = 'wolf', share = 1 }" }];
    let story = Story { years: 3, controls: CONTROLS, ..STORIES[2] };
    let settings = Settings::from_toml("map.size = 32").unwrap();
    let Runs { told, controls } = Runs::take(&settings, 1, &story, &[0, 1], &AtomicBool::new(false)).unwrap();
    assert!(told.hunters.len() == 4 && !told.hunters.contains(&0.0), "{told:?}");
    assert_eq!(controls[0].hunters, [told.hunters[0], told.hunters[1], 0.0]);
}
