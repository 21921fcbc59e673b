//! The command line: it parses, calls and prints.

mod failure;
mod length;
mod outputs;
mod progress;
mod run;
mod source;

use clap::Parser;
use std::io::Write;
use std::process::ExitCode;

/// Runs, measures and explains a living world of deer and wolves.
#[derive(Parser)]
#[command(name = "weald", version)]
enum Command {
    /// Run one world
    Run(run::Options),
    /// Print a world's complete settings, each explained, as a world file
    Config(source::Design),
}

fn main() -> ExitCode {
    failure::exit_code(match Command::parse() {
        Command::Run(options) => run::command(&options),
        Command::Config(design) => design.settings().and_then(|settings| print(&settings.to_toml())),
    })
}

/// Unlike `print!`, this does not panic at a closed pipe or a full disk.
fn print(text: &str) -> anyhow::Result<()> {
    let mut stdout = std::io::stdout().lock();
    let written = stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush());
    anyhow::Context::context(written, "cannot write to standard output")
}

/// A remark for standard error. If nobody is listening there, the work goes on.
fn remark(text: &str) {
    let _ = writeln!(std::io::stderr(), "{text}");
}
