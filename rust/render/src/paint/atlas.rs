//! Reads sprite manifests, and lays their frames out on the layers of one texture array, so that a whole
//! depth-sorted scene is one draw call.

use super::animator::Pose;
use super::projection::PIXELS_PER_TILE;
use serde::Deserialize;
use std::collections::BTreeMap;
use weald_sim::Vec2;

/// The Compatibility renderer keeps instance data as 16-bit floats, which are exact up to 2,048.
pub const LAYER_SIZE: u32 = 2048;
pub(super) const MOST_LAYERS: u32 = 64;
/// Frames start on multiples of this and keep this far apart. Small mipmaps do mix their edges, but those
/// are nearly clear, and a wider gutter would cost a whole layer.
const GUTTER: u32 = 2;
/// The clips of an animal's winter coat have this before their usual names.
const WINTER: &str = "winter_";

#[derive(Debug, thiserror::Error)]
pub enum AtlasError {
    #[error("the sprite manifest of `{model}` is not valid: {problem}")]
    Manifest { model: String, problem: String },
    #[error("the sprites need more than {MOST_LAYERS} layers of {LAYER_SIZE} pixels")]
    TooLarge,
}

#[derive(Deserialize)]
struct Manifest {
    pages: Vec<String>,
    directions: u32,
    pixels_per_tile: f32,
    length: f32,
    height: Option<f32>,
    clips: BTreeMap<String, ClipManifest>,
}

#[derive(Deserialize)]
struct ClipManifest {
    frames: u32,
    #[serde(default, rename = "loop")]
    loops: bool,
    stride: Option<f32>,
    seconds: Option<f32>,
    rects: Vec<(usize, u32, u32, u32, u32, f32, f32)>,
}

/// One picture of a model, on its layer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cell {
    pub layer: u32,
    pub corner: Vec2,
    pub size: Vec2,
    /// The ground under the body, from the top left corner.
    pub pivot: Vec2,
}

#[derive(Clone)]
pub(super) struct Clip {
    pub frames: u32,
    pub loops: bool,
    /// Tiles covered in one cycle, if it is a gait.
    pub stride: Option<f32>,
    pub seconds: f32,
    cells: Vec<Cell>,
}

impl Clip {
    pub fn cell(&self, direction: u32, frame: u32) -> &Cell {
        &self.cells[(direction * self.frames + frame.min(self.frames - 1)) as usize]
    }
}

pub(super) struct Model {
    pub directions: u32,
    /// Pixels of the picture for each pixel of a cell.
    pub scale: f32,
    /// In tiles.
    pub length: f32,
    /// In tiles.
    pub height: f32,
    /// The same animal in its winter coat, if it has one.
    pub winter: Option<Box<Model>>,
    clips: Vec<(String, Clip)>,
    /// For each pose, an index into `clips`.
    poses: [usize; Pose::ALL.len()],
}

impl Model {
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|(own, _)| own == name).map(|(_, clip)| clip)
    }

    /// The first of `names` that it has, or else any clip.
    pub fn best_clip(&self, names: &[&str]) -> &Clip {
        &self.clips[best_of(&self.clips, names)].1
    }

    pub fn clip_for(&self, pose: Pose) -> &Clip {
        &self.clips[self.poses[pose as usize]].1
    }
}

fn best_of(clips: &[(String, Clip)], names: &[&str]) -> usize {
    names.iter().find_map(|name| clips.iter().position(|(own, _)| own == name)).unwrap_or(0)
}

/// A rectangle to copy from a page to a layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blit {
    /// An index into [`Atlas::pages`].
    pub page: u32,
    pub from: [u32; 2],
    pub size: [u32; 2],
    pub layer: u32,
    pub to: [u32; 2],
}

#[derive(Default)]
pub struct Atlas {
    /// The image files that the manifests name.
    pub pages: Vec<String>,
    pub blits: Vec<Blit>,
    pub layers: u32,
    /// Every layer is [`LAYER_SIZE`] wide, and this tall.
    pub layer_height: u32,
    models: BTreeMap<String, Model>,
}

impl Atlas {
    /// Takes each model's name and the text of its manifest.
    pub fn new<'a>(manifests: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, AtlasError> {
        let mut atlas = Self::default();
        let mut parsed = Vec::new();
        // Keyed tallest first, which packs shelves tightly; a rectangle that clips share is stored once.
        let mut places = BTreeMap::new();
        let key = |first_page: usize, &(page, x, y, w, h, ..): &(usize, u32, u32, u32, u32, f32, f32)| {
            (std::cmp::Reverse(h), w, (first_page + page) as u32, x, y)
        };
        for (name, text) in manifests {
            let mut manifest =
                parse(text).map_err(|problem| AtlasError::Manifest { model: name.into(), problem })?;
            let first_page = atlas.pages.len();
            atlas.pages.append(&mut manifest.pages);
            for rect in manifest.clips.values().flat_map(|clip| &clip.rects) {
                places.insert(key(first_page, rect), (0, [0, 0]));
            }
            parsed.push((name, first_page, manifest));
        }

