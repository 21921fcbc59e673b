//! A pool of canvas items. Each animal needs one of its own to be sorted by y, and none needs a node.

use godot::classes::canvas_item::TextureFilter;
use godot::classes::rendering_server::CanvasItemTextureFilter;
use godot::classes::{CanvasItem, RenderingServer};
use godot::prelude::*;

/// A picture stays as it is until its animal has moved this far on the screen, or has grown by this share.
const LEAST_PIXELS: f32 = 0.2;
const LEAST_GROWTH: f32 = 0.001;

#[derive(Clone, PartialEq)]
pub enum Picture {
    /// `source` is as `sheets.gdshader` takes it.
    Sheet { place: Rect2, source: Rect2, texture: Rid, material: Rid },
    /// A `Texture2D` that stands on a point.
    Texture { texture: Gd<Resource>, foot: Vector2 },
}

#[derive(Default)]
pub struct Items {
    all: Vec<(Rid, Transform2D, Option<Picture>)>,
}

impl Items {
    /// Shows these pictures and no others. The server is told only of what has changed since the last frame.
    pub fn show(
        &mut self,
        parent: &Gd<Node2D>,
        pictures: impl Iterator<Item = (Transform2D, Picture)>,
    ) -> usize {
        let (mut singleton, mut count) = (RenderingServer::singleton(), 0);
        // Each call through a `Gd` would check the object again.
        let server = &mut *singleton;
        let to_screen = parent.get_viewport_transform() * parent.get_global_transform();
        let least_move = LEAST_PIXELS / to_screen.a.length().max(to_screen.b.length());
        let is_visible_change = |old: Transform2D, new: Transform2D| {
            old.origin.distance_squared_to(new.origin) > least_move * least_move
                || (old.a - new.a).length_squared() > (LEAST_GROWTH * new.a.x).powi(2)
        };
        for (transform, picture) in pictures {
            if count == self.all.len() {
                self.all.push((create(server, parent, count), Transform2D::IDENTITY, None));
            }
            let (item, placed, shown) = &mut self.all[count];
            if is_visible_change(*placed, transform) {
                *placed = transform;
                server.canvas_item_set_transform(*item, transform);
            }
            if shown.as_ref() != Some(&picture) {
                draw(server, *item, shown.as_ref(), &picture);
                *shown = Some(picture);
            }
            count += 1;
        }
        for (item, _, shown) in &mut self.all[count..] {
            if shown.take().is_some() {
                server.canvas_item_set_visible(*item, false);
            }
        }
        count
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        self.all.iter().for_each(|(item, ..)| RenderingServer::singleton().free_rid(*item));
    }
}

fn create(server: &mut RenderingServer, parent: &Gd<Node2D>, index: usize) -> Rid {
    let item = server.canvas_item_create();
    server.canvas_item_set_parent(item, parent.get_canvas_item());
    server.canvas_item_set_draw_index(item, index as i32);
    server.canvas_item_set_light_mask(item, parent.get_light_mask());
    // The world smooths its own movement, and an item may show another animal in the next frame.
    server.canvas_item_set_interpolated(item, false);
    let ancestors = std::iter::successors(Some(parent.clone().upcast::<CanvasItem>()), |node| {
        node.get_parent()?.try_cast().ok()
    });
    let filter =
        ancestors.map(|node| node.get_texture_filter()).find(|&filter| filter != TextureFilter::PARENT_NODE);
    if let Some(filter) = filter.and_then(|filter| CanvasItemTextureFilter::try_from_ord(filter.ord())) {
        server.canvas_item_set_default_texture_filter(item, filter);
    }
    item
}

fn draw(server: &mut RenderingServer, item: Rid, old: Option<&Picture>, new: &Picture) {
    let material_of = |picture: &Picture| match picture {
        Picture::Sheet { material, .. } => Some(*material),
        Picture::Texture { .. } => None,
    };
    if old.map(material_of) != Some(material_of(new)) {
        server.canvas_item_set_visible(item, true);
        server.canvas_item_set_material(item, material_of(new).unwrap_or(Rid::Invalid));
        server.canvas_item_set_use_parent_material(item, material_of(new).is_none());
    }
    server.canvas_item_clear(item);
    match new {
        &Picture::Sheet { place, source, texture, .. } => {
            server.canvas_item_add_texture_rect_region_ex(item, place, texture, source).clip_uv(false).done();
        }
        Picture::Texture { texture, foot } => {
            let mut texture = texture.clone();
            let size: Vector2 = texture.call("get_size", &[]).try_to().unwrap_or_default();
            texture.call("draw", vslice![item, *foot - size * Vector2::new(0.5, 1.0)]);
        }
    }
}
