//! Living trees. The land is divided into sites of 2×2 tiles, each with room for one.

use crate::land::{Terrain, Tile};
use crate::settings::{Saplings, Trees};
use crate::units::chance::hashed;
use crate::units::energy::{Energy, EnergyAudit, energy, share};
use crate::units::time::{Tempo, Tick};
use glam::Vec2;
use serde::Serialize;

/// Tiles along the side of a site.
pub(crate) const SITE: u32 = 2;
/// A trunk stands up to this far from the middle of its site, each way.
const SCATTER: f32 = 0.6;
/// A seedling's leaves, as a share of a grown tree's.
const SEEDLING: f32 = 0.05;
/// From this growth a tree is part of the canopy.
const CANOPY: f32 = 0.5;

/// In a world without living trees it has no sites.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Woods {
    pub side: u32,
    pub sites: Vec<Option<Tree>>,
    /// The first trees' leaves, and all sunlight on trees since.
    pub inflow: i128,
    pub lost: i128,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Tree {
    pub planted: Tick,
    /// From 0 for a seedling to 1 when grown. It is brought up to date monthly, and browsing can lower it.
    pub growth: f32,
    pub leaves: Energy,
    pub died: Option<Tick>,
}

impl Tree {
    pub fn new(rules: &Trees, planted: Tick, now: Tick, tempo: Tempo) -> Self {
        let mut tree = Self { planted, growth: 0.0, leaves: 0, died: None };
        tree.fit_to_age(rules, now, tempo);
        tree.leaves = tree.room(rules);
        tree
    }

    pub fn years(&self, now: Tick, tempo: Tempo) -> f32 {
        (now - self.planted) as f32 / tempo.year() as f32
    }

    pub fn fit_to_age(&mut self, rules: &Trees, now: Tick, tempo: Tempo) {
        self.growth = (self.years(now, tempo) / rules.grown_years).min(1.0);
    }

    /// Its crown, as a share of a grown tree's.
    pub fn crown(&self) -> f32 {
        SEEDLING + (1.0 - SEEDLING) * self.growth
    }

    /// The most leaves that it can hold.
    pub fn room(&self, rules: &Trees) -> Energy {
        energy(rules.capacity * self.crown()).max(1)
    }

    /// From 0 when stripped to 1 in full leaf.
    pub fn foliage(&self, rules: &Trees) -> f32 {
        (self.leaves as f32 / self.room(rules) as f32).min(1.0)
    }

    pub fn is_canopy(&self) -> bool {
        self.died.is_none() && self.growth >= CANOPY
    }

    /// Whether a browser can bite off its leading shoot.
    pub fn is_within_reach(&self, rules: &Saplings) -> bool {
        self.growth < rules.escape_height
    }

    /// Alive, and either too young to have grown up or still held under the canopy.
    pub fn is_young(&self, rules: &Trees, now: Tick, tempo: Tempo) -> bool {
        self.died.is_none() && (self.years(now, tempo) < rules.grown_years || !self.is_canopy())
    }

    /// The leaves that an animal can get at, if it can get at `reach` of a grown tree's. Young trees are lower.
    #[inline]
    pub fn leaves_within(&self, reach: f32, rules: &Trees) -> Energy {
        (self.leaves - share(self.room(rules), (1.0 - reach) * self.growth)).max(0)
    }
}

impl Woods {
    pub fn bare(rules: Option<&Trees>, map_size: u32) -> Self {
        let side = rules.map_or(0, |_| map_size / SITE);
        let sites = vec![None; (side * side) as usize];
        Self { side, sites, inflow: 0, lost: 0 }
    }

    /// Whether these settings could have led to it. Saves are held to that.
    pub fn fits(&self, rules: Option<&Trees>, map_size: u32, now: Tick) -> bool {
        let bare = Self::bare(rules, map_size);
        let is_possible = |tree: &Tree| {
            (0.0..=1.0).contains(&tree.growth) && (0..1 << 44).contains(&tree.leaves) && tree.planted <= now
        };
        (self.side, self.sites.len()) == (bare.side, bare.sites.len())
            && self.sites.iter().flatten().all(is_possible)
    }

    pub fn site_at(&self, point: Vec2) -> usize {
        let line = |along: f32| (along as u32 / SITE).min(self.side - 1);
        (line(point.y) * self.side + line(point.x)) as usize
    }

    fn column_and_row(&self, site: usize) -> (u32, u32) {
        (site as u32 % self.side, site as u32 / self.side)
    }

    /// Where a tree on this site stands.
    pub fn trunk(&self, site: usize, seed: u64) -> Vec2 {
        let (column, row) = self.column_and_row(site);
        let scatter = Vec2::new(hashed(seed, [column, row, 300]), hashed(seed, [column, row, 301]));
        (Vec2::new(column as f32, row as f32) + 0.5) * SITE as f32 + (scatter * 2.0 - 1.0) * SCATTER
    }

    pub fn tiles(&self, site: usize, terrain: &Terrain) -> [Tile; 4] {
        let (column, row) = self.column_and_row(site);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| terrain.tile(column * SITE + x, row * SITE + y))
    }

    /// Visits the trees up to `reach` sites from one, each way, with their offsets in sites.
    #[inline]
    pub fn for_each_near(
        &self,
        site: usize,
        reach: u32,
        torus: bool,
        mut visit: impl FnMut(usize, &Tree, Vec2),
    ) {
        let (column, row) = self.column_and_row(site);
        let (side, reach) = (self.side as i32, reach.min((self.side - 1) / 2) as i32);
        let line = |from: u32, step: i32| match from as i32 + step {
            line @ ..0 => torus.then_some(line + side),
            line if line >= side => torus.then_some(line - side),
            line => Some(line),
        };
        for down in -reach..=reach {
            let Some(row) = line(row, down) else { continue };
            for across in -reach..=reach {
                let Some(site) = line(column, across).map(|column| (row * side + column) as usize) else {
                    continue;
                };
                if let Some(tree) = &self.sites[site] {
                    visit(site, tree, Vec2::new(across as f32, down as f32));
                }
            }
        }
    }

    pub fn audit(&self) -> EnergyAudit {
        let stored = self.sites.iter().flatten().map(|tree| i128::from(tree.leaves)).sum();
        EnergyAudit { inflow: self.inflow, stored, lost: self.lost }
    }
}
