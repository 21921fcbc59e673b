//! A host's player among the animals, and its zones.

use super::maps::painted;
use super::stage::*;
use crate::*;

const HERE: Vec2 = Vec2::new(24.5, 24.5);

fn presence(at: Vec2, species: usize, response: Response) -> Presence {
    Presence { responses: vec![(species as SpeciesId, response)], ..Presence::new(3, at) }
}

fn zone(radius: f32, species: usize, response: Response) -> Presence {
    Presence { id: 9, radius, ..presence(HERE, species, response) }
}

fn show(stage: &mut Stage, presence: Presence) {
    stage.world.command(Command::Appear(presence)).unwrap();
}

fn meadow_with(cover: impl Fn(u32, u32) -> Option<Cover>, changes: &[&str]) -> Stage {
    Stage::on(&painted(48, 48, |x, y| (cover(x, y).unwrap_or(Cover::Grass), 0.0)), changes)
}

fn hungry_wolf(stage: &mut Stage, x: f32, y: f32) -> Id {
    let wolf = stage.add(WOLF, x, y);
    stage.set_hunger(wolf, 0.5);
    wolf
}

fn bites_in(stage: &mut Stage, seconds: u64) -> Vec<Bite> {
    let mut bites = Vec::new();
    stage.run_until(seconds * SECOND, |stage| {
        bites.extend(stage.world.bites());
        false
    });
    bites
}

fn nearest_approach(track: &[AnimalView]) -> f32 {
    track.iter().map(|view| view.position.distance(HERE)).fold(f32::MAX, f32::min)
}

#[test]
fn a_deer_runs_from_what_it_sees_or_hears_and_from_nothing_else() {
    let bolts = |visibility: f32, noise: f32, is_walled: bool, response: Response| {
        let mut stage = meadow_with(|x, _| (is_walled && x == 26).then_some(Cover::Rock), &[]);
        let deer = stage.add(DEER, HERE.x + 3.5, HERE.y);
        show(&mut stage, Presence { visibility, noise, ..presence(HERE, DEER, response) });
        stage.run(3 * SECOND);
        stage.view(deer).position.distance(HERE) > 5.0
    };
    assert!(bolts(1.0, 0.0, false, Response::Flee), "in plain sight");
    assert!(!bolts(0.5, 0.0, false, Response::Flee), "crouching");
    assert!(!bolts(1.0, 0.0, true, Response::Flee), "behind a wall");
    assert!(bolts(1.0, 6.0, true, Response::Flee), "loud behind a wall");
    assert!(!bolts(1.0, 6.0, false, Response::Hunt), "no threat");
}

#[test]
fn a_threat_lasts_until_it_vanishes() {
    let mut stage = Stage::new(&[]);
    show(&mut stage, presence(HERE, DEER, Response::Flee));
    stage.run(120 * SECOND);
    let flees = |stage: &mut Stage| {
        let deer = stage.add(DEER, HERE.x + 2.0, HERE.y);
        stage.run_until(SECOND, |stage| stage.view(deer).activity == Activity::Flee).is_some()
    };
    assert!(flees(&mut stage));
    stage.world.command(Command::Vanish { id: 3 }).unwrap();
    assert!(!flees(&mut stage) && stage.world.presences().is_empty());
}

#[test]
fn a_species_that_fears_no_animal_can_fear_a_player() {
    let mut stage = Stage::new(&[]);
    let wolf = stage.add(WOLF, HERE.x + 1.0, HERE.y);
    show(&mut stage, presence(HERE, WOLF, Response::Flee));
    stage.run(5 * SECOND);
    assert!(stage.view(wolf).position.distance(HERE) > 4.0);
}

#[test]
fn a_hungry_wolf_stalks_a_player_round_a_fence_and_bites_at_its_own_rate() {
    for controller in ["wolf.mind.controller=rules", "wolf.mind.controller=neural"] {
        let mut stage =
            meadow_with(|x, y| (x == 28 && (20..30).contains(&y)).then_some(Cover::Fence), &[controller]);
        let wolf = hungry_wolf(&mut stage, 34.5, 24.5);
        show(&mut stage, presence(HERE, WOLF, Response::Hunt));
        for activity in [Activity::Stalk, Activity::Chase, Activity::Lunge] {
            let seen = stage.run_until(20 * SECOND, |stage| stage.view(wolf).activity == activity);
            assert!(seen.is_some(), "{controller}: no {activity:?}");
        }
        assert_eq!(stage.world.bites(), [Bite { presence: 3, hunter: wolf, species: WOLF as SpeciesId }]);
        assert!(stage.view(wolf).position.distance(HERE) <= 0.8);
        stage.open_the_books();
        stage.assert_sound();
        let later = bites_in(&mut stage, 10).len();
        assert!((5..=7).contains(&later), "{controller}: {later} bites");
    }
}