        // The layers are only as tall as they must be, so that the last is not left nearly empty.
        let layers_needed = |limit| {
            let mut shelves = Shelves::new(limit);
            places.keys().map(|key| shelves.place(key.1, key.0.0).0).last().map_or(1, |layer| layer + 1)
        };
        atlas.layers = layers_needed(LAYER_SIZE);
        let tallest = places.keys().next().map_or(0, |key| key.0.0) + 2 * GUTTER;
        let heights: Vec<u32> = (tallest.next_multiple_of(32)..LAYER_SIZE).step_by(32).collect();
        let too_low = heights.partition_point(|&height| layers_needed(height) > atlas.layers);
        atlas.layer_height = heights.get(too_low).copied().unwrap_or(LAYER_SIZE);

        let mut shelves = Shelves::new(atlas.layer_height);
        for (&(std::cmp::Reverse(h), w, page, x, y), place) in &mut places {
            *place = shelves.place(w, h);
            atlas.blits.push(Blit { page, from: [x, y], size: [w, h], layer: place.0, to: place.1 });
        }
        if atlas.layers > MOST_LAYERS {
            return Err(AtlasError::TooLarge);
        }

        for (name, first_page, manifest) in parsed {
            let clips = manifest.clips.into_iter().map(|(name, clip)| {
                let cells = clip.rects.iter().map(|rect| {
                    let (layer, [x, y]) = places[&key(first_page, rect)];
                    let &(.., w, h, pivot_x, pivot_y) = rect;
                    let (corner, size) = (Vec2::new(x as f32, y as f32), Vec2::new(w as f32, h as f32));
                    Cell { layer, corner, size, pivot: Vec2::new(pivot_x, pivot_y) }
                });
                let ClipManifest { frames, loops, stride, seconds, .. } = clip;
                let seconds = seconds.filter(|seconds| *seconds > 0.0).unwrap_or(1.0);
                let stride = stride.filter(|stride| *stride > 0.0);
                (name, Clip { frames, loops, stride, seconds, cells: cells.collect() })
            });
            let Manifest { directions, length, height, pixels_per_tile, .. } = manifest;
            let height = height.filter(|height| *height > 0.0).unwrap_or(length);
            let scale = PIXELS_PER_TILE / pixels_per_tile;
            let model = |clips: Vec<_>, winter| {
                let poses = Pose::ALL.map(|pose| best_of(&clips, pose.clips()));
                Model { directions, scale, length, height, winter, clips, poses }
            };
            let clips: Vec<_> = clips.collect();
            let winter: Vec<_> = (clips.iter())
                .filter_map(|(name, clip)| Some((name.strip_prefix(WINTER)?.to_owned(), clip.clone())))
                .collect();
            let winter = (!winter.is_empty()).then(|| Box::new(model(winter, None)));
            atlas.models.insert(name.into(), model(clips, winter));
        }
        Ok(atlas)
    }

    pub(super) fn model(&self, name: &str) -> Option<&Model> {
        self.models.get(name)
    }
}

fn parse(text: &str) -> Result<Manifest, String> {
    let manifest: Manifest = serde_json::from_str(text).map_err(|error| error.to_string())?;
    if manifest.clips.is_empty() || manifest.directions == 0 {
        return Err("it needs at least one clip and one direction".into());
    }
    if manifest.pixels_per_tile <= 0.0 || manifest.length <= 0.0 {
        return Err("`pixels_per_tile` and `length` must be above 0".into());
    }
    let largest = LAYER_SIZE - 2 * GUTTER;
    for (name, clip) in &manifest.clips {
        let expected = u64::from(clip.frames) * u64::from(manifest.directions);
        if expected == 0 || clip.rects.len() as u64 != expected {
            return Err(format!("`{name}` has {} rects for {expected} pictures", clip.rects.len()));
        }
        for &(page, _, _, w, h, ..) in &clip.rects {
            if page >= manifest.pages.len() {
                return Err(format!("`{name}` uses page {page}, which is not listed"));
            }
            if w.max(h) > largest {
                return Err(format!("`{name}` has a frame of {w}×{h} pixels; the limit is {largest}"));
            }
        }
    }
    Ok(manifest)
}

#[derive(Default)]
struct Shelves {
    limit: u32,
    layer: u32,
    x: u32,
    y: u32,
    height: u32,
}

impl Shelves {
    fn new(limit: u32) -> Self {
        Self { limit, ..Self::default() }
    }

    fn place(&mut self, width: u32, height: u32) -> (u32, [u32; 2]) {
        let [width, height] = [width, height].map(|side| (side + GUTTER).next_multiple_of(GUTTER));
        if self.x + width + GUTTER > LAYER_SIZE {
            (self.x, self.y, self.height) = (0, self.y + self.height, 0);
        }
        if self.y + height + GUTTER > self.limit {
            *self = Self { layer: self.layer + 1, ..Self::new(self.limit) };
        }
        let corner = [self.x + GUTTER, self.y + GUTTER];
        self.x += width;
        self.height = self.height.max(height);
        (self.layer, corner)
    }
}
