use super::range::TunedSetting;
use super::{Outcome, Range, short_world_file};
use weald_sim::{Settings, World};

fn setting(key: &str, low: f64, high: f64) -> TunedSetting {
    TunedSetting::new(Range { key: key.to_owned(), low, high }, &Settings::built_in("forest").unwrap())
        .unwrap()
}

#[test]
fn positive_ranges_are_logarithmic_and_others_linear() {
    assert_eq!(setting("grass.growth", 1.0, 100.0).value(0.5), 10.0);
    assert_eq!(setting("grass.growth", 0.0, 100.0).value(0.5), 50.0);
}

#[test]
fn a_search_starts_at_the_worlds_own_value_or_the_nearest_bound() {
    for (low, high, start) in [(0.5, 0.99, 0.85), (0.0, 1.0, 0.85), (0.1, 0.6, 0.6)] {
        let setting = setting("species.wolf.hunting.escape", low, high);
        assert_eq!(setting.value(setting.place(setting.start())), start);
    }
}

#[test]
fn any_place_gives_a_value_within_bounds_and_whole_numbers_stay_whole() {
    let places = || (-300..=300).map(|step| f64::from(step) / 97.0);
    let lunges = setting("species.wolf.hunting.lunges", 2.0, 5.0);
    let mut seen: Vec<_> = places().map(|place| lunges.value(place)).collect();
    seen.sort_by(f64::total_cmp);
    seen.dedup();
    assert_eq!(seen, [2.0, 3.0, 4.0, 5.0]);
    let escape = setting("species.wolf.hunting.escape", 0.12345, 0.98765);
    assert!(places().all(|place| (0.12345..=0.98765).contains(&escape.value(place))));
    assert_eq!(escape.value(1.25), escape.value(0.75));
}

#[test]
fn scores_rank_time_then_the_rarest_species_then_the_head_count() {
    let score = |ticks, deer, wolf, heads| {
        let lowest = [("deer".to_owned(), deer), ("wolf".to_owned(), wolf)].into();
        Outcome { ticks, lowest, heads, limit_passed: None, misfit: None }.score(1000, Some(200))
    };
    let rising = [
        score(10, 500, 0, 200),
        score(1000, 500, 0, 200),
        score(1000, 1, 1, 9000),
        score(1000, 500, 3, 200),
        score(1000, 20, 20, 300),
        score(1000, 20, 20, 200),
    ];
    assert!(rising.is_sorted_by(|a, b| a < b), "{rising:?}");
}

#[test]
fn a_run_stops_at_its_first_extinction() {
    let text = "map.size = 16\nspecies.wolf.body.emptying_months = 0.1\nspecies.wolf.body.full_months = 0\n\
                species.wolf.hunting.escape = 1";
    let world = World::new(Settings::from_toml(text).unwrap(), 1).unwrap();
    let outcome = Outcome::of(world, 100_000, None, &false.into()).unwrap();
    assert_eq!(outcome.lost(), Some("wolf"));
    assert!((1..2000).contains(&outcome.ticks) && outcome.lowest["deer"] > 0, "{outcome:?}");
}

#[test]
fn a_short_world_file_holds_only_what_differs() {
    let tuned = Settings::from_toml("grass.growth = 0.1\nspecies.deer.herd = false").unwrap();
    let expected = "base = \"forest\"\n\n[grass]\ngrowth = 0.1\n\n[species.deer]\nherd = false\n";
    assert_eq!(short_world_file(&tuned), expected);

    let renamed = Settings::from_toml("species.wolf = false\nspecies.'red elk'.like = 'deer'").unwrap();
    let text = short_world_file(&renamed);
    assert!(text.contains("like = \"deer\"") && !text.contains("upkeep"), "{text}");
    assert_eq!(Settings::from_toml(&text).unwrap(), renamed);
}
