use anyhow::Result;

use super::Task;
use crate::godot::Godot;
use crate::paths;
use crate::process::Run;

pub const TASK: Task = Task {
    name: "godot",
    arguments: "[ARGUMENT…]",
    summary: "Runs Godot on the project, installing it if need be. With no arguments, opens the editor.",
    run,
};

fn run(arguments: &[String]) -> Result<()> {
    Godot::find()?
        .command(&paths::project())
        .args(arguments.is_empty().then_some("--editor"))
        .args(arguments)
        .run()
}
