//! What scripts and folders from the first release rely on. `tests/released/README.md` describes the lists.

mod flags;
mod folders;
mod list;
mod outputs;
mod server;

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// A committed file, by its path under the checkout's `tests/`.
fn committed(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("../../tests").join(path)
}

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_weald"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

fn attempt(folder: &Path, arguments: &str) -> Output {
    command(folder, arguments).output().unwrap()
}

/// Gives what it printed.
fn weald(folder: &Path, arguments: &str) -> String {
    let output = attempt(folder, arguments);
    assert!(output.status.success(), "weald {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn json(folder: &Path, arguments: &str) -> serde_json::Value {
    weald(folder, &format!("{arguments} --json")).lines().last().unwrap().parse().unwrap()
}
