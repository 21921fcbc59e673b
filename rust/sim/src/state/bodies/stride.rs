//! One tick of movement for eight bodies at once, with no branch.

use super::Block;
use crate::units::space::Space;
use wide::{CmpGe, CmpGt, CmpLe, CmpLt, f32x8};

/// The arrival radius is this plus one step, so that no step can straddle it.
const ARRIVAL: f32 = 0.03;
/// This near its goal, swerving would make an animal circle it.
const FINAL_APPROACH: f32 = 0.7;

impl Block {
    /// A mask of those that have a speed.
    #[inline]
    pub fn moving(&self) -> u32 {
        f32x8::new(self.speed).simd_gt(f32x8::ZERO).to_bitmask()
    }

    /// Gives masks of those that arrived, and of those whose footing needs checking.
    #[inline]
    pub fn stride(&mut self, space: Space) -> (u32, u32) {
        let (load, splat, zero) = (f32x8::new, f32x8::splat, f32x8::ZERO);
        let (x, y) = (load(self.position.x), load(self.position.y));
        let (heading_x, heading_y) = (load(self.heading.x), load(self.heading.y));
        let (to_x, to_y) = (space.offsets(x, load(self.goal.x)), space.offsets(y, load(self.goal.y)));
        let (speed, veer) = (load(self.speed), load(self.veer));
        let (turn_cos, turn_sin) = (load(self.turn.x), load(self.turn.y));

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
        let move_x = goes & (heading_x * step + load(self.push.x));
        let move_y = goes & (heading_y * step + load(self.push.y));
        let clearance = load(self.clearance) - move_x.abs() - move_y.abs();

        (self.position.x, self.position.y) = ((x + move_x).to_array(), (y + move_y).to_array());
        (self.heading.x, self.heading.y) = (heading_x.to_array(), heading_y.to_array());
        self.speed = (goes & speed).to_array();
        self.clearance = clearance.to_array();
        ((moving & there).to_bitmask(), clearance.simd_lt(zero).to_bitmask())
    }
}
