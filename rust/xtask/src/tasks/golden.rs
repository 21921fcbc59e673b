use anyhow::{Result, bail};

use super::Task;
use crate::BadInput;
use crate::process::{Run, cargo};

pub const TASK: Task = Task {
    name: "golden",
    arguments: "[--release]",
    summary: "Refreshes the golden hashes and the committed save. --release also freezes them for a release.",
    run,
};

/// Cargo's arguments for the program that makes the golden report.
pub const PROGRAM: [&str; 4] = ["--package", "weald-tests", "--bin", "golden"];

fn run(arguments: &[String]) -> Result<()> {
    let action = match arguments {
        [] => "refresh",
        [flag] if flag == "--release" => "release",
        _ => bail!(BadInput(format!("`golden` takes only --release, not `{}`", arguments.join(" ")))),
    };
    cargo(&["run", "--quiet"]).args(PROGRAM).arg(action).run()
}
