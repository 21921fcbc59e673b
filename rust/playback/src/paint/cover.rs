//! What happens where trees and animals overlap.

use super::sprite::{Role, Sprite, ramp};
use super::{Rect, View};
use weald_sim::Vec2;

/// An animal this far behind a trunk, in pixels of depth, starts to show in front of it.
const PASSING_DEPTH: f32 = 14.0;
/// How much of a tree is left when it hides the animal in focus.
const FADED: f32 = 0.22;
/// Further out than this, a change of order is too small to see.
const LEAST_ZOOM: f32 = 0.25;

/// Fades the trees that stand between the viewer and the animal in focus.
pub(super) fn reveal(sprites: &mut [Sprite], view: &View) {
    let Some(animal) = sprites.iter().find(|sprite| Some(sprite.id) == view.focus) else { return };
    // The foot, unlike the bounds, does not change from one frame of a gait to the next.
    let (foot, body) = (animal.foot, animal.foot - Vec2::Y * 20.0);
    for tree in sprites.iter_mut().filter(|sprite| sprite.role == Role::Tree && sprite.depth > foot.y) {
        let bounds = tree.bounds();
        let outside = (body - body.clamp(bounds.min, bounds.max)).length();
        let hides = ramp(40.0, 0.0, outside) * ramp(0.0, PASSING_DEPTH, tree.depth - foot.y);
        tree.alpha *= 1.0 - (1.0 - FADED) * hides * view.reveal.clamp(0.0, 1.0);
    }
}

/// Scenery is no obstacle, so animals walk through it, and would jump in front the moment that their feet
/// pass its own. An echo of the animal fades in over the plant before then, so that the jump changes nothing.
pub(super) fn ease_passing(sprites: &mut Vec<Sprite>, view: &View) {
    if view.zoom < LEAST_ZOOM {
        return;
    }
    let solid = sprites.iter().filter(|sprite| matches!(sprite.role, Role::Tree | Role::Rock));
    let mut obstacles: Vec<(f32, Rect)> = solid.map(|sprite| (sprite.depth, sprite.bounds())).collect();
    obstacles.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    for index in 0..sprites.len() {
        let animal = sprites[index];
        if animal.role != Role::Animal {
            continue;
        }
        let in_front = &obstacles[obstacles.partition_point(|(depth, _)| *depth <= animal.depth)..];
        for &(depth, bounds) in in_front.iter().take_while(|(depth, _)| depth - animal.depth < PASSING_DEPTH)
        {
            if bounds.overlaps(animal.bounds()) {
                let alpha = animal.alpha * (1.0 - (depth - animal.depth) / PASSING_DEPTH);
                sprites.push(Sprite { role: Role::Echo, depth, alpha, ..animal });
            }
        }
    }
}
