//! The trial in full detail from which a tiered world takes its coarse rates.

use crate::fixtures::{run, set};
use crate::state::Rates;
use crate::world::trial::Trial;
use crate::*;

fn wilderness(changes: &str) -> World {
    let file = format!(
        "base = 'wilderness'\nmap.size = 96\ntiers = {{ active = 4, fold = 8, trial_years = 2 }}\n{changes}"
    );
    World::new(Settings::from_toml(&file).unwrap(), 1).unwrap()
}

#[test]
fn the_shipped_rates_are_those_of_a_fresh_trial() {
    let trial = Trial::of(&Settings::built_in("wilderness").unwrap()).unwrap();
    let (shipped, fresh): (Option<Rates>, _) = (trial.shipped_rates(), trial.run());
    let text = toml::Table::try_from(&fresh).unwrap();
    assert!(shipped == Some(fresh), "put this in rust/sim/rates/forest.toml:\n\n{text}");
}

#[test]
fn an_edited_species_gets_rates_of_its_own_also_in_mid_life() {
    let (key, value) = ("species.wolf.hunting.injury_fatal", "0.9");
    let (mut usual, edited) = (wilderness(""), wilderness(&format!("{key} = {value}")));
    let injuries = |world: &World| world.state.far.rates.species[1].injuries;
    assert!(injuries(&edited) > 3.0 * injuries(&usual), "{} and {}", injuries(&edited), injuries(&usual));

    usual.command(set(key, value)).unwrap();
    run(&mut usual, 1);
    assert_eq!(usual.state.far.rates, edited.state.far.rates);
    assert_eq!(World::load(&usual.save()).unwrap().state.far.rates, edited.state.far.rates);
}

#[test]
fn a_save_with_impossible_rates_is_refused() {
    let mut world =
        World::new(Settings::from_toml("base = 'wilderness'\nmap.size = 96").unwrap(), 1).unwrap();
    world.state.far.rates.species[0].scraps.pop();
    assert!(World::load(&world.save()).unwrap_err().to_string().contains("coarse rates"));
}
