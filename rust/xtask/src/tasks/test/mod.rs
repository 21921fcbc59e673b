mod beside;
mod platforms;
mod release;
mod semver;
mod surface;
mod wheel;

use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, bail, ensure};

use self::beside::Beside;
use super::Task;
use crate::godot::display::VirtualDisplay;
use crate::godot::{Godot, give_home, log};
use crate::process::{Run, cargo, in_root};
use crate::tools::python;
use crate::{BadInput, files, library, paths};

pub const TASK: Task = Task {
    name: "test",
    arguments: "[STAGE…] [-- FILTER]",
    summary: "Runs the stages named, or else: rustfmt gdlint python clippy rust blender sounds scripts godot released\n    \
              install wheel semver platforms.\n    \
              Only when named: arm browser package pip workflow.",
    run,
};

/// Every stage that builds these names them alike, since Cargo compiles them anew for each set of features.
const WITHOUT_GODOT: [&str; 7] =
    ["--workspace", "--exclude", library::PACKAGE, "--exclude", wheel::PACKAGE, "--exclude", "xtask"];

/// Takes the words after `--`, which narrow a stage to some of its tests.
type Stage = fn(&[String]) -> Result<()>;

/// Quickest first.
const STAGES: &[(&str, Stage)] = &[
    ("rustfmt", rustfmt),
    ("gdlint", gdlint),
    ("python", python),
    ("clippy", clippy),
    ("rust", rust),
    ("blender", blender),
    ("sounds", sounds),
    ("scripts", scripts),
    ("godot", godot),
    ("released", surface::check),
    ("install", install),
    ("wheel", wheel::check),
    ("semver", semver::check),
    ("platforms", platforms::check),
];

/// These need release builds or further tools, and run only when named.
const RELEASE_STAGES: &[(&str, Stage)] = &[
    ("arm", platforms::assemble_for_arm),
    ("browser", release::browser),
    ("package", release::package),
    ("pip", wheel::install_from_git),
    ("workflow", release::workflow),
];

fn run(arguments: &[String]) -> Result<()> {
    let mut halves = arguments.splitn(2, |argument| argument == "--");
    let (chosen, filter) = (halves.next().unwrap_or_default(), halves.next().unwrap_or_default());
    let offered = if chosen.is_empty() { STAGES } else { &[STAGES, RELEASE_STAGES].concat() };
    let names: Vec<&str> = offered.iter().map(|(name, _)| *name).collect();
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        bail!(BadInput(format!("there is no stage `{unknown}`; the stages are {}", names.join(", "))));
    }

    let (mut summary, mut failed) = (String::new(), Vec::new());
    let beside = if arguments.is_empty() { Beside::start()? } else { None };
    let is_wanted = |name: &str| match beside {
        Some(_) => !beside::STAGES.contains(&name),
        None => chosen.is_empty() || chosen.iter().any(|one| one == name),
    };
    for (name, stage) in offered.iter().filter(|(name, _)| is_wanted(name)) {
        eprintln!("\n=== {name} ===");
        let started = Instant::now();
        let verdict = match stage(filter) {
            Ok(()) => "ok".to_owned(),
            Err(error) => {
                failed.push(*name);
                format!("FAILED: {error:#}")
            }
        };
        summary += &format!("\n{name:<9} {:>4} s  {verdict}", started.elapsed().as_secs());
    }
    if beside.map(Beside::finish).transpose()? == Some(false) {
        failed.extend(beside::STAGES);
    }
    println!("{summary}");
    ensure!(failed.is_empty(), "to repeat what failed: cargo xtask test {}", failed.join(" "));
    Ok(())
}

fn rustfmt(_: &[String]) -> Result<()> {
    cargo(&["fmt", "--all", "--check"]).run()
}

fn gdlint(_: &[String]) -> Result<()> {
    let folders = ["godot", "examples/homestead", "rust/xtask/tests/fixtures"];
    let formatted = python::linter("gdformat")?.arg("--check").args(folders).run();
    python::linter("gdlint")?.args(folders).run().and(formatted)
}

fn python(_: &[String]) -> Result<()> {
    let art = ruff("blender/pyproject.toml", &["blender", "fonts", "lands"]);
    let package = ruff(wheel::SETTINGS, &["rust/python", "examples/python"]);
    let mut mypy = python::linter("mypy")?;
    mypy.args(["--config-file", "blender/pyproject.toml", "--python-executable"])
        .arg(python::with_blender()?);
    mypy.args(["blender", "fonts", "lands"]).run().and(art).and(package)
}

