//! A game's own `SpriteFrames`, sorted by clip and direction. The binding is built without that class, so its
//! methods are called by name.

use godot::prelude::*;
use std::f32::consts::{FRAC_PI_4, PI};
use weald_render::paint::{CLIPS, Posed, clips_for};

/// Clockwise, 45° apart.
const DIRECTIONS: [&str; 8] =
    ["right", "down_right", "down", "down_left", "left", "up_left", "up", "up_right"];

/// For each of the [`CLIPS`], the directions that it can be shown from.
pub struct Costume(Vec<Vec<View>>);

#[derive(Clone)]
struct View {
    direction: Vector2,
    is_mirrored: bool,
    /// There is at least one.
    textures: Vec<Gd<Resource>>,
}

impl Costume {
    /// `None` unless it can show every clip, which an animation called `idle` or `default` is enough for.
    pub fn new(frames: &mut Gd<Resource>) -> Option<Self> {
        frames.is_class("SpriteFrames").then_some(())?;
        let views = |clip| {
            let names = clips_for(clip).iter().chain(&["default"]);
            names.map(|name| views_of(frames, name)).find(|views| !views.is_empty())
        };
        (0..CLIPS.len()).map(views).collect::<Option<_>>().map(Self)
    }

    /// The texture that shows an animal, and whether to mirror it.
    pub fn picture(&self, posed: &Posed) -> Option<(&Gd<Resource>, bool)> {
        let facing = Vector2::from_angle(posed.facing);
        let views = self.0.get(posed.clip)?.iter().rev();
        // Of equals this takes the last, so a named direction goes before a bare clip.
        let view = views.max_by(|a, b| a.direction.dot(facing).total_cmp(&b.direction.dot(facing)))?;
        Some((view.textures.get((posed.phase * view.textures.len() as f32) as usize)?, view.is_mirrored))
    }
}

fn views_of(frames: &mut Gd<Resource>, clip: &str) -> Vec<View> {
    let named = (0..).zip(DIRECTIONS).map(|(nth, name)| (nth as f32 * FRAC_PI_4, format!("{clip}_{name}")));
    let drawn: Vec<(f32, Vec<Gd<Resource>>)> = (named.chain([(0.0, clip.to_owned())]))
        .filter_map(|(angle, animation)| Some((angle, textures_of(frames, &animation)?)))
        .collect();
    let is_drawn = |angle: f32| drawn.iter().any(|(other, _)| (angle - other).cos() > 0.99);
    let view = |angle, is_mirrored, textures: &Vec<_>| View {
        direction: Vector2::from_angle(angle),
        is_mirrored,
        textures: textures.clone(),
    };
    let mirrored = drawn.iter().filter(|(angle, _)| !is_drawn(PI - angle));
    (drawn.iter().map(|(angle, textures)| view(*angle, false, textures)))
        .chain(mirrored.map(|(angle, textures)| view(PI - angle, true, textures)))
        .collect()
}

fn textures_of(frames: &mut Gd<Resource>, animation: &str) -> Option<Vec<Gd<Resource>>> {
    frames.call("has_animation", vslice![animation]).booleanize().then_some(())?;
    let count: i64 = frames.call("get_frame_count", vslice![animation]).try_to().ok()?;
    let texture = |frame: i64| frames.call("get_frame_texture", vslice![animation, frame]).try_to().ok();
    Some((0..count).filter_map(texture).collect::<Vec<_>>()).filter(|textures| !textures.is_empty())
}
