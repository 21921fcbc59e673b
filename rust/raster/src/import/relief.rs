//! Makes measured heights whole: gaps are filled, and still water lies level.

use super::elevation::weighted_mean;
use std::collections::VecDeque;
use weald_sim::Cover;

/// Water is a lake, and not a river, if the middle half of its heights spans less than this many tiles.
const LEVEL_ENOUGH: f32 = 0.1;

fn neighbours(tile: usize, columns: usize, tiles: usize) -> impl Iterator<Item = usize> {
    let west = (!tile.is_multiple_of(columns)).then(|| tile - 1);
    let east = (!(tile + 1).is_multiple_of(columns)).then_some(tile + 1);
    [west, east, tile.checked_sub(columns), Some(tile + columns)]
        .into_iter()
        .flatten()
        .filter(move |&other| other < tiles)
}

/// Works inward from the edge of each gap. `None` if there is nothing but gaps.
pub(super) fn fill_gaps(mut heights: Vec<Option<f64>>, columns: usize) -> Option<Vec<f64>> {
    let tiles = heights.len();
    let mut filled: VecDeque<usize> = (0..tiles).filter(|&tile| heights[tile].is_some()).collect();
    while let Some(tile) = filled.pop_front() {
        for gap in neighbours(tile, columns, tiles) {
            if heights[gap].is_none() {
                heights[gap] = weighted_mean(
                    neighbours(gap, columns, tiles).filter_map(|other| Some((heights[other]?, 1.0))),
                );
                filled.push_back(gap);
            }
        }
    }
    heights.into_iter().collect()
}

/// A tile at a shore has the mean height of its water and its bank, and a sea may have that of its bed.
pub(super) fn level_still_water(heights: &mut [f32], cover: &[Cover], columns: usize) {
    let mut is_seen = vec![false; cover.len()];
    for first in (0..cover.len()).filter(|&tile| matches!(cover[tile], Cover::Water | Cover::Sea)) {
        if std::mem::replace(&mut is_seen[first], true) {
            continue;
        }
        let (mut body, mut lowest_bank, mut next) = (vec![first], f32::INFINITY, 0);
        while let Some(&tile) = body.get(next) {
            for other in neighbours(tile, columns, cover.len()) {
                if cover[other] != cover[first] {
                    lowest_bank = if cover[other] == Cover::Outside {
                        lowest_bank
                    } else {
                        lowest_bank.min(heights[other])
                    };
                } else if !std::mem::replace(&mut is_seen[other], true) {
                    body.push(other);
                }
            }
            next += 1;
        }
        body.sort_by(|&a, &b| heights[a].total_cmp(&heights[b]));
        let [lower, middle, upper] = [1, 2, 3].map(|quarter| heights[body[body.len() * quarter / 4]]);
        let level = match cover[first] {
            Cover::Sea if lowest_bank.is_finite() => lowest_bank,
            _ if upper - lower < LEVEL_ENOUGH => middle,
            _ => continue,
        };
        body.into_iter().for_each(|tile| heights[tile] = level);
    }
}
