//! The playback's draw buffers as Godot's arrays.

use crate::convert::{self, vec2, vector};
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_playback::Showing;
use weald_playback::paint::{self, Atlas, Globe, Painter, Rect, View};

/// Turns a [WealdWorld] into buffers for an isometric picture.
///
/// In that picture a tile is a diamond of 128 by 64 pixels, and the map's corner (0, 0) is at the origin. Call [method set_models] once, then [method paint] each frame. Its cost follows the view, not the map.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WealdPainter {
    /// The animal that trees must not hide, or 0.
    #[var]
    focus: i64,
    /// How far the trees that hide [member focus] have faded, from 0 to 1.
    #[var]
    #[init(val = 1.0)]
    reveal: f32,
    /// Whether it paints a torus as a globe, which touches the picture at the middle of the view. A world that has no globe ignores it.
    #[var]
    on_globe: bool,

    atlas: Atlas,
    painter: Painter,
    /// The node and the generation that `painter` has been painting.
    subject: Option<(InstanceId, u64)>,
    /// The globe that was last painted, if that was one.
    globe: Option<Globe>,
}

#[godot_api]
impl WealdPainter {
    /// The numbers that one sprite takes in the buffer of [method paint].
    #[constant]
    const FLOATS_PER_SPRITE: i64 = paint::FLOATS_PER_SPRITE as i64;
    /// The texels along each side of a tile in the `land` of [method paint].
    #[constant]
    const LAND_TEXELS_PER_TILE: i64 = paint::TEXELS_PER_TILE as i64;

    /// The point of the picture that shows a position in tiles.
    #[func]
    fn to_picture(position: Vector2) -> Vector2 {
        vector(paint::to_picture(vec2(position)))
    }

    /// The position in tiles that a point of the picture shows.
    #[func]
    fn to_tiles(point: Vector2) -> Vector2 {
        vector(paint::to_tile(vec2(point)))
    }

    /// Whether a world can be painted as a globe: it must be a torus of at most 512 tiles a side.
    #[func]
    fn has_globe(world: Option<Gd<WealdWorld>>) -> bool {
        world.is_some_and(|world| world.bind().playback().is_some_and(has_globe))
    }

    /// The points of the picture at which the globe that was last painted shows these positions in tiles. Those on its far side give `Vector2.INF`.
    #[func]
    fn to_globe(&self, positions: PackedVector2Array) -> PackedVector2Array {
        let show = |position: &Vector2| self.globe?.show(vec2(*position));
        positions.as_slice().iter().map(|position| show(position).map_or(Vector2::INF, vector)).collect()
    }

    /// The position in tiles at a point of the globe that was last painted, or `Vector2.INF` for space and polar ice.
    #[func]
    fn globe_to_tiles(&self, point: Vector2) -> Vector2 {
        self.globe.and_then(|globe| globe.tile_at(vec2(point))).map_or(Vector2::INF, vector)
    }

    /// The names of the models that it draws as a world's scenery, if it is given them.
    #[func]
    fn get_scenery_models(world: Option<Gd<WealdWorld>>) -> PackedStringArray {
        let Some(node) = world.as_ref().map(Gd::bind) else { return PackedStringArray::new() };
        let settings = node.playback().map(|playback| playback.world().settings());
        settings.into_iter().flat_map(paint::scenery_models).map(GString::from).collect()
    }

