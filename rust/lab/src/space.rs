//! Directions on a map that may be a torus.

use weald_sim::{Settings, Vec2};

/// The shortest way from one point to another.
pub(crate) fn offset(settings: &Settings, from: Vec2, to: Vec2) -> Vec2 {
    let size = Vec2::splat(settings.map.size as f32);
    if settings.map.torus { (to - from + size / 2.0).rem_euclid(size) - size / 2.0 } else { to - from }
}

/// The same point within the map's bounds, or `None` if it lies beyond an edge.
pub(crate) fn on_the_map(settings: &Settings, point: Vec2) -> Option<Vec2> {
    let wrapped = point.rem_euclid(Vec2::splat(settings.map.size as f32));
    (settings.map.torus || wrapped == point).then_some(wrapped)
}
