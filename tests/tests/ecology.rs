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
fn all_eight_of_the_first_planets_species_breed_and_last_twelve_years() {
    let (measures, world) = measure(Settings::built_in("planet@1").unwrap(), 1, 2, 12);
    assert_eq!(measures.species.len(), 8);
    assert!((800..=1300).contains(&measures.median_total), "{measures:#?}");
    for (name, species) in &measures.species {
        assert!(species.last >= 15 && species.births >= 30, "{name}: {species:#?}");
    }
    assert!(world.trees().filter(|tree| tree.growth < 1.0 && !tree.dead).count() > 50);
}

#[test]
fn the_planets_species_breed_and_last_with_no_rule_that_counts_neighbours() {
    let settings = Settings::built_in("planet").unwrap();
    for (name, kind) in &settings.species {
        let hiding_places = kind.fleeing.as_ref().map_or(0.0, |fleeing| fleeing.hiding_places);
        let plenty = kind.hunting.as_ref().map_or(0.0, |hunting| hunting.plenty);
        assert_eq!([kind.breeding.crowd, hiding_places, plenty], [0.0; 3], "{name}");
    }
    let (measures, _) = measure(settings, 1, 2, 8);
    assert_eq!(measures.species.len(), 8);
    for (name, species) in &measures.species {
        assert!(species.last >= 15 && species.births >= 30, "{name}: {species:#?}");
    }
}

/// The mean of each species' monthly counts over twenty years.
fn mean_counts(settings: Settings, seed: u64) -> (Vec<f64>, World) {
    let mut world = World::new(settings, seed).unwrap();
    let mut means = vec![0.0; world.species_names().count()];
    for _ in 0..20 * 12 {
        (0..TICKS_PER_YEAR / 12).for_each(|_| _ = world.step());
        (0..)
            .zip(&mut means)
            .for_each(|(species, mean)| *mean += f64::from(world.head_count(species)) / 240.0);
    }
    (means, world)
}

/// A row of the comparison in docs/reference/wilderness.md.
fn assert_tiers_agree(changes: &str, size: u32, seed: u64) {
    let tiered = Settings::from_toml(&format!("base = 'wilderness'\nmap.size = {size}\n{changes}")).unwrap();
    let mut full = tiered.clone();
    full.tiers = None;
    let [(tiered, world), (full, _)] = [tiered, full].map(|settings| mean_counts(settings, seed));
    assert!(
        tiered.iter().zip(&full).all(|(tiered, full)| (tiered / full - 1.0).abs() < 0.15),
        "{tiered:?} against {full:?}"
    );
    let tiers = world.tiers().unwrap();
    assert!(tiers.folds > 20 && tiers.far + tiers.distant > tiers.active, "{tiers:?}");
}

#[test]
fn tiers_agree_with_full_detail_at_size_128() {
    assert_tiers_agree("", 128, 41);
}

#[test]
fn tiers_agree_with_full_detail_for_edited_species_that_are_mostly_far() {
    let edited = "tiers = { active = 12, fold = 16 }\nspecies.wolf.body.upkeep = 7";
    assert_tiers_agree(edited, 160, 42);
}
