//! What happens where trees, hills and animals overlap.

use super::sprite::{Drawn, Role, Sprite, ramp};
use super::{Horizon, Rect, TALLEST, View};
use weald_sim::Vec2;

/// An animal this far behind a trunk, in pixels of depth, starts to show in front of it.
const PASSING_DEPTH: f32 = 14.0;
/// How much of a tree is left when it hides the animal in focus, or one in a hunt.
const FADED: f32 = 0.22;
/// A tree begins to fade when such an animal is within this many pixels of it.
const FADING_REACH: f32 = 40.0;
/// How much of any other hidden animal shows through.
const GLIMPSE: f32 = 0.3;
/// Rock does not fade, so this much of the animal in focus shows through it.
const FOCUS_GLIMPSE: f32 = 0.85;
/// Further out than this, a change of order is too small to see.
const LEAST_ZOOM: f32 = 0.25;
/// A bush or a stone that is lower than this, in pixels, hides too little to call for an outline.
const LEAST_HIDING: f32 = 85.0;
/// Whatever stands is filed under each strip of the picture that it reaches, and these are this wide.
const STRIP: f32 = 256.0;

/// Fades the trees that hide what must be seen, and shows other animals through whatever hides them.
pub(super) fn uncover(sprites: &mut Vec<Sprite>, view: &View, horizon: Option<&Horizon>) {
    // A wide view of a small torus shows it more than once.
    let copies = sprites.iter_mut().filter(|sprite| Some(sprite.id) == view.focus);
    if let Some(focus) = copies.min_by_key(|sprite| sprite.foot.distance(view.rect.centre()) as u32) {
        focus.exposure = focus.exposure.max(view.reveal.clamp(0.0, 1.0));
    }
    let strength = ramp(LEAST_ZOOM, 1.5 * LEAST_ZOOM, view.zoom);
    if strength > 0.0 || view.focus.is_some() {
        let obstacles = Obstacles::among(sprites, view);
        fade_trees(sprites, &obstacles);
        if strength > 0.0 {
            echo_the_hidden(sprites, &obstacles, strength, view, horizon);
        }
    }
}

#[derive(Clone, Copy)]
struct Obstacle {
    /// Among the sprites.
    index: usize,
    depth: f32,
    bounds: Rect,
}

/// The trees and rocks of each strip, from back to front.
struct Obstacles {
    left: f32,
    strips: Vec<Vec<Obstacle>>,
}

impl Obstacles {
    fn among(sprites: &[Sprite], view: &View) -> Self {
        /// Half the width of a large animal.
        const MARGIN: f32 = 90.0;
        const MOST_STRIPS: usize = 256;

        let solid = sprites.iter().enumerate().filter(|(_, it)| matches!(it.role, Role::Tree | Role::Rock));
        let mut all: Vec<_> =
            solid.map(|(index, it)| Obstacle { index, depth: it.depth, bounds: it.bounds() }).collect();
        all.sort_unstable_by(|a, b| a.depth.total_cmp(&b.depth));
        let strips = ((view.rect.size().x / STRIP) as usize).min(MOST_STRIPS) + 1;
        let mut filed = Self { left: view.rect.min.x, strips: vec![Vec::new(); strips] };
        for obstacle in all {
            let Rect { min, max } = obstacle.bounds.grown(MARGIN);
            (filed.strip(min.x)..=filed.strip(max.x)).for_each(|strip| filed.strips[strip].push(obstacle));
        }
        filed
    }

    fn strip(&self, x: f32) -> usize {
        (((x - self.left) / STRIP) as usize).min(self.strips.len() - 1)
    }

    /// Those that are near enough to an animal to hide it, from back to front.
    fn before(&self, animal: &Sprite) -> impl Iterator<Item = &Obstacle> + use<'_> {
        let (strip, depth) = (&self.strips[self.strip(animal.foot.x)], animal.depth);
        let nearer = strip[strip.partition_point(|it| it.depth <= depth)..].iter();
        nearer.take_while(move |it| it.depth - depth < TALLEST)
    }
}

/// The foot, unlike the bounds, does not change from one frame of a gait to the next.
fn body(animal: &Sprite) -> Vec2 {
    animal.foot - Vec2::Y * 20.0
}

fn fade_trees(sprites: &mut [Sprite], obstacles: &Obstacles) {
    let mut fading = vec![0.0_f32; sprites.len()];
    for animal in sprites.iter().filter(|sprite| sprite.exposure > 0.0) {
        for &Obstacle { index, depth, bounds } in obstacles.before(animal) {
            let outside = body(animal).distance(body(animal).clamp(bounds.min, bounds.max));
            let hides = ramp(FADING_REACH, 0.0, outside) * ramp(0.0, PASSING_DEPTH, depth - animal.depth);
            fading[index] = fading[index].max(hides * animal.exposure);
        }
    }
    for (tree, fading) in sprites.iter_mut().zip(fading).filter(|(sprite, _)| sprite.role == Role::Tree) {
        tree.alpha *= 1.0 - (1.0 - FADED) * fading;
    }
}

/// How surely a tree or a rock covers a point. Its bounds also hold its shadow, which falls to the right.
fn covers(obstacle: &Sprite, point: Vec2) -> f32 {
    let Vec2 { x: half_width, y: height } = obstacle.cell.pivot * obstacle.scale;
    if height < LEAST_HIDING {
        return 0.0;
    }
    let crown = obstacle.foot - Vec2::Y * height * 0.56;
    obstacle.alpha
        * ramp(1.1, 0.8, ((point - crown) / Vec2::new(half_width, height * 0.44).max(Vec2::ONE)).length())
}

/// Draws an echo and an outline of each animal over the scenery or the hill that hides it.
///
/// The echo is faint while the animal is well behind. It grows solid as the animal's feet near the plant's
/// own. Scenery is no obstacle, so animals walk through it, and without the echo they would jump in front at
/// that moment.
fn echo_the_hidden(
    sprites: &mut Vec<Sprite>,
    obstacles: &Obstacles,
    strength: f32,
    view: &View,
    horizon: Option<&Horizon>,
) {
    let mut echoes = Vec::new();
    for animal in sprites.iter().filter(|sprite| sprite.role == Role::Animal) {
        let echo = |depth, share: f32| Sprite { role: Role::Echo, depth, ..animal.faded(share * strength) };
        let bounds = animal.bounds();
        let behind_a_hill = horizon.is_some_and(|horizon| horizon.hides(animal.foot, animal.depth));
        let mut foremost = behind_a_hill.then_some(animal.depth);
        let mut covered =
            f32::from(behind_a_hill && horizon.is_some_and(|it| it.hides(body(animal), animal.depth)));
        for obstacle in obstacles.before(animal).filter(|it| it.bounds.overlaps(bounds)) {
            let behind = ((obstacle.depth - animal.depth) / PASSING_DEPTH).min(1.0);
            if behind < 1.0 {
                echoes.push(echo(obstacle.depth, 1.0 - behind));
            }
            covered = covered.max(behind * covers(&sprites[obstacle.index], body(animal)));
            foremost = Some(obstacle.depth);
        }
        let Some(depth) = foremost else { continue };
        let focus = if Some(animal.id) == view.focus { view.reveal.clamp(0.0, 1.0) } else { 0.0 };
        echoes.push(echo(depth, GLIMPSE + (FOCUS_GLIMPSE - GLIMPSE) * focus));
        if covered > FADED {
            echoes.push(Sprite { drawn: Some(Drawn::Outline), ..echo(depth, ramp(FADED, 0.9, covered)) });
        }
    }
    sprites.append(&mut echoes);
}
