//! Trees, bushes, rocks and herbs. They are no part of the world: they follow from its seed and its ground.

use super::atlas::{Atlas, Clip};
use super::dice::{Dice, patches};
use super::grass::Grass;
use super::land::{Cover, Land};
use super::lens::Lens;
use super::region::CHUNK;
use super::sprite::{Role, Sprite, dissolve, ramp};
use weald_sim::{Vec2, World};

/// The models of the scenery, in the order of [`Kind`].
pub const SCENERY: [&str; 8] = ["oak", "birch", "pine", "bush", "rock", "reeds", "flowers", "grass"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Oak,
    Birch,
    Pine,
    Bush,
    Rock,
    Reeds,
    Flowers,
    Grass,
}

impl Kind {
    fn role(self) -> Role {
        match self {
            Self::Oak | Self::Birch | Self::Pine | Self::Bush => Role::Tree,
            Self::Rock => Role::Rock,
            Self::Reeds | Self::Flowers | Self::Grass => Role::Herb,
        }
    }

    /// Small things fade out as the view draws back, before they turn into specks.
    fn alpha_at(self, zoom: f32) -> f32 {
        match self {
            Self::Oak | Self::Birch | Self::Pine => 1.0,
            Self::Bush | Self::Rock => ramp(0.05, 0.08, zoom),
            Self::Reeds | Self::Flowers => ramp(0.17, 0.28, zoom),
            Self::Grass => ramp(0.3, 0.5, zoom),
        }
    }
}

pub(super) struct Prop {
    kind: Kind,
    position: Vec2,
    variant: u32,
    scale: f32,
    tint: Vec2,
    /// How much later than average it changes with the seasons, in years.
    lateness: f32,
}

/// The scenery of the chunk whose corner is the tile `(left, top)`.
pub(super) fn scatter(world: &World, cover: &Cover, left: u32, top: u32) -> Vec<Prop> {
    let (size, torus) = (world.settings().map.size, world.settings().map.torus);
    let mut props = Vec::new();
    for y in top..(top + CHUNK).min(size) {
        for x in left..(left + CHUNK).min(size) {
            let mut dice = Dice::new(world.seed(), x, y);
            let mut sow = |within: Vec2, choose: fn(&Site, &mut Dice) -> Option<(Kind, f32)>| {
                let position =
                    Vec2::new(x as f32, y as f32) + 0.1 + within * Vec2::new(dice.roll(), dice.roll());
                if !torus && position.max_element() > size as f32 - 0.1 {
                    return;
                }
                let (forest, dirt) = cover.at(position);
                let on_map = position % size as f32;
                let site = Site { world, position, forest, dirt, shore: world.shore_distance(on_map) };
                if let Some((kind, scale)) = choose(&site, &mut dice) {
                    // Flowers of one colour keep together.
                    let variety =
                        if kind == Kind::Flowers { site.patches(8, 7.0) / 100.0 } else { dice.roll() };
                    props.push(Prop {
                        kind,
                        position,
                        variant: (variety * 1024.0) as u32,
                        scale,
                        tint: Vec2::new(dice.between(0.92, 1.08), dice.between(-0.05, 0.06)),
                        lateness: dice.between(-0.025, 0.025),
                    });
                }
            };
            // One tree at most in each square of four tiles, in rows laid like bricks, keeps trunks apart.
            if y % 2 == 0 && x % 2 == y / 2 % 2 {
                sow(Vec2::new(1.3, 1.3), tree);
            }
            sow(Vec2::splat(0.8), undergrowth);
            for _ in 0..4 {
                sow(Vec2::splat(0.8), herb);
            }
        }
    }
    props.sort_by_key(|prop| prop.kind);
    props
}

struct Site<'a> {
    world: &'a World,
    position: Vec2,
    forest: f32,
    dirt: f32,
    shore: f32,
}

impl Site<'_> {
    fn patches(&self, layer: u64, width: f32) -> f32 {
        patches(self.world, layer, self.position, width)
    }
}

