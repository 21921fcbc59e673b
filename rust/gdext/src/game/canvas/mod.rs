//! The part of the node `WealdAnimals` that runs once for each animal.

mod costume;
mod items;

use crate::convert::{vec2, vector};
use crate::records::{Record, WealdAtlasLayout};
use crate::renewed::Renewed;
use crate::world::WealdWorld;
use costume::Costume;
use godot::prelude::*;
use items::{Items, Picture};
use std::collections::BTreeMap;
use weald_render::paint::{Atlas, Cutout, LAYER_SIZE, Posed, Poser};
use weald_session::{Session, Showing};
use weald_sim::settings::Species;
use weald_sim::{Sex, Vec2};

/// No animal's picture reaches further from its feet, in tiles.
const REACH: f32 = 3.0;
/// An animal that is shorter than this share of an adult is shown by the frames of the young.
const YOUNG: f32 = 0.75;

/// Draws animals as children of a canvas item. It is the inside of [WealdAnimals], which is the node to use.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdAnimalCanvas {
    /// As [member WealdAnimals.animal_scale].
    #[var]
    #[init(val = 1.0)]
    animal_scale: f32,
    /// As [member WealdAnimals.frames_offset].
    #[var]
    frames_offset: Vector2,
    /// As [member WealdAnimals.shows_carcasses].
    #[var]
    shows_carcasses: bool,
    /// The material that draws from the layers of [method lay_out_models].
    #[var]
    #[init(val = Rid::Invalid)]
    sheet_material: Rid,
    /// A white texture of one pixel.
    #[var]
    #[init(val = Rid::Invalid)]
    sheet_texture: Rid,

    atlas: Atlas,
    costumes: BTreeMap<String, Costume>,
    posing: Renewed<Poser>,
    items: Items,
}

#[godot_api]
impl WealdAnimalCanvas {
    /// As [method WealdPainter.lay_out_models].
    #[func]
    fn lay_out_models(&mut self, manifests: VarDictionary) -> Gd<WealdAtlasLayout> {
        WealdAtlasLayout::lay_out(&manifests, &mut self.atlas).into_object()
    }

    /// Shows a species or a model with a [SpriteFrames]. Returns whether that has an animation for every clip to fall back on.
    #[func]
    fn add_frames(&mut self, name: GString, frames: Option<Gd<Resource>>) -> bool {
        let costume = frames.and_then(|mut frames| Costume::new(&mut frames));
        costume.map(|costume| self.costumes.insert(name.to_string(), costume)).is_some()
    }

    /// Draws the animals that are in view, and returns how many it drew, carcasses included. Give it the same `parent` each time.
    #[func]
    fn draw(&mut self, world: Option<Gd<WealdWorld>>, parent: Option<Gd<Node2D>>) -> i64 {
        let Some(parent) = parent.filter(|parent| parent.is_inside_tree()) else { return 0 };
        let (node, own) = (world.as_ref().map(Gd::bind), parent.get_global_transform());
        let shown = node.as_ref().and_then(|node| Some((node, node.session.showing()?)));
        let Some((node, playback)) = shown.filter(|_| own.determinant() != 0.0) else {
            return self.items.show(&parent, std::iter::empty()) as i64;
        };
        let ground = own.affine_inverse() * node.tile_transform;
        let on_screen = parent.get_global_transform_with_canvas() * ground;
        let view =
            parent.get_viewport_rect().grow(REACH * self.animal_scale.max(1.0) * tile_length(on_screen));
        let is_in_view = |position: Vec2| view.contains_point(on_screen * vector(position));
        let all = self.pose(&node.session, playback, ground, is_in_view);

        let mut items = std::mem::take(&mut self.items);
        let (wardrobe, tile) = (self.wardrobe(playback), tile_length(ground));
        let picture = |posed: &Posed| {
            let [young, female, male] = wardrobe.get(usize::from(posed.species))?;
            let adult = if posed.sex == Sex::Male { male } else { female };
            let (scale, picture) = match if posed.stature < YOUNG { young } else { adult } {
                Some(costume) => self.frame(costume, posed)?,
                None => self.sheet(posed.cutout?, tile),
            };
            let placed = Transform2D::IDENTITY.scaled(scale * self.animal_scale);
            Some((placed.translated(ground * vector(posed.position)), picture))
        };
        let count = items.show(&parent, all.iter().filter_map(picture));
        self.items = items;
        count as i64
    }
}

impl WealdAnimalCanvas {
    fn pose(
        &mut self,
        session: &Session,
        playback: &Showing,
        ground: Transform2D,
        is_in_view: impl Fn(Vec2) -> bool,
    ) -> Vec<Posed> {
        let axes = [ground.a, ground.b].map(vec2);
        let actors: Vec<_> = playback.actors_where(|animal| is_in_view(animal.position)).collect();
        let mut all = self.posing.of(session).pose(playback, &actors, &self.atlas, axes);
        if self.shows_carcasses {
            let carcasses = Poser::pose_carcasses(playback, &self.atlas, axes);
            all.extend(carcasses.into_iter().filter(|carcass| is_in_view(carcass.position)));
        }
        all
    }

    /// For each species, the game's own frames of its young, its females and its males.
    fn wardrobe(&self, playback: &Showing) -> Vec<[Option<&Costume>; 3]> {
        let of_species = |(name, Species { look, .. }): (&String, &Species)| {
            [&look.young, &look.female, &look.male]
                .map(|model| self.costumes.get(model).or(self.costumes.get(name)))
        };
        playback.world().settings().species.iter().map(of_species).collect()
    }

    fn frame(&self, costume: &Costume, posed: &Posed) -> Option<(Vector2, Picture)> {
        let (texture, is_mirrored) = costume.picture(posed)?;
        let scale = Vector2::new(if is_mirrored { -1.0 } else { 1.0 }, 1.0) * posed.stature;
        Some((scale, Picture::Texture { texture: texture.clone(), foot: self.frames_offset }))
    }

    /// The layer goes in the whole part of a frame's y, so that all the animals can be drawn in one batch.
    fn sheet(&self, cutout: Cutout, tile: f32) -> (Vector2, Picture) {
        let layer = Vec2::new(LAYER_SIZE as f32, self.atlas.layer_height as f32);
        let corner = cutout.corner / layer + Vec2::Y * cutout.layer as f32;
        let picture = Picture::Sheet {
            place: Rect2::new(vector(-cutout.pivot), vector(cutout.size)),
            source: Rect2::new(vector(corner), vector(cutout.size / layer)),
            texture: self.sheet_texture,
            material: self.sheet_material,
        };
        (Vector2::ONE * cutout.scale * tile, picture)
    }
}

/// How long a body of one tile is when it lies across the picture.
fn tile_length(ground: Transform2D) -> f32 {
    ground.a.x.hypot(ground.b.x)
}
