use anyhow::{Result, bail};

use super::Task;
use crate::{BadInput, library};

pub const TASK: Task = Task {
    name: "build",
    arguments: "[--release]",
    summary: "Builds the simulation's library and puts it in the Godot project.",
    run,
};

fn run(arguments: &[String]) -> Result<()> {
    if let Some(unknown) = arguments.iter().find(|argument| *argument != "--release") {
        bail!(BadInput(format!("build takes only --release, not `{unknown}`")));
    }
    println!("{}", library::refresh(!arguments.is_empty())?.display());
    Ok(())
}
