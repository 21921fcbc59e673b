//! The shown moment as buffers for an isometric picture or a globe: ground and grass as textures, and everything else
//! as one list of sprites, culled to the view and sorted by where each meets the ground.

mod animator;
mod atlas;
mod blend;
mod cover;
mod fades;
mod fences;
mod footing;
mod globe;
mod grass;
mod herd;
mod horizon;
mod land;
mod layers;
mod lens;
mod look;
mod mantle;
mod moult;
mod noise;
mod poser;
mod projection;
mod region;
mod scatter;
mod scenery;
mod sprite;
mod surface;
mod traces;
mod trunks;
mod woods;

pub use atlas::{Atlas, AtlasError, Blit, LAYER_SIZE};
pub use globe::{Globe, LARGEST_GLOBE};
pub use horizon::Horizon;
pub use land::TEXELS_PER_TILE;
pub use poser::{CLIPS, Cutout, Posed, Poser, clips_for};
pub use projection::{Rect, to_picture, to_tile};
pub use region::Region;
pub use scenery::{scenery_models, scenery_models_in};
pub use sprite::{FLOATS_PER_SPRITE, Role, Sprite};
pub use surface::Surface;
pub(crate) use surface::{extent, on_map};

use fades::{Fades, Figure};
use lens::Lens;
use weald_session::Showing;
use weald_session::for_render::{StandIns, pastime};
use weald_sim::{Id, Vec2};

/// No sprite reaches further from its foot, in pixels.
const TALLEST: f32 = 400.0;

/// What the camera sees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub rect: Rect,
    /// Pixels on screen for each pixel of the picture.
    pub zoom: f32,
    /// The animal that trees must not hide.
    pub focus: Option<Id>,
    /// How far those trees have faded, from 0 to 1.
    pub reveal: f32,
}

/// What a call to [`Painter::paint`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Painted {
    pub land_changed: bool,
    pub grass_changed: bool,
    /// Those in view, stand-ins included.
    pub animals: usize,
}

/// Paints one playback. It remembers gaits and ground, so make a new one for another world or after a seek.
#[derive(Default)]
pub struct Painter {
    land: land::Land,
    /// With the revision of the land that it is of.
    surface: Option<(u64, Surface)>,
    horizon: Option<Horizon>,
    horizon_changed: bool,
    grass: grass::Grass,
    mantle: mantle::Mantle,
    woods: woods::Woods,
    animator: animator::Animator,
    stand_ins: StandIns,
    fades: Fades,
    list: sprite::DrawList,
}

impl Painter {
    pub fn paint(&mut self, playback: &Showing, atlas: &Atlas, view: &View) -> Painted {
        let scene = playback.world();
        if self.surface.take_if(|(revision, _)| *revision != scene.land_revision()).is_some() {
            self.horizon = None;
        }
        let (_, surface) = *self.surface.get_or_insert_with(|| (scene.land_revision(), Surface::of(scene)));
        self.horizon_changed =
            !surface.is_level() && self.horizon.get_or_insert_default().cover(scene, surface, view);
        self.paint_through(&Lens::on_ground(scene, view, self.horizon.as_ref()), playback, atlas)
    }

    /// Paints the [`Globe`] at the middle of `view`. It is meant for a torus no larger than [`LARGEST_GLOBE`].
    pub fn paint_globe(&mut self, playback: &Showing, atlas: &Atlas, view: &View) -> Painted {
        (self.horizon, self.horizon_changed) = (None, false);
        self.paint_through(&Lens::on_globe(&playback.world().settings().map, view), playback, atlas)
    }

