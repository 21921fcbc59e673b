//! Hunts among trees, prey at bay, trunks and dens.

use crate::studio::{Studio, world};
use std::collections::BTreeSet;
use weald_render::paint::{Role, Sprite, to_tile};
use weald_session::{Conduct, Showing};
use weald_sim::{Activity, Settings, Vec2, World};

/// As the buffer numbers them.
const OUTLINE: u32 = 10;
const DEN: u32 = 11;
const MEAT: u32 = 12;
const BLOOD: u32 = 13;

/// On level land, so that a foot gives a position.
fn level_valley(changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("valley").unwrap();
    settings.land = None;
    settings.set("map.size", "56").unwrap();
    changes.iter().for_each(|(key, value)| settings.set(key, value).unwrap());
    World::new(settings, 1).unwrap()
}

fn is_deep_behind(tree: &Sprite, animal: &Sprite) -> bool {
    (60.0..130.0).contains(&(tree.depth - animal.depth)) && (tree.foot.x - animal.foot.x).abs() < 30.0
}

fn is_whole(tree: &&Sprite) -> bool {
    tree.bounds().size().y > 160.0
}

#[test]
fn trees_fade_for_every_animal_in_a_hunt_and_the_others_are_outlined() {
    let mut studio = Studio::new(world(32, &[("map.forest", "0.7")]));
    let (mut faded, mut outlined) = (BTreeSet::new(), 0);
    while faded.len() < 4 || outlined < 10 {
        assert!(studio.playback.time() < 20_000.0, "{faded:?} were uncovered, and {outlined} outlined");
        studio.playback.step(20, |_, _| {});
        studio.painter = Default::default();
        studio.paint();
        let outlines: BTreeSet<_> = studio.drawn(OUTLINE).map(|outline| outline.id).collect();
        for actor in studio.playback.actors() {
            let Some(animal) = studio.sprites(Role::Animal).find(|it| it.id == actor.view.id) else {
                continue;
            };
            let trees = || studio.sprites(Role::Tree).filter(is_whole);
            let mut hiding = trees().filter(|tree| is_deep_behind(tree, animal)).peekable();
            if matches!(actor.view.activity, Activity::Chase | Activity::Flee) && hiding.peek().is_some() {
                assert!(hiding.all(|tree| tree.alpha < 0.3));
                faded.insert(animal.id);
            } else if hiding.any(|tree| tree.alpha == 1.0) {
                assert!(outlines.contains(&animal.id));
                outlined += 1;
            } else if studio.painter.sprites().all(|it| {
                !matches!(it.role, Role::Tree | Role::Rock) || !it.bounds().overlaps(animal.bounds())
            }) {
                assert!(!outlines.contains(&animal.id), "one in plain view is outlined");
            }
        }
    }
}

#[test]
fn animals_are_drawn_round_living_trunks_and_never_jump() {
    let mut studio = Studio::new(level_valley(&[("map.forest", "0.7"), ("map.size", "24")]));
    let trunks: Vec<_> = studio.playback.world().trees().filter(|tree| tree.growth > 0.5).collect();
    let is_in_a_trunk = |place| trunks.iter().any(|tree| tree.position.distance(place) < 0.15);
    let (mut really, mut drawn, mut before) = (0, 0, std::collections::BTreeMap::new());
    for _ in 0..3000 {
        studio.next_frame(1.0);
        for actor in studio.playback.actors() {
            let Some(sprite) = studio.sprites(Role::Animal).find(|it| it.id == actor.view.id) else {
                continue;
            };
            let aside = to_tile(sprite.foot) - actor.view.position;
            let step = before.insert(sprite.id, aside).map_or(0.0, |was| was.distance(aside));
            assert!(step < 0.13, "{} jumped {step} tiles", sprite.id);
            really += usize::from(is_in_a_trunk(actor.view.position));
            drawn += usize::from(is_in_a_trunk(to_tile(sprite.foot)));
        }
    }
    assert!(really > 200 && drawn * 50 < really, "{drawn} of {really} were drawn in a trunk");
}

#[test]
fn prey_at_bay_crouches_and_rears_and_a_pack_shows_its_kill_its_food_and_its_den() {
    let mut studio = Studio::new(level_valley(&[("species.deer.defence.stands", "0.6")]));
    studio.view.zoom = 0.2;
    let (mut frames, mut unseen) = (BTreeSet::new(), vec![DEN, MEAT, BLOOD]);
    while !(frames.contains(&0) && frames.contains(&3) && unseen.is_empty()) {
        assert!(studio.playback.time() < 60_000.0, "only the frames {frames:?}, and no {unseen:?}");
        let showing: &Showing = &studio.playback;
        let is_at_bay = |view| Conduct::of(showing.world(), &[], &view) == Some(Conduct::AtBay);
        let at_bay: Vec<_> = showing.actors().filter(|it| is_at_bay(it.view)).map(|it| it.view.id).collect();
        studio.playback.step(if at_bay.is_empty() || frames.contains(&3) { 30 } else { 1 }, |_, _| {});
        studio.paint();
        let poses = studio.animals().filter(|(it, shown)| at_bay.contains(&it.id) && shown.clip == "lunge");
        frames.extend(poses.map(|(_, shown)| shown.frame));
        unseen.retain(|&role| studio.drawn(role).next().is_none());
    }
    assert!(!frames.contains(&4) && !frames.contains(&5), "it never leaps: {frames:?}");
}

#[test]
fn bushes_stand_round_each_thicket() {
    let thickets: Vec<_> = level_valley(&[]).shelters(Vec2::ZERO, Vec2::splat(56.0)).collect();
    let plants_at_them = |changes: &[(&str, &str)]| {
        let mut studio = Studio::new(level_valley(changes));
        studio.paint();
        let is_at_one =
            |it: &&Sprite| thickets.iter().any(|thicket| thicket.distance(to_tile(it.foot)) < 1.0);
        studio.sprites(Role::Tree).filter(is_at_one).count()
    };
    let (with, without) = (plants_at_them(&[]), plants_at_them(&[("species.deer.shelter", "false")]));
    assert!(thickets.len() > 2 && with >= without + 7 * thickets.len(), "{with} against {without}");
}
