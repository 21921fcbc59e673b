//! Which world to start from.

use crate::failure::bad_input;
use anyhow::Result;
use std::path::Path;
use weald_sim::{Settings, World};

const DEFAULT_WORLD: &str = "forest";
const DEFAULT_SEED: u64 = 1;

/// Everything about a world but its seed.
#[derive(clap::Args)]
pub struct Design {
    /// A built-in world or a world file [default: forest]
    #[arg(long, value_name = "NAME|FILE")]
    pub world: Option<String>,
    /// Tiles along each side of the map
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    pub size: Option<u32>,
    /// Change a setting, such as species.wolf.hunting.sense=12; `weald config` lists them
    #[arg(long = "set", value_name = "KEY=VALUE", value_parser = assignment)]
    pub changes: Vec<(String, String)>,
}

impl Design {
    pub fn settings(&self) -> Result<Settings> {
        let mut settings = named_world(self.world.as_deref().unwrap_or(DEFAULT_WORLD))?;
        let size = self.size.map(|size| ("map.size".to_owned(), size.to_string()));
        for (key, value) in size.iter().chain(&self.changes) {
            settings.set(key, value).map_err(bad_input)?;
        }
        Ok(settings)
    }
}

#[derive(clap::Args)]
pub struct Source {
    #[command(flatten)]
    pub design: Design,
    /// Any whole number below 2^64 [default: 1]
    #[arg(long, value_name = "N", value_parser = seed, allow_negative_numbers = true)]
    seed: Option<u64>,
}

impl Source {
    pub fn open(&self) -> Result<World> {
        World::new(self.design.settings()?, self.seed.unwrap_or(DEFAULT_SEED)).map_err(bad_input)
    }
}

fn named_world(name: &str) -> Result<Settings> {
    let not_built_in = match Settings::built_in(name) {
        Ok(settings) => return Ok(settings),
        Err(error) => error,
    };
    if !Path::new(name).exists() && !name.contains(['.', '/', '\\']) {
        return Err(bad_input(not_built_in));
    }
    let text =
        std::fs::read_to_string(name).map_err(|cause| bad_input(format!("cannot read {name}: {cause}")))?;
    Settings::from_toml(&text).map_err(|cause| bad_input(format!("{name}: {cause}")))
}

pub fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("expected KEY=VALUE")?;
    Ok((key.trim().to_owned(), value.trim().to_owned()))
}

pub fn seed(text: &str) -> Result<u64, String> {
    text.trim().parse().map_err(|_| format!("a seed is a whole number from 0 to {}", u64::MAX))
}
