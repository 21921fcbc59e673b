//! Holds what scripts and games use today to the lists that were taken from the last release.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};
use serde_json::{Map, Value};

use super::{WITHOUT_GODOT, run_away_from_home};
use crate::godot::{Godot, give_home};
use crate::process::{Run, cargo};
use crate::{files, paths};

pub fn check(filter: &[String]) -> Result<()> {
    let mut tests =
        cargo(&["test", "--locked", "--no-fail-fast", "--test=released", "--test=released_playback"]);
    let in_rust = tests.args(WITHOUT_GODOT).args(filter).run();

    let godot = Godot::with_viewer_ready()?;
    let run =
        |arguments: &str| run_away_from_home(godot.headless(&paths::project()).args(arguments.split(' ')));
    let listed = run("--script res://tests/list_surface.gd")?;
    let addon =
        compare("addon.txt", listed.lines().filter(|line| line.starts_with("Weald")).map(str::to_owned));

    let mut help = godot.headless(&paths::project());
    let mut viewer =
        flags(&give_home(&mut help, &paths::scratch("test-home")).args(["--", "--help"]).read()?);
    viewer.extend(report_keys(&run("-- --scenario water-in-the-open/deer/1 --frames 2 --json")?)?);
    compare("viewer.txt", viewer).and(addon).and(in_rust)
}

fn flags(help: &str) -> Vec<String> {
    let flag = |line: &str| {
        let mut words = line.trim_start().strip_prefix("--")?.split(' ');
        // A value's name follows after one space, and the description after more.
        let (name, takes_a_value) = (words.next()?, !words.next()?.is_empty());
        Some(format!("--{name}{}", if takes_a_value { " VALUE" } else { "" }))
    };
    help.lines().filter_map(flag).collect()
}

fn report_keys(log: &str) -> Result<Vec<String>> {
    let report = log.lines().rfind(|line| line.starts_with('{')).context("the viewer printed no report")?;
    let kind = |value: &Value| match value {
        Value::Number(_) => "number",
        Value::String(_) => "string",
        Value::Object(_) => "object",
        _ => "other",
    };
    let report: Map<String, Value> = serde_json::from_str(report)?;
    Ok(report.iter().map(|(key, value)| format!("report.{key} {}", kind(value))).collect())
}

/// Today's list is left beside the others, from where the next release takes it.
fn compare(file: &str, today: impl IntoIterator<Item = String>) -> Result<()> {
    let today: BTreeSet<String> = today.into_iter().collect();
    let text: String = today.iter().map(|line| format!("{line}\n")).collect();
    files::write(&paths::root().join("target/tmp").join(file), text)?;
    let released = files::read(&paths::root().join("tests/released").join(file))?;
    ensure!(!released.is_empty(), "tests/released/{file} is empty");
    let lost: Vec<&str> = released.lines().filter(|line| !today.contains(*line)).collect();
    ensure!(lost.is_empty(), "these lines of tests/released/{file} no longer hold:\n{}", lost.join("\n"));
    Ok(())
}
