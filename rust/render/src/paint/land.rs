//! The ground near the view, worked out a chunk at a time so that cost follows the view and not the map.

use super::blend::Patch;
use super::fences::{self, Post};
use super::layers;
use super::lens::Lens;
use super::region::{CHUNK, Region};
use super::scatter::scatter;
use super::scenery::Prop;
use super::surface::extent;
use std::collections::BTreeMap;
use weald_session::Scene;
use weald_sim::Vec2;

pub const TEXELS_PER_TILE: u32 = 2;
const CHUNK_TEXELS: u32 = CHUNK * TEXELS_PER_TILE;
/// Distances to the shore and to rock are stored from minus this to plus this many tiles.
const RANGE: f32 = 2.0;
const CHUNKS_KEPT: usize = 1024;

/// Row by row, for the chunk whose corner is the tile `(left, top)`.
pub(super) fn texel_centres(left: u32, top: u32) -> impl Iterator<Item = Vec2> {
    (0..CHUNK_TEXELS * CHUNK_TEXELS).map(move |index| {
        let texel = Vec2::new((index % CHUNK_TEXELS) as f32, (index / CHUNK_TEXELS) as f32);
        Vec2::new(left as f32, top as f32) + (texel + 0.5) / TEXELS_PER_TILE as f32
    })
}

pub(super) struct Chunk {
    texels: Vec<u8>,
    /// Empty unless the land is in layers.
    layers: [Vec<u8>; 3],
    /// Largest first, so that a distant view can stop early.
    pub props: Vec<Prop>,
    pub posts: Vec<Post>,
}

impl Chunk {
    fn new(world: &dyn Scene, x: u32, y: u32) -> Self {
        let ground = Patch::of_ground(world, x, y);
        let seaside = layers::seaside(world, &ground, x, y);
        let (edge, is_layered) = (extent(world) - 0.01, world.has_relief());
        let texels = texel_centres(x, y).flat_map(|position| {
            let shore = world.shore_distance(position.min(edge)) / (2.0 * RANGE) + 0.5;
            let shares = ground.shares(position);
            let rock = world.rock_distance(position.min(edge)) / (2.0 * RANGE) + 0.5;
            [shore, shares.forest, shares.dirt, rock].map(|share| (share * 255.0).round() as u8)
        });
        Self {
            texels: texels.collect(),
            layers: if is_layered {
                layers::layers(world, &ground, seaside.as_ref(), x, y)
            } else {
                Default::default()
            },
            props: scatter(world, &ground, seaside.as_ref(), x, y),
            posts: if is_layered { fences::posts(world, x, y) } else { Vec::new() },
        }
    }
}

#[derive(Default)]
pub(super) struct Land {
    pub region: Region,
    /// RGBA over the region: distance to the shore, forest, dirt, and distance to rock.
    pub texels: Vec<u8>,
    /// If the land is in layers.
    pub layers: Option<[Vec<u8>; 3]>,
    chunks: BTreeMap<(u32, u32), Chunk>,
    revision: u64,
}

impl Land {
    /// Makes the region cover all that `lens` sees, and says whether its texels changed.
    pub fn cover(&mut self, world: &dyn Scene, lens: &Lens) -> bool {
        let map = &world.settings().map;
        let needed = Region::between(lens.tiles(map), map, world.extent());
        if std::mem::replace(&mut self.revision, world.land_revision()) != self.revision {
            self.chunks.clear();
        } else if self.region.covers(needed) && self.region.area() <= 3 * needed.area() {
            return false;
        }
        self.region = needed;
        if self.chunks.len() > CHUNKS_KEPT {
            self.chunks.retain(|&(x, y), _| needed.index(x, y).is_some());
        }
        for (x, y) in needed.chunk_corners() {
            self.chunks.entry((x, y)).or_insert_with(|| Chunk::new(world, x, y));
        }
        self.texels = self.join(|chunk| &chunk.texels);
        self.layers = world.has_relief().then(|| [0, 1, 2].map(|nth| self.join(|chunk| &chunk.layers[nth])));
        true
    }

    /// One map of the region from those of its chunks.
    fn join(&self, map_of: impl Fn(&Chunk) -> &Vec<u8>) -> Vec<u8> {
        let region = self.region;
        let bytes = |tiles: u32| (tiles * TEXELS_PER_TILE * 4) as usize;
        let rows = |tiles: u32| (tiles * TEXELS_PER_TILE) as usize;
        let mut texels = vec![0; bytes(region.width) * rows(region.height)];
        for (x, y) in region.chunk_corners() {
            let map = map_of(&self.chunks[&(x, y)]);
            let ((left, top), width) = (region.offset(x, y), bytes(region.chunk_length(x)));
            let lines = texels.chunks_mut(bytes(region.width)).skip(rows(top));
            for (line, own) in lines.zip(map.chunks(bytes(CHUNK))).take(rows(region.chunk_length(y))) {
                line[bytes(left)..][..width].copy_from_slice(&own[..width]);
            }
        }
        texels
    }

    pub fn chunks_in(&self, lens: &Lens) -> impl Iterator<Item = &Chunk> {
        let seen = |&(x, y): &(u32, u32)| lens.sees_square(Vec2::new(x as f32, y as f32), CHUNK as f32);
        self.region.chunk_corners().filter(seen).filter_map(|corner| self.chunks.get(&corner))
    }
}
