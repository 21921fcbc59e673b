//! Young trees that remember being browsed, in a world with a `saplings` table.

use crate::settings::Trees;
use crate::state::{Now, Tree};
use crate::units::energy::Energy;

/// A month's growth. It is made by the leaves that are left, and what was lost is never made up.
pub(super) fn grow(now: &Now, trees: &Trees, tree: &mut Tree, sun: f32) {
    match now.book.settings.saplings {
        Some(_) => {
            tree.growth = (tree.growth + sun * tree.foliage(trees) / (12.0 * trees.grown_years)).min(1.0)
        }
        None => tree.fit_to_age(trees, now.tick, now.tempo),
    }
}

/// A bite takes shoots with the leaves.
pub(super) fn cut_back(now: &Now, trees: &Trees, tree: &mut Tree, bitten: Energy) {
    if let Some(rules) = now.book.settings.saplings.as_ref().filter(|rules| tree.is_within_reach(rules)) {
        let stripped = (bitten as f32 / tree.room(trees) as f32).min(1.0);
        tree.growth *= 1.0 - rules.setback * stripped;
    }
}
