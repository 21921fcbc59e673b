//! Rocks, living trees and the food web.

use crate::studio::{Studio, play, world};
use std::collections::{BTreeMap, BTreeSet};
use weald_render::paint::{Role, Sprite, scenery_models, to_picture, to_tile};
use weald_session::food_web::{FlowMeter, FoodWeb, Member};
use weald_sim::{Settings, TreeView, Vec2, World};

const TICKS_PER_MONTH: u64 = weald_sim::Tempo::USUAL.ticks_per_month();

fn planet(size: u32, changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("planet@1").unwrap();
    for (key, value) in [("map.size", size.to_string().as_str())].iter().chain(changes) {
        settings.set(key, value).unwrap();
    }
    World::new(settings, 3).unwrap()
}

/// The pictures at a tree's foot, with their models and clips.
fn drawn_at<'a>(studio: &'a Studio, tree: &TreeView) -> Vec<(&'a Sprite, &'static str, &'static str)> {
    studio.scenery().filter(|(sprite, ..)| sprite.foot.distance(to_picture(tree.position)) < 0.01).collect()
}

#[test]
fn a_world_needs_only_the_scenery_that_it_has() {
    let extra = |world: World| -> Vec<_> {
        scenery_models(world.settings()).filter(|it| ["crag", "sapling", "snag"].contains(it)).collect()
    };
    assert!(extra(world(16, &[])).is_empty());
    assert_eq!(extra(world(16, &[("map.walls", "[[2, 2, 9, 2]]")])), ["crag"]);
    assert_eq!(extra(planet(32, &[])), ["crag", "snag", "sapling"]);
}

#[test]
fn crags_cover_every_rock_without_a_gap_and_stand_nowhere_else() {
    let mut studio = Studio::new(planet(64, &[("map.torus", "false"), ("map.walls", "[[3, 1.5, 40, 1.5]]")]));
    studio.paint();
    let world = studio.playback.world();
    let crags: Vec<Vec2> =
        studio.scenery().filter(|it| it.1 == "crag").map(|it| to_tile(it.0.foot)).collect();
    assert!(world.rocks().count() > 3);
    for rock in world.rocks() {
        for point in (0..=50).map(|step| rock.from.lerp(rock.to, step as f32 / 50.0)) {
            assert!(crags.iter().any(|crag| crag.distance(point) < 0.6), "a gap at {point}");
        }
    }
    assert!(crags.iter().all(|&crag| world.rock_distance(crag) < -0.3));
    assert!(studio.sprites(Role::Herb).all(|herb| world.rock_distance(to_tile(herb.foot)) > -0.01));
}

#[test]
fn every_tree_drawn_is_one_of_the_worlds_at_its_size_and_in_its_state() {
    let changes = [
        ("map.torus", "false"),
        ("trees.grown_years", "2"),
        ("trees.old_years", "3"),
        ("trees.seeding", "1"),
        ("species.moose.founders", "30"),
    ];
    let mut studio = Studio::new(planet(48, &changes));
    studio.playback.step(4 * TICKS_PER_MONTH, |_, _| {});
    studio.paint();
    let trees: Vec<TreeView> = studio.playback.world().trees().collect();
    let is_tree = |model: &str| ["oak", "birch", "pine", "sapling", "snag"].contains(&model);
    assert_eq!(studio.scenery().filter(|it| is_tree(it.1)).count(), trees.len());
    let mut seen = BTreeSet::new();
    for tree in &trees {
        let [(sprite, model, clip)] = drawn_at(&studio, tree)[..] else { panic!("{tree:?}") };
        assert_eq!(model == "snag", tree.dead, "{tree:?}");
        assert_eq!(clip == "browsed", !tree.dead && tree.foliage < 0.4, "{tree:?}");
        let height = sprite.bounds().size().y;
        assert!((tree.growth > 0.2 || height < 110.0) && (tree.growth < 0.9 || height > 130.0), "{tree:?}");
        seen.extend([model, clip]);
    }
    assert!(["sapling", "oak", "snag", "browsed"].iter().all(|it| seen.contains(it)), "{seen:?}");
}

