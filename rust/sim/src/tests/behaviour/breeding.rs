//! Mating, birth, growth, inheritance and old age.

use super::packs::pair;
use super::stage::*;
use crate::*;

fn mothers(stage: &Stage) -> Vec<Id> {
    let births = stage.events.iter().filter_map(|event| match event.kind {
        EventKind::Birth { mother } => Some(mother),
        _ => None,
    });
    births.collect()
}

fn doe_and_stag(stage: &mut Stage, x: f32, y: f32) -> [Id; 2] {
    let herd = stage.group(DEER, x, y);
    [(Sex::Female, 0.0), (Sex::Male, 2.0)]
        .map(|(sex, gap)| stage.add_to(DEER, herd, sex, 40.0, Vec2::new(x + gap, y)))
}

#[test]
fn deer_rut_in_autumn_and_a_fawn_follows_its_mother_until_it_is_grown_in_a_year() {
    let mut stage = Stage::new(&["deer.breeding.conception=1", "deer.life.rest_by_day=0"]);
    let [doe, _] = doe_and_stag(&mut stage, 48.0, 48.0);
    stage
        .run_until(TICKS_PER_YEAR, |stage| stage.world.inspect(doe).unwrap().pregnant)
        .expect("she conceives");
    assert_eq!(stage.world.calendar().season, Season::Autumn);
    stage.run_until(TICKS_PER_YEAR, |stage| stage.count("birth") > 0).expect("she gives birth");
    assert_eq!(stage.world.calendar().season, Season::Spring);

    let fawn = stage.world.inspect(doe).unwrap().young[0];
    let (mut near, mut growth) = (0, 0.0);
    let grown_after = stage.run_until(2 * TICKS_PER_YEAR, |stage| {
        let now = stage.view(fawn).growth;
        assert!(now > growth && now < growth + 0.001, "it grows smoothly");
        growth = now;
        near += u64::from(stage.distance(fawn, doe) < 2.5);
        growth == 1.0
    });
    assert!(grown_after.unwrap().abs_diff(TICKS_PER_YEAR) <= 1);
    assert!(near > TICKS_PER_YEAR * 6 / 10, "near its mother for {near} ticks");
}

#[test]
fn a_fawn_goes_to_its_mother_and_not_to_the_herd() {
    let mut stage = Stage::new(&[]);
    let mother = stage.add(DEER, 60.0, 48.0);
    let [other, _] = doe_and_stag(&mut stage, 44.0, 48.0);
    let herd = stage.animal(other).group;
    let fawn = stage.add_to(DEER, herd, Sex::Male, 2.0, Vec2::new(48.0, 48.0));
    stage.animal(fawn).mother = Some(mother);
    stage.run(20 * SECOND);
    assert!(stage.distance(fawn, mother) < 1.5);
}

#[test]
fn hungry_mothers_conceive_fewer_young() {
    let conceived = |hunger: f32, well_fed: &str| {
        let mut stage = Stage::new(&["deer.grazing.below_hunger=0", well_fed]).in_month(10);
        let does: Vec<Id> = (0..100)
            .map(|nth| doe_and_stag(&mut stage, 4.0 + (nth % 10 * 9) as f32, 4.0 + (nth / 10 * 9) as f32)[0])
            .collect();
        does.iter().for_each(|&doe| stage.set_hunger(doe, hunger));
        stage.run(5 * SECOND);
        does.iter()
            .filter_map(|&doe| stage.animal(doe).pregnancy)
            .map(|pregnancy| pregnancy.litter)
            .sum::<u32>()
    };
    let (on, off) = ("deer.breeding.well_fed=0.65", "deer.breeding.well_fed=0");
    assert!(conceived(0.25, on) * 2 < conceived(0.9, on));
    assert_eq!(conceived(0.25, off), conceived(0.9, on));
}

#[test]
fn only_one_unrelated_pair_with_a_territory_breeds() {
    let breeders = |change: &str, settled: bool, kin: bool| {
        let mut stage = Stage::new(&["wolf.breeding.conception=1", "map.size=24", change]).in_month(1);
        stage.pack(1, 12.0, 12.0);
        let [female, male] = pair(&mut stage, 3.0, 3.0);
        stage.pack_of(female).settled = settled;
        stage.pack_of(female).truce_until = i64::MAX;
        let group = stage.animal(female).group;
        let younger = stage.add_to(WOLF, group, Sex::Female, 30.0, Vec2::new(3.0, 4.0));
        [female, male, younger].iter().for_each(|&wolf| stage.animal(wolf).mother = kin.then_some(999));
        stage.run(5 * TICKS_PER_MONTH);
        let mut mothers = mothers(&stage);
        mothers.retain(|mother| [female, younger].contains(mother));
        mothers.dedup();
        mothers.len()
    };
    let defaults = "wolf.pack.one_pair=true";
    assert_eq!(breeders(defaults, true, false), 1);
    assert_eq!(breeders("wolf.pack.one_pair=false", true, false), 2);
    assert_eq!(breeders(defaults, false, false), 0);
    assert_eq!(breeders("wolf.pack.needs_territory=false", false, false), 1);
    assert_eq!(breeders(defaults, true, true), 0);
    assert_eq!(breeders("wolf.breeding.kin_may_mate=true", true, true), 1);
}

