//! Biting grass and leaves, and drinking.

use super::plan::{Claims, Deed};
use super::saplings;
use crate::mind::Action;
use crate::senses::Subject;
use crate::settings::Grazing;
use crate::state::{Animal, Focus, Food, Individual, Mats, Now, Pasture, Population, Who, Woods, visits};
use crate::units::Activity;
use crate::units::energy::{Energy, energy, share};
use crate::units::time::seconds;
use glam::Vec2;

const REACH: f32 = 0.25;

/// What an animal keeps its mind on while it walks to a plant or a shore.
#[inline]
pub(super) fn focus_for(action: Action, subject: Subject) -> Focus {
    match (action, subject) {
        (Action::Eat, Subject::Grass(spot)) => Focus::Grass(spot),
        (Action::Eat, Subject::Tree(site)) => Focus::Tree(site as u32),
        (Action::Drink, Subject::Shore(spot)) => Focus::Water(spot),
        _ => Focus::Nothing,
    }
}

#[inline]
pub(super) fn plan_grazing(me: &Individual, spot: Vec2, offset: Vec2, claims: &mut Claims) -> Option<Deed> {
    let grazing = me.kind.grazing.as_ref().filter(|_| offset.length() <= REACH)?;
    claims.grass.push((me.who(), spot));
    Some(Deed::still(Activity::Graze).lasting(seconds(grazing.bite_seconds)))
}

pub(super) fn plan_browsing(
    me: &Individual,
    site: usize,
    offset: Vec2,
    woods: &Woods,
    claims: &mut Claims,
) -> Option<Deed> {
    let grazing = me.kind.grazing.as_ref().filter(|_| offset.length() <= REACH)?;
    claims.leaves.push((me.who(), site));
    let trunk = woods.trunk(site, me.now.book.land_seed);
    Some(Deed::facing(me.now, Activity::Graze, trunk).lasting(seconds(grazing.bite_seconds)))
}

pub(super) fn plan_drinking(me: &Individual, spot: Vec2, offset: Vec2) -> Option<Deed> {
    let drinking = me.kind.drinking.as_ref().filter(|_| offset.length() <= REACH)?;
    let water = me.now.terrain.water_beside(spot)?;
    Some(Deed::facing(me.now, Activity::Drink, water).lasting(seconds(drinking.seconds)))
}

pub(crate) fn graze(
    now: &Now,
    bites: &[(Who, Vec2)],
    populations: &mut [Population],
    pasture: &mut Pasture,
    lichen: &mut Mats,
) {
    pasture.expect_bites(now.terrain, bites.iter().map(|bite| bite.1));
    visits::for_each(
        bites,
        |bite| bite.0,
        populations,
        |&(who, spot), populations| {
            let Some(grazing) = &now.book.kinds[who.species].grazing else { return };
            let (tile, mouthful) = (now.terrain.tile_at(spot), mouthful(&populations[who], grazing));
            let forage = lichen.or_grass(now, spot, pasture.standing(now.terrain, tile));
            let bitten = if forage.is_lichen {
                let bitten = share(forage.food, grazing.bite_share).min(mouthful);
                lichen.tiles[Mats::tile_at(now.book, spot)] -= bitten;
                bitten
            } else {
                pasture.bite(now.terrain, tile, mouthful, grazing.bite_share * forage.unburied)
            };
            populations[who.species].digest(who.index, now, Food::Grass, bitten);
        },
    );
}

pub(crate) fn browse(now: &Now, bites: &[(Who, usize)], populations: &mut [Population], woods: &mut Woods) {
    let Some(rules) = &now.book.settings.trees else { return };
    for &(who, site) in bites {
        let (Some(grazing), Some(tree)) = (&now.book.kinds[who.species].grazing, &mut woods.sites[site])
        else {
            continue;
        };
        let within_reach = share(tree.leaves_within(grazing.tree_reach, rules), grazing.bite_share);
        let bitten = within_reach.min(mouthful(&populations[who], grazing));
        tree.leaves -= bitten;
        saplings::cut_back(now, rules, tree, bitten);
        populations[who.species].digest(who.index, now, Food::Leaves, bitten);
    }
}

/// The young eat more than their size suggests, since they also grow.
fn mouthful(animal: &Animal, grazing: &Grazing) -> Energy {
    energy(grazing.bite * animal.stature.sqrt())
}
