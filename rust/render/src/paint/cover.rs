//! What happens where trees, hills and animals overlap.

use super::sprite::{Role, Sprite, ramp};
use super::{Horizon, Rect, View};
use weald_sim::Vec2;

/// An animal this far behind a trunk, in pixels of depth, starts to show in front of it.
const PASSING_DEPTH: f32 = 14.0;
/// How much of a tree is left when it hides the animal in focus.
const FADED: f32 = 0.22;
/// How much of any other hidden animal shows through.
const GLIMPSE: f32 = 0.3;
/// Rock does not fade, so this much of the animal in focus shows through it.
const FOCUS_GLIMPSE: f32 = 0.85;
/// Further out than this, a change of order is too small to see.
const LEAST_ZOOM: f32 = 0.25;

/// Fades the trees that stand between the viewer and the animal in focus.
pub(super) fn reveal(sprites: &mut [Sprite], view: &View) {
    // A wide view of a small torus shows it more than once.
    let from_middle = |sprite: &&Sprite| sprite.foot.distance(view.rect.centre()) as u32;
    let copies = sprites.iter().filter(|sprite| Some(sprite.id) == view.focus);
    let Some(animal) = copies.min_by_key(from_middle) else { return };
    // The foot, unlike the bounds, does not change from one frame of a gait to the next.
    let (depth, body) = (animal.depth, animal.foot - Vec2::Y * 20.0);
    for tree in sprites.iter_mut().filter(|sprite| sprite.role == Role::Tree && sprite.depth > depth) {
        let bounds = tree.bounds();
        let outside = (body - body.clamp(bounds.min, bounds.max)).length();
        let hides = ramp(40.0, 0.0, outside) * ramp(0.0, PASSING_DEPTH, tree.depth - depth);
        tree.alpha *= 1.0 - (1.0 - FADED) * hides * view.reveal.clamp(0.0, 1.0);
    }
}

/// Draws an echo of each animal over the scenery or the hill that hides it.
///
/// The echo is faint while the animal is well behind, so that a hunt can be followed through a wood. It
/// grows solid as the animal's feet near the plant's own. Scenery is no obstacle, so animals walk through
/// it, and without the echo they would jump in front at that moment.
pub(super) fn echo_the_hidden(sprites: &mut Vec<Sprite>, view: &View, horizon: Option<&Horizon>) {
    let strength = ramp(LEAST_ZOOM, 1.5 * LEAST_ZOOM, view.zoom);
    if strength == 0.0 {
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
        let body = animal.bounds();
        let mut echo = |depth, share: f32| {
            sprites.push(Sprite {
                role: Role::Echo,
                depth,
                alpha: animal.alpha * share * strength,
                ..animal
            });
        };
        let in_front = obstacles[obstacles.partition_point(|(depth, _)| *depth <= animal.depth)..]
            .iter()
            .take_while(|(depth, _)| depth - animal.depth < super::TALLEST)
            .filter(|(_, bounds)| bounds.overlaps(body));
        let behind_a_hill = horizon.is_some_and(|horizon| horizon.hides(animal.foot, animal.depth));
        let mut foremost = behind_a_hill.then_some(animal.depth);
        for &(depth, _) in in_front {
            if depth - animal.depth < PASSING_DEPTH {
                echo(depth, 1.0 - (depth - animal.depth) / PASSING_DEPTH);
            }
            foremost = Some(depth);
        }
        if let Some(depth) = foremost {
            let focus = if Some(animal.id) == view.focus { view.reveal.clamp(0.0, 1.0) } else { 0.0 };
            echo(depth, GLIMPSE + (FOCUS_GLIMPSE - GLIMPSE) * focus);
        }
    }
}
