//! How trees, bushes, rocks and herbs look in each season.

use super::atlas::{Atlas, Clip, Model};
use super::fences;
use super::grass::Grass;
use super::land::Land;
use super::lens::{Lens, Spot};
use super::sprite::{Role, Sprite, dissolve, ramp};
use weald_session::Scene;
use weald_sim::{Settings, Vec2};

/// The models of the scenery, in the order of [`Kind`].
const MODELS: [&str; 11] =
    ["crag", "snag", "sapling", "oak", "birch", "pine", "bush", "rock", "reeds", "flowers", "grass"];

/// The models that a world's scenery needs.
pub fn scenery_models(settings: &Settings) -> impl Iterator<Item = &'static str> {
    MODELS.into_iter().filter(|model| match *model {
        "crag" => settings.map.rocks > 0.0 || !settings.map.walls.is_empty(),
        "snag" | "sapling" => settings.trees.is_some(),
        _ => true,
    })
}

/// The same, allowing for the rock that any land in layers may have.
pub fn scenery_models_in(scene: &dyn Scene) -> impl Iterator<Item = &'static str> {
    let may_have_rock = scene.has_relief();
    let needed: Vec<_> = scenery_models(scene.settings()).collect();
    MODELS.into_iter().filter(move |model| needed.contains(model) || (*model == "crag" && may_have_rock))
}

/// In the order in which they fade as the view draws back, last first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Crag,
    Snag,
    Sapling,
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
            Self::Sapling | Self::Oak | Self::Birch | Self::Pine | Self::Bush => Role::Tree,
            Self::Crag | Self::Snag | Self::Rock => Role::Rock,
            Self::Reeds | Self::Flowers | Self::Grass => Role::Herb,
        }
    }

    /// Small things fade out as the view draws back, before they turn into specks.
    fn alpha_at(self, zoom: f32) -> f32 {
        match self {
            Self::Crag | Self::Snag | Self::Sapling | Self::Oak | Self::Birch | Self::Pine => 1.0,
            Self::Bush | Self::Rock => ramp(0.05, 0.08, zoom),
            Self::Reeds | Self::Flowers => ramp(0.17, 0.28, zoom),
            Self::Grass => ramp(0.3, 0.5, zoom),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Prop {
    pub kind: Kind,
    pub position: Vec2,
    pub variant: u32,
    pub scale: f32,
    pub tint: Vec2,
    /// How much later than average it changes with the seasons, in years.
    pub lateness: f32,
}

/// When each look begins, as a share of the year, and how long a plant takes to change.
const SEASONS: [(&str, f32); 4] = [("spring", 0.17), ("summer", 0.41), ("autumn", 0.69), ("winter", 0.92)];
const AUTUMN: usize = 2;
const WINTER: usize = 3;
const CHANGE_YEARS: f32 = 0.012;

/// The season's index, and how far the change from the one before has gone, up to 1.
fn season(year_phase: f32) -> (usize, f32) {
    let year_phase = year_phase.rem_euclid(1.0);
    let index = SEASONS.iter().rposition(|(_, start)| *start <= year_phase).unwrap_or(SEASONS.len() - 1);
    (index, ((year_phase - SEASONS[index].1).rem_euclid(1.0) / CHANGE_YEARS).min(1.0))
}

#[derive(Clone, Copy)]
struct Outfit<'a> {
    model: &'a Model,
    seasons: [&'a Clip; 4],
    stripped: Option<&'a Clip>,
}

/// The scenery's clips, looked up once for the whole picture.
pub(super) struct Wardrobe<'a> {
    outfits: [Option<Outfit<'a>>; MODELS.len()],
    year_phase: f32,
}

impl<'a> Wardrobe<'a> {
    pub fn new(atlas: &'a Atlas, year_phase: f32) -> Self {
        let outfits = MODELS.map(|name| {
            let model = atlas.model(name)?;
            let seasons = SEASONS.map(|(season, _)| model.best_clip(&[season, "summer"]));
            Some(Outfit { model, seasons, stripped: model.clip("browsed") })
        });
        Self { outfits, year_phase }
    }

    /// In pixels of the picture.
    pub fn height(&self, kind: Kind) -> f32 {
        let outfit = self.outfits[kind as usize];
        outfit.map_or(1.0, |it| (it.seasons[1].cell(0, 0).pivot.y * it.model.scale).max(1.0))
    }

    /// One sprite, or two while the season changes.
    pub fn dress(
        &self,
        prop: &Prop,
        spot: &Spot,
        stretch: Vec2,
        stripped: bool,
    ) -> impl Iterator<Item = Sprite> {
        let (now, change) = season(self.year_phase - prop.lateness);
        let shares = [(now + 3) % 4, now].into_iter().zip(dissolve(change));
        shares.filter(|(_, share)| *share > 0.0).filter_map(move |(season, share)| {
            let outfit = self.outfits[prop.kind as usize]?;
            let bare = outfit.stripped.filter(|_| stripped && season != WINTER);
            let cell =
                *bare.unwrap_or(outfit.seasons[season]).cell(prop.variant % outfit.model.directions, 0);
            let sprite = Sprite::new(prop.kind.role(), spot, cell, outfit.model.scale * prop.scale);
            // A stripped tree was baked only in green.
            let warmth =
                if bare.is_some() && season == AUTUMN && prop.kind != Kind::Pine { 0.5 } else { 0.0 };
            let tint = prop.tint + Vec2::Y * warmth;
            Some(Sprite { scale: sprite.scale * stretch, tint, ..sprite.faded(share) })
        })
    }
}

pub(super) fn draw(wardrobe: &Wardrobe, land: &Land, grass: &Grass, lens: &Lens, out: &mut Vec<Sprite>) {
    for chunk in land.chunks_in(lens) {
        fences::draw(&chunk.posts, lens, out);
        for prop in &chunk.props {
            let alpha = prop.kind.alpha_at(lens.view.zoom);
            if alpha == 0.0 {
                break;
            }
            for spot in lens.spots(prop.position) {
                let height = match prop.kind {
                    Kind::Grass => grass.level(prop.position).powf(1.3),
                    Kind::Flowers => ramp(0.2, 0.7, grass.level(prop.position)),
                    _ => 1.0,
                };
                let sprites = wardrobe.dress(prop, &spot, Vec2::new(0.6 + 0.4 * height, height), false);
                let sprites = sprites.map(|sprite| sprite.faded(alpha * ramp(0.05, 0.3, height)));
                out.extend(sprites.filter(|sprite| sprite.is_in(lens.view.rect)));
            }
        }
    }
}
