use crate::studio::{FRAMES, STRIDE, Shown, Studio, world};
use std::collections::{BTreeMap, BTreeSet};
use weald_render::paint::{Role, to_tile};
use weald_sim::{Id, Vec2};

/// Each animal's foot and picture. Those dissolving from one picture to another are left out.
fn cast(studio: &Studio) -> BTreeMap<Id, (Vec2, Shown)> {
    let mut all: BTreeMap<Id, Vec<_>> = BTreeMap::new();
    for (sprite, shown) in studio.animals() {
        all.entry(sprite.id).or_default().push((sprite.foot, shown));
    }
    all.into_iter()
        .filter(|(_, pictures)| pictures.len() == 1)
        .map(|(id, pictures)| (id, pictures[0]))
        .collect()
}

/// Every step that an animal takes from one frame to the next within one gait.
fn steps(speed: f64, frames: usize) -> Vec<((Vec2, Shown), (Vec2, Shown))> {
    let mut studio = Studio::new(world(32, &[]));
    studio.skip_to_a_chase();
    let (mut steps, mut before) = (Vec::new(), BTreeMap::new());
    for _ in 0..frames {
        studio.next_frame(speed);
        let now = cast(&studio);
        steps.extend(now.iter().filter_map(|(id, now)| Some((*before.get(id)?, *now))));
        before = now;
    }
    steps.retain(|((_, before), (_, now))| before.clip == now.clip && ["walk", "run"].contains(&now.clip));
    steps
}

#[test]
fn facing_agrees_with_travel() {
    let (mut directions, mut agreeing, mut all) = (BTreeSet::new(), 0, 0);
    for ((from, _), (to, shown)) in steps(4.0, 600) {
        // A slower animal may only be getting nudged by a neighbour.
        if to_tile(to - from).length() * 15.0 > 0.4 {
            let faces = Vec2::from_angle((shown.direction as f32 * 22.5).to_radians());
            agreeing += usize::from(faces.angle_to(to - from).abs().to_degrees() < 22.5);
            all += 1;
            directions.insert(shown.direction);
        }
    }
    assert_eq!(directions.len(), 16);
    assert!(agreeing * 100 > all * 90, "{agreeing} of {all} steps were within one direction of the facing");
}

#[test]
fn gait_follows_the_distance_covered_at_any_speed() {
    for speed in [1.0, 4.0] {
        let steps = steps(speed, 400);
        for clip in ["walk", "run"] {
            let (mut strides, mut cycles) = (0.0, 0.0);
            for ((from, before), (to, now)) in steps.iter().filter(|(_, (_, now))| now.clip == clip) {
                strides += to_tile(*to - *from).length() / (STRIDE * now.scale);
                cycles += ((now.frame + FRAMES - before.frame) % FRAMES) as f32 / FRAMES as f32;
            }
            assert!(strides > 5.0, "{clip} at {speed}×: only {strides} strides");
            assert!(
                (cycles / strides - 1.0).abs() < 0.1,
                "{clip} at {speed}×: {cycles} cycles in {strides} strides"
            );
        }
    }
}

#[test]
fn the_young_grow_without_a_jump_in_size_and_coats_differ() {
    let mut studio = Studio::new(world(32, &[]));
    let (mut before, mut changes) = (BTreeMap::<Id, Shown>::new(), BTreeSet::new());
    for _ in 0..500 {
        studio.playback.step(30, |_, _| {});
        studio.paint();
        let now: BTreeMap<Id, Shown> = studio.animals().map(|(sprite, shown)| (sprite.id, shown)).collect();
        for (id, now) in now.iter().filter(|(id, _)| studio.playback.actor(**id).is_some()) {
            let Some(before) = before.get(id) else { continue };
            assert!((0.999..1.01).contains(&(now.length / before.length)), "{id}: {before:?} became {now:?}");
            assert_eq!(now.brightness, before.brightness);
            changes.insert((before.model, now.model));
        }
        before = now;
    }
    assert!(changes.contains(&("fawn", "doe")) && changes.contains(&("doe", "stag")), "{changes:?}");
    let coats: BTreeSet<u32> = before.values().map(|shown| (shown.brightness * 100.0) as u32).collect();
    assert!(coats.len() > 5);
}

#[test]
fn a_click_on_an_animal_picks_it_and_a_click_on_nothing_does_not() {
    let mut studio = Studio::new(world(24, &[]));
    assert!(studio.paint().animals > 10);
    for sprite in studio.sprites(Role::Animal) {
        assert_eq!(studio.painter.pick(sprite.bounds().centre(), 5.0), Some(sprite.id));
    }
    assert_eq!(studio.painter.pick(Vec2::new(0.0, -200.0), 5.0), None);
}
