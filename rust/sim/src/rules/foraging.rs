//! Biting grass and leaves, and drinking.

use super::steering::Deed;
use super::{Turn, Who, life};
use crate::Activity;
use crate::energy::{Energy, energy, share};
use crate::settings::Grazing;
use crate::state::{Focus, Food};
use crate::time::seconds;
use glam::Vec2;

const REACH: f32 = 0.25;

pub(super) fn graze(turn: &mut Turn, who: Who, spot: Vec2, offset: Vec2) -> Option<Deed> {
    let (grazing, terrain) = (turn.book.kinds[who.species].grazing.as_ref()?, &turn.book.terrain);
    if offset.length() > REACH {
        turn.animal(who).focus = Focus::Grass(spot);
        return None;
    }
    let mouthful = mouthful(turn, who, grazing);
    let bitten = turn.state.pasture.bite(terrain, terrain.tile_at(spot), mouthful, grazing.bite_share);
    life::digest(turn, who, Food::Grass, bitten);
    Some(Deed::still(Activity::Graze).lasting(seconds(grazing.bite_seconds)))
}

pub(super) fn browse(turn: &mut Turn, who: Who, site: usize, offset: Vec2) -> Option<Deed> {
    let (grazing, rules) =
        (turn.book.kinds[who.species].grazing.as_ref()?, turn.book.settings.trees.as_ref()?);
    if offset.length() > REACH {
        turn.animal(who).focus = Focus::Tree(site as u32);
        return None;
    }
    let mouthful = mouthful(turn, who, grazing);
    let tree = turn.state.woods.sites[site].as_mut()?;
    let bitten = share(tree.leaves_within(grazing.tree_reach, rules), grazing.bite_share).min(mouthful);
    tree.leaves -= bitten;
    life::digest(turn, who, Food::Leaves, bitten);
    let trunk = turn.state.woods.trunk(site, turn.book.seed);
    Some(Deed::facing(turn, Activity::Graze, trunk).lasting(seconds(grazing.bite_seconds)))
}

/// The young eat more than their size suggests, since they also grow.
fn mouthful(turn: &mut Turn, who: Who, grazing: &Grazing) -> Energy {
    energy(grazing.bite * turn.animal(who).stature.sqrt())
}

pub(super) fn drink(turn: &mut Turn, who: Who, spot: Vec2, offset: Vec2) -> Option<Deed> {
    let drinking = turn.book.kinds[who.species].drinking.as_ref()?;
    if offset.length() > REACH {
        turn.animal(who).focus = Focus::Water(spot);
        return None;
    }
    let pond = turn.book.terrain.pond_at(spot)?;
    turn.animal(who).drank = turn.now;
    Some(Deed::facing(turn, Activity::Drink, pond.centre).lasting(seconds(drinking.seconds)))
}
