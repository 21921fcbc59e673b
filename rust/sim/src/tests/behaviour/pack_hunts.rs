//! The valley's wolves and deer on an empty meadow: each mechanism of a pack's hunt, beside a control.

use super::maps::flat;
use super::stage::*;
use crate::*;

const SEEDS: u64 = 24;
const FIT: f32 = 60.0;
const OLD: f32 = 130.0;

/// Hungry wolves come from the west at a herd with these ages, of which the last is furthest off.
fn scene(seed: u64, changes: &[&str], wolves: u32, ages: &[f32]) -> (Stage, Vec<Id>, Vec<Id>) {
    let mut stage = Stage::in_the_valley(seed, &flat(128, 96, |_, _| Cover::Grass), changes);
    let (pack, herd) = cast(&mut stage, wolves, ages);
    (stage, pack, herd)
}

fn cast(stage: &mut Stage, wolves: u32, ages: &[f32]) -> (Vec<Id>, Vec<Id>) {
    let (pack, group) = (stage.pack(wolves, 20.0, 48.0), stage.group(DEER, 32.0, 48.0));
    pack.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.5));
    let place = |nth: usize| Vec2::new(31.0 + 0.3 * nth as f32, 46.0 + (nth * 3 % 5) as f32);
    (
        pack,
        (0..).zip(ages).map(|(nth, &age)| stage.add_to(DEER, group, Sex::Female, age, place(nth))).collect(),
    )
}

struct Hunt {
    prey: Id,
    is_a_kill: bool,
    report: HuntReport,
}

/// Runs the first hunt to its end, and shows `watch` every tick of it.
fn hunt(stage: &mut Stage, mut watch: impl FnMut(&Stage)) -> Hunt {
    let ended = stage.run_until(90 * SECOND, |stage| {
        watch(stage);
        stage.count("hunt_ended") > 0
    });
    assert!(ended.is_some(), "no hunt ended");
    let event = stage.events.iter().find(|event| event.kind.name() == "hunt_ended").unwrap();
    let EventKind::HuntEnded { prey, outcome, .. } = event.kind else { unreachable!() };
    Hunt { prey, is_a_kill: outcome == HuntOutcome::Kill, report: stage.world.hunt_report(event).unwrap() }
}

fn mean(of_seed: impl Fn(u64) -> f32) -> f32 {
    (0..SEEDS).map(of_seed).sum::<f32>() / SEEDS as f32
}

#[test]
fn a_pack_tests_a_herd_and_picks_out_the_weak_together() {
    let picks_the_old = |changes: &[&str]| {
        mean(|seed| {
            let (mut stage, _, herd) = scene(seed, changes, 4, &[FIT, FIT, FIT, FIT, FIT, OLD]);
            let hunt = hunt(&mut stage, |_| ());
            f32::from(hunt.prey == herd[5] && hunt.report.hunters == 4)
        })
    };
    let [together, control] = [&[][..], &["wolf.teamwork=false"]].map(picks_the_old);
    assert!(together > 0.6 && control < 0.2, "{together} with teamwork and {control} without");
}

#[test]
fn it_gives_up_early_on_the_fit_and_runs_the_old_down() {
    let hunts = |age| {
        (0..SEEDS).map(move |seed| hunt(&mut scene(seed, &["deer.defence.stands=0"], 4, &[age]).0, |_| ()))
    };
    assert!(hunts(FIT).all(|hunt| !hunt.is_a_kill && hunt.report.seconds < 4.5));
    let kills: Vec<f32> = hunts(OLD).filter(|hunt| hunt.is_a_kill).map(|hunt| hunt.report.seconds).collect();
    assert!(kills.len() >= 6 && kills.iter().all(|&seconds| seconds > 6.0), "{kills:?}");
}

#[test]
fn more_hunters_kill_more_often_until_there_is_no_room_for_them() {
    let success = |wolves| {
        (0..2 * SEEDS).filter(|&seed| hunt(&mut scene(seed, &[], wolves, &[OLD]).0, |_| ()).is_a_kill).count()
    };
    let [one, four, nine] = [1, 4, 9].map(success);
    assert!(four > 2 * one && four > 12 && nine * 2 < four * 3, "{one}, {four} and {nine} kills");
}

#[test]
fn hunters_run_wide_on_both_sides_of_their_prey() {
    let width = |flank: &str| {
        mean(|seed| {
            let (mut stage, pack, herd) = scene(seed, &[flank], 4, &[OLD]);
            let (mut sum, mut ticks) = (0.0, 0.0);
            hunt(&mut stage, |stage| {
                let Some(deer) = stage.world.inspect(herd[0]).map(|deer| deer.view) else { return };
                if deer.activity == Activity::Flee && stage.count("hunt_began") > 0 {
                    let asides = pack
                        .iter()
                        .map(|&wolf| deer.heading.perp_dot(stage.view(wolf).position - deer.position));
                    sum += asides.clone().fold(0.0, f32::max).min(-asides.fold(0.0, f32::min));
                    ticks += 1.0;
                }
            });
            sum / ticks
        })
    };
    let [wide, control] = ["wolf.teamwork.flank=1.5", "wolf.teamwork.flank=0"].map(width);
    assert!(wide > 1.3 * control, "{wide} tiles to each side, against {control}");
}

