//! When an animal that has a winter coat wears it.

use super::sprite::dissolve;

/// When the earliest animal begins to grow its winter coat and to lose it, as shares of the year.
const AUTUMN: f32 = 0.78;
const SPRING: f32 = 0.15;
/// The years that a change takes. The winter coat lies on top, so only the summer half of this can be seen.
const CHANGE: f32 = 0.12;
/// The last animal changes this many years after the first.
const SPREAD: f32 = 0.05;

/// The alphas of the summer coat and of the winter coat over it. `lateness` is from 0 to 1.
pub(super) fn coats(year_phase: f32, lateness: f32) -> [f32; 2] {
    let since_autumn = (year_phase - AUTUMN - lateness * SPREAD).rem_euclid(1.0);
    let until_summer = 1.0 + SPRING + CHANGE - AUTUMN - since_autumn;
    dissolve(since_autumn.min(until_summer) / CHANGE)
}