#[test]
fn a_pack_feeds_its_pups() {
    let survives = |weaned: &str| {
        let mut stage = Stage::new(&[weaned]);
        let [mother, _] = pair(&mut stage, 48.0, 48.0);
        let pack = stage.animal(mother).group;
        let pup = stage.add_to(WOLF, pack, Sex::Male, 1.0, Vec2::new(48.0, 49.0));
        stage.set_hunger(pup, 0.1);
        stage.run(2 * TICKS_PER_MONTH);
        stage.is_alive(pup)
    };
    assert!(survives("wolf.life.weaned_months=8") && !survives("wolf.life.weaned_months=0"));
}

#[test]
fn young_take_their_parents_mean_traits_with_mutation() {
    let speeds = |mutation: &str| {
        let mut stage = Stage::new(&[mutation]).in_month(9);
        for nth in 0..9 {
            let [doe, stag] =
                doe_and_stag(&mut stage, 10.0 + (nth % 3 * 35) as f32, 10.0 + (nth / 3 * 35) as f32);
            (stage.animal(doe).traits.speed, stage.animal(stag).traits.speed) = (1.0, 1.25);
        }
        stage.run(10 * TICKS_PER_MONTH);
        let speeds: Vec<f32> =
            stage.world.animals().filter(|deer| deer.growth < 1.0).map(|fawn| fawn.traits.speed).collect();
        assert!(speeds.len() > 5);
        speeds
    };
    assert!(speeds("deer.heredity.mutation=0").iter().all(|&speed| speed == 1.125));
    assert!(
        speeds("deer.heredity.mutation=0.03")
            .iter()
            .all(|&speed| speed != 1.125 && (speed - 1.125).abs() < 0.1)
    );
}

#[test]
fn each_trait_has_a_benefit_and_a_cost() {
    let gifted = |traits: Traits, wolf_gap: f32| {
        let mut stage = Stage::new(&[]);
        let deer = stage.add(DEER, 48.0, 48.0);
        stage.add(WOLF, 48.0 - wolf_gap, 48.0);
        stage.animal(deer).traits = traits;
        let pace = tiles_a_second(&stage.follow(deer, 6)[1..]);
        (stage.animal(deer).upkeep, stage.animal(deer).capacity, pace)
    };
    let normal = Traits::NORMAL;
    let (large, fast, wary) =
        (Traits { size: 1.2, ..normal }, Traits { speed: 1.2, ..normal }, Traits { wariness: 1.2, ..normal });
    assert!(gifted(large, 9.0).1 > gifted(normal, 9.0).1);
    assert!(gifted(fast, 3.0).2 > gifted(normal, 3.0).2);
    assert!(gifted(wary, 4.5).2 > 0.0 && gifted(normal, 4.5).2 == 0.0);
    assert!([large, fast, wary].iter().all(|&traits| gifted(traits, 9.0).0 > gifted(normal, 9.0).0));
}

#[test]
fn only_the_old_die_of_age_and_the_oldest_soonest() {
    let deaths_at = |age: f32| {
        let mut stage = Stage::new(&[]);
        for nth in 0..144 {
            let herd = stage.group(DEER, 0.0, 0.0);
            stage.add_to(
                DEER,
                herd,
                Sex::Male,
                age,
                Vec2::new((nth % 12 * 8 + 4) as f32, (nth / 12 * 8 + 4) as f32),
            );
        }
        stage.run(6 * TICKS_PER_MONTH);
        stage.world.census().species[DEER].tally.deaths[Cause::OldAge as usize]
    };
    let [prime, old, ancient] = [60.0, 100.0, 160.0].map(deaths_at);
    assert!(prime == 0 && old > 0 && ancient > 2 * old, "{prime}, {old}, {ancient}");
}

#[test]
fn wolf_litters_follow_the_prey_in_range() {
    let litter_among = |deer: u32, plenty: &str| {
        let mut stage = Stage::new(&["wolf.breeding.conception=1", plenty]).in_month(2);
        let [mother, _] = pair(&mut stage, 48.0, 48.0);
        for nth in 0..deer {
            stage.add(DEER, 58.0 + (nth % 5) as f32, 46.0 + (nth / 5) as f32);
        }
        stage.run(5 * SECOND);
        stage.animal(mother).pregnancy.expect("she conceives").litter
    };
    let (on, off) = ("wolf.hunting.plenty=20", "wolf.hunting.plenty=0");
    assert!(litter_among(5, on) < litter_among(20, on));
    assert_eq!(litter_among(5, off), litter_among(20, on));
}