#[test]
fn a_herd_bunches_as_it_runs() {
    let spread = |bunching: &str| {
        mean(|seed| {
            let (mut stage, _, herd) = scene(seed, &[bunching, "deer.defence.stands=0"], 4, &[FIT; 8]);
            hunt(&mut stage, |_| ());
            let places = || herd.iter().map(|&deer| stage.view(deer).position);
            places().map(|place| place.distance(places().sum::<Vec2>() / 8.0)).sum::<f32>() / 8.0
        })
    };
    let [bunched, control] = ["deer.defence.bunching=0.6", "deer.defence.bunching=0"].map(spread);
    assert!(bunched < 0.8 * control, "{bunched} against {control}");
}

#[test]
fn a_hard_pressed_deer_takes_to_water_where_it_cannot_be_bitten() {
    let swims_and_lives = |water_sense: &str| {
        mean(|seed| {
            let shore = flat(128, 96, |_, y| if y < 44 { Cover::Water } else { Cover::Grass });
            let mut stage = Stage::in_the_valley(seed, &shore, &[water_sense]);
            stage.pack(4, 20.0, 45.0).into_iter().for_each(|wolf| stage.set_hunger(wolf, 0.5));
            let (group, mut swam) = (stage.group(DEER, 31.0, 46.0), false);
            let deer = stage.add_to(DEER, group, Sex::Female, OLD, Vec2::new(31.0, 46.3));
            let hunt =
                hunt(&mut stage, |stage| swam |= stage.is_alive(deer) && stage.view(deer).position.y < 43.5);
            f32::from(swam && !hunt.is_a_kill)
        })
    };
    let [saved, control] = ["deer.defence.water_sense=5", "deer.defence.water_sense=0"].map(swims_and_lives);
    assert!(saved > 0.6 && control < saved / 2.0, "{saved} against {control}");
}

#[test]
fn one_at_bay_holds_off_a_lone_wolf_but_cannot_face_a_pack() {
    let is_bitten = |wolves| {
        mean(|seed| {
            let changes =
                ["deer.defence.stands=1", "wolf.hunting.healthy_factor=1", "wolf.teamwork.bites=100"];
            let (mut stage, _, herd) = scene(seed, &changes, wolves, &[FIT]);
            let start = stage.view(herd[0]).position;
            hunt(&mut stage, |_| ());
            let deer = stage.world.inspect(herd[0]).unwrap();
            assert_eq!((deer.view.activity, deer.view.position), (Activity::Fight, start));
            f32::from(deer.injured)
        })
    };
    let [alone, pack] = [1, 4].map(is_bitten);
    assert!(alone < 0.2 && pack > 0.7, "{alone} were bitten by one wolf and {pack} by four");
}

#[test]
fn a_pack_that_gives_up_on_one_at_bay_draws_off_before_it_lies_down() {
    let nearest_sleeper = mean(|seed| {
        let (mut stage, pack, herd) =
            scene(seed, &["deer.defence.stands=1", "wolf.teamwork.bites=100"], 4, &[FIT]);
        hunt(&mut stage, |_| ());
        let stand = stage.view(herd[0]).position;
        let nearest = |stage: &Stage| {
            pack.iter().map(|&wolf| stage.view(wolf).position.distance(stand)).fold(f32::MAX, f32::min)
        };
        assert!(nearest(&stage) < 2.0, "the pack never closed in");
        let all_lie = |stage: &Stage| pack.iter().all(|&wolf| stage.view(wolf).activity == Activity::Rest);
        assert!(stage.run_until(10 * SECOND, all_lie).is_some());
        nearest(&stage)
    });
    assert!(nearest_sleeper > 3.0, "{nearest_sleeper}");
}

#[test]
fn one_at_bay_makes_off_from_wolves_that_leave_it_alone() {
    let (mut stage, ..) = scene(1, &["deer.defence.stands=1"], 1, &[]);
    let deer = stage.add(DEER, 60.0, 20.0);
    stage.pack(1, 62.0, 20.0);
    stage.run(4 * SECOND);
    assert_eq!(stage.view(deer).activity, Activity::Fight);
    stage.run(10 * SECOND);
    assert!(stage.view(deer).position.x < 57.0 && stage.count("hunt_began") == 0);
}

