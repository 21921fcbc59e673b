//! Hunters that look for what they last ate.

use super::stage::Stage;
use crate::*;

pub const SEARCH_IMAGE: &str = "wolf.search_image={ others = 0.4 }";

/// A wolf eats one kind of carcass, and is then shown a deer and a boar that is further off. Gives what it goes for.
fn quarry_after_eating(meal: &str, changes: &[&str]) -> String {
    let still =
        ["deer.mind.controller=still", "boar.mind.controller=still", "wolf.hunting.feed_below_hunger=0.5"];
    let mut stage = Stage::planet(&[&still[..], changes].concat());
    let at = Vec2::new(24.0, 24.0);
    stage.world.command(Command::LayCarcass { species: stage.species(meal), at }).unwrap();
    let wolf = stage.place("wolf", 23.0, 24.0, |wolf| wolf.hunger = 0.4);
    stage.until_it(wolf, Activity::Feed, 300).expect("it did not eat");
    stage.world.command(Command::Harvest { id: wolf - 1, share: 1.0 }).unwrap();
    let Vec2 { x, y } = stage.world.inspect(wolf).unwrap().view.position;
    let prey =
        [("deer", x - 7.0), ("boar", x + 10.0)].map(|(name, x)| (name, stage.place(name, x, y, |_| {})));
    stage.until_it(wolf, Activity::Chase, 600).expect("it chased nothing");
    let target = stage.world.inspect(wolf).unwrap().target;
    prey.into_iter().find(|&(_, id)| Some(id) == target).unwrap().0.to_owned()
}

#[test]
fn a_hunter_passes_over_nearer_prey_for_the_kind_that_it_last_ate() {
    assert_eq!(quarry_after_eating("boar", &[SEARCH_IMAGE]), "boar");
    assert_eq!(quarry_after_eating("deer", &[SEARCH_IMAGE]), "deer");
    assert_eq!(quarry_after_eating("boar", &[]), "deer");
}

#[test]
fn with_a_search_image_the_commoner_prey_is_a_larger_share_of_the_kills() {
    let share_of_deer = |table: &str| {
        let file = format!(
            "map.size = 96\nspecies.deer = {{ founders = 24, herd = false, founding_group = 1 }}\n\
             species.roe = {{ like = 'deer', founders = 8, herd = false, founding_group = 1 }}\n\
             [species.wolf]\nbody.upkeep = 30\nsearch_image = {table}\nhunting = {{ prey = ['deer', 'roe'], healthy_factor = 0.4 }}"
        );
        let mut world = World::new(Settings::from_toml(&file).unwrap(), 1).unwrap();
        crate::fixtures::run(&mut world, 2 * TICKS_PER_YEAR);
        let killed =
            |species: usize| world.census().species[species].tally.deaths[Cause::Predation as usize] as f32;
        assert!(killed(0) > 100.0, "only {} deer were killed", killed(0));
        killed(0) / (killed(0) + killed(1))
    };
    let (with, without) = (share_of_deer("{ others = 0.2 }"), share_of_deer("false"));
    assert!(with > without + 0.05, "{with} and {without}");
}
