//! Whatever passes `check` prints exactly, runs, keeps its books and saves.

use crate::fixtures::{assert_books_balance, forest, run, seeded};
use crate::settings::check::ORDERED;
use crate::settings::schema::Shape;
use crate::settings::tree::{nodes, spell};
use crate::{Command, Settings, World};
use proptest::prelude::*;
use toml::{Table, Value};

/// More animals would only make the test slow.
const CROWD: usize = 1500;

fn slot<'a>(tree: &'a mut Value, key: &str) -> Option<&'a mut Value> {
    key.split('.').try_fold(tree, |table, name| table.get_mut(name))
}

/// Moves about `share` of all settings to an end of their range or to anywhere in it.
fn strain(settings: &Settings, share: f64, draws: &[(f64, f64)]) -> Settings {
    let tree: Table = settings.tree();
    let mut strained = Value::Table(tree.clone());
    for (node, &(chosen, place)) in nodes(&tree).iter().zip(draws.iter().cycle()) {
        let Some(value) = slot(&mut strained, &node.key).filter(|_| chosen < share) else { continue };
        let (low, high) = node.field.limits();
        let number = low + (high - low) * (3.0 * place - 1.0).clamp(0.0, 1.0);
        match node.field.shape {
            Shape::Number => *value = number.into(),
            Shape::Whole => *value = (number as i64).into(),
            Shape::Switch => *value = (place < 0.5).into(),
            _ => {}
        }
    }
    for name in settings.species.keys() {
        for (least, most) in ORDERED {
            let mut number =
                |key| slot(&mut strained, &format!("species.{name}.{key}")).map(|value| value.clone());
            let (Some(low), Some(high)) = (number(least), number(most)) else { continue };
            if spell(&low).parse::<f64>().unwrap() > spell(&high).parse().unwrap() {
                *slot(&mut strained, &format!("species.{name}.{most}")).unwrap() = low;
            }
        }
    }
    strained.try_into().unwrap()
}

/// Three species, with their optional tables dealt out afresh.
fn recast(tables: [u8; 3]) -> Settings {
    let mut settings = forest(&[]);
    let (deer, wolf) = (settings.species["deer"].clone(), settings.species["wolf"].clone());
    let hare = Settings::built_in("planet@1").unwrap().species["hare"].clone();
    settings.species.insert("bear".to_owned(), wolf.clone());
    let names: Vec<String> = settings.species.keys().cloned().collect();
    for ((name, species), tables) in settings.species.iter_mut().zip(tables) {
        let has = |bit: u8| tables >> bit & 1 == 1;
        species.drinking = deer.drinking.clone().filter(|_| has(0));
        species.grazing = deer.grazing.clone().filter(|_| has(1));
        species.fleeing = deer.fleeing.clone().filter(|_| has(2));
        species.hunting = wolf.hunting.clone().filter(|_| has(3));
        species.herd = deer.herd.clone().filter(|_| has(4) && !has(5));
        species.pack = wolf.pack.clone().filter(|_| has(5));
        species.wayfinding = hare.wayfinding.clone().filter(|_| has(6));
        species.sleeping = hare.sleeping.clone().filter(|_| has(7));
        if let Some(hunting) = &mut species.hunting {
            hunting.prey = names.iter().filter(|&prey| prey != name).cloned().collect();
        }
    }
    settings
}

/// The planet, with a wall, a pool and a grove that fit the smallest map and run into each other, and
/// with every table of ecology.
fn drawn_planet() -> Settings {
    let mut settings = Settings::built_in("planet@1").unwrap();
    settings.map.walls = vec![[0.0, 0.0, 8.0, 5.0], [3.0, 3.0, 3.0, 3.0]];
    (settings.map.pools, settings.map.groves) = (vec![[4.0, 4.0, 2.0]], vec![[7.0, 7.0, 5.0]]);
    for (table, keys) in [
        ("saplings", "escape_height = 0.4, setback = 0.9, liking = 8"),
        ("lichen", "cover = 0.5, capacity = 200, recovery_years = 20, liking = 2, buried_at = 1.5"),
        (
            "snow",
            "first_month = 4, months = 2, depth = 1, variation = 0.3, drifts = 0.5, melt = 1, buries_grass = 1",
        ),
        (
            "species.hare.disease",
            "contact = 2, spread = 9, from_outside = 1, ill_months = 0.2, fatal = 0.2, fatal_to_frail = 0.5, immune_months = 1",
        ),
        ("species.hare.shelter", "spacing = 8, holds = 3, until_months = 100, sense = 8, range = 4"),
        ("species.wolf.search_image", "others = 0.5"),
        ("species.hare.evolution", "mutation = 0.5, inherited = true"),
        ("species.hare.inbreeding", "lethal_equivalents = 5, generations = 4"),
        ("species.hare.selection", "running = 1, speed = 5, wariness = 5, size = 5"),
    ] {
        settings.set(table, &format!("{{ {keys} }}")).unwrap();
    }
    settings
}

fn draws() -> impl Strategy<Value = Vec<(f64, f64)>> {
    prop::collection::vec((0.0..1.0, 0.0..1.0), 400).no_shrink()
}

fn live(world: &mut World, ticks: u64) {
    for _ in 0..ticks / 100 {
        if world.census().species.iter().map(|species| species.count as usize).sum::<usize>() < CROWD {
            run(world, 100);
        }
    }
    assert_books_balance(world);
    assert_eq!(World::load(&world.save()).map(|loaded| loaded.hash()), Ok(world.hash()));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn allowed_settings_never_break_a_world(
        seed: u64,
        size in 8..30_u32,
        tables in prop::option::of(any::<[u8; 3]>()),
        fold in prop::option::weighted(0.4, 1..20_u32),
        is_planet in prop::bool::weighted(0.3),
        share in prop::sample::select(&[0.03, 0.1, 0.3, 1.0][..]),
        (first, later) in (draws(), draws()),
    ) {
        let base = if is_planet { drawn_planet() } else { tables.map_or_else(|| forest(&[]), recast) };
        let mut settings = strain(&base, share, &first);
        settings.map.size = size;
        if let Some(fold) = fold.filter(|_| !is_planet) {
            settings.map.size += 32;
            settings.climate.month_seconds = 60;
            settings.tiers = Settings::built_in("wilderness").unwrap().tiers;
            settings.set("tiers", &format!("{{ active = {}, fold = {fold}, speed = 2, trial_years = 1 }}", fold.min(9))).unwrap();
        }
        settings.species.values_mut().for_each(|species| species.founders = species.founders.min(if fold.is_some() { 12.0 } else { 60.0 }));
        prop_assert_eq!(Settings::from_toml(&settings.to_toml()), Ok(settings.clone()));

        let mut world = World::new(settings.clone(), seed).unwrap();
        live(&mut world, 4000);

        let changed = strain(&settings, share, &later).tree();
        let changes = nodes(&changed).into_iter().filter(|node| !node.field.is_table() && !settings.is_fixed(&node.key) && !node.key.starts_with("tiers."));
        let changes = changes.filter_map(|node| Some((node.key, spell(node.value?))));
        let unchanged = settings.tree();
        let unchanged = nodes(&unchanged);
        let is_new = |(key, value): &(String, String)| {
            unchanged.iter().any(|node| node.key == *key && node.value.map(spell).as_ref() != Some(value))
        };
        world.command(Command::Set(changes.filter(is_new).collect())).unwrap();
        live(&mut world, 3000);
    }
}
