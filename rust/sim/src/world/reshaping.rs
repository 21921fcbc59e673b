//! Carrying out a change to the land.

use crate::state::{Now, Rulebook, State};
use crate::systems::reshaping;
use crate::tiles::{Cover, Shape};
use crate::units::Workers;

/// Nothing happens if the change would leave nowhere to stand.
pub(super) fn reshape(shape: &Shape, cover: Cover, state: &mut State, book: &mut Rulebook) {
    let before = book.terrain.clone();
    let changes = before.layers().changes_by(shape, cover, before.space.torus);
    let Some(terrain) = before.changed(&changes).filter(|_| !changes.is_empty()) else { return };
    // Only a tile's last change is kept, so a gate that opens and shuts all day takes no more room.
    state.reshaped.retain(|old| changes.binary_search_by_key(&old.tile, |change| change.tile).is_err());
    state.reshaped.extend(&changes);
    state.reshaped.sort_by_key(|change| change.tile);
    book.move_to(terrain, &state.reshaped);
    let now = &Now::new(state, book, &Workers::ONE);
    reshaping::replant(now, &before, &changes, &mut state.pasture, &mut state.woods);
    reshaping::find_new_footing(now, &mut state.populations, &mut state.carcasses);
}
