//! The long check in docs/reference/ecology.md, cut short: the same measures, over decades, within bands.

use weald_lab::measures::{Measures, Meter};
use weald_sim::{Cause, Settings, World};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

fn measure(settings: Settings, seed: u64, settling_years: u64, years: u64) -> (Measures, World) {
    let mut world = World::new(settings, seed).unwrap();
    let mut meter = Meter::new(&world, settling_years * TICKS_PER_YEAR);
    for _ in 0..years * TICKS_PER_YEAR {
        meter.step(&mut world);
    }
    (meter.finish(&world), world)
}

fn forest() -> Settings {
    Settings::built_in("forest").unwrap()
}

#[test]
fn both_species_are_alive_after_fifteen_years_on_seeds_one_to_eight() {
    std::thread::scope(|scope| {
        for seed in 1..=8 {
            scope.spawn(move || {
                for (name, species) in measure(forest(), seed, 5, 15).0.species {
                    assert!(
                        species.last >= 30 && species.births > 0,
                        "seed {seed}: {} of {name}",
                        species.last
                    );
                }
            });
        }
    });
}

#[test]
fn fifty_years_are_worth_watching() {
    let (measures, _) = measure(forest(), 2, 20, 50);
    assert!((500..=1400).contains(&measures.median_total), "{measures:#?}");
    assert!(measures.vulnerable_kills.unwrap() > 0.75, "{measures:#?}");
    assert!(measures.longest_hunt_gap_seconds.unwrap() <= 30.0, "{measures:#?}");
    assert!(measures.feeds_complete.unwrap() >= 0.9, "{measures:#?}");
    for (name, species) in &measures.species {
        // Thirty years hold only a few spells of weather, so they vary less than centuries do.
        assert!((0.1..0.5).contains(&species.yearly_cv.unwrap()), "{name}: {species:#?}");
        for mean in [species.size, species.speed, species.wariness].map(Option::unwrap) {
            assert!((0.85..1.15).contains(&mean) && mean != 1.0, "{name}: {species:#?}");
        }
    }
    let packs = measures.species["wolf"].packs.as_ref().unwrap();
    assert!(packs.least_breeding.unwrap() >= 5, "{packs:#?}");
    assert!(packs.formed > 0 && packs.split > 0 && packs.vanished > 0, "{packs:#?}");
    assert!((4.0..=12.0).contains(&packs.mean_size.unwrap()), "{packs:#?}");
}

#[test]
fn without_safeguards_the_wolves_die_out_and_grass_limits_the_deer() {
    let settings = Settings::from_toml(include_str!("../../examples/worlds/no-safeguards.toml")).unwrap();
    let (measures, world) = measure(settings, 1, 0, 22);
    let (deer, wolves) = (&measures.species["deer"], &measures.species["wolf"]);
    assert!(wolves.extinct_tick.is_some() && wolves.births > 0, "{wolves:#?}");
    assert!(deer.last > 500 && deer.deaths[&Cause::Starvation] > deer.deaths[&Cause::Predation], "{deer:#?}");
    assert!(world.census().grass < 0.6);
}

#[test]
fn all_eight_of_the_planets_species_breed_and_last_twelve_years() {
    let (measures, world) = measure(Settings::built_in("planet").unwrap(), 1, 2, 12);
    assert_eq!(measures.species.len(), 8);
    assert!((800..=1300).contains(&measures.median_total), "{measures:#?}");
    for (name, species) in &measures.species {
        assert!(species.last >= 15 && species.births >= 30, "{name}: {species:#?}");
    }
    assert!(world.trees().filter(|tree| tree.growth < 1.0 && !tree.dead).count() > 50);
}

/// The short form of the comparison in docs/reference/wilderness.md, on a seed that nothing was fitted to.
#[test]
fn tiers_keep_head_counts_and_deaths_near_those_of_full_detail() {
    let mut tiered = Settings::built_in("wilderness").unwrap();
    for (key, value) in [("map.size", "192"), ("tiers.active", "12"), ("tiers.fold", "16")] {
        tiered.set(key, value).unwrap();
    }
    let mut full = tiered.clone();
    full.tiers = None;
    let [(tiered, world), (full, _)] = [tiered, full].map(|settings| {
        let (mut world, mut heads) = (World::new(settings, 4).unwrap(), [0; 2]);
        for _ in 0..12 * 12 {
            (0..TICKS_PER_YEAR / 12).for_each(|_| _ = world.step());
            heads = [0, 1].map(|species| heads[usize::from(species)] + u64::from(world.head_count(species)));
        }
        let deaths =
            |species: usize, cause: Cause| world.census().species[species].tally.deaths[cause as usize];
        let measures = [
            ("deer", heads[0], 0.15),
            ("wolves", heads[1], 0.15),
            ("deer killed", deaths(0, Cause::Predation), 0.4),
            ("deer starved", deaths(0, Cause::Starvation), 0.4),
            ("wolves dead in fights", deaths(1, Cause::Fight), 0.4),
        ];
        (measures, world)
    });
    for ((what, tiered, band), (_, full, _)) in tiered.into_iter().zip(full) {
        assert!((tiered as f64 / full as f64 - 1.0).abs() < band, "{what}: {tiered} against {full}");
    }
    let tiers = world.tiers().unwrap();
    assert!(tiers.folds > 20 && tiers.far > tiers.active + tiers.distant, "{tiers:?}");
}
