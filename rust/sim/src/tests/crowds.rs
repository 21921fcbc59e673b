//! What is done for the sake of a crowd gives the same answers as the plain way.

use crate::fixtures::{forest, run, seeded};
use crate::state::{Animal, Counters, Course, Population, Summary};
use crate::units::cache;
use crate::{Activity, Command, Id, Placement, Sex, Traits, Vec2, World};
use proptest::collection::vec;
use proptest::prelude::*;

/// Every list of a population gets a value that follows from the animal's id.
fn admit(world: &World, population: &mut Population, counters: &mut Counters, at: Vec2) {
    let id = counters.last_animal + 1;
    let animal = Animal::new(&world.book.kinds[0], Sex::Male, Traits::NORMAL, id, 0, 0);
    let index = population.admit(counters, animal, at, Vec2::X);
    population.force(index, Course { speed: id as f32, ..Course::HALT }, id as u8);
    population.check_in[index] = !(id as u8);
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_populations_lists_stay_side_by_side_through_births_deaths_and_sorting(
        rounds in vec((0..96_u8, 0..96_u8, any::<prop::sample::Index>(), 0..8_u8), 150),
    ) {
        let world = World::new(forest(&[]), 1).unwrap();
        let (mut population, mut counters, mut living) = (Population::new(0, 4), Counters::default(), Vec::new());
        for (x, y, chosen, deed) in rounds {
            admit(&world, &mut population, &mut counters, Vec2::new(x.into(), y.into()));
            living.push(counters.last_animal);
            let index = chosen.index(population.len());
            population.animals[index].activity = Activity::ALL[usize::from(x) % Activity::ALL.len()];
            if deed == 0 {
                population.sort_by_place(&world.book.terrain);
                let chunk = |index| world.book.terrain.tile_at(population.bodies.position(index)).chunk;
                prop_assert!((0..population.len()).map(chunk).is_sorted());
            } else if deed < 4 {
                let dead = population.ids[index];
                population.swap_remove(index);
                living.retain(|&id| id != dead);
                prop_assert_eq!(population.find(dead), None);
            }
            let ids: Vec<Id> = population.ids.oldest_first().map(|index| population.ids[index]).collect();
            prop_assert_eq!(&ids, &living);
            for (index, &id) in population.ids.iter().enumerate() {
                let animal = &population.animals[index];
                prop_assert_eq!((animal.group, population.bodies.speed(index)), (id, id as f32));
                prop_assert_eq!((population.think_in[index], !population.check_in[index]), (id as u8, id as u8));
                prop_assert_eq!(population.animals.summary(index), Summary::of(animal));
            }
        }
    }
}

/// Each of these has several batches of its commonest species, and enough animals for the threads to be used.
#[cfg(feature = "threads")]
#[test]
fn any_number_of_threads_gives_one_history() {
    let worlds = [
        "map.size = 240\nspecies = { deer.founders = 50, wolf.founders = 12 }",
        "base = 'planet'\nmap.size = 288\nspecies.hare.mind.controller = 'neural'",
        "base = 'wilderness'\nmap.size = 600\ntiers = { active = 150, fold = 160, speed = 3 }\nspecies.deer.founders = 30",
    ];
    for text in worlds {
        let start = World::new(crate::Settings::from_toml(text).unwrap(), 1).unwrap();
        let history = |threads| {
            let mut world = start.clone();
            world.set_threads(threads).unwrap();
            let events = run(&mut world, 200);
            assert_eq!(world.workers_in_use().count(), threads, "{text}");
            (events, world.hash())
        };
        let alone = history(1);
        assert!(alone.0.iter().any(|event| event.kind.name() == "hunt_began"), "{text}");
        for threads in [2, 3, 7] {
            assert!(history(threads) == alone, "{threads} threads: {text}");
        }
    }
}

/// A loaded world has nothing left over from the last beat.
#[test]
fn a_crowd_goes_on_the_same_after_loading() {
    let crowded = [("map.size", "240"), ("species.deer.founders", "50"), ("species.wolf.founders", "8")];
    let mut world = World::new(forest(&crowded), 1).unwrap();
    assert!(cache::is_outgrown_by(world.head_count(0) as usize));
    let before = run(&mut world, 600);
    let mut loaded = World::load(&world.save()).unwrap();
    let after = run(&mut world, 300);
    assert!(after == run(&mut loaded, 300));
    assert_eq!(world.hash(), loaded.hash());
    assert!([before, after].iter().all(|events| events.iter().any(|event| event.kind.name() == "death")));
}

#[test]
fn of_two_hunters_as_near_the_elder_is_the_threat() {
    for side in [-3.0, 3.0] {
        let empty = [("map.ponds", "0"), ("species.deer.founders", "0"), ("species.wolf.founders", "0")];
        let mut world = World::new(forest(&empty), 1).unwrap();
        // The rest make the hunters' grid fine enough to put the two in different cells.
        let far_off = (0..8).map(|nth| (1, Vec2::new(5.0, 5.0 + nth as f32)));
        let near = [(0, 0.0), (1, side), (1, -side)].map(|(species, x)| (species, Vec2::new(48.0 + x, 48.0)));
        for (species, at) in near.into_iter().chain(far_off) {
            world.command(Command::Place(Placement::new(species, at))).unwrap();
        }
        world.step();
        let threat = world.workspace.survey.species[0].alarms.threat(0).expect("the deer is alarmed");
        assert_eq!(threat.offset, Vec2::new(side, 0.0));
    }
}