/// Checks both the format and the lints, even if the first fails.
fn ruff(settings: &str, folders: &[&str]) -> Result<()> {
    let run = |action: &[&str]| {
        python::linter("ruff")?.args(action).args(["--config", settings]).args(folders).run()
    };
    run(&["format", "--check"]).and(run(&["check"]))
}

fn clippy(_: &[String]) -> Result<()> {
    cargo(&["clippy", "--locked", "--workspace", "--all-targets", "--", "--deny", "warnings"]).run()
}

/// The extension and xtask are tested apart from the rest. Together, Cargo would merge everyone's
/// features and compile the `godot` crate, and this running program, a second time.
fn rust(filter: &[String]) -> Result<()> {
    let test =
        |packages: &[&str]| cargo(&["test", "--locked", "--no-fail-fast"]).args(packages).args(filter).run();
    let rest = test(&WITHOUT_GODOT);
    rest.and(test(&["--package", library::PACKAGE])).and(test(&["--package", "xtask"]))
}

fn blender(filter: &[String]) -> Result<()> {
    in_root(python::with_blender()?)
        .args(["-m", "unittest", "discover", "--start-directory", "blender/tests"])
        .args(filter.iter().flat_map(|pattern| ["-k", pattern]))
        .run()
}

fn sounds(_: &[String]) -> Result<()> {
    let interpreter = python::for_sounds()?;
    let linted = ruff("sound/pyproject.toml", &["sound"]);
    let mut mypy = python::linter("mypy")?;
    let typed = mypy
        .args(["--config-file=sound/pyproject.toml", "sound", "--python-executable"])
        .arg(&interpreter)
        .run();
    let tested =
        in_root(interpreter).args(["-m", "unittest", "discover", "--start-directory", "sound"]).run();
    tested.and(typed).and(linted)
}

/// Godot reports a typing error only in a script that it loads, so this loads them all.
fn scripts(_: &[String]) -> Result<()> {
    let mut check = Godot::with_viewer_ready()?.headless(&paths::project());
    run_away_from_home(check.args(["--script", "res://tests/load_everything.gd"])).map(drop)
}

fn godot(filter: &[String]) -> Result<()> {
    let mut tests = Godot::with_viewer_ready()?.command(&paths::project());
    tests.env("WEALD", command_line()?);

    let display = VirtualDisplay::start()?;
    display.host_godot(&mut tests).args(["--script", "res://tests/runner.gd", "--"]).args(filter);
    let log = run_away_from_home(&mut tests)?;
    let ran = log.lines().any(|line| line.contains(" passed, 0 failed") && !line.starts_with("0 "));
    ensure!(ran, "Godot ended without reporting a passed test");
    Ok(())
}

/// Tests must neither see nor touch the user's own worlds and preferences. Returns Godot's log.
fn run_away_from_home(godot: &mut Command) -> Result<String> {
    let home = paths::scratch("test-home");
    files::empty_folder(&home)?;
    let log = log::run(give_home(godot, &home))?;
    let is_user_data = |file: &PathBuf| file.iter().any(|part| part == "app_userdata");
    ensure!(
        files::under(&home, &[])?.iter().any(is_user_data),
        "Godot kept its data outside {}",
        home.display()
    );
    Ok(log)
}

/// Builds `weald`, against which the viewer's hashes and reports are checked.
fn command_line() -> Result<String> {
    let build = ["test", "--no-run", "--test=command_line", "--message-format=json-render-diagnostics"];
    let messages = cargo(&build).args(WITHOUT_GODOT).read()?;
    (messages.lines())
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).ok())
        .filter(|message| message["target"]["name"] == "weald")
        .find_map(|message| Some(message["executable"].as_str()?.to_owned()))
        .ok_or_else(|| anyhow::anyhow!("Cargo built no `weald`"))
}

/// A newcomer's first minutes, in copies of the project: xtask's tests that need Godot.
fn install(filter: &[String]) -> Result<()> {
    let godot = Godot::with_viewer_ready()?;
    cargo(&["test", "--locked", "--no-fail-fast", "--package", "xtask", "--tests", "--", "--ignored"])
        .args(filter)
        .env("GODOT", godot.program)
        .run()
}
