//! What a moving animal feels of its neighbours, eight at a time.

use super::grid::{Grid, sum};
use crate::settings::Motion;
use crate::state::Block;
use crate::units::space::Space;
use glam::Vec2;
use wide::{CmpGt, CmpLt, f32x8};

/// An animal passes on the right unless the other is this far over on that side. Two that meet
/// head-on therefore turn the same way, and do not mirror each other.
const KEEP_RIGHT: f32 = 0.08;

pub(crate) struct Crowding {
    /// Away from those inside its personal space, and longer the more they overlap it.
    pub pressure: Vec2,
    /// How urgently it should pass those ahead, on the right if this is positive.
    pub veer: f32,
}

/// Only a body that is underfoot feels others that are.
#[inline]
pub(crate) fn feel(block: &Block, lane: usize, grid: &Grid, space: Space, motion: &Motion) -> Crowding {
    let (splat, zero, one) = (f32x8::splat, f32x8::ZERO, f32x8::ONE);
    let position = block.position.get(lane);
    let to_goal = space.offset(position, block.goal.get(lane));
    let distance = to_goal.length();
    // Judging by its course, not its heading, keeps a swerve from undoing its own cause.
    let course = to_goal / (distance + 1e-9);
    let (course_x, course_y) = (splat(course.x), splat(course.y));
    let feels_all = splat(f32::from(block.young[lane])).simd_gt(zero);
    let (per_space, per_look) = (1.0 / (motion.personal_space + 1e-9), 1.0 / (motion.look_ahead + 1e-9));
    let (mut push_x, mut push_y, mut veer) = (zero, zero, zero);
    // It meets itself at no distance, which adds nothing to any sum.
    grid.for_each_batch(
        space,
        position,
        motion.look_ahead.max(motion.personal_space),
        #[inline(always)]
        |batch| {
            let counts = batch.near & (grid.upright(&batch) | feels_all);
            let overlap = one - (batch.x * batch.x + batch.y * batch.y) * splat(per_space * per_space);
            let overlap = overlap & overlap.simd_gt(zero) & counts;
            push_x -= batch.x * overlap;
            push_y -= batch.y * overlap;
            let (ahead, aside) =
                (batch.x * course_x + batch.y * course_y, batch.y * course_x - batch.x * course_y);
            let in_line = one - aside.abs() * splat(per_space);
            let in_the_way =
                counts & in_line.simd_gt(zero) & ahead.simd_gt(splat(1e-3)) & ahead.simd_lt(splat(distance));
            let urgency = in_the_way & (in_line * (splat(2.0) - ahead * splat(1.5 * per_look)));
            veer += aside.simd_gt(splat(KEEP_RIGHT)).blend(-urgency, urgency);
        },
    );
    Crowding { pressure: Vec2::new(sum(push_x), sum(push_y)) * per_space, veer: sum(veer) }
}
