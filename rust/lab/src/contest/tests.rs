use super::*;
use weald_sim::brain::PARAMETERS;

const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

fn small_forest(more: &str) -> Settings {
    Settings::from_toml(&format!("map.size = 32\nspecies.wolf.founders = 0\n{more}")).unwrap()
}

fn deer_contest(world: &Settings, challenger: &Brain) -> Score {
    challenge(world, challenger, &Request::new("deer", [1, 2].into(), 4 * YEAR), &false.into(), |_| {})
        .unwrap()
}

#[test]
fn a_brain_of_zeros_leaves_no_grandchildren_and_a_brain_ties_with_itself() {
    let hopeless = deer_contest(&small_forest(""), &Brain::new(&[0.0; PARAMETERS]).unwrap());
    assert!(hopeless.grandchildren[0] == 0 && hopeless.grandchildren[1] > 20, "{hopeless:?}");

    // The two halves of each bout are then one and the same history.
    let tie = deer_contest(&small_forest("species.deer.mind.controller = 'neural'"), &Brain::built_in());
    assert!(tie.grandchildren[0] == tie.grandchildren[1] && tie.grandchildren[0] > 20, "{tie:?}");
}

#[test]
fn the_bred_brain_beats_the_written_deer_where_grass_is_short() {
    let mut request = Request::new("deer", [1].into(), 5 * YEAR);
    request.settling_ticks = 6 * YEAR;
    let world = Settings::from_toml("map.size = 48").unwrap();
    let score = challenge(&world, &Brain::bred(), &request, &false.into(), |_| {}).unwrap();
    assert!(score.ratio.unwrap().value > 1.2 && score.grandchildren[0] > 50, "{score:?}");
}

#[test]
fn only_descendants_that_inherit_drift_from_their_ancestors() {
    let evolving = "brain = 'ungated'\n[species.deer]\nmind.controller = 'neural'\n\
                    evolution = { mutation = 0.1, inherited = true }";
    let request = Request::new("deer", [1].into(), YEAR);
    let meet =
        |world: &str| against_ancestors(&small_forest(world), 10 * YEAR, &request, &false.into(), |_| {});
    let [evolved, control] = meet(evolving).unwrap();
    let change = |of: &Descendants| of.genes.iter().map(|gene| gene.abs()).sum::<f32>();
    assert!(evolved.generations > 2.0 && evolved.score.mothers > 5, "{evolved:?}");
    assert!(change(&evolved) > 2.0 * change(&control), "{evolved:?} and {control:?}");
    assert!(meet("").unwrap_err().to_string().contains("needs an `evolution` table"));
}
