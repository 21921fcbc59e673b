//! An outbreak, against animals that it cannot reach.

use super::stage::*;
use crate::fixtures::set;
use crate::*;

pub const DISEASE: &str = "wolf.disease={ contact = 1.5, spread = 30, from_outside = 0, ill_months = 1, \
                           fatal = 0, fatal_to_frail = 1, immune_months = 3 }";
const OUTBREAK: Command = Command::Infect { species: WOLF as SpeciesId, count: 1 };

/// A pack with one ill member, and another pack far off.
fn outbreak(changes: &[&str]) -> (Stage, Vec<Id>, Vec<Id>) {
    let mut stage = Stage::new(&[&[DISEASE], changes].concat());
    let near = stage.pack(6, 20.0, 20.0);
    stage.world.command(OUTBREAK).unwrap();
    stage.run(1);
    let far = stage.pack(4, 70.0, 70.0);
    stage.open_the_books();
    (stage, near, far)
}

fn wolves(stage: &Stage) -> SpeciesEcology {
    stage.world.ecology().species[WOLF]
}

#[test]
fn it_passes_by_contact_and_leaves_an_immunity_that_fades() {
    let (mut stage, near, far) = outbreak(&[]);
    assert!((1..6).contains(&wolves(&stage).infected));
    stage.run(TICKS_PER_MONTH / 2);
    assert!(near.iter().all(|&id| stage.world.vitals(id).unwrap().ill));
    stage.assert_sound();
    stage.run(2 * TICKS_PER_MONTH);
    assert_eq!((wolves(&stage).infected, wolves(&stage).immune), (0, 6));
    assert!(far.iter().all(|&id| !stage.world.vitals(id).unwrap().immune));

    stage.world.command(Command::Infect { species: WOLF as SpeciesId, count: 100 }).unwrap();
    stage.run(1);
    assert_eq!(wolves(&stage).infected, 4, "only the far pack can catch it");
    stage.run(5 * TICKS_PER_MONTH / 2);
    assert!(near.iter().all(|&id| !stage.world.vitals(id).unwrap().immune));
}

#[test]
fn without_spread_only_the_first_has_it() {
    let (mut stage, ..) = outbreak(&["wolf.disease.spread=0"]);
    stage.run(2 * TICKS_PER_MONTH);
    assert_eq!(wolves(&stage).immune, 1);
}

#[test]
fn it_kills_the_pup_and_the_death_is_counted_under_a_released_cause() {
    let (mut stage, near, _) = outbreak(&[]);
    let pack = stage.animal(near[0]).group;
    let pup = stage.add_to(WOLF, pack, Sex::Male, 3.0, Vec2::new(20.3, 20.3));
    stage.open_the_books();
    stage.run(2 * TICKS_PER_MONTH);
    assert_eq!((stage.count("death"), stage.death_of(pup).unwrap().1), (1, Cause::Injury));
    assert_eq!((stage.world.ailment(pup), wolves(&stage).deaths_disease), (Some(Ailment::Disease), 1));
    stage.assert_sound();
}

#[test]
fn a_setting_brings_it_into_a_living_world_and_takes_it_out() {
    let mut stage = Stage::new(&[]);
    stage.pack(6, 20.0, 20.0);
    assert!(stage.world.command(OUTBREAK).unwrap_err().to_string().contains("species.wolf.disease"));
    let table = DISEASE.split_once('=').unwrap().1.replace("from_outside = 0", "from_outside = 2");
    stage.world.command(set("species.wolf.disease", &table)).unwrap();
    stage.run(TICKS_PER_MONTH / 2);
    assert!(wolves(&stage).infected > 0);
    stage.world.command(set("species.wolf.disease", "false")).unwrap();
    stage.run(1);
    assert!(stage.world.animals().all(|wolf| !stage.world.vitals(wolf.id).unwrap().ill));
}

#[test]
fn a_schedule_brings_an_outbreak_and_a_hard_winter() {
    let mut stage = Stage::new(&[DISEASE, "wolf.disease.spread=0", super::snow::SNOW]);
    stage.pack(6, 20.0, 20.0);
    let file = "[[schedule]]\nafter_months = 1\ninfect = { species = 'wolf', count = 2 }\n\
                [[schedule]]\nafter_months = 1\nhard_winter = { snowfall = 2.5 }";
    stage.world.apply_schedule(&Schedule::from_file_bytes(file.as_bytes()).unwrap()).unwrap();
    let mut again = World::new(stage.world.settings().clone(), 1).unwrap();
    again.apply_schedule(&Schedule::from_log(stage.world.log(), stage.world.settings(), 0)).unwrap();
    assert_eq!(again.log(), stage.world.log());
    stage.run(TICKS_PER_MONTH + 5);
    assert_eq!((wolves(&stage).infected, stage.world.state.snow.ordered), (2, Some(2.5)));
}
