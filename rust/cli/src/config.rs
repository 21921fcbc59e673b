//! `weald config`.

use crate::source::Design;
use crate::text::print;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    design: Design,
    /// Print the settings of a save, as commands have left them
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
}

pub fn command(Options { design, load }: &Options) -> Result<()> {
    let Some(path) = load else { return print(&design.settings()?.to_toml()) };
    let (mut world, _) = design.load(path, None)?;
    let changes = design.change_living(&mut world)?;
    let mut settings = world.settings().clone();
    changes.iter().try_for_each(|(key, value)| settings.set(key, value))?;
    settings.schedule = world.founding_settings().schedule.clone();
    print(&settings.to_toml())
}
