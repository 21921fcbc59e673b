//! The outlines that a command can draw on the land.

use super::Sheet;
use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

/// A part of the map, in tiles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    Circle {
        at: Vec2,
        radius: f32,
    },
    /// A path through some points. However narrow it is, it has no gaps.
    Line {
        points: Vec<Vec2>,
        width: f32,
    },
    /// A filled rectangle between two opposite corners.
    Box {
        from: Vec2,
        to: Vec2,
    },
    /// The outermost tiles of such a rectangle.
    Outline {
        from: Vec2,
        to: Vec2,
    },
    /// The tiles on which these points lie.
    Tiles(Vec<Vec2>),
}

impl Shape {
    pub(crate) fn points(&self) -> Vec<Vec2> {
        match *self {
            Self::Circle { at, .. } => vec![at],
            Self::Line { ref points, .. } | Self::Tiles(ref points) => points.clone(),
            Self::Box { from, to } | Self::Outline { from, to } => vec![from, to],
        }
    }

    /// In rising order.
    pub(crate) fn tiles(&self, sheet: Sheet) -> Vec<usize> {
        let mut is_covered = vec![false; sheet.len()];
        let mut cover = |least: Vec2, most: Vec2, holds: &dyn Fn(Vec2) -> bool| {
            let (least, most) = (least.floor().as_ivec2(), most.floor().as_ivec2());
            let spots = (least.y..=most.y).flat_map(|y| (least.x..=most.x).map(move |x| IVec2::new(x, y)));
            for tile in spots.filter(|spot| holds(spot.as_vec2() + 0.5)).filter_map(|spot| sheet.tile(spot)) {
                is_covered[tile] = true;
            }
        };
        let mut disc = |at: Vec2, radius: f32| {
            cover(at - radius, at + radius, &|centre| {
                centre.distance(at) <= radius || centre.floor() == at.floor()
            })
        };
        match *self {
            Self::Circle { at, radius } => disc(at, radius),
            Self::Tiles(ref points) => points.iter().for_each(|&point| disc(point, 0.0)),
            Self::Line { ref points, width } => {
                points.iter().for_each(|&point| disc(point, width / 2.0));
                for (&from, &to) in points.iter().zip(points.iter().skip(1)) {
                    let margin = width / 2.0 + 1.0;
                    cover(from.min(to) - margin, from.max(to) + margin, &|centre| {
                        is_on_line(from, to, width, centre)
                    });
                }
            }
            Self::Box { from, to } | Self::Outline { from, to } => {
                let least = from.min(to).floor();
                let most = (from.max(to).ceil() - 1.0).max(least);
                let is_filled = matches!(self, Self::Box { .. });
                cover(least, most, &|centre| {
                    is_filled || (centre - least).min(most + 1.0 - centre).min_element() < 1.0
                });
            }
        }
        (0..sheet.len()).filter(|&tile| is_covered[tile]).collect()
    }
}

/// Whether a stretch of line takes the tile with this centre. It takes every tile that it passes through.
pub(crate) fn is_on_line(from: Vec2, to: Vec2, width: f32, centre: Vec2) -> bool {
    const ROUNDING: f32 = 1e-3;
    let (along, length) = (to - from).normalize_and_length();
    // A line on the border of two tiles takes the eastern or the southern one, whichever way it is drawn.
    let across = along.perp() * along.perp().element_sum().signum();
    let half_a_tile = across.abs().element_sum() / 2.0;
    let (half, aside) = (half_a_tile.max(width / 2.0), across.dot(centre - from) - ROUNDING);
    -half < aside
        && aside <= half
        && (-half_a_tile..=length + half_a_tile).contains(&along.dot(centre - from))
}
