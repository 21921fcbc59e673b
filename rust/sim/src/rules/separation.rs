//! Keeps moving animals out of each other's way. Those that hold still are left alone.

use super::Turn;
use crate::grid::{Grid, set_bits};
use crate::settings::Motion;
use crate::space::Space;
use crate::state::{Bodies, LANES};
use crate::time::per_tick;
use glam::Vec2;
use wide::{CmpGt, f32x8};

/// An animal passes on the right unless the other is this far over on that side. Two that meet
/// head-on therefore turn the same way, and do not mirror each other.
const KEEP_RIGHT: f32 = 0.08;
/// The tangent of the sharpest swerve.
const SHARPEST_VEER: f32 = 0.9;
/// This near its goal, swerving would make an animal circle it.
const FINAL_APPROACH: f32 = 0.8;

pub(super) fn keep_apart(turn: &mut Turn) {
    let (motion, space) = (&turn.book.settings.motion, turn.book.terrain.space);
    for (population, survey) in turn.state.populations.iter_mut().zip(&turn.scratch.surveys) {
        let bodies = &mut population.bodies;
        for number in 0..bodies.blocks.len() {
            let block = &mut bodies.blocks[number];
            (block.push, block.veer) = Default::default();
            for lane in set_bits(f32x8::new(block.speed).simd_gt(f32x8::ZERO).to_bitmask()) {
                let (push, veer) = give_way(bodies, number * LANES + lane, &survey.animals, space, motion);
                bodies.blocks[number].push.set(lane, push);
                bodies.blocks[number].veer[lane] = veer;
            }
        }
    }
}

fn give_way(bodies: &Bodies, index: usize, grid: &Grid, space: Space, motion: &Motion) -> (Vec2, f32) {
    let (block, lane) = bodies.at(index);
    let position = block.position.get(lane);
    let to_goal = space.offset(position, block.goal.get(lane));
    let distance = to_goal.length();
    // Judging by its course, not its heading, keeps a swerve from undoing its own cause.
    let course = to_goal / (distance + 1e-9);
    let look_ahead = motion.look_ahead.min(distance - FINAL_APPROACH);
    let (mut push, mut veer) = (Vec2::ZERO, 0.0);
    grid.for_each_near(space, position, look_ahead.max(motion.personal_space), |near| {
        let (other, other_lane) = bodies.at(near.index);
        let has_right_of_way = !block.young[lane] && other.young[other_lane] && other.speed[other_lane] > 0.0;
        if near.index == index || has_right_of_way {
            return;
        }
        let gap = near.offset.length();
        if gap < motion.personal_space {
            let apart = if near.index < index { Vec2::X } else { Vec2::NEG_X };
            push += (-near.offset).normalize_or(apart) * (1.0 - gap / motion.personal_space);
        }
        let (ahead, aside) = (near.offset.dot(course), course.perp_dot(near.offset));
        if ahead > 0.0 && ahead < look_ahead && aside.abs() < motion.personal_space {
            let urgency = (1.0 - aside.abs() / motion.personal_space) * (2.0 - 1.5 * ahead / look_ahead);
            veer += if aside > KEEP_RIGHT { -urgency } else { urgency };
        }
    });
    (
        (push * 2.0).clamp_length_max(1.0) * per_tick(motion.push_speed),
        veer.clamp(-SHARPEST_VEER, SHARPEST_VEER),
    )
}
