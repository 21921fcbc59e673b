//! Godot exits with 0 after most errors, so its log decides whether a run went well.

use std::process::Command;
use std::time::Duration;

use anyhow::{Result, ensure};

use crate::process;

/// A script error can leave Godot waiting for ever.
const LIMIT: Duration = Duration::from_secs(900);

/// Runs Godot, shows and returns its log, and fails on any error in it.
pub fn run(godot: &mut Command) -> Result<String> {
    let mut log = String::new();
    process::watch(godot, LIMIT, |line| {
        eprintln!("{line}");
        log.extend([line, "\n"]);
    })?;
    check(&log).map(|()| log)
}

/// As [`run`], but shows the log only on failure.
pub fn run_quietly(godot: &mut Command) -> Result<String> {
    let mut log = String::new();
    let ended = process::watch(godot, LIMIT, |line| log.extend([line, "\n"]));
    ended.and_then(|()| check(&log)).inspect_err(|_| eprint!("{log}")).map(|()| log)
}

fn check(log: &str) -> Result<()> {
    let errors: Vec<&str> = log.lines().filter(|line| is_error(line)).collect();
    ensure!(errors.is_empty(), "Godot's log holds {} error(s), the first: {}", errors.len(), errors[0]);
    Ok(())
}

fn is_error(line: &str) -> bool {
    ["ERROR:", "leaked", "panicked at"].iter().any(|sign| line.contains(sign))
}

#[cfg(test)]
mod tests {
    use super::check;

    #[test]
    fn errors_and_leaks_fail_a_run_and_driver_warnings_do_not() {
        let harmless = "WARNING: Could not set V-Sync mode\n12 passed, 0 failed\n";
        assert!(check(harmless).is_ok());
        for line in [
            "ERROR: Failed loading resource: res://a.png.",
            "SCRIPT ERROR: Parse Error: Variable \"x\" has no static type.",
            "\u{1b}[1;31mSHADER ERROR:\u{1b}[0m Unknown identifier",
            "WARNING: ObjectDB instances leaked at exit",
        ] {
            let error = check(&format!("{harmless}{line}\n")).unwrap_err();
            assert!(error.to_string().ends_with(line), "{error}");
        }
    }
}
