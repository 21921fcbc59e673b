//! Patchiness for scenery.

use weald_session::Scene;
use weald_session::for_render::Dice;
use weald_sim::Vec2;

/// Smooth noise from 0 to 1, in patches about `width` tiles across. On a torus it repeats with the map.
pub(super) fn patches(world: &dyn Scene, layer: u64, position: Vec2, width: f32) -> f32 {
    let (seed, map) = (world.land_seed().wrapping_add(layer), &world.settings().map);
    let period = if map.torus { ((map.size as f32 / width).round() as u32).max(1) } else { u32::MAX };
    let at = position / if map.torus { map.size as f32 / period as f32 } else { width };
    let t = at.fract();
    let t = t * t * (3.0 - 2.0 * t);
    let corner = |dx, dy| Dice::new(seed, (at.x as u32 + dx) % period, (at.y as u32 + dy) % period).roll();
    let row = |dy| corner(0, dy) * (1.0 - t.x) + corner(1, dy) * t.x;
    row(0) * (1.0 - t.y) + row(1) * t.y
}
