//! Leaders, territories, fights and the founding of new packs.

use super::stage::*;
use crate::*;

/// An unrelated pair with a territory. The female leads.
pub fn pair(stage: &mut Stage, x: f32, y: f32) -> [Id; 2] {
    let pack = stage.group(WOLF, x, y);
    [(Sex::Female, 0.0), (Sex::Male, 1.5)]
        .map(|(sex, gap)| stage.add_to(WOLF, pack, sex, 60.0 - gap, Vec2::new(x + gap, y)))
}

fn loner(stage: &mut Stage, sex: Sex, x: f32, y: f32) -> Id {
    let pack = stage.group(WOLF, x, y);
    let wolf = stage.add_to(WOLF, pack, sex, 30.0, Vec2::new(x, y));
    stage.pack_of(wolf).settled = false;
    wolf
}

#[test]
fn a_pack_follows_its_oldest_back_to_its_territory() {
    let mut stage = Stage::new(&[]);
    let pack = stage.pack(4, 70.0, 48.0);
    stage.pack_of(pack[0]).home = Vec2::new(30.0, 48.0);
    stage.run(TICKS_PER_MONTH);
    assert!(stage.view(pack[0]).position.distance(Vec2::new(30.0, 48.0)) < 6.0);
    assert!(pack.iter().all(|&wolf| stage.distance(wolf, pack[0]) < 4.5));
    let leaders: Vec<_> =
        pack.iter().filter(|&&wolf| stage.world.inspect(wolf).unwrap().leads_pack).collect();
    assert_eq!(leaders, [&pack[0]]);
}

#[test]
fn above_twelve_the_younger_half_leaves_for_new_ground() {
    let mut stage = Stage::new(&["wolf.pack.dispersal=0"]);
    stage.pack(12, 48.0, 48.0);
    stage.run(TICKS_PER_MONTH);
    assert_eq!(stage.count("pack_split"), 0);

    let mut stage = Stage::new(&["wolf.pack.dispersal=0"]);
    let pack = stage.pack(14, 48.0, 48.0);
    stage.run_until(4 * TICKS_PER_MONTH, |stage| stage.count("pack_formed") == 1).expect("they settle");
    assert_eq!(stage.world.inspect(pack[0]).unwrap().group_members, pack[..7]);
    assert_eq!(stage.world.inspect(pack[13]).unwrap().group_members, pack[7..]);
    let centres: Vec<Vec2> = stage.world.territories().map(|territory| territory.centre).collect();
    let spacing = stage.world.settings().species["wolf"].pack.as_ref().unwrap().territory_spacing;
    assert!(centres[0].distance(centres[1]) >= spacing);
}

#[test]
fn with_no_room_a_pack_stays_homeless() {
    let mut stage = Stage::new(&["map.size=24", "wolf.pack.dispersal=0"]);
    stage.pack(14, 12.0, 12.0);
    stage.run(6 * TICKS_PER_MONTH);
    assert_eq!((stage.count("pack_split"), stage.world.territories().count()), (1, 1));
}

#[test]
fn leaders_fight_at_borders_fatally_about_half_the_time() {
    let mut deaths = 0;
    for seed in 0..200 {
        let mut stage = Stage::seeded(seed, &[]);
        let packs = [46.0, 50.0].map(|x| stage.pack(3, x, 48.0));
        stage.pack_of(packs[0][0]).home.x = 37.0;
        stage.pack_of(packs[1][0]).home.x = 59.0;
        stage.run(20 * SECOND);
        assert_eq!(stage.count("fight"), 1, "one fight, then a truce");
        assert!(packs.iter().flat_map(|pack| &pack[1..]).all(|&follower| stage.is_alive(follower)));
        deaths += packs
            .iter()
            .filter(|pack| stage.death_of(pack[0]).is_some_and(|death| death.1 == Cause::Fight))
            .count();
    }
    assert!((80..=120).contains(&deaths), "{deaths} of 200");
}

#[test]
fn residents_attack_trespassers() {
    let fights_with = |change: &str| {
        let mut stage = Stage::new(&[change]);
        pair(&mut stage, 48.0, 48.0);
        loner(&mut stage, Sex::Male, 52.0, 48.0);
        stage.run(15 * SECOND);
        stage.count("fight")
    };
    assert_eq!(fights_with("wolf.pack.attacks_trespassers=true"), 1);
    assert_eq!(fights_with("wolf.pack.attacks_trespassers=false"), 0);
}

#[test]
fn grown_young_disperse_until_the_pack_is_down_to_four() {
    let left_with = |change: &str| {
        let mut stage = Stage::new(&[change]);
        let pack = stage.pack(9, 48.0, 48.0);
        stage.run(6 * TICKS_PER_MONTH);
        assert_eq!(stage.pack_of(pack[0]).members.len() + stage.count("dispersed"), 9);
        stage.pack_of(pack[0]).members.len()
    };
    assert_eq!((left_with("wolf.pack.dispersal=0.8"), left_with("wolf.pack.dispersal=0")), (4, 9));
}

#[test]
fn two_loners_pair_up_and_claim_a_territory_unless_they_are_kin() {
    for kin in [false, true] {
        let mut stage = Stage::new(&[]);
        let wolves = [loner(&mut stage, Sex::Female, 40.0, 48.0), loner(&mut stage, Sex::Male, 55.0, 48.0)];
        wolves.iter().for_each(|&wolf| stage.animal(wolf).mother = kin.then_some(999));
        stage.run(3 * TICKS_PER_MONTH);
        assert_eq!(stage.world.census().species[WOLF].breeding_packs, u32::from(!kin));
    }
}

#[test]
fn a_loner_fills_a_vacancy() {
    let mut stage = Stage::new(&[]);
    let sisters = stage.pack(3, 48.0, 48.0);
    let stranger = loner(&mut stage, Sex::Male, 68.0, 48.0);
    stage.run(TICKS_PER_MONTH);
    assert_eq!(stage.pack_of(sisters[0]).pair, Some((sisters[0], stranger)));
    assert_eq!(stage.count("fight"), 0);
}

#[test]
fn a_territory_is_free_once_its_last_wolf_dies() {
    let mut stage = Stage::new(&[]);
    stage.pack(2, 48.0, 48.0);
    stage.run(10 * TICKS_PER_MONTH);
    assert_eq!((stage.count("pack_vanished"), stage.world.territories().count()), (1, 0));
}

#[test]
fn two_widowed_neighbours_find_each_other_and_the_smaller_pack_gives_way() {
    let mut stage = Stage::new(&["wolf.pack.rival_sense=0"]);
    let sisters = stage.pack(3, 36.0, 48.0);
    let widower = loner(&mut stage, Sex::Male, 60.0, 48.0);
    stage.pack_of(widower).settled = true;
    stage.run(TICKS_PER_MONTH);
    assert_eq!(stage.pack_of(sisters[2]).pair, Some((sisters[0], widower)));
    assert_eq!(stage.count("pack_vanished"), 1);
}
