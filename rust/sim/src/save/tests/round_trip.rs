//! A loaded world has the same future as the one that was saved.

use crate::fixtures::{forest, run, seeded, small_planet, small_world};
use crate::save::{SaveInfo, pack};
use crate::state::{Animal, Block, Focus, State};
use crate::{Activity, Event, EventKind, RULES_VERSION, TICKS_PER_YEAR, World};
use proptest::prelude::*;

const STRETCH: u64 = 600;

fn is_busy(events: &[Event]) -> bool {
    let has = |name| events.iter().any(|event| event.kind.name() == name);
    ["birth", "death", "hunt_began", "hunt_ended", "feed_began", "feed_ended"].into_iter().all(has)
}

/// A world at the start of a stretch with chases, a kill, feeding and births.
pub(super) fn busy_world() -> World {
    let hungry = [("map.size", "24"), ("species.wolf.hunting.below_hunger", "0.9")];
    for seed in 0..20 {
        let mut world = World::new(forest(&hungry), seed).unwrap();
        while world.tick() < 2 * TICKS_PER_YEAR {
            let start = world.clone();
            if is_busy(&run(&mut world, STRETCH)) {
                return start;
            }
        }
    }
    panic!("no world had a busy stretch");
}

/// Saves and loads before every tick, and gives the first at which that shows. `omit` stands for a field
/// that is left out: loading loses it, and no hash covers it, so only its effects can give it away.
fn first_difference(start: &World, omit: fn(&mut State)) -> Option<u64> {
    let hash = |world: &World| {
        let mut world = world.clone();
        omit(&mut world.state);
        world.hash()
    };
    let (mut straight, mut reloaded) = (start.clone(), start.clone());
    (0..STRETCH).find_map(|_| {
        reloaded = World::load(&reloaded.save()).unwrap();
        omit(&mut reloaded.state);
        let same = straight.step() == reloaded.step() && hash(&straight) == hash(&reloaded);
        (!same).then(|| straight.tick())
    })
}

fn each_animal(state: &mut State, change: fn(&mut Animal)) {
    for population in &mut state.populations {
        population.animals.edit(|animals| animals.iter_mut().for_each(change));
    }
}

#[test]
fn reloading_at_every_tick_changes_nothing() {
    assert_eq!(first_difference(&busy_world(), |_| {}), None);
}

#[test]
fn nor_does_it_on_the_planet() {
    let mut world = small_planet();
    run(&mut world, 1500);
    assert_eq!(first_difference(&world, |_| {}), None);
    let forget = |state: &mut State| each_animal(state, |animal| animal.recall = Default::default());
    assert!(first_difference(&world, forget).is_some(), "nobody used a remembered place");
}

#[test]
fn that_test_fails_when_a_field_is_left_out() {
    fn blocks(state: &mut State) -> impl Iterator<Item = &mut Block> {
        state.populations.iter_mut().flat_map(|population| &mut population.bodies.blocks)
    }
    type Omit = fn(&mut State);
    let omissions: [(&str, Omit); 8] = [
        ("chases", |state| state.chases.running.clear()),
        ("carcasses", |state| state.carcasses.clear()),
        ("luck", |state| state.luck = !state.seed),
        ("memory", |state| each_animal(state, |animal| animal.memory = Default::default())),
        ("focus", |state| each_animal(state, |animal| animal.focus = Focus::Nothing)),
        ("pregnancy", |state| each_animal(state, |animal| animal.pregnancy = None)),
        ("think_in", |state| state.populations.iter_mut().for_each(|all| all.think_in.fill(0))),
        ("push", |state| blocks(state).for_each(|block| block.push = Default::default())),
    ];
    let start = busy_world();
    for (field, omit) in omissions {
        assert!(first_difference(&start, omit).is_some(), "leaving out `{field}` went unnoticed");
    }
}

/// `Debug` sees a field that serde skips, even one that matters too rarely for a stretch to show.
#[test]
fn every_field_comes_back() {
    let mut world = busy_world();
    for _ in 0..STRETCH / 20 {
        run(&mut world, 20);
        let loaded = World::load(&world.save()).unwrap();
        let [saved, loaded] = [&world, &loaded].map(|world| format!("{:#?}", (&world.state, &world.journal)));
        let difference = saved.lines().zip(loaded.lines()).find(|(saved, loaded)| saved != loaded);
        assert_eq!(difference, None, "tick {}", world.tick());
    }
}

#[test]
fn the_hash_covers_the_state() {
    let world = small_world(7);
    let mut other = world.clone();
    other.state.populations[0].animals[0].activity = Activity::Mate;
    assert_ne!(world.hash(), other.hash());
}

#[test]
fn a_save_from_older_rules_carries_on_but_does_not_replay() {
    let mut old = small_world(7);
    run(&mut old, 50);
    assert_eq!((old.is_from_older_rules(), old.exact_since()), (false, 0));
    old.journal.founded_under = RULES_VERSION - 1;
    let save = pack(SaveInfo { rules: RULES_VERSION - 1, ..SaveInfo::of(&old) }, &old.encode());

    let mut world = World::load(&save).unwrap();
    run(&mut world, 50);
    let world = World::load(&world.save()).unwrap();
    assert_eq!((world.tick(), world.is_from_older_rules(), world.exact_since()), (100, true, 50));
    assert!(world.refound().is_none());
    assert!(world.code().unwrap().notice().is_some());
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_run_cut_into_pieces_equals_the_unbroken_run(
        seed: u64,
        torus: bool,
        pieces in prop::collection::vec(0..1500_u64, 15..25),
    ) {
        let settings = forest(&[("map.size", "40"), ("map.torus", &torus.to_string())]);
        let mut unbroken = World::new(settings, seed).unwrap();
        let mut save = unbroken.save();
        let mut births = 0;
        for ticks in pieces {
            let mut piece = World::load(&save).unwrap();
            let events = run(&mut piece, ticks);
            prop_assert_eq!(&events, &run(&mut unbroken, ticks));
            births += events.iter().filter(|event| matches!(event.kind, EventKind::Birth { .. })).count();
            save = piece.save();
        }
        prop_assert!(save == unbroken.save());
        prop_assert!(births > 0);
    }
}
