use std::process::Command;

use anyhow::Result;

use super::Task;
use crate::paths;
use crate::process::Run;
use crate::tools::python;

pub const TASK: Task = Task {
    name: "sprites",
    arguments: "[MODEL…] [--import FILE --name NAME]",
    summary: "Bakes sprite sheets with Blender: all of them, or the models named.",
    run,
};

fn run(arguments: &[String]) -> Result<()> {
    let script = paths::root().join("blender/bake.py");
    let fallback = || paths::which("blender").filter(|_| python::for_blender().is_none());
    match paths::from_env("BLENDER").or_else(fallback) {
        Some(blender) => Command::new(blender)
            // Blender otherwise exits with 0 after a script has failed.
            .args(["--background", "--factory-startup", "--python-exit-code", "1", "--python"])
            .arg(script)
            .arg("--")
            .args(arguments)
            .run(),
        None => Command::new(python::with_blender()?).arg(script).args(arguments).run(),
    }
}