#[test]
fn a_wolf_leaves_a_player_alone_when_it_is_fed_or_cannot_sense_it_or_has_nearer_prey() {
    let bites = |prepare: &dyn Fn(&mut Stage, Id, &mut Presence)| {
        let (mut stage, mut player) =
            (Stage::new(&["deer.mind.controller=still"]), presence(HERE, WOLF, Response::Hunt));
        let wolf = hungry_wolf(&mut stage, HERE.x + 8.0, HERE.y);
        prepare(&mut stage, wolf, &mut player);
        show(&mut stage, player);
        bites_in(&mut stage, 6).len()
    };
    assert!(bites(&|_, _, _| {}) > 0);
    assert_eq!(bites(&|stage, wolf, _| stage.set_hunger(wolf, 1.0)), 0);
    assert_eq!(bites(&|_, _, player| player.visibility = 0.0), 0);
    assert!(bites(&|_, _, player| (player.visibility, player.noise) = (0.0, 10.0)) > 0);
    assert_eq!(bites(&|stage, _, _| _ = stage.add(DEER, HERE.x + 14.0, HERE.y)), 0);
}

#[test]
fn a_fire_drives_wolves_from_a_player_and_keeps_them_off() {
    let mut stage = Stage::new(&[]);
    let wolf = hungry_wolf(&mut stage, HERE.x + 3.0, HERE.y);
    show(&mut stage, presence(HERE, WOLF, Response::Hunt));
    assert!(!bites_in(&mut stage, 5).is_empty());
    show(&mut stage, zone(5.0, WOLF, Response::Avoid));
    stage.run(6 * SECOND);
    assert!(nearest_approach(&stage.follow(wolf, 60 * SECOND)) > 4.5);
    stage.world.command(Command::Vanish { id: 9 }).unwrap();
    assert!(!bites_in(&mut stage, 30).is_empty());
}

#[test]
fn a_wolf_goes_round_a_zone_to_what_lies_beyond_it() {
    let approach = |radius: f32| {
        let mut stage = meadow_with(|_, _| None, &[]);
        let wolf = hungry_wolf(&mut stage, HERE.x - 7.0, HERE.y);
        show(&mut stage, presence(HERE + Vec2::X * 7.0, WOLF, Response::Hunt));
        show(&mut stage, zone(radius, WOLF, Response::Avoid));
        let track = stage.follow(wolf, 25 * SECOND);
        assert!(track.iter().any(|view| view.activity == Activity::Lunge), "it never arrived");
        nearest_approach(&track)
    };
    assert!(approach(0.0) < 1.0 && approach(4.0) > 3.9);
}

#[test]
fn deer_eat_and_drink_outside_a_zone_that_they_avoid() {
    let mut stage = meadow_with(|x, _| (x == 24).then_some(Cover::Water), &[]);
    let deer = stage.add(DEER, HERE.x + 7.0, HERE.y);
    stage.set_hunger(deer, 0.5);
    show(&mut stage, zone(6.0, DEER, Response::Avoid));
    let track = stage.follow(deer, 180 * SECOND);
    for activity in [Activity::Graze, Activity::Drink] {
        assert!(track.iter().any(|view| view.activity == activity), "no {activity:?}");
    }
    assert!(nearest_approach(&track) > 5.7, "{}", nearest_approach(&track));
}

#[test]
fn a_crop_draws_the_deer_within_its_reach() {
    let mut stage = Stage::new(&[]);
    let [near, far] = [10.0, 16.0].map(|x| stage.add(DEER, HERE.x + x, HERE.y + x - 10.0));
    show(&mut stage, zone(12.0, DEER, Response::Approach));
    stage.run(20 * SECOND);
    let [near, far] = [near, far].map(|deer| stage.view(deer).position.distance(HERE));
    assert!(near < 4.0 && far > 12.0, "{near} and {far}");
}

#[test]
fn an_impossible_presence_is_refused() {
    let (mut world, usual) = (Stage::new(&[]).world, presence(HERE, DEER, Response::Flee));
    for (presence, cause) in [
        (Presence { id: Presence::MOST, ..usual.clone() }, "at most 256"),
        (Presence { at: Vec2::NAN, ..usual.clone() }, "not on the map"),
        (Presence { noise: -1.0, ..usual.clone() }, "noise must be"),
        (Presence { responses: vec![(0, Response::Flee), (0, Response::Hunt)], ..usual.clone() }, "once"),
        (presence(HERE, 7, Response::Flee), "no species number 7"),
    ] {
        let refusal = world.command(Command::Appear(presence)).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(world.log().is_empty());
}
