use std::process::Command;

use anyhow::Result;

use super::Task;
use crate::paths;
use crate::process::Run;
use crate::tools::python;

pub const TASK: Task = Task {
    name: "sounds",
    arguments: "[--spectrograms FILE]",
    summary: "Makes every sound of the viewer, and prints its loudness, peak, worst click and seam.",
    run,
};

fn run(arguments: &[String]) -> Result<()> {
    Command::new(python::for_sounds()?).arg(paths::root().join("sound/make.py")).args(arguments).run()
}
