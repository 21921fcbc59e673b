//! Thickets: who holds them, and whom they save.

use super::maps::flat;
use super::stage::*;
use crate::*;

const THICKETS: &str = "deer.shelter={ spacing = 32, holds = 1, until_months = 12, sense = 12, range = 5 }";

/// Does with a fawn each stand near the thicket in the middle of a meadow.
fn nursery(seed: u64, fawn_months: f32, count: usize, changes: &[&str]) -> (Stage, Vec2, Vec<[Id; 2]>) {
    let meadow = flat(96, 96, |_, _| Cover::Grass);
    let middle = Vec2::splat(48.0);
    let thicket =
        Stage::in_the_valley(seed, &meadow, &[THICKETS]).world.shelters(middle, middle).next().unwrap();
    let mut stage = Stage::in_the_valley(seed, &meadow, &[&[THICKETS], changes].concat());
    let herd = stage.group(DEER, thicket.x, thicket.y);
    let families = (0..count).map(|nth| {
        let place = thicket + Vec2::new(-3.0, nth as f32 * 0.7);
        let [doe, fawn] = [60.0, fawn_months].map(|age| stage.add_to(DEER, herd, Sex::Female, age, place));
        stage.animal(fawn).mother = Some(doe);
        [doe, fawn]
    });
    let families = families.collect();
    stage.run(2 * SECOND);
    (stage, thicket, families)
}

fn holders(stage: &mut Stage, thicket: Vec2, families: &[[Id; 2]]) -> Vec<Id> {
    let living: Vec<Id> = families.iter().map(|&[_, fawn]| fawn).filter(|&it| stage.is_alive(it)).collect();
    living.into_iter().filter(|&fawn| stage.animal(fawn).shelter == Some(thicket)).collect()
}

#[test]
fn a_fawn_bolts_into_its_thicket_where_no_pack_can_get_at_it() {
    let outcomes = |changes: &[&str]| {
        let (mut hid, mut died) = (0, 0);
        for seed in 0..12 {
            let (mut stage, thicket, families) = nursery(seed, 6.0, 1, changes);
            let fawn = families[0][1];
            stage
                .pack(4, thicket.x - 14.0, thicket.y)
                .into_iter()
                .for_each(|wolf| stage.set_hunger(wolf, 0.5));
            let is_hidden = |stage: &Stage| stage.world.vitals(fawn).is_some_and(|it| it.hidden);
            hid += stage.run_until(30 * SECOND, is_hidden).iter().count();
            stage.run(30 * SECOND);
            assert!(stage.count("hunt_began") > 0);
            died += usize::from(!stage.is_alive(fawn));
        }
        (hid, died)
    };
    let [sheltered, control] = [&[][..], &["deer.shelter=false"]].map(outcomes);
    assert!(sheltered == (12, 0) && control.0 == 0 && control.1 >= 6, "{sheltered:?} against {control:?}");
}

#[test]
fn a_thicket_holds_only_so_many_and_a_place_that_falls_vacant_is_taken() {
    let (mut stage, thicket, families) =
        nursery(1, 6.0, 4, &["deer.shelter.holds=2", "deer.shelter.sense=8"]);
    let first = holders(&mut stage, thicket, &families);
    assert_eq!(first.len(), 2);
    stage.animal(first[0]).born -= stage.world.tempo().year();
    for &[_, fawn] in &families {
        stage.animal(fawn).next_month = stage.world.state.tick + 1;
        let (species, index) = stage.locate(fawn);
        stage.world.state.populations[species].check_in[index] = 0;
    }
    stage.run(2 * SECOND);
    let second = holders(&mut stage, thicket, &families);
    assert!(second.len() == 2 && second.contains(&first[1]) && !second.contains(&first[0]), "{second:?}");
}

#[test]
fn a_doe_stays_near_her_fawns_thicket_until_it_is_too_old_to_hide() {
    let restless = ["deer.life.rest_by_day=0", "deer.life.rest_by_night=0"];
    let (mut stage, thicket, families) = nursery(1, 8.0, 1, &restless);
    let ([doe, fawn], month) = (families[0], stage.world.tempo().ticks_per_month());
    let furthest =
        |track: Vec<AnimalView>| track.iter().map(|it| it.position.distance(thicket)).fold(0.0, f32::max);
    let tied = furthest(stage.follow(doe, 3 * month));
    let mut resumed = World::load(&stage.world.save()).unwrap();
    let free = furthest(stage.follow(doe, 8 * month));
    assert!(tied < 12.0 && free > 16.0, "{tied} tiles away, and later {free}");
    (0..8 * month).for_each(|_| _ = resumed.step());
    assert_eq!(resumed.hash(), stage.world.hash());
    assert_eq!([doe, fawn].map(|id| stage.animal(id).shelter), [None; 2]);
}

#[test]
fn thickets_stand_on_open_land_and_a_torus_has_the_same_across_its_seam() {
    let lake = flat(96, 96, |x, _| if x < 48 { Cover::Water } else { Cover::Grass });
    let world = Stage::in_the_valley(1, &lake, &[THICKETS, "deer.shelter.spacing=8"]).world;
    let all: Vec<Vec2> = world.shelters(Vec2::splat(-50.0), Vec2::splat(500.0)).collect();
    assert!((60..=72).contains(&all.len()) && all.iter().all(|it| it.x > 49.0), "{all:?}");
    let torus = Stage::new(&["map.torus=true", THICKETS]).world;
    let at = |x| torus.shelters(Vec2::new(x, 10.0), Vec2::new(x, 10.0)).collect::<Vec<_>>();
    assert!(at(-5.0) == at(91.0) && at(91.0).len() == 1);
    assert_eq!(torus.shelters(Vec2::splat(-500.0), Vec2::splat(500.0)).count(), 9);
}
