//! The draw buffers as Godot's arrays.

use crate::convert::{self, vec2, vector};
use crate::records::{Record, WealdAtlasLayout, WealdPicture, dictionary};
use crate::renewed::Renewed;
use crate::world::WealdWorld;
use godot::prelude::*;
use weald_render::paint::{self, Atlas, Globe, Painter, Rect, View};
use weald_session::Showing;

/// Turns a [WealdWorld] into buffers for an isometric picture.
///
/// In that picture a tile is a diamond of 128 by 64 pixels, and the map's corner (0, 0) is at the origin. Call [method lay_out_models] once, then [method paint_picture] each frame. Its cost follows the view, not the map.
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
    painter: Renewed<Painter>,
    /// The globe that was last painted, if that was one.
    globe: Option<Globe>,
}

#[godot_api]
impl WealdPainter {
    /// The numbers that one sprite takes in [member WealdPicture.sprites].
    #[constant]
    const FLOATS_PER_SPRITE: i64 = paint::FLOATS_PER_SPRITE as i64;
    /// The texels along each side of a tile in [member WealdPicture.land].
    #[constant]
    const LAND_TEXELS_PER_TILE: i64 = paint::TEXELS_PER_TILE as i64;

    /// The point of the picture that shows a position in tiles, on level land. [WealdSurface] allows for hills.
    #[func]
    fn to_picture(position: Vector2) -> Vector2 {
        vector(paint::to_picture(vec2(position)))
    }

    /// The position in tiles that a point of the picture shows, on level land.
    #[func]
    fn to_tiles(point: Vector2) -> Vector2 {
        vector(paint::to_tile(vec2(point)))
    }

    /// Whether a world can be painted as a globe: it must be a torus of at most 512 tiles a side.
    #[func]
    fn has_globe(world: Option<Gd<WealdWorld>>) -> bool {
        world.is_some_and(|world| world.bind().session.showing().is_some_and(has_globe))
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

    /// The names of the models that it draws as a world's scenery, if it is given them. They may change with its land.
    #[func]
    fn get_scenery_models(world: Option<Gd<WealdWorld>>) -> PackedStringArray {
        let Some(node) = world.as_ref().map(Gd::bind) else { return PackedStringArray::new() };
        node.session.scene().into_iter().flat_map(paint::scenery_models_in).map(GString::from).collect()
    }

    /// Takes the text of each model's manifest, by the model's name, and lays their frames out on a texture array.
    #[func]
    fn lay_out_models(&mut self, manifests: VarDictionary) -> Gd<WealdAtlasLayout> {
        WealdAtlasLayout::lay_out(&manifests, &mut self.atlas).into_object()
    }

    /// [method lay_out_models] with its result as a dictionary, which has either `error` or all the other keys.
    #[func]
    fn set_models(&mut self, manifests: VarDictionary) -> VarDictionary {
        WealdAtlasLayout::lay_out(&manifests, &mut self.atlas).to_dictionary()
    }

    /// Paints the part `view` of the picture, for a camera that magnifies it by `zoom`. The result is null until the world has started.
    #[func]
    fn paint_picture(
        &mut self,
        world: Option<Gd<WealdWorld>>,
        view: Rect2,
        zoom: f32,
    ) -> Option<Gd<WealdPicture>> {
        self.picture(world, view, zoom).map(Record::into_object)
    }

    /// [method paint_picture] as a dictionary, which is empty in place of null. It has `globe` only for a globe, and `land` and `grass` only when they have changed.
    #[func]
    fn paint(&mut self, world: Option<Gd<WealdWorld>>, view: Rect2, zoom: f32) -> VarDictionary {
        dictionary(self.picture(world, view, zoom))
    }

    /// The animal, stand-in or carcass that was last painted at `point`, or within `slack` pixels of it; or 0.
    #[func]
    fn pick(&self, point: Vector2, slack: f32) -> i64 {
        self.painter.last().pick(vec2(point), slack).map_or(0, i64::from)
    }
}

impl WealdPainter {
    fn picture(&mut self, world: Option<Gd<WealdWorld>>, view: Rect2, zoom: f32) -> Option<WealdPicture> {
        let node = world.as_ref()?.bind();
        let playback = node.session.showing()?;
        let painter = self.painter.of(&node.session);
        let rect = Rect { min: vec2(view.position), max: vec2(view.end()) };
        let focus = Some(convert::id(self.focus)).filter(|id| *id != 0);
        let size = playback.world().settings().map.size;
        self.globe = (self.on_globe && has_globe(playback)).then(|| Globe::new(size, rect.centre()));
        let paint = if self.globe.is_some() { Painter::paint_globe } else { Painter::paint };
        let view = View { rect, zoom, focus, reveal: self.reveal };
        let painted = paint(painter, playback, &self.atlas, &view);

        let region = painter.region();
        let tiles = Vector2i::new(region.width as i32, region.height as i32);
        let mut picture = WealdPicture::default()
            .sprites(painter.buffer())
            .animals(painted.animals as i64)
            .day_phase(playback.ambience().day_phase)
            .year_phase(playback.ambience().year_phase)
            .region(Rect2i::new(Vector2i::new(region.x as i32, region.y as i32), tiles));
        if let Some(globe) = self.globe {
            picture = picture.globe(Vector3::new(globe.facing().x, globe.facing().y, globe.radius()));
        }
        if let Some(aside) = focus.and_then(|id| painter.aside(id)) {
            picture = picture.focus_aside(vector(aside));
        }
        if painted.land_changed {
            picture = picture.land(painter.land());
            if let Some(layers) = painter.layers() {
                picture = picture
                    .layers(layers.iter().map(|map| PackedByteArray::from(&map[..])).collect::<Array<_>>());
            }
        }
        if playback.world().has_snowpack() {
            picture = picture.has_snowpack(true);
        }
        if let Some(mantle) = painter.new_mantle() {
            picture = picture.mantle(mantle);
        }
        if let Some(horizon) = painter.new_horizon() {
            picture =
                picture.horizon(&horizon.texels[..]).horizon_columns(horizon.columns as i64).horizon_grid(
                    Vector4::new(horizon.corner.x, horizon.corner.y, horizon.step.x, horizon.step.y),
                );
        }
        if painted.grass_changed {
            picture = picture.grass(painter.grass());
        }
        Some(picture)
    }
}

fn has_globe(playback: &Showing) -> bool {
    let map = &playback.world().settings().map;
    map.torus && map.size <= paint::LARGEST_GLOBE
}
