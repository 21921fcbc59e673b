//! Refuses a world that would not fit in a browser, where running out of memory ends the page.

use weald_sim::{SaveInfo, Settings, World};

const IN_A_BROWSER: bool = cfg!(target_family = "wasm");
const WIDEST_MAP: u32 = 1024;
const MOST_FOUNDERS: f64 = 200_000.0;
/// `founders` counts animals on so many tiles.
const FOUNDERS_TILES: f64 = 24.0 * 24.0;

/// [`World::new`], if there is room.
pub fn found(settings: Settings, seed: u64) -> Result<World, String> {
    if IN_A_BROWSER {
        check(settings.map.size, founders(&settings))?;
    }
    World::new(settings, seed).map_err(|error| error.to_string())
}

/// [`World::load`], if there is room.
pub fn load(bytes: &[u8]) -> Result<World, String> {
    if IN_A_BROWSER {
        check(SaveInfo::read(bytes).map_err(|error| error.to_string())?.size, 0.0)?;
    }
    World::load(bytes).map_err(|error| error.to_string())
}

fn founders(settings: &Settings) -> f64 {
    let density: f64 = settings.species.values().map(|species| f64::from(species.founders)).sum();
    density * f64::from(settings.map.size).powi(2) / FOUNDERS_TILES
}

fn check(size: u32, founders: f64) -> Result<(), String> {
    if size > WIDEST_MAP || founders > MOST_FOUNDERS {
        return Err(format!(
            "this world is too large for a browser, which takes up to {WIDEST_MAP} tiles a side and \
             {MOST_FOUNDERS} founders; the desktop program can open it"
        ));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_takes_the_default_world_but_not_a_vast_or_teeming_one() {
        let mut settings = Settings::built_in("forest").unwrap();
        let founded = World::new(settings.clone(), 1).unwrap().animals().count();
        assert!((founders(&settings) - founded as f64).abs() <= 2.0, "the estimate is of the real number");
        assert_eq!(check(settings.map.size, founders(&settings)), Ok(()));
        assert!(check(8192, 0.0).is_err());
        settings.set("map.size", "512").unwrap();
        settings.set("species.deer.founders", "576").unwrap();
        assert!(check(512, founders(&settings)).is_err());
    }
}
