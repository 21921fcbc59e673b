//! A small closed herd, with and without a cost to inbreeding.

use super::stage::*;
use crate::*;
use std::collections::BTreeMap;

pub const INBREEDING: &str = "deer.inbreeding={ lethal_equivalents = 0, generations = 100 }";

/// The parents and the inbreeding of everyone that has been born.
type Births = BTreeMap<Id, ([Id; 2], f32)>;

fn descendants_of_one_pair(changes: &[&str]) -> (Stage, Births) {
    let island = [INBREEDING, "map.size=20", "deer.breeding.kin_may_mate=true", "deer.breeding.conception=1"];
    let (mut stage, mut births) = (Stage::new(&[&island[..], changes].concat()), Births::new());
    stage.world.command(Command::Release { species: 0, at: Vec2::splat(10.0), count: 2 }).unwrap();
    for _ in 0..12 * TICKS_PER_YEAR {
        let events = stage.world.step().to_vec();
        for event in events.iter().filter(|event| matches!(event.kind, EventKind::Birth { .. })) {
            let Vitals { mother, father, inbreeding, .. } = stage.world.vitals(event.id).unwrap();
            births.insert(event.id, ([mother.unwrap(), father.unwrap()], inbreeding.unwrap()));
        }
        stage.events.extend(events);
    }
    stage.assert_sound();
    (stage, births)
}

/// By its recursive definition, which shares nothing with the pedigree's own method.
fn kinship(births: &Births, first: Id, second: Id) -> f32 {
    let (elder, younger) = (first.min(second), first.max(second));
    match births.get(&younger) {
        Some(&([mother, father], _)) if elder == younger => (1.0 + kinship(births, mother, father)) / 2.0,
        Some((parents, _)) => parents.iter().map(|&parent| kinship(births, elder, parent) / 2.0).sum(),
        None => f32::from(elder == younger) / 2.0,
    }
}

#[test]
fn each_newborn_is_as_inbred_as_its_whole_ancestry_says() {
    let (stage, births) = descendants_of_one_pair(&[]);
    for (id, &([mother, father], inbreeding)) in &births {
        assert!((inbreeding - kinship(&births, mother, father)).abs() < 1e-5, "animal {id}");
    }
    let deer = stage.world.ecology().species[DEER];
    assert!(births.len() > 40 && deer.mean_inbreeding > Some(0.2) && deer.deaths_inbreeding == 0, "{deer:?}");
}

#[test]
fn the_inbred_young_die_of_it_and_the_outbred_do_not() {
    let (stage, births) = descendants_of_one_pair(&["deer.inbreeding.lethal_equivalents=8"]);
    let inbred = births.values().filter(|(_, inbreeding)| *inbreeding > 0.0).count() as u64;
    let dead = stage.world.ecology().species[DEER].deaths_inbreeding;
    assert!(inbred > 10 && (inbred / 2..=inbred).contains(&dead), "{dead} of {inbred}");
    assert_eq!(stage.world.census().species[DEER].tally.deaths[Cause::Injury as usize], dead);
    let outbred: Vec<_> = births.iter().filter(|(_, (_, inbreeding))| *inbreeding == 0.0).collect();
    let dies_of_it = |id| stage.death_of(id).is_some_and(|(_, cause)| cause == Cause::Injury);
    assert!(outbred.len() > 2 && !outbred.iter().any(|&(&id, _)| dies_of_it(id)));
}
