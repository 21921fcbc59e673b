//! Where scenery stands. It follows from the seed and the ground.

use super::blend::{Patch, Shares, cover_near};
use super::noise::patches;
use super::region::CHUNK;
use super::scenery::{Kind, Prop};
use super::sprite::ramp;
use super::surface::{extent, slope};
use weald_session::Scene;
use weald_session::for_render::Dice;
use weald_sim::{Cover, TreeView, Vec2};

/// Half the thickness of a wall of rock.
const ROCK_RADIUS: f32 = 0.5;
/// Crags this far apart, or a little further, make a solid ridge.
const CRAG_SPACING: f32 = 0.48;
/// Rock that is steeper than this is a face, which needs no crags to look impassable.
const CLIFF: f32 = 0.55;
/// Any ground that is steeper than this is drawn as such a face, and nothing grows on it.
const SHEER: f32 = 1.1;

/// The scenery of the chunk whose corner is the tile `(left, top)`.
pub(super) fn scatter(
    world: &dyn Scene,
    ground: &Patch<Cover>,
    seaside: Option<&Patch<[f32; 1]>>,
    left: u32,
    top: u32,
) -> Vec<Prop> {
    let ((columns, rows), size, torus) = (world.extent(), extent(world), world.settings().map.torus);
    let mut props = Vec::new();
    for y in top..(top + CHUNK).min(rows) {
        for x in left..(left + CHUNK).min(columns) {
            let mut dice = Dice::new(world.land_seed(), x, y);
            let mut sow = |within: Vec2, choose: fn(&Site, &mut Dice) -> Option<(Kind, f32)>| {
                let position =
                    Vec2::new(x as f32, y as f32) + 0.1 + within * Vec2::new(dice.roll(), dice.roll());
                if !torus && position.cmpgt(size - 0.1).any() {
                    return;
                }
                let Shares { forest, dirt, road, marsh, shallows, outside } = ground.shares(position);
                if road > 0.25
                    || outside > 0.1
                    || cover_near(world, position.x as i32, position.y as i32) == Cover::Fence
                {
                    return;
                }
                let on_map = position % size;
                let [sea] = seaside.map_or([0.0], |it| it.at(position));
                let (shore, rock) = (world.shore_distance(on_map), world.rock_distance(on_map));
                let is_sheer = || world.has_relief() && slope(world, position).length() > SHEER;
                let site = Site { world, position, forest, dirt, marsh, shallows, sea, shore, rock };
                if let Some((kind, scale)) = choose(&site, &mut dice).filter(|_| rock > 0.0 && !is_sheer()) {
                    // Flowers of one colour keep together.
                    let variety =
                        if kind == Kind::Flowers { site.patches(8, 7.0) / 100.0 } else { dice.roll() };
                    props.push(prop(kind, position, variety, scale, &mut dice));
                }
            };
            // One tree at most in each square of four tiles, in rows laid like bricks, keeps trunks apart.
            if world.settings().trees.is_none() && y % 2 == 0 && x % 2 == y / 2 % 2 {
                sow(Vec2::new(1.3, 1.3), tree);
            }
            sow(Vec2::splat(0.8), undergrowth);
            for _ in 0..4 {
                sow(Vec2::splat(0.8), herb);
            }
            let add_rock = if world.has_relief() { add_outcrop } else { add_crags };
            add_rock(world, Vec2::new(x as f32, y as f32), &mut dice, &mut props);
        }
    }
    props.sort_by_key(|prop| prop.kind);
    props
}

/// How a living tree looks when it is grown. Trees of one kind keep together, as scattered ones do.
pub(super) fn living_tree(world: &dyn Scene, tree: &TreeView) -> Prop {
    let mut dice = Dice::new(world.land_seed(), tree.id, u32::MAX - 1);
    let kind = match patches(world, 2, tree.position, 11.0) + dice.between(-0.15, 0.15) {
        0.6.. => Kind::Pine,
        ..0.3 => Kind::Birch,
        _ => Kind::Oak,
    };
    prop(kind, tree.position, dice.roll(), dice.between(0.9, 1.25), &mut dice)
}

fn prop(kind: Kind, position: Vec2, variety: f32, scale: f32, dice: &mut Dice) -> Prop {
    let tint = Vec2::new(dice.between(0.92, 1.08), dice.between(-0.05, 0.06));
    let variant = (variety * 1024.0) as u32;
    Prop { kind, position, variant, scale, tint, lateness: dice.between(-0.025, 0.025) }
}

/// Lines crags up along the spine of any rock in a tile, which it finds by going down the distance to rock.
fn add_crags(world: &dyn Scene, tile: Vec2, dice: &mut Dice, props: &mut Vec<Prop>) {
    if world.rock_distance(tile + 0.5) > ROCK_RADIUS {
        return;
    }
    for quarter in 0..4 {
        let start = tile + Vec2::new((quarter % 2) as f32, (quarter / 2) as f32) * 0.5 + 0.25;
        let distance = world.rock_distance(start);
        let slope = [Vec2::X, Vec2::Y].map(|axis| world.rock_distance(start + axis * 0.002) - distance);
        let spine = start - Vec2::from(slope).normalize_or_zero() * (distance + ROCK_RADIUS);
        let mut crags = props.iter().filter(|prop| prop.kind == Kind::Crag);
        if distance < -0.1 && crags.all(|crag| crag.position.distance(spine) > CRAG_SPACING) {
            props.push(prop(Kind::Crag, spine, dice.roll(), dice.between(0.88, 1.12), dice));
        }
    }
}