#[test]
fn trees_sprout_die_and_go_without_a_pop() {
    let brief = [("trees.old_years", "0.3"), ("trees.grown_years", "0.2"), ("trees.snag_years", "0.1")];
    let mut studio =
        Studio::new(planet(24, &[&brief[..], &[("map.torus", "false"), ("trees.seeding", "1")]].concat()));
    // From this far, trees do not fade for a hunt.
    studio.view.zoom = 0.25;
    // How much of each tree's living self and of its snag there is to see, in pixels of height.
    let amounts = |studio: &Studio| {
        let mut amounts: BTreeMap<_, f32> = BTreeMap::new();
        for (sprite, model, _) in studio.scenery().filter(|it| !["bush", "rock", "crag"].contains(&it.1)) {
            if sprite.role != Role::Herb {
                let amount = amounts.entry((sprite.foot.x.to_bits(), model == "snag")).or_default();
                *amount = amount.max(sprite.alpha * sprite.bounds().size().y);
            }
        }
        amounts
    };
    studio.paint();
    let (mut before, mut comings, mut goings) = (amounts(&studio), [0; 2], [0; 2]);
    while comings.contains(&0) || goings.contains(&0) {
        assert!(studio.playback.time() < 9000.0, "came {comings:?}, went {goings:?}");
        play(&mut studio.playback, 1.0, 1.0 / 15.0);
        studio.paint();
        let now = amounts(&studio);
        for key in before.keys().chain(now.keys()) {
            let [was, is] = [&before, &now].map(|amounts| amounts.get(key).copied().unwrap_or(0.0));
            assert!((is - was).abs() < 35.0, "from {was} to {is} at {}", studio.playback.time());
            comings[usize::from(key.1)] += u32::from(was == 0.0);
            goings[usize::from(key.1)] += u32::from(is == 0.0);
        }
        before = now;
    }
}

fn flow(web: &FoodWeb, from: Member, to: Member) -> Option<f64> {
    web.links.iter().find(|link| (link.from, link.to) == (from, to)).map(|link| link.flow)
}

#[test]
fn the_web_is_laid_out_from_the_settings() {
    let (deer, wolf) = (Member::Species(0), Member::Species(1));
    let forest = world(16, &[]);
    let web = FlowMeter::new(&forest).web(&forest);
    assert_eq!(web.members, [(Member::Sun, 0), (Member::Grass, 1), (deer, 2), (wolf, 3)]);
    let links: Vec<_> = web.links.iter().map(|link| (link.from, link.to, link.flow)).collect();
    assert_eq!(links, [(Member::Sun, Member::Grass, 0.0), (Member::Grass, deer, 0.0), (deer, wolf, 0.0)]);

    let planet = planet(32, &[("species.wolf.hunting.prey", r#"["deer", "fox"]"#)]);
    let web = FlowMeter::new(&planet).web(&planet);
    let [boar, fox, moose, wolf] = ["boar", "fox", "moose", "wolf"]
        .map(|name| Member::Species(planet.species_names().position(|it| it == name).unwrap() as u8));
    assert!([(boar, 2), (fox, 3), (wolf, 4)].iter().all(|member| web.members.contains(member)));
    assert_eq!((flow(&web, Member::Trees, moose), flow(&web, Member::Grass, moose)), (Some(0.0), None));
    assert_eq!(flow(&web, moose, boar), Some(0.0), "carrion");
}

#[test]
fn flows_are_of_the_last_three_months_or_after_a_load_since_the_founding() {
    let mut world = world(32, &[]);
    let mut meter = FlowMeter::new(&world);
    let mut eaten = Vec::new();
    for _ in 0..5 {
        for _ in 0..TICKS_PER_MONTH {
            world.step();
            meter.observe(&world);
        }
        eaten.push(world.energy_flow().species[0].grass);
    }
    let grazed = |meter: &FlowMeter| flow(&meter.web(&world), Member::Grass, Member::Species(0));
    assert!(eaten[4] > eaten[1] && eaten[1] > 0.0);
    assert_eq!(grazed(&meter), Some((eaten[4] - eaten[1]) / 3.0));
    assert_eq!(grazed(&FlowMeter::new(&world)), Some(eaten[4] / 5.0));
}
