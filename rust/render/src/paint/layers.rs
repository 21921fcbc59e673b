//! The maps of a chunk that only land in layers has: its other covers, its waters and its light.

use super::blend::{Patch, cover_near, tile_near};
use super::land::texel_centres;
use super::sprite::ramp;
use super::surface::{on_map, slope};
use weald_session::Scene;
use weald_sim::{Cover, Vec2};

/// The depth of water, in tiles, and the slope that fill their channels.
const DEEPEST: f32 = 4.0;
const STEEPEST: f32 = 4.0;
/// Sea makes a beach of any shore within this many tiles.
const SEA_REACH: i32 = 4;
/// Toward the sun that lights the sprites, and its rise. It is lower than theirs, so that hills cast shadows.
const SUNWARD: Vec2 = Vec2::new(-0.55, 0.835);
const SUN_RISE: f32 = 0.5;
const SHADOW_REACHES: [f32; 6] = [1.0, 2.0, 3.2, 4.8, 7.0, 10.0];
/// A place is a hollow or a knoll by comparison with the ground this many tiles away.
const SURROUNDINGS: f32 = 4.5;

/// How near each tile is to the sea, from 0 to 1.
pub(super) fn seaside(
    scene: &dyn Scene,
    ground: &Patch<Cover>,
    left: u32,
    top: u32,
) -> Option<Patch<[f32; 1]>> {
    ground.any(|cover| matches!(cover, Cover::Sea | Cover::Shallows)).then(|| {
        let side = super::region::CHUNK as i32 + 4 * SEA_REACH;
        let (first_x, first_y) = (left as i32 - 2 * SEA_REACH, top as i32 - 2 * SEA_REACH);
        let is_sea = |index| cover_near(scene, first_x + index % side, first_y + index / side) == Cover::Sea;
        let sea: Vec<bool> = (0..side * side).map(is_sea).collect();
        Patch::new(left, top, |x, y| {
            let span = || -SEA_REACH..=SEA_REACH;
            let offsets = span().flat_map(|dy| span().map(move |dx| (dx, dy)));
            let to_sea =
                offsets.filter(|(dx, dy)| sea[((y + dy - first_y) * side + x + dx - first_x) as usize]);
            let nearest = to_sea.map(|(dx, dy)| dx * dx + dy * dy).min();
            [nearest.map_or(0.0, |squared| ramp(SEA_REACH as f32 + 0.5, 2.0, (squared as f32).sqrt()))]
        })
    })
}

/// The three maps of [`Painter::layers`](super::Painter::layers).
pub(super) fn layers(
    scene: &dyn Scene,
    ground: &Patch<Cover>,
    seaside: Option<&Patch<[f32; 1]>>,
    left: u32,
    top: u32,
) -> [Vec<u8>; 3] {
    let currents = Patch::new(left, top, |x, y| {
        let (x, y) = tile_near(scene, x, y);
        scene.current(x, y).clamp_length_max(1.0).to_array()
    });
    let light = Patch::new(left, top, |x, y| light(scene, Vec2::new(x as f32, y as f32) + 0.5));
    let unsigned = |share: f32| (share * 255.0).round() as u8;
    let signed = |share: f32| (128.0 + share.clamp(-1.0, 1.0) * 127.0).round() as u8;
    let mut maps = [const { Vec::new() }; 3];
    for position in texel_centres(left, top) {
        let shares = ground.shares(position);
        let [sea] = seaside.map_or([0.0], |it| it.at(position));
        maps[0].extend([shares.road, shares.marsh, sea, shares.outside].map(unsigned));

        let depth = (scene.water_depth(on_map(scene, position)) / DEEPEST).sqrt();
        let [east, south] = currents.at(position).map(signed);
        maps[1].extend([unsigned(depth), east, south, unsigned(shares.shallows)]);

        // The root spends most of a byte on gentle slopes, where a step would show.
        let rise = (slope(scene, position) / STEEPEST).map(|it| it.abs().sqrt().copysign(it));
        let [shadow, prominence] = light.at(position);
        maps[2].extend([signed(rise.x), signed(rise.y), unsigned(shadow), signed(prominence)]);
    }
    maps
}

/// How deep a place is in the shadow of a hill, and how far it stands above its surroundings.
fn light(scene: &dyn Scene, position: Vec2) -> [f32; 2] {
    let height = |offset: Vec2| scene.height(on_map(scene, position + offset));
    let own = height(Vec2::ZERO);
    let rises = SHADOW_REACHES.map(|reach| (height(SUNWARD * reach) - own) / reach);
    let shadow = ramp(SUN_RISE - 0.15, SUN_RISE + 0.25, rises.into_iter().fold(0.0, f32::max));
    let round = (0..6)
        .map(|sixth| height(Vec2::from_angle(sixth as f32 * std::f32::consts::FRAC_PI_3) * SURROUNDINGS));
    [shadow, (own - round.sum::<f32>() / 6.0) / 1.5]
}
