//! Life stories, conduct and the overture, checked against the events of a plain run.

use crate::{MONTH, WOLF, cull, seek, session_of, world};
use tempfile::TempDir;
use weald_session::library::Library;
use weald_session::{Conduct, History, Overture, Playback, Session, Showing};
use weald_sim::{Activity, Event, EventKind, HuntOutcome, Settings, TICKS_PER_SECOND, World};

fn valley(size: u32, changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("valley").unwrap();
    settings.set("map.size", &size.to_string()).unwrap();
    changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    World::new(settings, 1).unwrap()
}

fn events_until(mut world: World, tick: u64) -> Vec<Event> {
    (0..tick).flat_map(|_| world.step().to_vec()).collect()
}

fn latest(session: &Session) -> Vec<Event> {
    session.latest_happenings(3).iter().map(|it| it.event).collect()
}

#[test]
fn a_life_has_its_parents_young_and_death_though_nobody_watched() {
    let events = events_until(world(32, &[]), 40 * MONTH);
    let mut session = session_of(world(32, &[]));
    seek(&mut session, 40 * MONTH);
    let (mut mothers, mut dead) = (0, 0);
    for event in &events {
        match event.kind {
            EventKind::Birth { mother } => {
                let (own, hers) = (session.life(event.id).unwrap(), session.life(mother).unwrap());
                assert_eq!((own.mother, own.happenings[0].event), (Some(mother), *event));
                assert!(hers.young.contains(&event.id));
                assert!(own.father.is_none_or(|father| hers.mates.contains(&father)));
                mothers += usize::from(own.father.is_some());
            }
            EventKind::Death { .. } => {
                assert_eq!(session.remembered_death(event.id).unwrap().event, *event);
                dead += 1;
            }
            _ => {}
        }
    }
    assert!(mothers > 20 && dead > 20, "{mothers} births with a father, and {dead} deaths");
    assert_eq!(session.life(999_999), None);
}

#[test]
fn a_rewind_tells_nothing_of_the_future_and_a_replay_tells_nothing_twice() {
    let mut session = session_of(world(32, &[]));
    seek(&mut session, 14 * MONTH);
    let early = latest(&session);
    seek(&mut session, 30 * MONTH);
    let late = latest(&session);
    assert!(early.len() > 5 && late != early);
    seek(&mut session, 14 * MONTH);
    assert_eq!(latest(&session), early);
    session.step(16 * MONTH);
    assert_eq!(latest(&session), late);

    seek(&mut session, 14 * MONTH);
    session.fork("", vec![cull(WOLF, 1.0)]).unwrap();
    session.step(16 * MONTH);
    let is_a_later_hunt = |it: &Event| it.tick > 15 * MONTH && matches!(it.kind, EventKind::HuntEnded { .. });
    assert!(late.iter().any(is_a_later_hunt) && !latest(&session).iter().any(is_a_later_hunt));
}

#[test]
fn a_library_keeps_the_stories_and_the_notes_and_a_bare_save_still_has_its_births() {
    let (root, mut session) = (TempDir::new().unwrap(), session_of(world(32, &[])));
    let mut library = Library::new(root.path());
    let id = session.add_to(&mut library, "Kept", 1.0).unwrap();
    seek(&mut session, 27 * MONTH);
    library.set_notes("by the pond");
    session.autosave(&mut library, 2.0);
    library.finish_saving().unwrap();
    library.close();
    assert_eq!(library.list()[0].1.notes, "by the pond");

    let mut reopened = Session::default();
    reopened.open_from(&mut library, id, History::USUAL_BUDGET).unwrap();
    assert_eq!(reopened.latest_happenings(50), session.latest_happenings(50));

    let births = latest(&session_of(session.world().unwrap().clone()));
    let births: Vec<_> = births.iter().filter(|it| matches!(it.kind, EventKind::Birth { .. })).collect();
    assert!(births.len() >= 3);
    for birth in births {
        let real = session.life(birth.id).unwrap().happenings[0].event;
        assert!(real.kind == birth.kind && real.tick.abs_diff(birth.tick) <= 3, "{birth:?} for {real:?}");
    }
}

#[test]
fn every_wolf_that_ran_at_a_kill_has_it_in_its_story() {
    let mut session = session_of(valley(72, &[]));
    let kill = loop {
        assert!(session.step(30) && session.world().unwrap().tick() < 60_000, "no pack made a kill");
        let is_packs_kill = |it: &&weald_session::history::Happening| {
            matches!(it.event.kind, EventKind::HuntEnded { outcome: HuntOutcome::Kill, .. })
                && !it.companions.is_empty()
        };
        if let Some(kill) = session.latest_happenings(1).iter().find(is_packs_kill) {
            break kill.clone();
        }
    };
    for &wolf in kill.companions.iter().chain([&kill.event.id]) {
        let life = session.life(wolf).unwrap();
        assert!(life.species == WOLF && life.happenings.contains(&kill));
    }
}

#[test]
fn prey_is_seen_at_bay_and_hiding_and_food_is_seen_carried_to_a_den() {
    let mut playback = Playback::new(valley(72, &[("species.deer.defence.stands", "0.5")]));
    let mut unseen = vec![Conduct::AtBay, Conduct::Denned, Conduct::CarryingFood, Conduct::Hiding];
    while !unseen.is_empty() {
        assert!(playback.time() < 60_000.0, "{unseen:?} never came");
        playback.step(15, |_, _| {});
        let showing: &Showing = &playback;
        let dens = showing.dens();
        for animal in showing.actors().map(|actor| actor.view) {
            let conduct = Conduct::of(showing.world(), &dens, &animal);
            let has_a_den = dens.iter().any(|den| Some(den.pack) == animal.group);
            match conduct {
                Some(Conduct::AtBay) => assert!(animal.species != WOLF && animal.activity == Activity::Fight),
                Some(Conduct::Denned) => assert!(has_a_den && animal.growth < 1.0),
                Some(Conduct::CarryingFood) => assert!(has_a_den && animal.growth == 1.0),
                Some(Conduct::Hiding) => {
                    let place = animal.position;
                    let thickets = showing.world().shelters(place, place);
                    assert!(animal.growth < 1.0 && thickets.iter().any(|it| it.distance(place) < 1.0));
                }
                Some(_) => assert!(playback.world().is_water(animal.position)),
                None => {}
            }
            unseen.retain(|&wanted| Some(wanted) != conduct);
        }
    }
}

#[test]
fn the_overture_is_a_settled_moment_five_seconds_before_a_hunt() {
    for world in [world(48, &[]), valley(96, &[])] {
        let overture = Overture::find(&world);
        assert!(overture.tick >= 90 * TICKS_PER_SECOND);
        let hunt = EventKind::HuntBegan { prey: overture.prey.unwrap() };
        let begins = overture.tick + 5 * TICKS_PER_SECOND;
        assert!(events_until(world, begins).iter().any(|event| (event.tick, event.kind) == (begins, hunt)));
    }
    let peaceful = Overture::find(&world(16, &[("species.wolf.founders", "0")]));
    assert_eq!((peaceful.tick, peaceful.prey), (90 * TICKS_PER_SECOND, None));
}
