//! The bodiless point round which a tiered world lives in full. It has no state: only seed and tick move it.

use crate::settings::Tiers;
use crate::units::chance::{Chance, FoundingDice};
use crate::units::time::{Tick, seconds};
use glam::Vec2;

const FEWEST_WAYPOINTS: u32 = 2;
const MOST_WAYPOINTS: u32 = 6;

#[derive(Clone, Debug)]
pub(crate) struct Wanderer {
    /// Each waypoint, with the ticks that it takes from there to the next.
    legs: Vec<(Vec2, Tick)>,
}

impl Wanderer {
    pub fn new(rules: &Tiers, map_size: u32, seed: u64) -> Self {
        let dice = &mut FoundingDice::new(seed, "wanderer");
        let middle = map_size as f32 / 2.0;
        let reach = rules.reach.min(middle);
        let count = FEWEST_WAYPOINTS + dice.below(MOST_WAYPOINTS - FEWEST_WAYPOINTS + 1);
        // The first two lie far out on opposite sides, so that no patrol is too short to fold anything.
        let across = |nth: u32, dice: &mut FoundingDice| match nth {
            0 => dice.between(-1.0, -0.5),
            1 => dice.between(0.5, 1.0),
            _ => dice.between(-1.0, 1.0),
        };
        let waypoints: Vec<Vec2> = (0..count)
            .map(|nth| middle + Vec2::new(across(nth, dice), dice.between(-1.0, 1.0)) * reach)
            .collect();
        let next = waypoints.iter().cycle().skip(1);
        let leg = |(&from, &to): (&Vec2, &Vec2)| (from, seconds(from.distance(to) / rules.speed).max(1));
        Self { legs: waypoints.iter().zip(next).map(leg).collect() }
    }

    #[cfg(test)]
    pub fn waypoints(&self) -> usize {
        self.legs.len()
    }

    /// Ticks in one whole round.
    pub fn patrol(&self) -> Tick {
        self.legs.iter().map(|(_, ticks)| ticks).sum()
    }

    /// It eases from each waypoint to the next, so it never leaves the box that holds them.
    pub fn at(&self, tick: Tick) -> Vec2 {
        let (mut leg, mut into) = (0, tick.rem_euclid(self.patrol()));
        while into >= self.legs[leg].1 {
            (leg, into) = (leg + 1, into - self.legs[leg].1);
        }
        let ((from, ticks), (to, _)) = (self.legs[leg], self.legs[(leg + 1) % self.legs.len()]);
        let share = into as f32 / ticks as f32;
        from + (to - from) * (share * share * (3.0 - 2.0 * share))
    }
}
