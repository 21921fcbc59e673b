//! Moves every animal one tick along its course, eight at a time.

use crate::cache;
use crate::grid::set_bits;
use crate::space::Space;
use crate::state::{Block, Bodies, LANES};
use crate::terrain::Terrain;
use wide::{CmpGe, CmpGt, CmpLe, CmpLt, f32x8};

/// The arrival radius is this plus one step, so that no step can straddle it.
const ARRIVAL: f32 = 0.03;
/// This near its goal, swerving would make an animal circle it.
const FINAL_APPROACH: f32 = 0.7;
/// Footing is checked after this many blocks have moved, by when the ponds have been fetched.
const WAVE: usize = 32;
/// In a crowd, a block is fetched this many before it moves.
const LEAD: usize = 6;

pub(super) fn advance(bodies: &mut Bodies, terrain: &Terrain) {
    let is_a_crowd = cache::is_outgrown_by(bodies.len());
    let mut to_check = [0; WAVE * LANES];
    for wave in bodies.blocks.chunks_mut(WAVE) {
        let mut count = 0;
        for (number, block) in wave.iter_mut().enumerate() {
            if is_a_crowd {
                cache::fetch_later(block, LEAD);
            }
            let (arrived, unsure) = stride(block, terrain.space);
            for lane in set_bits(arrived) {
                block.think_in[lane] = 0;
            }
            for lane in set_bits(unsure) {
                if is_a_crowd {
                    terrain.fetch_pond(terrain.tile_at(block.position.get(lane)));
                }
                to_check[count] = (number * LANES + lane) as u16;
                count += 1;
            }
        }
        for &index in &to_check[..count] {
            let (block, lane) = (&mut wave[usize::from(index) / LANES], usize::from(index) % LANES);
            let (position, clearance) = terrain.foothold(block.position.get(lane));
            block.position.set(lane, position);
            block.clearance[lane] = clearance;
        }
    }
}

/// Gives masks of those that arrived, and of those whose footing needs checking.
#[inline]
fn stride(block: &mut Block, space: Space) -> (u32, u32) {
    let (load, splat, zero) = (f32x8::new, f32x8::splat, f32x8::ZERO);
    let (x, y) = (load(block.position.x), load(block.position.y));
    let (heading_x, heading_y) = (load(block.heading.x), load(block.heading.y));
    let (to_x, to_y) = (space.offsets(x, load(block.goal.x)), space.offsets(y, load(block.goal.y)));
    let (speed, veer) = (load(block.speed), load(block.veer));
    let (turn_cos, turn_sin) = (load(block.turn.x), load(block.turn.y));

    let veer = veer & (to_x * to_x + to_y * to_y).simd_gt(splat(FINAL_APPROACH * FINAL_APPROACH));
    // Veering lengthens this a little, which matters only near a goal.
    let (want_x, want_y) = (to_x - to_y * veer, to_y + to_x * veer);
    let distance = (want_x * want_x + want_y * want_y).sqrt();
    let there = distance.simd_le(speed + splat(ARRIVAL));
    let scale = splat(1.0) / (distance + splat(1e-9));
    let (want_x, want_y) = (want_x * scale, want_y * scale);

    let ahead = heading_x * want_x + heading_y * want_y;
    let aside = heading_x * want_y - heading_y * want_x;
    let sin = aside.simd_lt(zero).blend(-turn_sin, turn_sin);
    let within_reach = ahead.simd_ge(turn_cos);
    let turned_x = within_reach.blend(want_x, heading_x * turn_cos - heading_y * sin);
    let turned_y = within_reach.blend(want_y, heading_y * turn_cos + heading_x * sin);
    // One Newton step keeps rounding from changing a heading's length.
    let mend = splat(1.5) - splat(0.5) * (turned_x * turned_x + turned_y * turned_y);
    let turns = turn_sin.simd_gt(zero) & !there;
    let (heading_x, heading_y) =
        (turns.blend(turned_x * mend, heading_x), turns.blend(turned_y * mend, heading_y));

    // A goal inside the turning circle would be orbited for ever, so slow until the circle passes through it.
    let capturing = distance * turn_sin / (splat(2.2) * aside.abs() + splat(1e-9));
    let step = capturing.simd_lt(speed).blend(capturing, speed);
    let step = ahead.simd_lt(zero).blend(step * splat(0.5), step);
    let moving = speed.simd_gt(zero);
    let goes = moving & !there;
    let move_x = goes & (heading_x * step + load(block.push.x));
    let move_y = goes & (heading_y * step + load(block.push.y));
    let clearance = load(block.clearance) - move_x.abs() - move_y.abs();

    (block.position.x, block.position.y) = ((x + move_x).to_array(), (y + move_y).to_array());
    (block.heading.x, block.heading.y) = (heading_x.to_array(), heading_y.to_array());
    block.speed = (goes & speed).to_array();
    block.clearance = clearance.to_array();
    ((moving & there).to_bitmask(), clearance.simd_lt(zero).to_bitmask())
}
