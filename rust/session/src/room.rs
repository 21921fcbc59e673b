//! Refuses a world that would not fit in a browser, where running out of memory ends the page.

use weald_sim::{SaveInfo, Settings, World};

const IN_A_BROWSER: bool = cfg!(target_family = "wasm");
const WIDEST_MAP: u32 = 1024;
const LARGEST_WIDE_SAVE: u64 = 32_000_000;
const MOST_FOUNDERS: f64 = 200_000.0;
/// `founders` counts animals on so many tiles.
const FOUNDERS_TILES: f64 = 24.0 * 24.0;

/// [`World::new`], if there is room.
pub fn found(settings: Settings, seed: u64) -> Result<World, String> {
    if IN_A_BROWSER {
        check(&settings)?;
    }
    World::new(settings, seed).map_err(|error| error.to_string())
}

/// [`World::load`], if there is room.
pub fn load(bytes: &[u8]) -> Result<World, String> {
    load_with(bytes).map(|(world, _)| world)
}

/// [`World::load_with`], if there is room.
pub(crate) fn load_with(bytes: &[u8]) -> Result<(World, Vec<Vec<u8>>), String> {
    if IN_A_BROWSER {
        load_if_small(bytes)
    } else {
        World::load_with(bytes).map_err(|error| error.to_string())
    }
}

/// A save's header does not say whether it has tiers, so a wide one is opened only if it unpacks small.
fn load_if_small(bytes: &[u8]) -> Result<(World, Vec<Vec<u8>>), String> {
    let size = SaveInfo::read(bytes).map_err(|error| error.to_string())?.size;
    let unpacked = SaveInfo::unpacked_bytes(bytes).map_err(|error| error.to_string())?;
    if size > WIDEST_MAP && unpacked > LARGEST_WIDE_SAVE {
        return Err(refusal());
    }
    let loaded = World::load_with(bytes).map_err(|error| error.to_string())?;
    if side_in_full(loaded.0.settings()) > WIDEST_MAP { Err(refusal()) } else { Ok(loaded) }
}

/// The side of the land whose animals are individuals. Records are small whatever their counts.
fn side_in_full(settings: &Settings) -> u32 {
    let round_the_wanderer = settings.tiers.as_ref().map(|tiers| 2 * (tiers.fold as u32 + World::PATCH));
    round_the_wanderer.unwrap_or(u32::MAX).min(settings.map.size)
}

fn founders(settings: &Settings) -> f64 {
    let density: f64 = settings.species.values().map(|species| f64::from(species.founders)).sum();
    density * f64::from(side_in_full(settings)).powi(2) / FOUNDERS_TILES
}

fn check(settings: &Settings) -> Result<(), String> {
    let fits = side_in_full(settings) <= WIDEST_MAP && founders(settings) <= MOST_FOUNDERS;
    if fits { Ok(()) } else { Err(refusal()) }
}

fn refusal() -> String {
    format!(
        "this world is too large for a browser, which takes up to {WIDEST_MAP} tiles a side and \
         {MOST_FOUNDERS} founders in full detail; the desktop program can open it"
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_takes_the_default_world_but_not_a_vast_or_teeming_one() {
        let mut settings = Settings::built_in("forest").unwrap();
        let founded = World::new(settings.clone(), 1).unwrap().animals().count();
        assert!((founders(&settings) - founded as f64).abs() <= 2.0, "the estimate is of the real number");
        assert_eq!(check(&settings), Ok(()));
        settings.set("map.size", "512").unwrap();
        settings.set("species.deer.founders", "576").unwrap();
        assert!(check(&settings).is_err());
    }

    #[test]
    fn a_browser_takes_the_wilderness_only_with_its_tiers() {
        let mut settings = Settings::built_in("wilderness").unwrap();
        assert_eq!(check(&settings), Ok(()));
        assert_eq!(load_if_small(&World::new(settings.clone(), 1).unwrap().save()).err(), None);
        settings.tiers = None;
        assert_eq!(check(&settings), Err(refusal()));
        settings.map.size = WIDEST_MAP + 1;
        settings.species.values_mut().for_each(|species| species.founders = 0.0);
        assert_eq!(load_if_small(&World::new(settings, 1).unwrap().save()).err(), Some(refusal()));
    }
}
