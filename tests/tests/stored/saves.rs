use crate::*;
use weald_sim::brain::Brain;
use weald_sim::{EventKind, RULES_VERSION, SaveInfo};

const TICKS_PER_YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

fn load(path: &Path) -> World {
    World::load(&fs::read(path).unwrap()).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

#[test]
fn every_save_reads_as_it_did_and_runs_on() {
    for path in samples("saves", "weald", 9) {
        let info = SaveInfo::read(&fs::read(&path).unwrap()).unwrap();
        assert_eq!((info.format, info.rules), (1, RELEASED_RULES), "{} was made again", path.display());
        let world = load(&path);
        Reading::of(&world).assert_as_released(&path.with_extension("txt"));
        assert_eq!(world.is_from_older_rules(), RULES_VERSION != RELEASED_RULES);
        run_on(world, &path);
    }
}

/// No reading shows a chase or the day on which a birth is due.
#[test]
fn stored_chases_end_and_stored_pregnancies_come_to_term() {
    for name in ["forest", "planet", "untouched"] {
        let mut world = load(&sample(&format!("saves/{name}.weald")));
        let is_pregnant = |id: &u32| world.inspect(*id).unwrap().pregnant;
        let pregnant: Vec<_> = world.animals().map(|animal| animal.id).filter(is_pregnant).collect();
        let (mut begun, mut stored_chase_ended, mut stored_mother_bore) = (Vec::new(), false, false);
        let end = world.tick() + TICKS_PER_YEAR * 3 / 4;
        while !(stored_chase_ended && stored_mother_bore) {
            assert!(world.tick() < end, "{name}: chase {stored_chase_ended}, birth {stored_mother_bore}");
            for event in world.step() {
                match event.kind {
                    EventKind::HuntBegan { prey, .. } => begun.push(prey),
                    EventKind::HuntEnded { prey, .. } => stored_chase_ended |= !begun.contains(&prey),
                    EventKind::Birth { mother, .. } => stored_mother_bore |= pregnant.contains(&mother),
                    _ => {}
                }
            }
        }
    }
}

#[test]
fn a_comparison_notices_any_change_but_a_new_setting() {
    let released = Reading::from_file(&sample("saves/forest.txt"));
    let mut world = load(&sample("saves/forest.weald"));
    let mut reading = Reading::of(&world);
    reading.note("setting newer.table", "1".to_owned());
    assert_eq!(reading.differences_from(&released), [""; 0]);

    let (animal, facts) = reading.0.pop_first().unwrap();
    reading.note("animal 99999", facts);
    let differences = reading.differences_from(&released);
    assert!(differences[0].starts_with(&animal) && differences[0].ends_with("gone"), "{differences:?}");
    assert_eq!(differences[1..], ["animal 99999 was not there"]);

    world.step();
    assert!(Reading::of(&world).differences_from(&released).len() > world.animals().count());
}

#[test]
fn a_trained_brain_thinks_as_it_did() {
    let brain = Brain::from_bytes(&fs::read(sample("train/evolved.safetensors")).unwrap()).unwrap();
    let inputs = std::array::from_fn(|index| (index % 7) as f32 / 7.0);
    let mut reading = Reading::default();
    reading.note("parameters", reading::digest(&format!("{:?}", brain.parameters())));
    reading.note("outputs", format!("{:?}", brain.forward(&inputs)));
    reading.assert_as_released(&sample("train-evolved.txt"));
}
