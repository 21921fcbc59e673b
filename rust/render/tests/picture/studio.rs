//! What the tests share.

use serde_json::json;
use std::collections::BTreeMap;
use std::time::Duration;
use weald_render::paint::{
    Atlas, Blit, FLOATS_PER_SPRITE, Painted, Painter, Poser, Rect, Role, Sprite, View, scenery_models,
    to_picture,
};
use weald_session::{Clock, Playback};
use weald_sim::{Id, Settings, Vec2, World};

pub const FRAME: f64 = 1.0 / 60.0;
pub const FRAMES: u32 = 8;
pub const STRIDE: f32 = 0.8;
/// The side of an animal's frames, in pixels.
const SIDE: u32 = 40;
const CLIPS: [&str; 8] = ["idle", "walk", "run", "eat", "drink", "rest", "lunge", "carcass"];
/// Each with its length and its height in tiles.
const ANIMALS: [(&str, f32, f32); 6] = [
    ("doe", 0.9, 0.85),
    ("stag", 1.0, 1.1),
    ("fawn", 0.55, 0.6),
    ("wolf", 0.85, 0.6),
    ("pup", 0.5, 0.35),
    (MOULTER, 0.5, 0.4),
];
/// The one model that has a winter coat. Its clips follow those of the summer on its page.
pub const MOULTER: &str = "stoat";

pub fn world(size: u32, changes: &[(&str, &str)]) -> World {
    let mut settings = Settings::built_in("forest").unwrap();
    settings.set("map.size", &size.to_string()).unwrap();
    for (key, value) in changes {
        settings.set(key, value).unwrap();
    }
    World::new(settings, 3).unwrap()
}

pub fn play(playback: &mut Playback, speed: f64, seconds: f64) {
    playback.advance(Clock { speed, paused: false }, seconds, Duration::MAX, |_, _| {});
}

pub fn view_of(tile: Vec2, size: Vec2) -> View {
    View { rect: Rect::around(to_picture(tile), size), zoom: 1.0, focus: None, reveal: 1.0 }
}

/// Which picture of which animal a sprite shows, read back from the buffer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    pub model: &'static str,
    pub clip: &'static str,
    pub in_winter_coat: bool,
    pub direction: u32,
    pub frame: u32,
    pub scale: f32,
    /// In tiles.
    pub length: f32,
    pub brightness: f32,
}

pub struct Studio {
    pub playback: Playback,
    pub painter: Painter,
    pub view: View,
    atlas: Atlas,
    scenery: Vec<&'static str>,
    blits: BTreeMap<(u32, [u32; 2]), Blit>,
}

impl Studio {
    /// It sees the whole map, in full detail.
    pub fn new(world: World) -> Self {
        let size = world.settings().map.size as f32;
        let mut manifests: Vec<(&str, String)> = ANIMALS.map(|model| (model.0, animal(model))).into();
        let scenery: Vec<&str> = scenery_models(world.settings()).collect();
        manifests.extend(scenery.iter().map(|name| (*name, plant())));
        let atlas = Atlas::new(manifests.iter().map(|(name, text)| (*name, text.as_str()))).unwrap();
        let view = view_of(Vec2::splat(size / 2.0), Vec2::new(128.0, 64.0) * (size + 4.0));
        let blits = atlas.blits.iter().map(|blit| ((blit.layer, blit.to), *blit)).collect();
        Self { playback: Playback::new(world), painter: Painter::default(), view, atlas, scenery, blits }
    }

    pub fn paint(&mut self) -> Painted {
        self.painter.paint(&self.playback, &self.atlas, &self.view)
    }

    pub fn paint_globe(&mut self) -> Painted {
        self.painter.paint_globe(&self.playback, &self.atlas, &self.view)
    }

    pub fn skip_to_a_chase(&mut self) {
        while self.playback.actors().filter(|actor| actor.velocity.length() > 1.8).count() < 4 {
            assert!(self.playback.time() < 20_000.0, "nothing ran");
            self.playback.step(5, |_, _| {});
        }
    }

    pub fn next_frame(&mut self, speed: f64) {
        play(&mut self.playback, speed, FRAME);
        self.paint();
    }

    pub fn sprites(&self, role: Role) -> impl Iterator<Item = &Sprite> {
        self.painter.sprites().filter(move |sprite| sprite.role == role)
    }

    /// Those that have this role in the buffer, where there are more roles than [`Role`] has.
    pub fn drawn(&self, role: u32) -> impl Iterator<Item = &Sprite> {
        let packed = self.painter.sprites().zip(self.painter.buffer().chunks(FLOATS_PER_SPRITE));
        packed.filter(move |(_, floats)| floats[8] as u32 / 64 == role).map(|(sprite, _)| sprite)
    }

