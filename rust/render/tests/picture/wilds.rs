//! A world with tiers: its stand-ins, its distant animals and its density map.

use crate::studio::{FRAME, Studio, play, view_of};
use std::collections::{BTreeMap, BTreeSet};
use weald_render::paint::{Role, to_picture};
use weald_session::wilds::{DensityMap, StandIn};
use weald_session::{Actor, Playback};
use weald_sim::{Activity, Id, Settings, Vec2, World};

const SIZE: u32 = 192;
const SIDE: u32 = SIZE / World::PATCH;

/// Its wanderer hurries, so that patches fold and are rebuilt within seconds.
fn tiered() -> World {
    wilderness(&[("tiers.active", "14"), ("tiers.fold", "20"), ("tiers.speed", "2")])
}

fn wilderness(changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("wilderness").unwrap();
    settings.map.size = SIZE;
    for (key, value) in changes {
        settings.set(key, value).unwrap();
    }
    World::new(settings, 3).unwrap()
}

fn stand_ins(studio: &Studio) -> BTreeMap<Id, Actor> {
    let ids = studio.sprites(Role::Animal).map(|sprite| sprite.id).filter(|&id| id >= StandIn::FIRST_ID);
    ids.map(|id| (id, studio.playback.actor(id).expect("what is drawn can be inspected"))).collect()
}

#[test]
fn each_record_is_drawn_with_exactly_its_heads_and_its_young() {
    let mut studio = Studio::new(tiered());
    for _ in 0..4 {
        studio.playback.step(700, |_, _| {});
        let painted = studio.paint();
        let mut drawn: BTreeMap<_, (u32, u32)> = BTreeMap::new();
        for (id, actor) in stand_ins(&studio) {
            let who = StandIn::from_id(id).unwrap();
            let (count, young) = drawn.entry((who.column, who.row, who.species)).or_default();
            *count += 1;
            *young += u32::from(actor.view.growth < 1.0);
        }
        let world = studio.playback.world();
        let keys = (0..SIDE * SIDE * 2).map(|n| (n % SIDE, n / SIDE % SIDE, (n / SIDE / SIDE) as u8));
        let records: BTreeMap<_, _> = keys
            .filter_map(|key| world.record(key.0, key.1, key.2).map(|it| (key, (it.count, it.young))))
            .collect();
        assert!(records.len() > 30 && records.values().any(|(_, young)| *young > 0));
        assert_eq!(drawn, records);
        assert_eq!(painted.animals, studio.playback.head_count(0) + studio.playback.head_count(1));
    }
}

#[test]
fn a_close_view_draws_every_stand_in_that_the_whole_map_has_there() {
    let mut studio = Studio::new(tiered());
    studio.paint();
    let all = stand_ins(&studio);
    let mut found = 0;
    for tile in [Vec2::splat(32.0), Vec2::new(160.0, 30.0), Vec2::new(3.0, 130.0), Vec2::splat(188.0)] {
        studio.view = view_of(tile, Vec2::new(2000.0, 1200.0));
        studio.paint();
        let near = stand_ins(&studio);
        for (id, actor) in
            all.iter().filter(|(_, it)| studio.view.rect.contains(to_picture(it.view.position)))
        {
            assert_eq!(near.get(id), Some(actor));
            found += 1;
        }
    }
    assert!(found > 10, "{found}");
}

#[test]
fn stand_ins_walk_graze_and_rest_on_land_and_keep_their_places_when_counts_change() {
    let mut studio = Studio::new(tiered());
    studio.paint();
    let mut last: BTreeMap<Id, Actor> = stand_ins(&studio).into_iter().step_by(5).collect();
    let (mut activities, mut recounted, mut by_water) = (BTreeSet::new(), 0, 0);
    for _ in 0..300 {
        let count_of = |playback: &Playback, id| {
            StandIn::from_id(id)?.record(playback.world()).map(|record| (record.count, record.young))
        };
        let counts: BTreeMap<Id, _> = last.keys().map(|&id| (id, count_of(&studio.playback, id))).collect();
        studio.playback.step(5, |_, _| {});
        let playback = &studio.playback;
        last.retain(|&id, before| {
            let Some(now) = playback.actor(id) else { return false };
            let shore = playback.world().shore_distance(now.view.position);
            assert!(shore > 0.0, "{now:?} is in a pond");
            let is_wet = |way: &Vec2| playback.world().shore_distance(now.view.position + *way * 4.0) < 0.0;
            by_water += u32::from([Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].iter().any(is_wet));
            let recount = counts[&id] != count_of(playback, id);
            // A young one may then take another mother.
            if now.view.growth == 1.0 || !recount {
                assert!(now.view.position.distance(before.view.position) < 0.5, "{before:?} to {now:?}");
                recounted += u32::from(recount);
            }
            activities.insert(now.view.activity.name());
            *before = now;
            true
        });
    }
    assert_eq!(activities, BTreeSet::from(["graze", "idle", "rest", "wander"]));
    assert!(
        recounted > 100 && by_water > 100,
        "{recounted} saw their count change, {by_water} had a pond four tiles off"
    );
}

