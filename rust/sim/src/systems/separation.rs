//! Keeps moving animals out of each other's way. Those that hold still are left alone.

use crate::senses::{Survey, crowding};
use crate::state::{Now, Population};
use crate::units::time::{BEAT, per_tick};

/// Half of the animals look round on each beat.
pub(crate) fn keep_apart(now: &Now, survey: &Survey, populations: &mut [Population]) {
    let (motion, turn) = (&now.book.settings.motion, (now.tick / BEAT % 2) as usize);
    let batches = populations
        .iter_mut()
        .zip(&survey.species)
        .flat_map(|(population, survey)| population.batches().map(|batch| (batch, &survey.grid)));
    now.workers.each(batches, |(mut batch, grid)| {
        batch.band().inspect(|band| grid.fetch_band(band));
        batch.every_other_block(turn, |block| {
            let felt = crowding::feel(block, grid, now.space, motion);
            block.give_way(&felt.pressure, felt.veer, per_tick(motion.push_speed));
        });
    });
}