    /// Takes the text of each model's manifest, by the model's name, and lays their frames out on a texture array.
    ///
    /// Returns `error`, or else `layers` (a count), `layer_size` (a [Vector2i]), `pages` (the files that the manifests name) and `blits`: eight numbers for each rectangle to copy, which are its page, x, y, width and height, and then its layer, x and y.
    #[func]
    fn set_models(&mut self, manifests: VarDictionary) -> VarDictionary {
        let texts: Vec<_> =
            manifests.iter_shared().map(|(name, text)| (name.to_string(), text.to_string())).collect();
        match Atlas::new(texts.iter().map(|(name, text)| (name.as_str(), text.as_str()))) {
            Ok(atlas) => self.atlas = atlas,
            Err(error) => return vdict! { "error" => error.to_string().as_str() },
        }
        let pages: PackedStringArray = self.atlas.pages.iter().map(GString::from).collect();
        let blits = self.atlas.blits.iter().flat_map(|blit| {
            let ([x, y], [width, height]) = (blit.from, blit.size);
            [blit.page, x, y, width, height, blit.layer, blit.to[0], blit.to[1]].map(|number| number as i32)
        });
        let blits = PackedInt32Array::from(blits.collect::<Vec<_>>());
        let size = Vector2i::new(paint::LAYER_SIZE as i32, self.atlas.layer_height as i32);
        vdict! { "layers" => self.atlas.layers, "layer_size" => size, "pages" => &pages, "blits" => &blits }
    }

    /// Paints the part `view` of the picture, for a camera that magnifies it by `zoom`. The result is empty until the world has started.
    ///
    /// `sprites` is the buffer of a 2D [MultiMesh] of unit squares with colours and custom data, back to front. The colour holds role × 64 + layer, brightness, warmth and alpha, and the custom data holds the frame's rectangle on its layer. `animals` counts the animals among them, with the stand-ins for a tiered world's far records.
    ///
    /// `day_phase` and `year_phase` follow the calendar, but hold still at speeds where they would flash.
    ///
    /// `region` is the [Rect2i] of tiles that two images cover. Their bytes are present only when they have changed: `land` is RGBA8 at [constant LAND_TEXELS_PER_TILE] (distance to the shore from −2 to 2 tiles, forest, dirt, distance to rock), and `grass` is R8 at one texel a tile. On a torus the region carries on across the seam.
    ///
    /// A globe adds `globe`: the longitude and latitude that face the viewer, and its radius in the picture.
    #[func]
    fn paint(&mut self, world: Option<Gd<WealdWorld>>, view: Rect2, zoom: f32) -> VarDictionary {
        let Some(world) = world else { return VarDictionary::new() };
        let node = world.bind();
        let Some(playback) = node.playback() else { return VarDictionary::new() };
        let subject = Some((world.instance_id(), node.generation));
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.painter = Painter::default();
        }
        let rect = Rect { min: vec2(view.position), max: vec2(view.end()) };
        let focus = Some(convert::id(self.focus)).filter(|id| *id != 0);
        let size = playback.world().settings().map.size;
        self.globe = (self.on_globe && has_globe(playback)).then(|| Globe::new(size, rect.centre()));
        let paint = if self.globe.is_some() { Painter::paint_globe } else { Painter::paint };
        let view = View { rect, zoom, focus, reveal: self.reveal };
        let painted = paint(&mut self.painter, playback, &self.atlas, &view);

        let region = self.painter.region();
        let tiles = Vector2i::new(region.width as i32, region.height as i32);
        let mut picture = vdict! {
            "sprites" => &PackedFloat32Array::from(self.painter.buffer()),
            "animals" => painted.animals as i64,
            "day_phase" => playback.ambience().day_phase,
            "year_phase" => playback.ambience().year_phase,
            "region" => Rect2i::new(Vector2i::new(region.x as i32, region.y as i32), tiles),
        };
        if let Some(globe) = self.globe {
            picture.set("globe", Vector3::new(globe.facing().x, globe.facing().y, globe.radius()));
        }
        if painted.land_changed {
            picture.set("land", &PackedByteArray::from(self.painter.land()));
        }
        if painted.grass_changed {
            picture.set("grass", &PackedByteArray::from(self.painter.grass()));
        }
        picture
    }

    /// The animal, stand-in or carcass that was last painted at `point`, or within `slack` pixels of it; or 0.
    #[func]
    fn pick(&self, point: Vector2, slack: f32) -> i64 {
        self.painter.pick(vec2(point), slack).map_or(0, i64::from)
    }
}

fn has_globe(playback: &Showing) -> bool {
    let map = &playback.world().settings().map;
    map.torus && map.size <= paint::LARGEST_GLOBE
}
