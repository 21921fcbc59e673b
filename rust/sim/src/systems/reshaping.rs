//! What a change to the land does to the grass, the trees and the animals on it.

use crate::land::Terrain;
use crate::state::{Carcass, Course, Focus, Now, Pasture, Population, Woods};
use crate::tiles::{Change, Cover};
use crate::units::Id;

/// `now` has the new land. Grass on new soil starts from nothing, and trees fall wherever forest is not what was asked for.
pub(crate) fn replant(
    now: &Now,
    before: &Terrain,
    changes: &[Change],
    pasture: &mut Pasture,
    woods: &mut Woods,
) {
    let sheet = now.terrain.sheet();
    for change in changes {
        pasture.change_ground([before, now.terrain], now.terrain.tile_at(sheet.centre(change.tile as usize)));
    }
    if now.book.settings.trees.is_none() {
        return;
    }
    for change in changes {
        let site = woods.site_at(sheet.centre(change.tile as usize));
        if sheet.tile_at(woods.trunk(site, now.book.land_seed)) == change.tile as usize {
            match change.cover {
                Cover::Forest => super::trees::plant_a_seedling(now, site, woods),
                _ => super::trees::fell(now, site, woods, pasture),
            }
        }
    }
}

/// Whatever can no longer be where it is moves to the nearest place where it can, and everyone looks round afresh.
pub(crate) fn find_new_footing(now: &Now, populations: &mut [Population], carcasses: &mut [Carcass]) {
    carcasses.iter_mut().for_each(|carcass| carcass.position = now.terrain.footing(carcass.position));
    for population in populations {
        let ways = now.kind_of(population).ways.as_deref();
        for index in 0..population.len() {
            let (block, lane) = population.bodies.at_mut(index);
            block.position.set(lane, now.terrain.foothold_of(ways, block.position.get(lane)).0);
            block.clearance[lane] = 0.0;
            population.force(index, Course::HALT, 0);
            let animal = &mut population.animals[index];
            if matches!(animal.focus, Focus::Grass(_) | Focus::Tree(_) | Focus::Water(_)) {
                animal.focus = Focus::Nothing;
            }
            if animal.recall.water.is_some() {
                animal.recall.water = None;
            }
        }
        for id in population.packs.iter().map(|pack| pack.id).collect::<Vec<Id>>() {
            population
                .packs
                .get_mut(id)
                .into_iter()
                .for_each(|pack| pack.home = now.terrain.footing(pack.home));
        }
    }
}
