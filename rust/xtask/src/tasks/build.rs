use anyhow::{Result, bail};

use super::Task;
use crate::process::cargo;
use crate::{BadInput, export, library, paths};

pub const TASK: Task = Task {
    name: "build",
    arguments: "[--release | --web]",
    summary: "Builds the simulation's library and puts it in the Godot project.",
    run,
};

fn run(arguments: &[String]) -> Result<()> {
    let built = match arguments.join(" ").as_str() {
        "" => library::build_for_development()?,
        "--release" => library::build(&mut cargo(&["build", "--release"]))?,
        "--web" => export::web::build()?,
        other => bail!(BadInput(format!("build takes --release or --web, not `{other}`"))),
    };
    println!("{}", library::install(&built, &paths::project())?.display());
    Ok(())
}