    /// Each sprite with its numbers in the buffer, and the part of a page that it shows.
    fn unpacked(&self) -> impl Iterator<Item = (&Sprite, &[f32], Blit)> {
        let packed = self.painter.sprites().zip(self.painter.buffer().chunks(FLOATS_PER_SPRITE));
        packed.filter(|(_, floats)| (floats[8] as u32 / 64) < Role::Mark as u32).map(|(sprite, floats)| {
            (sprite, floats, self.blits[&(floats[8] as u32 % 64, [floats[12] as u32, floats[13] as u32])])
        })
    }

    /// Each with its model and its clip.
    pub fn scenery(&self) -> impl Iterator<Item = (&Sprite, &'static str, &'static str)> {
        self.unpacked().filter(|(sprite, ..)| sprite.id == 0).map(|(sprite, _, blit)| {
            let clip = if blit.from[0] == 0 { "summer" } else { "browsed" };
            (sprite, self.scenery[blit.page as usize - ANIMALS.len()], clip)
        })
    }

    pub fn animals(&self) -> impl Iterator<Item = (&Sprite, Shown)> {
        self.unpacked().filter(|(sprite, ..)| sprite.role == Role::Animal).map(|(sprite, floats, blit)| {
            let ((model, length, _), row) = (ANIMALS[blit.page as usize], blit.from[1] / SIDE);
            let (clip, direction, frame) =
                (CLIPS[row as usize / 16 % CLIPS.len()], row % 16, blit.from[0] / SIDE);
            let scale = floats[0] / SIDE as f32;
            let (length, brightness, in_winter_coat) = (length * scale, floats[9], is_winter(&blit));
            (sprite, Shown { model, clip, in_winter_coat, direction, frame, scale, length, brightness })
        })
    }

    /// Whether a game's drawing node would show each animal and carcass in a winter coat.
    pub fn posed_in_winter_coats(&self) -> BTreeMap<Id, bool> {
        let (actors, axes) = (self.playback.actors().collect::<Vec<_>>(), [Vec2::X, Vec2::Y]);
        let living = Poser::default().pose(&self.playback, &actors, &self.atlas, axes);
        let all = living.into_iter().chain(Poser::pose_carcasses(&self.playback, &self.atlas, axes));
        all.map(|posed| {
            let cutout = posed.cutout.unwrap();
            (posed.id, is_winter(&self.blits[&(cutout.layer, cutout.corner.as_uvec2().into())]))
        })
        .collect()
    }

    /// The same for the carcasses that were painted.
    pub fn carcasses_in_winter_coats(&self) -> BTreeMap<Id, bool> {
        let carcasses = self.unpacked().filter(|(sprite, ..)| sprite.role == Role::Flat);
        carcasses.map(|(sprite, _, blit)| (sprite.id, is_winter(&blit))).collect()
    }
}

fn is_winter(blit: &Blit) -> bool {
    (blit.from[1] / SIDE / 16) as usize >= CLIPS.len()
}

fn animal((model, length, height): (&str, f32, f32)) -> String {
    let coats: &[&str] = if model == MOULTER { &["", "winter_"] } else { &[""] };
    let clips = coats.iter().flat_map(|coat| CLIPS.map(|name| (coat, name)));
    let clips = clips.zip(0..).map(|((coat, name), index)| {
        let rects = (0..16 * FRAMES)
            .map(|n| [0, n % FRAMES * SIDE, (index * 16 + n / FRAMES) * SIDE, SIDE, SIDE, 20, 36]);
        let mut clip = json!({"frames": FRAMES, "loop": name != "lunge", "rects": rects.collect::<Vec<_>>()});
        if ["walk", "run"].contains(&name) {
            clip["stride"] = json!(STRIDE);
        }
        (format!("{coat}{name}"), clip)
    });
    let clips: serde_json::Map<_, _> = clips.collect();
    json!({
        "pages": ["a"], "directions": 16, "pixels_per_tile": 90.50967, "length": length, "height": height,
        "clips": clips,
    })
    .to_string()
}

fn plant() -> String {
    let clip = |x: u32| json!({"frames": 1, "rects": [[0, x, 0, 140, 200, 70, 190]]});
    let clips = json!({"summer": clip(0), "browsed": clip(140)});
    json!({"pages": ["p"], "directions": 1, "pixels_per_tile": 90.5, "length": 1, "clips": clips}).to_string()
}