#[test]
fn distant_animals_stroll_and_never_jump_when_they_wake_or_halt() {
    let mut playback = Playback::new(tiered());
    let (mut woken_astray, mut halted, mut strolling) = (0, 0, 0);
    let mut last: BTreeMap<Id, (Activity, Vec2)> = BTreeMap::new();
    for _ in 0..600 {
        playback.step(1, |_, _| {});
        let mut now = BTreeMap::new();
        for (real, shown) in playback.world().animals().zip(playback.actors()) {
            let offset = shown.view.position - real.position;
            now.insert(real.id, (real.activity, offset));
            let Some(&(was, old_offset)) = last.get(&real.id) else { continue };
            assert!(offset.distance(old_offset) < 0.1 && offset.length() < 1.5, "{shown:?}");
            match (was == Activity::Distant, real.activity == Activity::Distant) {
                (true, false) => woken_astray += u32::from(offset.length() > 0.3),
                (false, true) => halted += 1,
                (true, true) => strolling += u32::from(shown.velocity.length() > 0.3),
                (false, false) => assert!(offset.length() <= (old_offset.length() - 0.02).max(0.001)),
            }
        }
        last = now;
    }
    assert!(woken_astray > 5 && halted > 5 && strolling > 1000, "{woken_astray}, {halted}, {strolling}");
}

#[test]
fn animals_fade_when_their_patch_folds_or_is_rebuilt() {
    let mut studio = Studio::new(tiered());
    studio.paint();
    let mut known: BTreeSet<Id> = studio.sprites(Role::Animal).map(|sprite| sprite.id).collect();
    let (mut arrivals, mut leaving) = (0, 0);
    for _ in 0..250 {
        studio.next_frame(8.0);
        for sprite in studio.sprites(Role::Animal) {
            if sprite.id == 0 {
                assert!(sprite.alpha < 1.0);
                leaving += 1;
            } else if !known.contains(&sprite.id) {
                assert!(sprite.alpha < 0.2, "{sprite:?}");
                arrivals += 1;
            }
        }
        known.extend(studio.sprites(Role::Animal).map(|sprite| sprite.id));
    }
    assert!(arrivals > 50 && leaving > 50, "{arrivals} came, {leaving} sprites were fading out");
}

#[test]
fn no_camera_path_or_size_of_step_changes_the_save() {
    const END: u64 = 1200;
    let watch = |speed: f64, seconds: f64, path: fn(f32) -> Vec2| {
        let (mut studio, mut seen) = (Studio::new(tiered()), BTreeSet::new());
        while studio.playback.world().tick() < END - 100 {
            play(&mut studio.playback, speed, seconds);
            let tile = path(studio.playback.time() as f32 / END as f32) * SIZE as f32;
            studio.view = view_of(tile, Vec2::new(1280.0, 720.0));
            studio.paint();
            seen.extend(stand_ins(&studio).into_keys());
        }
        DensityMap::of(studio.playback.world());
        studio.playback.step(END - studio.playback.world().tick(), |_, _| {});
        (studio.playback.world().save(), seen)
    };
    let (first, seen_first) = watch(8.0, FRAME, Vec2::splat);
    let (second, seen_second) = watch(16.0, 0.23, |share| Vec2::new(share, 1.0 - share));
    let mut unseen = tiered();
    for _ in 0..END {
        unseen.step();
    }
    assert!(!seen_first.is_empty() && !seen_second.is_empty() && seen_first != seen_second);
    assert!(unseen.tiers().is_some_and(|tiers| tiers.folds > 0 && tiers.rebuilds > 0));
    assert!(first == second && first == unseen.save());
}

#[test]
fn the_density_map_holds_every_head() {
    let mut playback = Playback::new(tiered());
    playback.step(1000, |_, _| {});
    let map = DensityMap::of(playback.world());
    assert_eq!((map.side, map.land.len()), (SIDE, (SIDE * SIDE) as usize));
    assert!(playback.world().individuals() > 0);
    for (heads, species) in map.heads.iter().zip(0..) {
        assert_eq!(heads.iter().sum::<u32>() as usize, playback.head_count(species));
    }
    assert_eq!(DensityMap::shades(&[0, 10, 20, 30]), (vec![0, 64, 128, 191], 40));
    assert_eq!(DensityMap::shades(&[0, 0]), (vec![0, 0], 1));
}

#[test]
fn the_most_watchable_animal_is_near_the_wanderer() {
    let playback = Playback::new(wilderness(&[]));
    let place = playback.most_watchable().and_then(|id| playback.locate(id)).unwrap();
    assert!(place.distance(playback.world().wanderer().unwrap()) < 24.0);
}