#[test]
fn a_kick_hurts_hunters() {
    let injuries = |kick: &str| {
        mean(|seed| {
            let changes =
                [kick, "deer.defence.stands=1", "wolf.hunting.injury=0.02", "wolf.hunting.injury_fatal=0"];
            let (mut stage, ..) = scene(seed, &changes, 6, &[FIT]);
            stage.run(120 * SECOND);
            stage.count("injured") as f32
        })
    };
    let [kicked, control] = ["deer.defence.kick=50", "deer.defence.kick=1"].map(injuries);
    assert!(kicked > 1.5 * control && control > 0.0, "{kicked} against {control}");
}

#[test]
fn a_pack_feeds_together_and_comes_back_to_its_kill() {
    let (mut stage, pack, _) =
        scene(1, &["wolf.teamwork.bites=1", "deer.body.flesh=2000", "wolf.hunting.sense=40"], 4, &[OLD]);
    let all_feed = |stage: &Stage| pack.iter().all(|&wolf| stage.view(wolf).activity == Activity::Feed);
    assert!(stage.run_until(120 * SECOND, all_feed).is_some());
    let carcass = stage.world.carcasses().next().unwrap().position;
    let have_left = |stage: &Stage| pack.iter().all(|&wolf| stage.view(wolf).activity != Activity::Feed);
    assert!(stage.run_until(60 * SECOND, have_left).is_some());
    stage.pack_of(pack[0]).home = carcass - Vec2::X * 45.0;
    assert!(
        stage.run_until(60 * SECOND, |stage| stage.view(pack[0]).position.distance(carcass) > 15.0).is_some()
    );
    pack.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.5));
    assert!(stage.run_until(60 * SECOND, all_feed).is_some());
}

#[test]
fn a_hungry_pair_eats_while_the_rest_of_its_pack_waits() {
    let gains = |rank: &str| {
        let (mut stage, pack, _) = scene(1, &[rank], 3, &[]);
        let group = stage.animal(pack[0]).group;
        let male = stage.add_to(WOLF, group, Sex::Male, 30.0, Vec2::new(20.0, 47.4));
        let wolves = [pack[0], male, pack[1], pack[2]];
        wolves.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.1));
        stage.run(SECOND);
        assert_eq!(stage.pack_of(male).pair, Some((pack[0], male)));
        stage.carcass(23.0, 48.0, 4);
        stage.world.state.carcasses[0].meat = stage.animal(male).sated / 2;
        stage.run(20 * SECOND);
        let gain = |two: &[Id]| two.iter().map(|&wolf| stage.view(wolf).hunger - 0.08).sum::<f32>();
        [gain(&wolves[..2]), gain(&wolves[2..])]
    };
    let [ranked, control] =
        ["wolf.pack.pair_eats_first_below=0.5", "wolf.pack.pair_eats_first_below=0"].map(gains);
    assert!(ranked[0] > 4.0 * ranked[1] && control[0] < 1.5 * control[1], "{ranked:?} against {control:?}");
}

#[test]
fn pups_stay_at_the_den_and_the_pack_carries_food_home() {
    let follow = |changes: &[&str]| {
        let (mut stage, pack, _) = scene(1, changes, 3, &[OLD]);
        let (den, group) = (stage.pack_of(pack[0]).home, stage.animal(pack[0]).group);
        let pup = stage.add_to(WOLF, group, Sex::Male, 0.5, den);
        stage.animal(pup).mother = Some(pack[0]);
        stage.set_hunger(pup, 0.6);
        // Hungry adults have nothing to spare before they have killed.
        pack.iter().for_each(|&wolf| stage.set_hunger(wolf, 0.3));
        let mut strayed = 0.0_f32;
        stage.run_until(180 * SECOND, |stage| {
            strayed = strayed.max(stage.view(pup).position.distance(den));
            stage.view(pup).hunger > 0.9
        });
        let kill = stage.world.carcasses().next().expect("the pack kills").position;
        (strayed, kill.distance(den), stage.view(pup).hunger)
    };
    let (strayed, carried, hunger) = follow(&["wolf.teamwork.bites=1"]);
    assert!(strayed < 3.0 && carried > 15.0 && hunger > 0.9, "{strayed} {carried} {hunger}");
    assert!(follow(&["wolf.teamwork.bites=1", "wolf.den=false"]).0 > 15.0);
}

#[test]
fn a_world_saved_in_the_middle_of_a_pack_hunt_goes_on_the_same() {
    let mut settings = Settings::built_in("valley").unwrap();
    settings.map.size = 96;
    let mut world = World::new(settings, 3).unwrap();
    while !world.state.chases.iter().any(|chase| chase.bites > 0 && chase.hunters > 1) {
        world.step();
        assert!(world.tick() < 20_000, "no pack bit anything");
    }
    let mut resumed = World::load(&world.save()).unwrap();
    for _ in 0..600 {
        assert_eq!(world.step(), resumed.step());
    }
    assert_eq!(world.hash(), resumed.hash());
    crate::fixtures::assert_books_balance(&world);
}