/// Crags wall in a field of rock and stand about in it. A cliff needs only a few.
fn add_outcrop(world: &dyn Scene, tile: Vec2, dice: &mut Dice, props: &mut Vec<Prop>) {
    if world.cover(tile.x as u32, tile.y as u32) != Cover::Rock {
        return;
    }
    let clustered = ramp(0.4, 0.7, patches(world, 3, tile, 3.0));
    let (chance, stray, least) = match world.rock_distance(tile + 0.5) {
        _ if slope(world, tile + 0.5).length() > CLIFF => (0.03 + 0.2 * clustered, 0.4, 0.55),
        ..-1.0 => (0.12 + 0.6 * clustered, 0.5, 0.65),
        _ => (1.0, 0.15, 0.9),
    };
    let position = tile + 0.5 + Vec2::new(dice.between(-stray, stray), dice.between(-stray, stray));
    if dice.chance(chance) {
        props.push(prop(Kind::Crag, position, dice.roll(), dice.between(least, 1.3), dice));
    }
}

struct Site<'a> {
    world: &'a dyn Scene,
    position: Vec2,
    forest: f32,
    dirt: f32,
    marsh: f32,
    shallows: f32,
    sea: f32,
    shore: f32,
    rock: f32,
}

impl Site<'_> {
    fn patches(&self, layer: u64, width: f32) -> f32 {
        patches(self.world, layer, self.position, width)
    }

    fn is_beach(&self) -> bool {
        self.sea > 0.4 && self.shore < 1.4
    }

    /// From 0 in still water to 1 in a swift river.
    fn flow(&self) -> f32 {
        ramp(0.0, 0.3, self.world.current(self.position.x as u32, self.position.y as u32).length())
    }
}

fn tree(site: &Site, dice: &mut Dice) -> Option<(Kind, f32)> {
    let wooded = ramp(0.3, 0.8, site.forest);
    let copse = ramp(0.86, 0.97, site.patches(7, 3.5));
    let chance = 0.008 + 0.6 * copse + wooded * (0.45 + 0.55 * ramp(0.2, 0.6, site.patches(1, 5.0)));
    if site.shore < 0.7
        || site.rock < 0.7
        || site.dirt > 0.3
        || site.marsh > 0.4
        || site.is_beach()
        || !dice.chance(chance)
    {
        return None;
    }
    // Pines take the heights.
    let upland = 0.25 * ramp(3.0, 10.0, site.world.height(site.position));
    let grove = site.patches(2, 11.0) + upland + dice.between(-0.15, 0.15);
    let kind = if grove > 0.6 && wooded > 0.5 {
        Kind::Pine
    } else if grove < 0.3 || dice.chance(0.35 * (1.0 - wooded)) {
        Kind::Birch
    } else {
        Kind::Oak
    };
    Some((kind, dice.between(0.8, 1.15 + 0.15 * wooded)))
}

fn undergrowth(site: &Site, dice: &mut Dice) -> Option<(Kind, f32)> {
    let forest_edge = 4.0 * site.forest * (1.0 - site.forest);
    let stony = ramp(0.78, 0.95, site.patches(3, 2.5));
    let scrub = ramp(0.78, 0.95, site.patches(7, 3.5));
    let by_water = f32::from(site.shore < 0.45);
    let scree = f32::from(site.rock < 0.5);
    let fertile = f32::from(site.shore > 0.6 && !site.is_beach()) * (1.0 - site.dirt);
    if site.shore < -0.1 {
        let stands_in_a_ford = site.shallows > 0.7 && dice.chance(0.1 * site.flow());
        stands_in_a_ford.then(|| (Kind::Rock, dice.between(0.35, 0.65)))
    } else if dice.chance(0.003 + 0.05 * site.dirt + 0.25 * stony + 0.12 * by_water + 0.35 * scree) {
        Some((Kind::Rock, 0.45 + dice.roll().powi(2) * (0.7 + stony)))
    } else if dice.chance(fertile * (0.003 + 0.16 * forest_edge + 0.04 * site.forest + 0.25 * scrub)) {
        Some((Kind::Bush, dice.between(0.65, 1.2)))
    } else if site.world.settings().trees.is_none() && dice.chance(fertile * 0.03 * site.forest) {
        let sapling = if site.patches(2, 11.0) > 0.5 { Kind::Pine } else { Kind::Birch };
        Some((sapling, dice.between(0.4, 0.6)))
    } else {
        None
    }
}

/// Herbs grow in drifts, with open turf between them.
fn herb(site: &Site, dice: &mut Dice) -> Option<(Kind, f32)> {
    if site.is_beach() {
        return (site.shore > 1.0 && dice.chance(0.15)).then(|| (Kind::Grass, dice.between(0.9, 1.4)));
    }
    if site.shore < 0.35 {
        let bed = ramp(0.4, 0.55, site.patches(4, 2.5) - 0.25 * site.flow());
        let reedy = site.shore > -0.5 && dice.chance(bed);
        return reedy.then(|| (Kind::Reeds, dice.between(0.8, 1.3)));
    }
    if site.marsh > 0.4 {
        let reedy = dice.chance(0.04 + 0.6 * ramp(0.45, 0.75, site.patches(4, 1.6)));
        return reedy.then(|| (Kind::Reeds, dice.between(0.6, 1.2)));
    }
    let open = (1.0 - 0.6 * site.forest) * (1.0 - ramp(0.1, 0.5, site.dirt));
    let tussock = ramp(0.5, 0.85, site.patches(6, 1.7));
    if dice.chance(open * (0.003 + 0.45 * ramp(0.7, 0.9, site.patches(5, 2.8)))) {
        Some((Kind::Flowers, dice.between(0.8, 1.25)))
    } else {
        let tufted = dice.chance(open * (0.03 + 0.8 * tussock));
        tufted.then(|| (Kind::Grass, dice.between(0.75, 1.1) + 0.45 * tussock))
    }
}
