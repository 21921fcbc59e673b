//! Keeps moving animals out of each other's way. Those that hold still are left alone.

use super::Turn;
use crate::cache;
use crate::grid::{Grid, sum};
use crate::settings::Motion;
use crate::space::Space;
use crate::state::Block;
use crate::time::{BEAT, per_tick};
use glam::Vec2;
use wide::{CmpGe, CmpGt, CmpLt, f32x8};

/// An animal passes on the right unless the other is this far over on that side. Two that meet
/// head-on therefore turn the same way, and do not mirror each other.
const KEEP_RIGHT: f32 = 0.08;
/// The tangent of the sharpest swerve.
const SHARPEST_VEER: f32 = 0.9;
const SLIGHTEST_VEER: f32 = 0.02;
/// How quickly the push rises with overlap.
const STIFFNESS: f32 = 5.0;
/// In a crowd, how many turns lie between the stages of fetching. Each reads what the one before it fetched.
const LEAD: usize = 6;

/// Half of the animals look round on each beat.
pub(super) fn keep_apart(turn: &mut Turn) {
    let (motion, space) = (&turn.book.settings.motion, turn.book.terrain.space);
    let (ranks, movers) = (&mut turn.scratch.values, &mut turn.scratch.movers);
    let reach = motion.look_ahead.max(motion.personal_space);
    for (population, survey) in turn.state.populations.iter_mut().zip(&turn.scratch.surveys) {
        let (bodies, grid) = (&mut population.bodies, &survey.animals);
        bodies.list(0..bodies.blocks.len(), movers, |block, lane| rank(block, lane) == 0.0);
        grid.arrange(ranks, 1.0, movers.iter().map(|&index| (index as usize, 0.0)));
        let looking = ((turn.now / BEAT % 2) as usize..bodies.blocks.len()).step_by(2);
        looking.clone().for_each(|block| bodies.blocks[block].push = Default::default());
        bodies.list(looking, movers, |block, lane| block.speed[lane] > 0.0);
        let coming = if cache::is_outgrown_by(bodies.len()) { &movers[..] } else { &[] };
        for (number, &index) in movers.iter().enumerate() {
            if let Some(&later) = coming.get(number + 3 * LEAD) {
                cache::fetch_whole(bodies.at(later as usize).0);
                grid.fetch_cells(bodies.position(coming[number + 2 * LEAD] as usize), reach);
                grid.fetch_close(bodies.position(coming[number + LEAD] as usize), reach, ranks);
            }
            let (block, lane) = bodies.at_mut(index as usize);
            give_way(block, lane, grid, ranks, space, motion);
        }
    }
}

/// An animal gives way to those of its own rank or above. Only the young on the move rank lower.
#[inline]
fn rank(block: &Block, lane: usize) -> f32 {
    f32::from(!(block.young[lane] & (block.speed[lane] > 0.0)))
}

#[inline]
fn give_way(block: &mut Block, lane: usize, grid: &Grid, ranks: &[f32], space: Space, motion: &Motion) {
    let (splat, zero, one) = (f32x8::splat, f32x8::ZERO, f32x8::ONE);
    let position = block.position.get(lane);
    let to_goal = space.offset(position, block.goal.get(lane));
    let distance = to_goal.length();
    // Judging by its course, not its heading, keeps a swerve from undoing its own cause.
    let course = to_goal / (distance + 1e-9);
    let (course_x, course_y, own_rank) = (splat(course.x), splat(course.y), splat(rank(block, lane)));
    let (per_space, per_look) = (1.0 / (motion.personal_space + 1e-9), 1.0 / (motion.look_ahead + 1e-9));
    let (mut push_x, mut push_y, mut veer) = (zero, zero, zero);
    // It meets itself at no distance, which adds nothing to any sum.
    grid.for_each_batch(
        space,
        position,
        motion.look_ahead.max(motion.personal_space),
        #[inline(always)]
        |batch| {
            let counts = batch.near & batch.of::<_, f32x8>(ranks).simd_ge(own_rank);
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
    let push = Vec2::new(sum(push_x), sum(push_y)) * (STIFFNESS * per_space);
    block.push.set(lane, push * (per_tick(motion.push_speed) / push.length().max(1.0)));
    // Meeting the last swerve halfway keeps it from weaving.
    let wanted = sum(veer).clamp(-SHARPEST_VEER, SHARPEST_VEER) * f32::from(block.swerves[lane]);
    let veer = (block.veer[lane] + wanted) * 0.5;
    block.veer[lane] = if veer.abs() > SLIGHTEST_VEER { veer } else { 0.0 };
}
