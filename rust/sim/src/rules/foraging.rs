//! Biting grass and drinking.

use super::steering::Deed;
use super::{Turn, Who, life};
use crate::Activity;
use crate::energy::energy;
use crate::state::Focus;
use crate::time::seconds;
use glam::Vec2;

const REACH: f32 = 0.25;

pub(super) fn graze(turn: &mut Turn, who: Who, spot: Vec2, offset: Vec2) -> Option<Deed> {
    let (grazing, terrain) = (turn.book.kinds[who.species].grazing.as_ref()?, &turn.book.terrain);
    if offset.length() > REACH {
        turn.animal(who).focus = Focus::Grass(spot);
        return None;
    }
    // The young eat more than their size suggests, since they also grow.
    let mouthful = energy(grazing.bite * turn.animal(who).stature.sqrt());
    let bitten = turn.state.pasture.bite(terrain, terrain.tile_at(spot), mouthful, grazing.bite_share);
    life::digest(turn, who, bitten);
    Some(Deed::still(Activity::Graze).lasting(seconds(grazing.bite_seconds)))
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
