//! Running other programs.

use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use crate::paths;

/// A command that runs in the checkout's top folder.
pub fn in_root(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.current_dir(paths::root());
    command
}

/// The Cargo that started this program, in the checkout's top folder.
pub fn cargo(arguments: &[&str]) -> Command {
    let mut command = in_root(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // What `cargo run` says about xtask would make build scripts that watch these variables run again.
    for (name, _) in std::env::vars_os() {
        if name
            .to_str()
            .is_some_and(|name| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
        {
            command.env_remove(name);
        }
    }
    command.args(arguments);
    command
}

/// Ways to run a command. Each fails with [`Failed`] unless the program exits with 0, and xtask then
/// exits with that program's code.
pub trait Run {
    /// Lets the program use our standard streams.
    fn run(&mut self) -> Result<()>;

    /// Sends all that it prints to standard error, which keeps standard output for results.
    fn run_aside(&mut self) -> Result<()>;

    /// Returns its standard output, trimmed.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.status().with_context(|| cannot_start(self))?;
        Failed::check(self, status)
    }

    fn run_aside(&mut self) -> Result<()> {
        self.stdout(io::stderr()).run()
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).output().with_context(|| cannot_start(self))?;
        Failed::check(self, output.status)?;
        Ok(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}

/// Runs a command, handing `on_line` each line of both its streams, and stops it after `limit`.
pub fn watch(command: &mut Command, limit: Duration, mut on_line: impl FnMut(&str)) -> Result<()> {
    let (reader, writer) = io::pipe()?;
    command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().with_context(|| cannot_start(command))?;
    // The pipe ends only once the command has let go of its copies.
    command.stdout(Stdio::null()).stderr(Stdio::null());

    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(reader).split(b'\n').map_while(Result::ok).try_for_each(|line| sender.send(line))
    });
    let deadline = Instant::now() + limit;
    while Instant::now() < deadline {
        match lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(line) => on_line(String::from_utf8_lossy(&line).trim_end()),
            Err(RecvTimeoutError::Disconnected) => return Failed::check(command, child.wait()?),
            Err(RecvTimeoutError::Timeout) => break,
        }
    }
    child.kill()?;
    child.wait()?;
    bail!("{} was stopped after {} seconds", name(command), limit.as_secs())
}

/// A program ended with something other than 0.
#[derive(Debug)]
pub struct Failed {
    program: String,
    status: ExitStatus,
}

impl Failed {
    fn check(command: &Command, status: ExitStatus) -> Result<()> {
        if status.success() { Ok(()) } else { Err(Self { program: name(command), status }.into()) }
    }

    pub fn code(&self) -> u8 {
        self.status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(1)
    }
}

impl std::fmt::Display for Failed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} failed ({})", self.program, self.status)
    }
}

impl std::error::Error for Failed {}

fn name(command: &Command) -> String {
    Path::new(command.get_program()).file_name().unwrap_or_default().display().to_string()
}

fn cannot_start(command: &Command) -> String {
    format!("cannot start {}", command.get_program().display())
}