fn tree(site: &Site, dice: &mut Dice) -> Option<(Kind, f32)> {
    let wooded = ramp(0.3, 0.8, site.forest);
    let copse = ramp(0.86, 0.97, site.patches(7, 3.5));
    let chance = 0.008 + 0.6 * copse + wooded * (0.45 + 0.55 * ramp(0.2, 0.6, site.patches(1, 5.0)));
    if site.shore < 0.7 || site.dirt > 0.3 || !dice.chance(chance) {
        return None;
    }
    let grove = site.patches(2, 11.0) + dice.between(-0.15, 0.15);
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
    let fertile = f32::from(site.shore > 0.6) * (1.0 - site.dirt);
    if site.shore < -0.1 {
        None
    } else if dice.chance(0.003 + 0.05 * site.dirt + 0.25 * stony + 0.12 * by_water) {
        Some((Kind::Rock, 0.45 + dice.roll().powi(2) * (0.7 + stony)))
    } else if dice.chance(fertile * (0.003 + 0.16 * forest_edge + 0.04 * site.forest + 0.25 * scrub)) {
        Some((Kind::Bush, dice.between(0.65, 1.2)))
    } else if dice.chance(fertile * 0.03 * site.forest) {
        let sapling = if site.patches(2, 11.0) > 0.5 { Kind::Pine } else { Kind::Birch };
        Some((sapling, dice.between(0.4, 0.6)))
    } else {
        None
    }
}

/// Herbs grow in drifts, with open turf between them.
fn herb(site: &Site, dice: &mut Dice) -> Option<(Kind, f32)> {
    if site.shore < 0.35 {
        let reedy = site.shore > -0.5 && dice.chance(ramp(0.4, 0.55, site.patches(4, 2.5)));
        return reedy.then(|| (Kind::Reeds, dice.between(0.8, 1.3)));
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

/// When each look begins, as a share of the year, and how long a plant takes to change.
const SEASONS: [(&str, f32); 4] = [("spring", 0.17), ("summer", 0.41), ("autumn", 0.69), ("winter", 0.92)];
const CHANGE_YEARS: f32 = 0.012;

/// The season's index, and how far the change from the one before has gone, up to 1.
fn season(year_phase: f32) -> (usize, f32) {
    let year_phase = year_phase.rem_euclid(1.0);
    let index = SEASONS.iter().rposition(|(_, start)| *start <= year_phase).unwrap_or(SEASONS.len() - 1);
    (index, ((year_phase - SEASONS[index].1).rem_euclid(1.0) / CHANGE_YEARS).min(1.0))
}

pub(super) fn draw(
    atlas: &Atlas,
    land: &Land,
    grass: &Grass,
    lens: &Lens,
    year_phase: f32,
    out: &mut Vec<Sprite>,
) {
    let looks = SCENERY.map(|name| {
        let model = atlas.model(name)?;
        let clips: [&Clip; 4] = SEASONS.map(|(season, _)| model.best_clip(&[season, "summer"]));
        Some((model, clips))
    });
    let view = &lens.view;
    for chunk in land.chunks_in(lens) {
        for prop in &chunk.props {
            let alpha = prop.kind.alpha_at(view.zoom);
            if alpha == 0.0 {
                break;
            }
            let Some((model, clips)) = looks[prop.kind as usize] else { continue };
            for spot in lens.spots(prop.position) {
                let height = match prop.kind {
                    Kind::Grass => grass.level(prop.position).powf(1.3),
                    Kind::Flowers => ramp(0.2, 0.7, grass.level(prop.position)),
                    _ => 1.0,
                };
                let (now, change) = season(year_phase - prop.lateness);
                for (clip, share) in [clips[(now + 3) % 4], clips[now]].into_iter().zip(dissolve(change)) {
                    let cell = clip.cell(prop.variant % model.directions, 0);
                    let mut sprite = Sprite::new(prop.kind.role(), &spot, cell, model.scale * prop.scale);
                    sprite.scale *= Vec2::new(0.6 + 0.4 * height, height);
                    sprite.tint = prop.tint;
                    sprite.alpha *= alpha * share * ramp(0.05, 0.3, height);
                    if sprite.alpha > 0.0 && sprite.bounds().grown(8.0).overlaps(view.rect) {
                        out.push(sprite);
                    }
                }
            }
        }
    }
}
