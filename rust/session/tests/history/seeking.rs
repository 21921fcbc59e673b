use crate::{Watched, unbroken};
use std::time::Duration;
use weald_session::History;
use weald_sim::{Command, Vec2, World};

const YEAR: u64 = weald_sim::Tempo::USUAL.ticks_per_year();

fn release() -> Command {
    Command::Release { species: 0, at: Vec2::splat(12.0), count: 5 }
}

#[test]
fn any_tick_comes_back_exactly_after_less_than_a_year_of_replay() {
    let mut watched = Watched::new(&[]);
    let targets = [11 * YEAR + 5, YEAR + 6, 0, 5 * YEAR - 1, 5 * YEAR, 5 * YEAR + 1, 7 * YEAR + 4321];
    let mut hashes = std::collections::BTreeMap::from(targets.map(|tick| (tick, 0)));
    for (&tick, hash) in &mut hashes {
        watched.play(tick - watched.world.tick());
        *hash = watched.world.hash();
    }
    for tick in targets.into_iter().rev() {
        let stepped = watched.seek(tick);
        assert_eq!((watched.world.tick(), watched.world.hash()), (tick, hashes[&tick]));
        assert!(stepped < YEAR, "{stepped} ticks to reach {tick}");
        assert_eq!(watched.history.end(), targets[0]);
    }
}

#[test]
fn the_way_back_to_the_present_is_no_replay() {
    let mut watched = Watched::new(&[]);
    watched.play(4000);
    assert_eq!(watched.seek(100), 100);
    assert_eq!(watched.seek(4000), 0);
}

#[test]
fn a_journey_in_the_thinnest_slices_arrives_at_the_same_world() {
    let mut watched = Watched::new(&[]);
    watched.play(10);
    let mut journey = watched.set_out(500);
    assert!(!journey.has_broken_ground());
    let mut slices = 1;
    while !journey.work(&mut watched.history, Duration::ZERO, |_, _| {}) {
        slices += 1;
    }
    assert_eq!(slices, 490);
    assert!(journey.has_broken_ground());
    assert_eq!(journey.world().hash(), unbroken(&watched.world, 500));
}

#[test]
fn commands_are_repeated_from_checkpoints_older_than_they_are() {
    let mut watched = Watched::new(&[]);
    watched.play(3000);
    watched.world.command_at(3100, release()).unwrap();
    watched.history.branch(&watched.world, 3100);
    watched.play(3000);
    watched.seek(3500);
    assert_eq!(watched.world.census().species[0].tally.released, 5);
    assert_eq!(watched.world.hash(), unbroken(&watched.world, 3500));
}

#[test]
fn a_command_in_the_past_replaces_what_followed() {
    let mut watched = Watched::new(&[]);
    watched.play(YEAR);
    let (old_hash, old_record) = (watched.world.hash(), watched.censuses());
    watched.seek(2699);
    watched.world.command(release()).unwrap();
    watched.history.branch(&watched.world, 2700);
    assert_eq!(watched.history.end(), 2699);
    assert_eq!(watched.censuses(), old_record[..3]);

    watched.seek(YEAR);
    assert_ne!(watched.world.hash(), old_hash);
    assert_eq!(watched.world.hash(), unbroken(&watched.world, YEAR));
    assert_eq!(watched.censuses()[3].species[0].tally.released, 5);
}

#[test]
fn a_loaded_world_rewinds_to_before_its_save_and_fills_in_its_record() {
    let mut original = Watched::new(&[]);
    original.play(4500);
    let mut loaded = Watched::of(World::load(&original.world.save()).unwrap());
    loaded.seek(4499);
    assert_eq!(loaded.world.hash(), unbroken(&original.world, 4499));
    assert_eq!(loaded.censuses(), original.censuses());
}

#[test]
fn with_no_budget_nothing_is_stored_and_seeks_still_arrive() {
    let mut watched = Watched::new(&[]);
    watched.history = History::new(&watched.world, 0);
    watched.play(6000);
    assert_eq!(watched.seek(5500), 5500);
    assert_eq!(watched.history.checkpoint_ticks().count(), 0);
    assert_eq!(watched.world.hash(), unbroken(&watched.world, 5500));
}

#[test]
fn a_heavy_worlds_checkpoint_is_made_outside_the_step_and_serves_unless_its_past_is_changed() {
    let mut settings = weald_sim::Settings::built_in("wilderness").unwrap();
    for key in ["tiers.active", "tiers.fold"] {
        settings.set(key, "1").unwrap();
    }
    let mut world = weald_sim::World::new(settings, 7).unwrap();
    (1..YEAR).for_each(|_| _ = world.step());
    let [mut kept, mut branched] = [world.clone(), world].map(|world| {
        let mut watched = Watched::of(world);
        watched.play(1);
        assert!(watched.history.checkpoint_ticks().eq([YEAR - 1]), "the step waited for its checkpoint");
        watched
    });

    let hash = kept.world.hash();
    kept.play(5);
    assert_eq!((kept.seek(YEAR), kept.world.hash()), (0, hash));

    branched.history.branch(&branched.world, YEAR);
    assert_eq!(branched.seek(YEAR - 1), 0);
    assert!(branched.history.checkpoint_ticks().eq([YEAR - 1]));
}
