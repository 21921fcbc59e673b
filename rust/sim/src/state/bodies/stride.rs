//! Movement for eight bodies at once, with no branch.

use super::{Block, LANES, Vectors};
use crate::units::space::Space;
use wide::{CmpGe, CmpGt, CmpLe, CmpLt, f32x8};

/// The arrival radius is this plus one step, so that no step can straddle it.
const ARRIVAL: f32 = 0.03;
/// This near its goal, swerving would make an animal circle it.
const FINAL_APPROACH: f32 = 0.7;
/// The tangent of the sharpest swerve.
const SHARPEST_VEER: f32 = 0.9;
const SLIGHTEST_VEER: f32 = 0.02;
/// How quickly the push rises with overlap.
const STIFFNESS: f32 = 5.0;

impl Block {
    /// `pressure` is away from those in each one's personal space, and `veer` how urgently it should swerve.
    #[inline]
    pub fn give_way(&mut self, pressure: &Vectors, veer: [f32; LANES], push_speed: f32) {
        let (load, splat) = (f32x8::new, f32x8::splat);
        let (x, y) = (load(pressure.x) * splat(STIFFNESS), load(pressure.y) * splat(STIFFNESS));
        let length = (x * x + y * y).sqrt();
        let scale = splat(push_speed) / length.simd_gt(f32x8::ONE).blend(length, f32x8::ONE);
        self.push = Vectors { x: (x * scale).to_array(), y: (y * scale).to_array() };
        let (wanted, sharpest) = (load(veer), splat(SHARPEST_VEER));
        let wanted = wanted.abs().simd_gt(sharpest).blend(sharpest | (wanted & splat(-0.0)), wanted);
        // Meeting the last swerve halfway keeps it from weaving.
        let veer = (load(self.veer) + wanted * load(self.swerves.map(f32::from))) * splat(0.5);
        self.veer = (veer & veer.abs().simd_gt(splat(SLIGHTEST_VEER))).to_array();
    }

    /// A mask of those that have a speed.
    #[inline]
    pub fn moving(&self) -> u32 {
        f32x8::new(self.speed).simd_gt(f32x8::ZERO).to_bitmask()
    }

    /// Gives masks of those that arrived, and of those whose footing needs checking.
    #[inline]
    pub fn stride(&mut self, space: Space) -> (u8, u8) {
        let (load, splat, zero) = (f32x8::new, f32x8::splat, f32x8::ZERO);
        let (x, y) = (load(self.position.x), load(self.position.y));
        let (heading_x, heading_y) = (load(self.heading.x), load(self.heading.y));
        let (to_x, to_y) = (space.offsets(x, load(self.goal.x)), space.offsets(y, load(self.goal.y)));
        let (speed, veer) = (load(self.speed), load(self.veer));
        let (turn_cos, turn_sin) = (load(self.turn.x), load(self.turn.y));

        let veer = veer & (to_x * to_x + to_y * to_y).simd_gt(splat(FINAL_APPROACH * FINAL_APPROACH));
        // Veering lengthens this a little, which matters only near a goal.
        let (want_x, want_y) = (to_x - to_y * veer, to_y + to_x * veer);
        // The square root and the two divisions are slow, so none of them waits for another that it need not.
        let square = want_x * want_x + want_y * want_y;
        let (distance, radius) = (square.sqrt(), speed + splat(ARRIVAL));
        let there = square.simd_le(radius * radius);
        let ahead = heading_x * want_x + heading_y * want_y;
        let aside = heading_x * want_y - heading_y * want_x;

        // A goal inside the turning circle would be orbited for ever, so slow until the circle passes through it.
        let capturing = square * turn_sin / (splat(2.2) * aside.abs() + splat(1e-9));
        let step = capturing.simd_lt(speed).blend(capturing, speed);
        let step = step - (ahead.simd_lt(zero) & (step * splat(0.5)));

        let sin = turn_sin ^ (aside.simd_lt(zero) & splat(-0.0));
        let (turned_x, turned_y) =
            (heading_x * turn_cos - heading_y * sin, heading_y * turn_cos + heading_x * sin);
        // One Newton step keeps rounding from changing a heading's length.
        let mend = splat(1.5) - splat(0.5) * (turned_x * turned_x + turned_y * turned_y);
        let turns = turn_sin.simd_gt(zero) & !there;
        let (turned_x, turned_y) =
            (turns.blend(turned_x * mend, heading_x), turns.blend(turned_y * mend, heading_y));
        let (faces_it, scale) =
            (turns & ahead.simd_ge(turn_cos * distance), splat(1.0) / (distance + splat(1e-9)));
        let (heading_x, heading_y) =
            (faces_it.blend(want_x * scale, turned_x), faces_it.blend(want_y * scale, turned_y));

        let moving = speed.simd_gt(zero);
        let goes = moving & !there;
        let move_x = goes & (heading_x * step + load(self.push.x));
        let move_y = goes & (heading_y * step + load(self.push.y));
        let clearance = load(self.clearance) - move_x.abs() - move_y.abs();

        (self.position.x, self.position.y) = ((x + move_x).to_array(), (y + move_y).to_array());
        (self.heading.x, self.heading.y) = (heading_x.to_array(), heading_y.to_array());
        self.speed = (goes & speed).to_array();
        self.clearance = clearance.to_array();
        ((moving & there).to_bitmask() as u8, clearance.simd_lt(zero).to_bitmask() as u8)
    }
}
