//! Follows the tutorial: each `toml` block is added to the world file, and each `sh` block is run.

use super::{Desk, Row, number, sum};
use std::collections::BTreeSet;
use std::path::Path;
use weald_sim::Settings;

const TUTORIAL: &str = include_str!("../../../../docs/guides/adding-a-species.md");

#[test]
fn the_tutorials_ninth_species_lives_eats_breeds_and_is_hunted() {
    let (desk, mut world_file, mut censuses) = (Desk::new(), String::new(), Vec::new());
    for block in TUTORIAL.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        match language.trim() {
            "toml" => {
                world_file += text;
                desk.write("elk.toml", &world_file);
            }
            "sh" => {
                desk.weald(text.strip_prefix("weald ").unwrap());
                censuses.extend(text.contains("--census").then(|| desk.csv("elk.csv")));
            }
            _ => {}
        }
    }

    assert_eq!(censuses.len(), 2);
    for (census, is_hunted) in censuses.iter().zip([false, true]) {
        let living: BTreeSet<_> = census
            .iter()
            .rev()
            .take(9)
            .filter(|row| number(row, "count") > 0.0)
            .map(|row| &row["species"])
            .collect();
        assert_eq!(living.len(), 9, "{living:?}");
        let elk: Vec<&Row> = census.iter().filter(|row| row["species"] == "elk").collect();
        assert!(elk[1..].iter().all(|month| number(month, "eaten") > 0.0));
        // Founders may be pregnant, so only later births show that it mates.
        assert!(sum(elk[12..].iter().copied(), "births") > 0.0);
        assert_eq!(sum(elk.iter().copied(), "deaths_predation") > 0.0, is_hunted);
    }

    let (settings, planet) =
        (Settings::from_toml(&world_file).unwrap(), Settings::built_in("planet").unwrap());
    let look = &settings.species["elk"].look;
    for model in [&look.female, &look.male, &look.young] {
        let manifest =
            Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../godot/sprites/{model}.json"));
        assert!(manifest.exists(), "there is no sprite {model}");
    }
    // The lists that it repeats must still be the planet's.
    for (name, mut kind) in settings.species.into_iter().filter(|(name, _)| name != "elk") {
        for list in kind.hunting.iter_mut().flat_map(|hunting| [&mut hunting.prey, &mut hunting.carrion]) {
            list.retain(|name| name != "elk");
        }
        assert_eq!(kind, planet.species[&name]);
    }
}
