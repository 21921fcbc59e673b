//! Keeps moving animals out of each other's way. Those that hold still are left alone.

use crate::senses::grid::set_bits;
use crate::senses::{Survey, crowding};
use crate::state::{BATCH, Block, LANES, Now, Population};
use crate::units::time::{BEAT, per_tick};

/// The tangent of the sharpest swerve.
const SHARPEST_VEER: f32 = 0.9;
const SLIGHTEST_VEER: f32 = 0.02;
/// How quickly the push rises with overlap.
const STIFFNESS: f32 = 5.0;

/// Half of the animals look round on each beat.
pub(crate) fn keep_apart(now: &Now, survey: &Survey, populations: &mut [Population]) {
    let (motion, turn) = (&now.book.settings.motion, (now.tick / BEAT % 2) as usize);
    let batches = populations.iter_mut().zip(&survey.species).flat_map(|(population, survey)| {
        population.bodies.blocks.chunks_mut(BATCH / LANES).map(|blocks| (blocks, &survey.grid))
    });
    now.workers.each(batches, |(blocks, grid)| {
        for block in blocks.iter_mut().skip(turn).step_by(2) {
            block.push = Default::default();
            for lane in set_bits(block.moving()) {
                let felt = crowding::feel(block, lane, grid, now.space, motion);
                give_way(block, lane, felt, per_tick(motion.push_speed));
            }
        }
    });
}

#[inline]
fn give_way(block: &mut Block, lane: usize, felt: crowding::Crowding, push_speed: f32) {
    let push = felt.pressure * STIFFNESS;
    block.push.set(lane, push * (push_speed / push.length().max(1.0)));
    // Meeting the last swerve halfway keeps it from weaving.
    let wanted = felt.veer.clamp(-SHARPEST_VEER, SHARPEST_VEER) * f32::from(block.swerves[lane]);
    let veer = (block.veer[lane] + wanted) * 0.5;
    block.veer[lane] = if veer.abs() > SLIGHTEST_VEER { veer } else { 0.0 };
}
