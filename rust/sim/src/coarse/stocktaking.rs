//! Individuals and tiles as the model sees them.

use super::model::Range;
use crate::land::{Terrain, Tile};
use crate::state::{Animal, Kind, Pasture, Record};
use crate::units::time::Tick;

pub(super) fn record<'a>(animals: impl Iterator<Item = &'a Animal>, kind: &Kind, now: Tick) -> Record {
    animals.fold(Record::EMPTY, |mut record, animal| {
        record.absorb(Record::of(animal, kind, now));
        record
    })
}

pub(super) fn range(terrain: &Terrain, pasture: &Pasture, tiles: impl Iterator<Item = Tile>) -> Range {
    let mut range = Range::default();
    for tile in tiles {
        range.area += 1.0;
        range.cover += f32::from(pasture.is_shaded(terrain, tile));
        range.grass += pasture.standing(terrain, tile);
        range.capacity += pasture.capacity(terrain, tile);
    }
    Range { cover: range.cover / range.area.max(1.0), ..range }
}
