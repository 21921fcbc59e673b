//! Everything that a user could store with the first release still opens whole, and runs on.
//! `saves/release-1/README.md` describes the samples.

mod foundings;
mod library;
mod reading;
mod saves;
mod stores;

use reading::Reading;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use weald_sim::{Command, SpeciesCensus, World};

const TICKS_PER_MONTH: u64 = weald_sim::Tempo::USUAL.ticks_per_month();

/// The rules version under which every sample was made.
const RELEASED_RULES: u32 = 1;

fn sample(path: &str) -> PathBuf {
    weald_tests::committed("saves/release-1").join(path)
}

/// The files of one kind in a folder of samples. There must be this many, so that none is passed over.
fn samples(folder: &str, extension: &str, count: usize) -> Vec<PathBuf> {
    let files = fs::read_dir(sample(folder)).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == extension)).collect();
    files.sort();
    assert_eq!(files.len(), count, "the samples in {folder}");
    files
}

/// Lives two months, in which the books must balance and the commands still to come must be carried out.
fn run_on(mut world: World, name: &Path) {
    let (name, start, before) = (name.display(), world.tick(), world.census());
    let places: BTreeMap<_, _> = world.animals().map(|animal| (animal.id, animal.position)).collect();
    let (mut settings, mut to_be_released) = (world.settings().clone(), 0);
    for entry in world.log().iter().filter(|entry| entry.tick > start) {
        match &entry.command {
            Command::Release { count, .. } => to_be_released += u64::from(*count),
            Command::Place(_) => to_be_released += 1,
            Command::Set(changes) => {
                changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap())
            }
            _ => {}
        }
    }

    let mut saved_again = World::load(&world.save()).unwrap();
    assert_eq!(
        Reading::of(&saved_again).differences_from(&Reading::of(&world)),
        [""; 0],
        "{name}, saved again"
    );
    for _ in 0..2 * TICKS_PER_MONTH {
        world.step();
        saved_again.step();
    }
    assert_eq!(saved_again.hash(), world.hash(), "{name}: saving it again changed its future");

    let (audit, after) = (world.audit_energy(), world.census());
    assert_eq!(audit.inflow, audit.stored + audit.lost, "{name}: the energy");
    assert!(*world.settings() == settings, "{name}: a change of settings was not carried out");
    let founders = |kind: &SpeciesCensus| {
        u64::from(kind.count) + kind.tally.deaths.iter().sum::<u64>()
            - kind.tally.births
            - kind.tally.released
    };
    assert!(before.species.iter().map(founders).eq(after.species.iter().map(founders)), "{name}: the heads");
    let total = |of: fn(&SpeciesCensus) -> u64| {
        after.species.iter().map(of).sum::<u64>() - before.species.iter().map(of).sum::<u64>()
    };
    assert_eq!(total(|kind| kind.tally.released), to_be_released, "{name}: the animals released");
    assert!(total(|kind| kind.tally.eaten) > 0, "{name}: nobody ate");
    let has_moved = |id, now| places.get(&id).is_some_and(|then| *then != now);
    assert!(world.animals().any(|animal| has_moved(animal.id, animal.position)), "{name}: nobody moved");
}