    fn paint_through(&mut self, lens: &Lens, playback: &Showing, atlas: &Atlas) -> Painted {
        let land_changed = self.land.cover(playback.world(), lens);
        let grass_changed = self.grass.update(playback, self.land.region);
        self.mantle.update(
            playback.world(),
            self.land.region,
            playback.time() == playback.world().tick() as f64,
        );
        self.woods.update(playback, self.land.region, land_changed);
        let wardrobe = scenery::Wardrobe::new(atlas, playback.ambience().year_phase);
        let sprites = &mut self.list.sprites;
        sprites.clear();
        scenery::draw(&wardrobe, &self.land, &self.grass, lens, sprites);
        self.woods.draw(&wardrobe, lens, sprites);
        let dens = if lens.globe.is_none() { playback.dens() } else { Vec::new() };
        traces::draw_dens(&dens, &wardrobe, lens, sprites);
        traces::draw_thickets(playback.world(), &wardrobe, lens, sprites);
        herd::draw_carcasses(atlas, playback, lens, sprites);
        let (scene, time) = (playback.world(), playback.time());
        let individuals = playback.actors_where(|animal| lens.sees(animal.position)).map(|mut actor| {
            actor.view.activity = pastime(scene, &actor.view, time);
            actor
        });
        let (animator, places) = (&mut self.animator, (&dens[..], &self.woods.trunks));
        let animals = match scene.settings().tiers {
            Some(_) => {
                let tiles = lens.tiles(&scene.settings().map);
                let near =
                    self.stand_ins.near(scene, time, tiles, |corner, side| lens.sees_square(corner, side));
                let all = individuals.chain(near.into_iter().filter(|actor| lens.sees(actor.view.position)));
                let figures = self.fades.blend(all.collect(), playback, lens).iter().copied();
                herd::draw_animals(atlas, playback, figures, animator, places, lens, sprites)
            }
            None => herd::draw_animals(
                atlas,
                playback,
                individuals.map(Figure::solid),
                animator,
                places,
                lens,
                sprites,
            ),
        };
        if lens.globe.is_none() {
            cover::uncover(sprites, &lens.view, self.horizon.as_ref());
        }
        self.list.pack(lens.has_hills());
        Painted { land_changed, grass_changed, animals }
    }

    /// How far from its place an animal was last painted, in tiles, if it was stepping round a trunk.
    pub fn aside(&self, id: Id) -> Option<Vec2> {
        self.animator.aside(id)
    }

    /// The tiles that [`land`](Self::land) and [`grass`](Self::grass) cover.
    pub fn region(&self) -> Region {
        self.land.region
    }

    /// RGBA at [`TEXELS_PER_TILE`]: distance to the shore (−2 to 2 tiles), forest, dirt, and distance to rock.
    pub fn land(&self) -> &[u8] {
        &self.land.texels
    }

    /// Three more maps like [`land`](Self::land), if the land is in layers.
    ///
    /// 1. Road, marsh, nearness to the sea, and land outside the data.
    /// 2. The root of the water's depth (up to 4 tiles), its current along x and y, and shallows.
    /// 3. The root of the slope along x and y (up to 4), the shadow of hills, and height over the surroundings.
    ///
    /// Where a value has a sign, 128 stands for 0.
    pub fn layers(&self) -> Option<&[Vec<u8>; 3]> {
        self.land.layers.as_ref()
    }

    /// The horizon, if the last painting was of hills and made a new one.
    pub fn new_horizon(&self) -> Option<&Horizon> {
        self.horizon.as_ref().filter(|_| self.horizon_changed)
    }

    /// Two bytes a tile, if the last painting changed them: how much of it snow hides, and its lichen. A world
    /// whose rules have neither never has them.
    pub fn new_mantle(&self) -> Option<&[u8]> {
        self.mantle.changed.then_some(&self.mantle.texels)
    }

    /// A byte a tile, from bare to full.
    pub fn grass(&self) -> &[u8] {
        &self.grass.texels
    }

    /// [`FLOATS_PER_SPRITE`] for each sprite, back to front.
    pub fn buffer(&self) -> &[f32] {
        &self.list.buffer
    }

    /// The sprites of [`buffer`](Self::buffer), in its order.
    pub fn sprites(&self) -> impl Iterator<Item = &Sprite> {
        self.list.in_order()
    }

    /// The animal or carcass drawn at `point`, or within `slack` pixels of it. The living are favoured, and
    /// so are those that no hill hides. Scenery is never in the way.
    pub fn pick(&self, point: Vec2, slack: f32) -> Option<Id> {
        let distance = |sprite: &Sprite| sprite.bounds().centre().distance(point);
        let flat = |sprite: &Sprite| sprite.role == Role::Flat;
        let hidden = |sprite: &Sprite| self.horizon.as_ref().is_some_and(|it| it.hides(point, sprite.depth));
        self.sprites()
            .filter(|sprite| {
                sprite.id != 0 && sprite.role != Role::Echo && sprite.bounds().grown(slack).contains(point)
            })
            .min_by(|a, b| {
                let weight = |sprite: &Sprite| distance(sprite) * if flat(sprite) { 2.0 } else { 1.0 };
                hidden(a).cmp(&hidden(b)).then(weight(a).total_cmp(&weight(b)))
            })
            .map(|sprite| sprite.id)
    }
}
