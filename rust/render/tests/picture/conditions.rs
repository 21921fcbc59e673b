//! Snow, lichen and illness.

use crate::studio::{Studio, world};
use std::collections::BTreeMap;
use weald_session::Scene;
use weald_sim::{Command, Vec2};

#[test]
fn the_ground_whitens_with_the_worlds_own_snow_and_shows_its_lichen() {
    let snow = "{ first_month = 1, months = 11, depth = 2, variation = 0, drifts = 0.8, melt = 1, buries_grass = 9 }";
    let lichen = "{ cover = 0.4, capacity = 50, recovery_years = 20, liking = 1, buried_at = 9 }";
    let mut studio = Studio::new(world(32, &[("snow", snow), ("lichen", lichen)]));
    studio.playback.step(60, |_, _| {});
    studio.paint();
    let (scene, mantle) = (studio.playback.world(), studio.painter.new_mantle().unwrap().as_chunks::<2>().0);
    let mut by_depth = Vec::new();
    for ((x, y), [white, lichen]) in studio.painter.region().tiles().zip(mantle) {
        assert!((f32::from(*lichen) / 255.0 - scene.lichen(x, y)).abs() < 0.01);
        by_depth.push((scene.snow_depth(Vec2::new(x as f32, y as f32)), *white));
    }
    by_depth.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(by_depth.is_sorted_by_key(|(_, white)| *white) && by_depth[0].1 + 10 < by_depth[1023].1);
    assert!(mantle.iter().any(|[_, lichen]| *lichen > 200));
    studio.paint();
    assert_eq!(studio.painter.new_mantle(), None, "nothing has changed");

    let mut plain = Studio::new(world(32, &[]));
    plain.paint();
    assert_eq!(plain.painter.new_mantle(), None);
}

#[test]
fn only_the_ill_have_dull_coats() {
    let disease = "{ contact = 0, spread = 0, from_outside = 0, ill_months = 120, fatal = 0, fatal_to_frail = 0, \
                   immune_months = 0 }";
    let [well, stricken] = [false, true].map(|is_infected| {
        let mut world = world(32, &[("species.deer.disease", disease)]);
        if is_infected {
            world.command(Command::Infect { species: 0, count: 5 }).unwrap();
        }
        world.step();
        let mut studio = Studio::new(world);
        studio.paint();
        studio
    });
    let coats: BTreeMap<_, _> = well.animals().map(|(sprite, shown)| (sprite.id, shown.brightness)).collect();
    let dull: Vec<_> =
        stricken.animals().filter(|(sprite, shown)| shown.brightness < coats[&sprite.id]).collect();
    let scene = stricken.playback.world();
    let is_ill = |id| scene.animals().any(|animal| animal.id == id && scene.is_ill(&animal));
    assert!(dull.len() == 5 && dull.iter().all(|(sprite, _)| is_ill(sprite.id)));
}
