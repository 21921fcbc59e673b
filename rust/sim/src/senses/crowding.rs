//! What a moving animal feels of its neighbours, eight at a time.

use super::grid::{Grid, set_bits, sum};
use crate::settings::Motion;
use crate::state::{Batch, Block, LANES, Now, Vectors};
use crate::units::space::Space;
use glam::Vec2;
use wide::{CmpGt, CmpLt, f32x8};

/// An animal passes on the right unless the other is this far over on that side. Two that meet
/// head-on therefore turn the same way, and do not mirror each other.
const KEEP_RIGHT: f32 = 0.08;

/// For each lane of a block. It is zero for those that hold still.
#[derive(Default)]
pub(crate) struct Crowding {
    /// Away from those inside its personal space, and longer the more they overlap it.
    pub pressure: Vectors,
    /// How urgently it should pass those ahead, on the right if this is positive.
    pub veer: [f32; LANES],
}

/// Hands on what every other block of a batch feels: those with even numbers if `turn` is 0, or else the rest.
#[inline]
pub(crate) fn feel_in_turn(
    now: &Now,
    batch: &mut Batch,
    turn: usize,
    grid: &Grid,
    answer: impl Fn(&mut Block, Crowding),
) {
    if let Some(band) = batch.band() {
        grid.fetch_band(&band);
    }
    batch.every_other_block(turn, |block| {
        let felt = feel(block, grid, now.space, &now.book.settings.motion);
        answer(block, felt);
    });
}

/// Only the young feel those that are underfoot.
#[inline]
fn feel(block: &Block, grid: &Grid, space: Space, motion: &Motion) -> Crowding {
    let (splat, load, zero, one) = (f32x8::splat, f32x8::new, f32x8::ZERO, f32x8::ONE);
    let to_x = space.offsets(load(block.position.x), load(block.goal.x));
    let to_y = space.offsets(load(block.position.y), load(block.goal.y));
    let distances = (to_x * to_x + to_y * to_y).sqrt();
    // Judging by its course, not its heading, keeps a swerve from undoing its own cause.
    let courses = [to_x, to_y].map(|along| (along / (distances + splat(1e-9))).to_array());
    let (per_space, per_look) = (1.0 / (motion.personal_space + 1e-9), 1.0 / (motion.look_ahead + 1e-9));
    let (reach, mut felt) = (motion.look_ahead.max(motion.personal_space), Crowding::default());
    for lane in set_bits(block.moving()).map(|lane| lane % LANES) {
        let [course_x, course_y, distance] =
            [&courses[0], &courses[1], distances.as_array()].map(|all| splat(all[lane]));
        let feels_all = splat(f32::from(block.young[lane])).simd_gt(zero);
        let (mut push_x, mut push_y, mut veer) = (zero, zero, zero);
        let mut is_alone = true;
        grid.for_each_batch(
            space,
            block.position.get(lane),
            reach,
            #[inline(always)]
            |batch| {
                let squares = batch.x * batch.x + batch.y * batch.y;
                // It meets itself, at no distance.
                let others = batch.near & squares.simd_gt(zero);
                if others.none() {
                    return;
                }
                is_alone = false;
                let counts = others & (grid.upright(&batch) | feels_all);
                let overlap = one - squares * splat(per_space * per_space);
                let overlap = overlap & overlap.simd_gt(zero) & counts;
                push_x -= batch.x * overlap;
                push_y -= batch.y * overlap;
                let ahead = batch.x * course_x + batch.y * course_y;
                let aside = batch.y * course_x - batch.x * course_y;
                let in_line = one - aside.abs() * splat(per_space);
                let in_the_way =
                    counts & in_line.simd_gt(zero) & ahead.simd_gt(splat(1e-3)) & ahead.simd_lt(distance);
                let urgency = in_the_way & (in_line * (splat(2.0) - ahead * splat(1.5 * per_look)));
                veer += urgency ^ (aside.simd_gt(splat(KEEP_RIGHT)) & splat(-0.0));
            },
        );
        if is_alone {
            continue;
        }
        felt.pressure.set(lane, Vec2::new(sum(push_x), sum(push_y)) * per_space);
        felt.veer[lane] = sum(veer);
    }
    felt
}
