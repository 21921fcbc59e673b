//! Ways to look at slow plants, thickets, snow, disease and inbreeding.

use super::World;
use crate::state::{Ailment, Carcass, Health, Kind, Mats, Now, Population};
use crate::units::{Id, Workers};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// What a [`Census`](super::Census) leaves out. A figure is `None` where the world has nothing to measure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Ecology {
    pub tick: u64,
    /// The mean height of [`World::saplings`], as a share of a grown tree's.
    pub browse: Option<f32>,
    /// Standing lichen as a share of what the land can carry.
    pub lichen: Option<f32>,
    /// The mean depth of the snow, in metres.
    pub snow: Option<f32>,
    /// Indexed by [`SpeciesId`](crate::SpeciesId).
    pub species: Vec<SpeciesEcology>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct SpeciesEcology {
    pub infected: u32,
    pub immune: u32,
    pub mean_inbreeding: Option<f32>,
    /// Since the founding. A [`Tally`](crate::Tally) counts each of these under its [`Ailment::cause`].
    pub deaths_disease: u64,
    pub deaths_inbreeding: u64,
}

impl Ecology {
    /// Whether it says nothing, as in a world without any of those tables.
    pub fn is_blank(&self) -> bool {
        [self.browse, self.lichen, self.snow] == [None; 3]
            && self.species.iter().all(|species| *species == SpeciesEcology::default())
    }
}

/// A living tree that is younger than `trees.grown_years`, or has yet to reach the canopy.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SaplingView {
    /// As in its [`TreeView`](super::TreeView).
    pub id: u32,
    pub position: Vec2,
    /// As a share of a grown tree's.
    pub height: f32,
    pub age_years: f32,
    /// Whether browsing can still cut it back.
    pub within_reach: bool,
}

impl World {
    pub fn ecology(&self) -> Ecology {
        let state = &self.state;
        let lichen = || {
            let room: i128 =
                (0..state.lichen.tiles.len()).map(|tile| i128::from(Mats::room(&self.book, tile))).sum();
            (room > 0).then(|| (state.lichen.audit().stored as f32 / room as f32).min(1.0))
        };
        Ecology {
            tick: self.tick(),
            browse: mean(self.saplings().map(|sapling| sapling.height)),
            lichen: lichen(),
            snow: state.settings.snow.as_ref().map(|_| state.snow.depth),
            species: state
                .populations
                .iter()
                .zip(&self.book.kinds)
                .map(|(all, kind)| health_of(all, kind))
                .collect(),
        }
    }

    /// In order of id. There are none unless the settings have `trees`.
    pub fn saplings(&self) -> impl Iterator<Item = SaplingView> {
        let (woods, settings, now) = (&self.state.woods, self.settings(), self.state.tick);
        woods.sites.iter().enumerate().filter_map(move |(site, tree)| {
            let (tree, rules) = (tree.as_ref()?, settings.trees.as_ref()?);
            tree.is_young(rules, now, self.tempo()).then(|| SaplingView {
                id: site as u32,
                position: woods.trunk(site, self.book.land_seed),
                height: tree.growth,
                age_years: tree.years(now, self.tempo()),
                within_reach: settings.saplings.as_ref().is_some_and(|rules| tree.is_within_reach(rules)),
            })
        })
    }

    /// The middle of each thicket in a box or near it, for every species with a `shelter` table.
    pub fn shelters(&self, least: Vec2, most: Vec2) -> impl Iterator<Item = Vec2> {
        self.state.populations.iter().flat_map(move |all| self.book.shelters_in(all.species, least, most))
    }

    /// A tile's lichen, from 0 where there is none to 1 when full. Beyond the map, that of the nearest tile.
    pub fn lichen(&self, x: u32, y: u32) -> f32 {
        let Some(rules) = &self.settings().lichen else { return 0.0 };
        let standing = self.state.lichen.tiles[Mats::tile_at(&self.book, Vec2::new(x as f32, y as f32))];
        (standing as f32 / (rules.capacity * crate::units::energy::UNIT)).min(1.0)
    }

    /// In metres. It is 0 in a world without `snow`.
    pub fn snow_depth(&self, point: Vec2) -> f32 {
        Now::new(&self.state, &self.book, &Workers::ONE).snow_at(point)
    }

    /// What an animal died of, if that was an ailment and its carcass is still there.
    pub fn ailment(&self, id: Id) -> Option<Ailment> {
        self.state.carcasses[Carcass::find(&self.state.carcasses, id)?].ailment
    }
}

fn health_of(population: &Population, kind: &Kind) -> SpeciesEcology {
    let count = |is: fn(Health) -> bool| match kind.disease {
        Some(_) => population.animals.iter().filter(|animal| is(animal.health)).count() as u32,
        None => 0,
    };
    SpeciesEcology {
        infected: count(Health::is_ill),
        immune: count(Health::is_immune),
        mean_inbreeding: (kind.inbreeding.as_ref())
            .and_then(|_| mean(population.animals.iter().map(|it| it.inbreeding))),
        deaths_disease: population.toll.disease,
        deaths_inbreeding: population.toll.inbreeding,
    }
}

fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + f64::from(value), count + 1.0));
    (count > 0.0).then(|| (sum / count) as f32)
}
