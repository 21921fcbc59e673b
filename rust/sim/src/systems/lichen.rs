//! A slow plant, in a world with a `lichen` table. It grows from what is left of it, so the less is left, the
//! slower it returns.

use crate::state::{Mats, Now, Rulebook};
use crate::units::energy::Energy;
use crate::units::time::BEAT;

/// Fragments that blow in let a bare tile grow as if it had this share of its fill.
const FRAGMENTS: f32 = 0.02;
/// With those, the yearly rate of growth that fills nine tenths of a bare tile in one year.
const RATE: f32 = 6.0;

/// Lichen is full when its table first appears, and goes when the table does.
pub(crate) fn fit_to_settings(book: &Rulebook, mats: &mut Mats) {
    if book.settings.lichen.is_none() {
        mats.lost += mats.audit().stored;
        mats.tiles = Vec::new();
    } else if mats.tiles.is_empty() {
        mats.tiles =
            (0..(book.settings.map.size as usize).pow(2)).map(|tile| Mats::room(book, tile)).collect();
        mats.inflow += mats.audit().stored;
    }
}

/// Each tile has its turn once a month. `sun` is this moment's plant growth as a multiple of the mean.
pub(crate) fn grow(now: &Now, sun: f32, mats: &mut Mats) {
    let Some(rules) = &now.book.settings.lichen else { return };
    let (beats, rate) = (now.tempo.month() / BEAT, sun * RATE / (12.0 * rules.recovery_years));
    for tile in ((now.tick / BEAT % beats) as usize..mats.tiles.len()).step_by(beats as usize) {
        let (room, standing) = (Mats::room(now.book, tile), &mut mats.tiles[tile]);
        let gap = room - *standing;
        if gap > 0 {
            let gain =
                ((rate * (*standing as f32 / room as f32 + FRAGMENTS) * gap as f32) as Energy).min(gap);
            *standing += gain;
            mats.inflow += i128::from(gain);
        } else {
            // Its ground or its settings may have changed.
            *standing = room;
            mats.lost -= i128::from(gap);
        }
    }
}
