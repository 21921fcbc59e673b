//! Where on land with layers a species can live.

use crate::land::{Country, Ways};
use crate::state::Kind;
use std::collections::BTreeMap;

/// A piece of land with fewer green tiles than this feeds nobody, unless it is the best that there is.
const FEWEST_GREEN_TILES: u32 = 100;

/// The dry tiles from which it can reach both plants and water, in an order that keeps neighbours together.
/// Where there are none, it makes do without the water.
pub(super) fn tiles(country: &Country, kind: &Kind) -> Vec<usize> {
    let mut tiles = fertile(country, kind);
    if !lacks_water(country, kind) {
        tiles.retain(|&tile| has_water(country, kind, tile));
    }
    tiles.sort_by_cached_key(|&tile| z_order(country.sheet.spot(tile).as_uvec2().to_array()));
    tiles
}

/// Whether it must drink, and could do so nowhere that it could live.
pub(super) fn lacks_water(country: &Country, kind: &Kind) -> bool {
    !fertile(country, kind).into_iter().any(|tile| has_water(country, kind, tile))
}

fn ways<'a>(country: &'a Country, kind: &'a Kind) -> &'a Ways {
    kind.ways.as_deref().unwrap_or(&country.on_foot)
}

fn fertile(country: &Country, kind: &Kind) -> Vec<usize> {
    let (cover, ways) = (&country.land.cover, ways(country, kind));
    let mut green_tiles = BTreeMap::<_, u32>::new();
    for tile in (0..cover.len()).filter(|&tile| cover[tile].is_green()) {
        *green_tiles.entry(ways.region_of(tile)).or_default() += 1;
    }
    let enough = green_tiles.values().copied().max().unwrap_or(0).min(FEWEST_GREEN_TILES);
    let is_dry = |tile: usize| cover[tile].is_walkable() && !cover[tile].is_wet();
    let is_fed = |tile: usize| green_tiles.get(&ways.region_of(tile)).copied().unwrap_or(0) >= enough;
    (0..cover.len()).filter(|&tile| is_dry(tile) && is_fed(tile)).collect()
}

fn has_water(country: &Country, kind: &Kind, tile: usize) -> bool {
    let (centre, Some(drinking)) = (country.sheet.centre(tile), &kind.drinking) else { return true };
    let bank = ways(country, kind).nearest_bank(centre);
    bank.is_some_and(|bank| country.space.distance(centre, bank) <= drinking.sense)
}

/// The bits of x and y, taken in turn.
fn z_order([x, y]: [u32; 2]) -> u32 {
    (0..16).map(|bit| (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1)).sum()
}
