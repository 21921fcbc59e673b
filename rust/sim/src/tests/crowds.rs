//! What is done for the sake of a crowd gives the same answers as the plain way.

use crate::directory::Directory;
use crate::fixtures::{forest, run, seeded};
use crate::state::{Animal, Animals, Bodies, Course};
use crate::{Activity, Command, Id, Placement, Sex, Traits, Vec2, World, cache};
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

fn without<T>(items: impl IntoIterator<Item = T>, removed: &[usize]) -> Vec<T> {
    items
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !removed.contains(index))
        .map(|(_, item)| item)
        .collect()
}

/// Every field of each body follows from its number.
fn bodies(numbers: &[u8]) -> Bodies {
    let mut bodies = Bodies::default();
    for (index, &number) in numbers.iter().enumerate() {
        let vector = |nth: f32| Vec2::new(f32::from(number) + nth, nth - f32::from(number));
        bodies.push(vector(0.1), vector(0.2), number % 2 == 0);
        let swerves = number % 3 == 0;
        bodies.steer(index, Course { goal: vector(0.3), speed: vector(0.4).x, turn: vector(0.5), swerves });
        bodies.think_in(index, number);
        let (block, lane) = bodies.at_mut(index);
        block.push.set(lane, vector(0.6));
        [block.veer[lane], block.clearance[lane]] = vector(0.7).to_array();
    }
    bodies
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn removing_bodies_is_as_if_they_had_never_been(removed in btree_set(0..250usize, 0..24)) {
        let (numbers, removed) = (Vec::from_iter(0..250), Vec::from_iter(removed));
        let mut all = bodies(&numbers);
        all.remove(&removed);
        prop_assert_eq!(format!("{all:?}"), format!("{:?}", bodies(&without(numbers, &removed))));
    }

    /// Each round adds one animal, changes one and removes up to three, so gaps are closed up several times.
    #[test]
    fn animals_and_their_glances_follow_a_plain_list(
        rounds in vec((0..20usize, btree_set(0..20usize, 1..4)), 20),
    ) {
        let settings = forest(&[]);
        let animal = |group| Animal::new(&settings.species["deer"], Sex::Male, Traits::NORMAL, group, 0, 0);
        let mut plain: Vec<Animal> = (0..64).map(animal).collect();
        let mut animals = Animals::from(plain.clone());
        for (group, (changed, removed)) in (100..).zip(rounds) {
            let removed = Vec::from_iter(removed);
            plain.push(animal(group));
            animals.push(animal(group));
            for animal in [&mut plain[changed], &mut animals[changed]] {
                (animal.group, animal.activity) = (group + 100, Activity::Flee);
            }
            prop_assert_eq!(animals.glance(changed).group, group + 100);
            plain = without(plain, &removed);
            animals.remove(&removed);
            prop_assert_eq!(format!("{animals:?}"), format!("{plain:?}"));
            prop_assert!(animals.glances().eq(Animals::from(plain.clone()).glances()));
        }
    }

    #[test]
    fn a_directory_finds_what_bisection_does_even_when_out_of_date(
        ids in btree_set(prop_oneof![9 => 1..2000u32, 1 => any::<Id>()], 300..600),
        removed in btree_set(0..300usize, 1..9),
    ) {
        let ids = Vec::from_iter(ids);
        let mut directory = Directory::default();
        directory.rebuild(&ids, |&id| id);
        for (index, &id) in ids.iter().enumerate() {
            prop_assert!(directory.guess(id).is_some_and(|guess| guess <= index));
        }
        for list in [ids.clone(), without(ids.clone(), &Vec::from_iter(removed))] {
            for id in ids.iter().flat_map(|&id| [id, id.wrapping_add(1)]).chain([0, Id::MAX]) {
                prop_assert_eq!(directory.find(&list, |&id| id, id), list.binary_search(&id).ok());
            }
        }
    }
}

/// A loaded world has no gaps among its animals and nothing left over from the last beat.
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
        let threat = world.turn().scratch.surveys[0].threats[0].expect("the deer is alarmed");
        assert_eq!(threat.offset, Vec2::new(side, 0.0));
    }
}
