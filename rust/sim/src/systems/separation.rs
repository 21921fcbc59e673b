//! Keeps moving animals out of each other's way. Those that hold still are left alone.

use crate::senses::{Survey, crowding};
use crate::state::{Now, Population};
use crate::units::time::{BEAT, per_tick};

/// Half of the animals look round on each beat.
pub(crate) fn keep_apart(now: &Now, survey: &Survey, populations: &mut [Population]) {
    let (push_speed, turn) = (per_tick(now.book.settings.motion.push_speed), (now.tick / BEAT % 2) as usize);
    let batches = populations
        .iter_mut()
        .zip(&survey.species)
        .flat_map(|(population, survey)| population.batches().map(|batch| (batch, &survey.grid)));
    now.workers.each(batches, |(mut batch, grid)| {
        crowding::feel_in_turn(now, &mut batch, turn, grid, |block, felt| {
            block.give_way(&felt.pressure, felt.veer, push_speed);
        });
    });
}
