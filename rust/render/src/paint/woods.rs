//! Living trees near the view. The world changes them in steps, which are eased here.

use super::lens::Lens;
use super::region::Region;
use super::scatter;
use super::scenery::{Kind, Prop, Wardrobe};
use super::sprite::{Sprite, dissolve};
use super::trunks::Trunks;
use weald_session::{Scene, Showing};
use weald_sim::{TreeView, Vec2};

/// A tree takes about this many ticks to sprout, change its look or go.
const CHANGE_TICKS: f64 = 20.0;
/// Trees are read this many ticks apart.
const READ_TICKS: u64 = 10;
/// Wide maps are read less often, to average at most this many tiles a frame.
const TILES_PER_FRAME: u64 = 16_384;
/// A seedling's size as a share of a grown tree's.
const SEEDLING: f32 = 0.13;
/// Under this growth a broadleaf is drawn as a sapling.
const SAPLING_BELOW: f32 = 0.25;
/// The foliage under which a tree looks stripped, and that over which it has recovered.
const STRIPPED: [f32; 2] = [0.4, 0.5];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Look {
    kind: Kind,
    stripped: bool,
}

struct Tree {
    id: u32,
    prop: Prop,
    /// What it is leaving and what it is coming to; `None` is nothing at all.
    looks: [Option<Look>; 2],
    /// How far it has come, up to 1.
    change: f32,
    /// Growth and foliage, as drawn and as last read.
    shown: Vec2,
    actual: Vec2,
}

impl Tree {
    fn new(scene: &dyn Scene, view: &TreeView) -> Self {
        let prop = scatter::living_tree(scene, view);
        let actual = Vec2::new(view.growth, view.foliage);
        Self { id: view.id, prop, looks: [None; 2], change: 1.0, shown: actual, actual }
    }

    fn become_like(&mut self, view: Option<&TreeView>) {
        let was_stripped = self.looks[1].is_some_and(|look| look.stripped);
        let look = view.map(|view| Look {
            kind: match self.prop.kind {
                _ if view.dead => Kind::Snag,
                Kind::Oak | Kind::Birch if view.growth < SAPLING_BELOW => Kind::Sapling,
                kind => kind,
            },
            stripped: !view.dead && view.foliage < STRIPPED[usize::from(was_stripped)],
        });
        if look != self.looks[1] {
            (self.looks, self.change) = ([self.looks[1], look], 0.0);
        }
        if let Some(view) = view {
            self.actual = Vec2::new(view.growth, if view.dead { self.actual.y } else { view.foliage });
        }
    }
}

#[derive(Default)]
pub(super) struct Woods {
    /// In order of id.
    trees: Vec<Tree>,
    pub trunks: Trunks,
    region: Region,
    read_tick: u64,
    frames_since_reading: u64,
    time: f64,
}

impl Woods {
    /// `anew` reads them even if no time has passed.
    pub fn update(&mut self, playback: &Showing, region: Region, anew: bool) {
        let (scene, time) = (playback.world(), playback.time());
        if scene.settings().trees.is_none() {
            return;
        }
        self.frames_since_reading += 1;
        let affordable =
            self.frames_since_reading * TILES_PER_FRAME >= u64::from(scene.settings().map.size).pow(2);
        let stepped = time == scene.tick() as f64 && self.read_tick != scene.tick();
        if anew || stepped || (affordable && scene.tick() >= self.read_tick + READ_TICKS) {
            self.read(scene, region);
        }
        let share = ((time - std::mem::replace(&mut self.time, time)) / CHANGE_TICKS).clamp(0.0, 1.0) as f32;
        self.trees.retain_mut(|tree| {
            tree.change = (tree.change + share).min(1.0);
            tree.shown = tree.shown.lerp(tree.actual, share);
            tree.looks[1].is_some() || tree.change < 1.0
        });
    }

    fn read(&mut self, scene: &dyn Scene, region: Region) {
        let holds = |region: Region, at: Vec2| region.index(at.x as u32, at.y as u32).is_some();
        let mut known = std::mem::take(&mut self.trees).into_iter().peekable();
        let lose = |mut tree: Tree| {
            tree.become_like(None);
            Some(tree).filter(|tree| holds(region, tree.prop.position))
        };
        for view in scene.trees().filter(|view| holds(region, view.position)) {
            self.trees
                .extend(std::iter::from_fn(|| known.next_if(|tree| tree.id < view.id)).filter_map(lose));
            let mut tree =
                known.next_if(|tree| tree.id == view.id).unwrap_or_else(|| Tree::new(scene, &view));
            tree.become_like(Some(&view));
            // One that the view has only now reached has stood there all along.
            if !holds(self.region, view.position) {
                tree.change = 1.0;
            }
            self.trees.push(tree);
        }
        self.trees.extend(known.filter_map(lose));
        let standing = self.trees.iter().filter(|tree| tree.looks[1].is_some());
        self.trunks.place(region, standing.map(|tree| (tree.prop.position, tree.actual.x)));
        (self.region, self.read_tick, self.frames_since_reading) = (region, scene.tick(), 0);
    }

    pub fn draw(&self, wardrobe: &Wardrobe, lens: &Lens, out: &mut Vec<Sprite>) {
        for tree in &self.trees {
            for spot in lens.spots(tree.prop.position) {
                let Vec2 { x: growth, y: foliage } = tree.shown;
                let sprouted = if tree.looks[0].is_none() { tree.change } else { 1.0 };
                let size = (SEEDLING + (1.0 - SEEDLING) * growth.powf(0.75)) * sprouted;
                for (look, alpha) in tree.looks.into_iter().zip(dissolve(tree.change)) {
                    let Some(Look { kind, stripped }) = look.filter(|_| alpha > 0.0) else { continue };
                    // Each bite thins the crown and turns it a little yellow.
                    let eaten = if kind == Kind::Snag { 0.0 } else { 1.0 - foliage };
                    let scale =
                        tree.prop.scale * size * wardrobe.height(tree.prop.kind) / wardrobe.height(kind);
                    let scale = if kind == Kind::Snag { scale * 0.85 } else { scale };
                    let prop =
                        Prop { kind, scale, tint: tree.prop.tint + Vec2::Y * 0.16 * eaten, ..tree.prop };
                    let sprites = wardrobe.dress(&prop, &spot, Vec2::new(1.0 - 0.18 * eaten, 1.0), stripped);
                    out.extend(
                        sprites.map(|sprite| sprite.faded(alpha)).filter(|it| it.is_in(lens.view.rect)),
                    );
                }
            }
        }
    }
}
