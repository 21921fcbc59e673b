//! Winter coats.

use crate::studio::{MOULTER, Studio, world};
use std::collections::BTreeMap;
use weald_sim::{Command, Id, Vec2, World};

/// Grown deer that have a winter coat as females, and none as males.
fn herd() -> World {
    let changes = [
        ("species.deer.look.female", MOULTER),
        ("species.deer.breeding.conception", "0"),
        ("species.wolf.founders", "0"),
    ];
    world(32, &changes)
}

/// The alphas of the summer and the winter coat of each animal that a model shows.
fn coats(studio: &mut Studio, model: &str) -> BTreeMap<Id, [f32; 2]> {
    studio.painter = Default::default();
    studio.paint();
    let mut coats = BTreeMap::<Id, [f32; 2]>::new();
    let is_grown = |id| studio.playback.actor(id).is_some_and(|actor| actor.view.growth == 1.0);
    for (sprite, shown) in studio.animals().filter(|(it, shown)| shown.model == model && is_grown(it.id)) {
        coats.entry(sprite.id).or_default()[usize::from(shown.in_winter_coat)] = sprite.alpha;
    }
    coats
}

#[test]
fn coats_turn_over_some_weeks_of_autumn_and_spring() {
    let mut studio = Studio::new(herd());
    let week = studio.playback.world().settings().tempo().ticks_per_year() / 52;
    let mut before = coats(&mut studio, MOULTER);
    let mut uneven_weeks = [0, 0];
    for _ in 0..52 {
        studio.playback.step(week, |_, _| {});
        let (month, now) = (studio.playback.world().calendar().month + 1, coats(&mut studio, MOULTER));
        let posed = studio.posed_in_winter_coats();
        assert!(now.len() >= 3, "month {month}: {now:?}");
        for (id, &[summer, winter]) in &now {
            match month {
                12 | 1 | 2 => assert_eq!(winter, 1.0, "month {month}"),
                5..=9 => assert_eq!(winter, 0.0, "month {month}"),
                _ => {}
            }
            assert_eq!(summer.max(winter), 1.0, "the ground shows through in month {month}");
            assert!(before.get(id).is_none_or(|[_, was]| (winter - was).abs() < 0.4), "month {month}");
            assert_eq!(posed[id], winter >= 0.5, "month {month}");
        }
        let first = now.values().next().unwrap()[1];
        uneven_weeks[usize::from(month > 6)] += u32::from(now.values().any(|[_, it]| *it != first));

        let controls = coats(&mut studio, "stag");
        assert!(!controls.is_empty() && controls.values().all(|alphas| *alphas == [1.0, 0.0]));
        before = now;
    }
    assert!(uneven_weeks.iter().all(|weeks| (4..=7).contains(weeks)), "{uneven_weeks:?}");
}

fn run_to(world: &mut World, year_phase: f32) {
    while (world.calendar().year_phase - year_phase).abs() > 0.001 {
        world.step();
    }
}

#[test]
fn a_moment_of_the_moult_is_the_same_however_it_was_reached() {
    let mut world = herd();
    run_to(&mut world, 0.78);
    let mut watched = Studio::new(world.clone());
    for _ in 0..world.settings().tempo().ticks_per_year() / 200 {
        watched.playback.step(10, |_, _| {});
        watched.paint();
    }
    while world.tick() < watched.playback.world().tick() {
        world.step();
    }
    let sought = coats(&mut Studio::new(world), MOULTER);
    assert!(sought.values().any(|[_, winter]| (0.1..0.9).contains(winter)), "{sought:?}");
    assert_eq!(coats(&mut watched, MOULTER), sought);
}

#[test]
fn a_carcass_keeps_the_coat_that_it_died_in() {
    let changes = [
        ("species.deer.look.female", MOULTER),
        ("species.deer.look.male", MOULTER),
        ("species.deer.founders", "0"),
        ("species.wolf.founders", "0"),
        ("carcasses.last_months", "12"),
    ];
    let mut world = world(32, &changes);
    for year_phase in [0.75, 0.92] {
        run_to(&mut world, year_phase);
        world.command(Command::LayCarcass { species: 0, at: Vec2::splat(16.0) }).unwrap();
    }
    run_to(&mut world, 0.94);
    let mut studio = Studio::new(world);
    studio.paint();
    let painted = studio.carcasses_in_winter_coats();
    assert!(painted.values().eq(&[false, true]), "{painted:?}");
    assert_eq!(studio.posed_in_winter_coats(), painted);
}
